package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// newCloudRig has no air, so that clouds alone dim the ground.
func newCloudRig(t *testing.T, preset string, keys ...string) *rig {
	return newRig(t, testworld.New(t, preset, append(keys, "air.gas=0", "air.dust=0", "air.ozone=0")...))
}

// cloudsOver looks straight down from 400 km, on a square about as wide, at noon. It returns the share of the ground's
// light that clouds stop, and of the sun's.
func (r *rig) cloudsOver(p icosphere.Point, cover, time float64) (hidden, shaded float64) {
	latitude, longitude := p.LatLon()
	s := viewpoint.Above(r.world.Terrain, latitude, longitude, 400e3)
	s.Pitch, s.SunElevation, s.Time = -90, 90, time
	f, spec := r.frameAt(s), r.world.Spec.Clouds
	f.Size, f.Quality, spec.Cover = image.Pt(32, 32), Low, cover
	r.SetClouds(spec)
	_, err := r.method.Update(f.View, lod.Target{Error: 4})
	r.must(err)
	r.must(r.Draw(r.method, f))
	through, light := gpu.ReadTexels[float32](r.targets.aerial.through), gpu.ReadTexels[float32](r.targets.aerial.light)
	texels := float64(len(light) / 4)
	for i := 0; i < len(light); i += 4 {
		hidden, shaded = hidden+float64(1-through[i])/texels, shaded+float64(1-light[i+3])/texels
	}
	return hidden, shaded
}

func TestCloudsCoverTheirShareUnevenlyAndOverTheirShadows(t *testing.T) {
	const regions = 80
	r := newCloudRig(t, "earth")
	for _, cover := range []float64{0.3, 0.7, 1} {
		var shades []float64
		var mean, mismatch float64
		for _, p := range icosphere.Spiral(regions) {
			hidden, shaded := r.cloudsOver(p, cover, 0)
			shades = append(shades, shaded)
			mean, mismatch = mean+shaded/regions, mismatch+math.Abs(hidden-shaded)/regions
		}
		if math.Abs(mean-cover) > 0.1 || mismatch > 0.12 {
			t.Errorf("a cover of %v shades %.2f, and what it hides differs by %.2f", cover, mean, mismatch)
		}
		slices.Sort(shades)
		clearer, cloudier := shades[regions/5], shades[regions*9/10]
		if cover == 0.3 && (clearer > 0.1 || cloudier < 0.5) {
			t.Errorf("a fifth of the regions are under %.2f of cloud, and a tenth over %.2f", clearer, cloudier)
		}
	}
}

func TestCloudsShunDesertsWhereverTheWeatherHasDrifted(t *testing.T) {
	const places = 25
	r := newCloudRig(t, "earth")
	points := icosphere.Spiral(1500)
	samples := make([]terrain.Sample, len(points))
	r.world.Terrain.Samples(points, samples)
	cloudOverLand := func(driest, wettest float32, time float64) (mean float64) {
		var found []icosphere.Point
		for i, s := range samples {
			if s.Height > 0 && s.Temperature > 0 && s.Moisture >= driest && s.Moisture <= wettest {
				found = append(found, points[i])
			}
		}
		for i := range places {
			hidden, _ := r.cloudsOver(found[i*len(found)/places], 0.4, time)
			mean += hidden / places
		}
		return mean
	}
	for _, time := range []float64{0, 4e5} {
		if dry, wet := cloudOverLand(0, 0.15, time), cloudOverLand(0.65, 1, time); wet < 0.2 || dry > wet/3 {
			t.Errorf("at time %v clouds hide %.2f of deserts and %.2f of wet land", time, dry, wet)
		}
	}
}
