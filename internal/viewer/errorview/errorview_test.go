package errorview

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/roam"
)

func TestItShowsWhatTheMeterMeasures(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	scene := gputest.Scene(t, ground)
	renderer, method := gputest.Kept(New(scene))(t), gputest.Kept(scene.Adapt(roam.New(ground)))(t)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	small := image.Pt(161, 91)
	views := []lod.View{{Camera: viewpoint.Find(ground, viewpoint.Coast).Camera(ground), Size: image.Pt(721, 405)}}
	for _, pose := range testworld.Descent(ground, small) {
		views = append(views, pose.View)
	}
	for _, view := range views {
		const target = 2 // which the mesh misses, so that every colour shows
		_, err := gpu.Settle(method, view, lod.Target{Error: 3 * target})
		must(err)
		faces, err := method.Capture()
		must(err)
		picture := meter.Draw(faces, view, ground.Radius())
		errors := picture.Errors(ground)

		gauge, before := gputest.Kept(NewGauge(), nil)(t), scene.Calls()
		must(renderer.Draw(method, view, target))
		for deadline := time.Now().Add(time.Minute); gauge.Reading().Pixels == 0 && time.Now().Before(deadline); {
			gauge.Observe(renderer)
			time.Sleep(time.Millisecond)
		}
		if waits := scene.Calls().Sub(before).Waits; waits > 0 {
			t.Errorf("it waited %d times for the GPU", waits)
		}

		got, want := gauge.Reading(), meter.Read(errors)
		unlike := unlikeShare(gpu.ReadTexels[uint8](renderer.targets.picture), picture.Map(errors, nil, target))
		t.Logf("%.0f m up: %+v, and by the meter %+v; %.2f%% of the pixels differ", view.Height, got, want, 100*unlike)
		if !(math.Abs(got.P99/want.P99-1) < 0.01 && math.Abs(got.P50/want.P50-1) < 0.05 && unlike < 0.01) {
			t.Fail()
		}
	}
}

// unlikeShare returns the share of a map's pixels that have plainly another colour in some texels.
func unlikeShare(texels []uint8, want *image.NRGBA) float64 {
	size, unlike := want.Rect.Size(), 0
	for i := range size.X * size.Y {
		got, c := texels[4*i:], want.NRGBAAt(i%size.X, size.Y-1-i/size.X)
		if max(apart(got[0], c.R), apart(got[1], c.G), apart(got[2], c.B)) > 16 {
			unlike++
		}
	}
	return float64(unlike) / float64(size.X*size.Y)
}

func apart(a, b uint8) uint8 { return max(a, b) - min(a, b) }
