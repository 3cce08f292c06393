//go:build linux && !nowindow

package viewer

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/pilot"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/internal/testutil/xvfb"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// Each place is projected into a picture from above, and must be found again under that pixel.
func TestTheCursorFindsTheGroundThatItsPixelShows(t *testing.T) {
	w, places := testworld.New(t, "earth"), icosphere.Spiral(40)
	samples, covers := make([]terrain.Sample, len(places)), map[string]bool{}
	w.Terrain.Samples(places, samples)
	for i, place := range places {
		height, radius := float64(samples[i].Height), w.Terrain.Radius()
		camera := lod.Camera{Over: place.Travel(30, 0.005), Height: 12e3, Heading: 70, Pitch: -85, FOV: 50}
		projection := lod.View{Camera: camera, Size: image.Pt(2, 2)}.Projection(radius)
		pixel := projection.Pixel(projection.ToCamera(place.Unit().Mul(radius + height)))
		eye, at := &pilot.Pilot{Camera: camera, Terrain: w.Terrain}, pilot.Cursor{pixel[0] - 1, 1 - pixel[1]}

		ground, seen := findSpot(w, eye, at, false), findSpot(w, eye, at, true)
		if math.Abs(ground.height-height) > 0.02 || ground.cover != w.Spec.Materials.Dominant(&samples[i]).String() {
			t.Errorf("%v lies on ground %v m high", ground, height)
		}
		if wet := seen.height == 0 && strings.HasPrefix(seen.cover, "water"); height < 0 != wet {
			t.Errorf("%v is seen on ground %v m high", seen, height)
		}
		covers[ground.cover] = true
		if eye.Pitch = 60; findSpot(w, eye, at, true) != (spot{}) {
			t.Error("there is ground in the sky")
		}
	}
	if len(covers) < 3 {
		t.Errorf("only %v were met", covers)
	}
}

func TestTheCursorNamesAFormation(t *testing.T) {
	w := testworld.New(t, "earth")
	cave := viewpoint.FindFormation(w.Terrain, atlasOf(w), viewpoint.Cave)
	chamber := cave.Way[len(cave.Way)-1]
	floor := chamber.Sub(mgl64.Vec3{0, 0, 2.4})
	eye := &pilot.Pilot{Terrain: w.Terrain, Formations: atlasOf(w)}
	eye.Place(viewpoint.Looking(w.Terrain, cave.ToPlanet(chamber), cave.ToPlanet(floor)).Camera(w.Terrain))
	eye.Pitch = -90
	got := findSpot(w, eye, pilot.Cursor{}, true)
	if got.cover != "cave" || math.Abs(got.height-cave.Height-floor[2]) > 1 {
		t.Errorf("the cursor is on %v, over a floor %.1f m high", got, cave.Height+floor[2])
	}
}

func TestTheStatusFollowsTheCursor(t *testing.T) {
	xvfb.Start(t)
	v := openForTest(t)
	v.Frame.Show = ShowError
	must(t, v.frame(0))
	says := func() string {
		for _, row := range v.statusRows() {
			if row.Name == "cursor" {
				return row.Value
			}
		}
		return ""
	}
	width, height := v.canvas.Size()
	v.input.hovering = true
	v.onMotion([2]float64{width / 2, height / 2})
	await(t, v, "the ground", func() bool { return strings.Contains(says(), " m, ") })
	v.onMotion([2]float64{0, 0})
	await(t, v, "the sky", func() bool { return says() == "–" })
}

func TestHeadingsAreWrittenAsOnACompass(t *testing.T) {
	for heading, want := range map[float64]string{
		0: "0° N", 22: "22° N", 23: "23° NE", 180: "180° S", -90: "270° W", 337: "337° NW", 359.6: "0° N", 450: "90° E",
	} {
		if got := bearing(heading); got != want {
			t.Errorf("%v is %s, want %s", heading, got, want)
		}
	}
}
