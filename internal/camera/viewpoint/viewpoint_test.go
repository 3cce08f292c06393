package viewpoint_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

func TestEveryWorldHasEveryPlace(t *testing.T) {
	for _, preset := range world.Presets() {
		ground := testworld.New(t, preset).Terrain
		for _, place := range viewpoint.Places() {
			if s := viewpoint.Find(ground, place); setting.Check(&s) != nil || s.Altitude < 2 {
				t.Errorf("the %s of %s is %+v", place, preset, s)
			}
		}
	}
}

func TestPlacesAreWhatTheySay(t *testing.T) {
	for _, seed := range []string{"seed=42", "seed=1", "seed=2"} {
		ground := testworld.New(t, "earth", seed).Terrain
		// survey returns the height at a place, and the lowest and highest within a distance of it.
		survey := func(place viewpoint.Place, metres float64) (here, lowest, highest float64) {
			centre := viewpoint.Find(ground, place).Point()
			points, shapes := make([]icosphere.Point, 500), make([]terrain.Shape, 500)
			for i := range points {
				points[i] = centre.Travel(137.5*float64(i), math.Sqrt(float64(i)/500)*metres/111e3)
			}
			ground.Shapes(points, shapes)
			here = float64(shapes[0].Height)
			lowest, highest = here, here
			for _, s := range shapes {
				lowest, highest = min(lowest, float64(s.Height)), max(highest, float64(s.Height))
			}
			return here, lowest, highest
		}
		if _, _, highest := survey(viewpoint.Peak, 7e3); highest < 5000 {
			t.Errorf("%s: the peak is %.0f m high", seed, highest)
		}
		if here, lowest, highest := survey(viewpoint.Valley, 8e3); here <= 0 ||
			highest-here < max(500, 3*(here-lowest)) {
			t.Errorf("%s: the valley is at %.0f m, among %.0f to %.0f", seed, here, lowest, highest)
		}
		if _, lowest, highest := survey(viewpoint.Coast, 1e3); lowest > 0 || highest < 0 {
			t.Errorf("%s: the coast is from %.0f to %.0f m", seed, lowest, highest)
		}
		if here, lowest, highest := survey(viewpoint.Plain, 500); here <= 0 || highest-lowest > 50 {
			t.Errorf("%s: the plain is at %.0f m, among %.0f to %.0f", seed, here, lowest, highest)
		}
	}
}

func TestASpotComesBackFromItsCamera(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	want := viewpoint.Viewpoint{
		Latitude: -33.9, Longitude: 18.4, Altitude: 2, Heading: 80, Pitch: -5, FOV: 50, SunAzimuth: 300,
		SunElevation: -4,
	}
	got := viewpoint.Of(ground, want.Camera(ground), want.Sun())
	if miss := math.Abs(got.Latitude-want.Latitude) + math.Abs(got.Longitude-want.Longitude) +
		math.Abs(got.Altitude-want.Altitude) +
		math.Abs(got.SunAzimuth-want.SunAzimuth) + math.Abs(got.SunElevation-want.SunElevation); miss > 1e-9 {
		t.Errorf("got %+v", got)
	}
}

func TestRoundingDropsOnlyDigitsThatDoNotShow(t *testing.T) {
	ground := testworld.New(t, "sphere").Terrain
	s := viewpoint.Viewpoint{
		Latitude: 10.123456789012, Longitude: -20.987654321098, Heading: -1e-12, Pitch: -12.3456789,
		SunElevation: 27.999999999999954,
	}
	for _, c := range []struct{ altitude, fov float64 }{
		{2.00000001, 60}, {312.3456789, 1}, {7645200.123456, 60}, {1e10, 1},
	} {
		s.Altitude, s.FOV = c.altitude, c.fov
		rounded := s.Rounded(ground.Radius())
		projections := [2]lod.Projection{}
		for i, v := range []viewpoint.Viewpoint{s, rounded} {
			projections[i] = lod.View{Camera: v.Camera(ground), Size: image.Pt(1080, 1080)}.Projection(ground.Radius())
		}
		near := projections[0].FromCamera(projections[0].Ray(100, 100).Mul(c.altitude))
		moved := projections[1].Pixel(projections[1].ToCamera(near)).Sub([2]float64{100, 100}).Len()
		flags := rounded.Flags()
		if moved > 0.1 || !strings.Contains(flags, "--look 0,") || !strings.Contains(flags, ",28 ") || len(flags) > 90 {
			t.Errorf("%s moves the picture by %.2g px", flags, moved)
		}
	}
}

func TestARiverAndALakeAreOverTheirWater(t *testing.T) {
	for _, seed := range []string{"seed=42", "seed=1", "seed=2"} {
		ground := testworld.New(t, "terra", seed).Terrain
		found := viewpoint.FindAll(ground, viewpoint.River, viewpoint.Lake)
		river, lake := ground.WaterAt(found[0].Point()), ground.WaterAt(found[1].Point())
		if river.Discharge < 10 || lake.Depth == 0 || lake.Level <= 0 || lake.Discharge != 0 {
			t.Errorf("%s: the river is %+v, and the lake %+v", seed, river, lake)
		}
	}
	earth := testworld.New(t, "earth").Terrain
	if found := viewpoint.FindAll(earth, viewpoint.River, viewpoint.Valley); found[0] != found[1] {
		t.Errorf("without rivers, one is at %+v", found[0])
	}
}

func TestRandomViewsAreOnDryLandAndRepeat(t *testing.T) {
	ground := testworld.New(t, "terra").Terrain
	views, seen := viewpoint.Random(ground, 1, 20), map[float64]bool{}
	for _, v := range append(viewpoint.Random(ground, 2, 20), views...) {
		if ground.WaterAt(v.Point()).Depth > 0 || setting.Check(&v) != nil || v.SunElevation < 15 || seen[v.Latitude] {
			t.Errorf("%s is wet, dark or there twice", v.Flags())
		}
		seen[v.Latitude] = true
	}
	if fewer := viewpoint.Random(ground, 1, 3); [3]viewpoint.Viewpoint(fewer) != [3]viewpoint.Viewpoint(views) {
		t.Errorf("a shorter set starts with %+v", fewer)
	}
}
