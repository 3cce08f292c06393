package render

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
)

// search returns the point of an even survey with the least cost.
func (r *rig) search(points []icosphere.Point, cost func(*terrain.Sample) float64) (icosphere.Point, terrain.Sample) {
	samples, best := make([]terrain.Sample, len(points)), 0
	r.world.Terrain.Samples(points, samples)
	for i := range samples {
		if cost(&samples[i]) < cost(&samples[best]) {
			best = i
		}
	}
	return points[best], samples[best]
}

func TestTheSkyIsFiniteAndContinuousAtEveryBorder(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	r.target.Error = 2
	deep, _ := r.search(icosphere.Spiral(500), func(s *terrain.Sample) float64 { return float64(s.Height) })
	latitude, longitude := deep.LatLon()
	// Under the sea, the clouds' base and top, the ozone's borders and peak, the top of the air, and ten radii.
	for _, altitude := range []float64{-30, 0.5, 3200, 5200, 10e3, 25e3, 40e3, 100e3, 63710e3} {
		for _, elevation := range []float64{90, 0, -40} {
			s := viewpoint.Above(r.world.Terrain, latitude, longitude, altitude)
			s.SunElevation, s.Pitch = elevation, s.Pitch+10
			var sides [2]*image.NRGBA
			for i := range sides {
				s.Altitude = altitude * (1 + float64(2*i-1)*1e-4)
				f := r.frameAt(s)
				f.Size = image.Pt(48, 27)
				sides[i] = r.picture(f)
				r.radiance()
			}
			if d := difference(sides[0], sides[1]); d > 1.5 {
				t.Errorf("with the sun at %v°, the picture jumps by %.1f at %v m", elevation, d, altitude)
			}
		}
	}
	for _, pole := range []float64{90, -90} {
		f := r.frameAt(viewpoint.Above(r.world.Terrain, pole, 0, 20e3))
		f.Pitch = -90
		r.picture(f)
		r.radiance()
	}
}

// Haze must follow the distance alone, and not change where a mountain crosses the horizon of the sea.
func TestNoHorizonRunsThroughMountains(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth", "clouds.cover=0"))
	s := r.place(viewpoint.Valley)
	s.Pitch, s.SunElevation = 0, 80 // no hill shades the air
	f := r.frameAt(s)
	r.picture(f)
	light, through := gpu.ReadTexels[float32](r.targets.aerial.light), gpu.ReadTexels[float32](r.targets.aerial.through)
	row, pairs := 4*r.targets.aerial.light.Size().X, 0
	for i := 0; i+row < len(light); i += 4 {
		if here, above := float64(through[i+3]), float64(through[i+row+3]); here < 20 && math.Abs(here-above) < 0.2 {
			pairs++
			if ratio := float64(light[i+row+2]/light[i+2]) * math.Exp2(here-above); math.Abs(ratio-1) > 0.08 {
				t.Fatalf("the haze for each metre changes by a factor %.2f above row %d", ratio, i/row)
			}
		}
	}
	if pairs < 500 {
		t.Errorf("only %d texels were compared", pairs)
	}
}

func TestADryWorldHasNoSea(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth", "terrain.sea=false", "air.gas=0", "air.dust=0", "air.ozone=0",
		"clouds.cover=0", "climate.poles=30"))
	deep, _ := r.search(icosphere.Spiral(500), func(s *terrain.Sample) float64 { return float64(s.Height) })
	latitude, longitude := deep.LatLon()
	s := viewpoint.Above(r.world.Terrain, latitude, longitude, 500)
	s.Pitch, s.SunElevation = -60, 60
	r.picture(r.frameAt(s))
	for i, radiance := 0, r.radiance(); i < len(radiance); i += 4 {
		if radiance[i+2] >= radiance[i] || radiance[i] < 0.05 {
			t.Fatalf("the basin's floor has the colour %v", radiance[i:i+3])
		}
	}
}

func TestTheWaterlineOfAFlatBeachIsSteady(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth", "clouds.cover=0", "terrain.relief=0.03"))
	ground := r.world.Terrain
	shore, sample := r.search(icosphere.Spiral(60_000), func(s *terrain.Sample) float64 {
		return math.Abs(float64(s.Height)) + math.Abs(s.Slope-0.1) + max(0, 5-float64(s.Temperature))
	})
	if math.Abs(float64(sample.Height)) > 0.05 || sample.Slope > 0.2 {
		t.Fatalf("no flat beach: %+v", sample)
	}
	latitude, longitude := shore.LatLon()
	for _, altitude := range []float64{2, 10e3, 1000e3} {
		f := r.frameAt(viewpoint.Above(ground, latitude, longitude, altitude))
		f.Heading = viewpoint.Bearing(shore, sample.Normal.Mul(float64(sample.Height)))
		f.Pitch = max(f.Pitch-20, -90) // to the waterline
		// Whatever of the picture changes much with the mesh, or with a step too small to see, is flicker.
		picture := func(pixels float64) []uint8 {
			r.target.Error, f.Height = pixels, f.Height*(1+1e-5)
			return r.picture(f).Pix
		}
		before, after, flipped := picture(0.5), picture(2), 0
		for i := 0; i < len(before); i += 4 {
			flipped += int(gpu.Bool(math.Abs(float64(before[i])-float64(after[i])) > 16))
		}
		f.Show = Height
		tints, wet := picture(2), 0
		for i := 0; i < len(tints); i += 4 {
			wet += int(gpu.Bool(tints[i+2] > tints[i+1]))
		}
		if pixels := len(before) / 4; flipped > pixels/200 || wet < pixels/50 || wet > pixels*49/50 {
			t.Errorf("from %v m, %d of %d pixels change with the mesh, and %d are wet", altitude, flipped, pixels, wet)
		}
	}
}

// Seen square on, the texture of a steep face must vary as fast up it as along it. One that was projected from
// above would be drawn out by 1/cos(80°), nearly six times.
func TestCliffsAreNotStretched(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth", "terrain.relief=8", "terrain.detail=100", "clouds.cover=0",
		"climate.lapse=0", "climate.moisture=1"))
	face, sample := r.search(icosphere.Spiral(20_000), func(s *terrain.Sample) float64 {
		return math.Abs(s.Slope-80) - min(float64(s.Height), 2000)
	})
	if math.Abs(sample.Slope-80) > 1 {
		t.Fatalf("no cliff: %+v", sample)
	}
	eye := face.Unit().Mul(r.world.Terrain.Radius() + float64(sample.Height)).Add(sample.Normal.Mul(3))
	f := r.frameAt(viewpoint.Viewpoint{FOV: 40})
	f.Over, f.Height = icosphere.Toward(eye), eye.Len()-r.world.Terrain.Radius()
	f.Heading = viewpoint.Bearing(f.Over, sample.Normal.Mul(-1))
	f.Pitch, f.Sun = -10, sample.Normal.Add(face.Unit().Mul(0.1)).Normalize()
	r.picture(f)
	var change mgl64.Vec2
	radiance := r.radiance()
	for i := 4 * 161; i < len(radiance); i += 4 {
		change = change.Add(mgl64.Vec2{
			math.Abs(float64(radiance[i] - radiance[i-4])), math.Abs(float64(radiance[i] - radiance[i-4*160])),
		})
	}
	if stretch := change[0] / change[1]; !(stretch > 0.5 && stretch < 2) || change[0] < 10 {
		t.Errorf("the texture changes by %.1f along the cliff and %.1f up it", change[0], change[1])
	}
}

// Brute force says which ground the sun reaches. The sun is behind the camera, so much of what hides it is too.
// Ground whose skyline is within half a degree of the sun is in or near the penumbra, and is not judged.
func TestShadowsFallWhereRaysSay(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth", "clouds.cover=0", "air.gas=0", "air.dust=0", "air.ozone=0",
		"materials.forest.cover=0", "materials.grass.cover=0", "materials.tundra.cover=0", "materials.snow.cover=0"))
	s := r.place(viewpoint.Valley)
	var cases, wrong [2]int // lit, and shadowed
	for range 4 {
		s.Heading = math.Mod(s.Heading+90, 360)
		s.Altitude, s.Pitch, s.SunAzimuth, s.SunElevation = 1500, -30, s.Heading+150, 9
		r.judgeShadows(r.frameAt(s), &cases, &wrong)
	}
	t.Logf("wrong at %v of %v lit and shadowed points", wrong, cases)
	if min(cases[0], cases[1]) < 20 || wrong[0] > cases[0]/20 || wrong[1] > cases[1]/10 {
		t.Fail()
	}
}

// judgeShadows adds a frame's lit and shadowed points to the counts.
func (r *rig) judgeShadows(f Frame, cases, wrong *[2]int) {
	f.Size = f.Size.Mul(4)
	r.picture(f)
	radiance, depths, p := r.radiance(), r.Depths(), f.Projection(r.world.Terrain.Radius())
	for i := 0; i < len(depths); i += 601 {
		if math.IsInf(float64(depths[i]), 1) {
			continue
		}
		at := icosphere.Toward(p.FromCamera(p.Ray(float64(i%f.Size.X)+0.5,
			float64(i/f.Size.X)+0.5).Mul(float64(depths[i]))))
		_, sample := r.search([]icosphere.Point{at}, func(*terrain.Sample) float64 { return 0 })
		if facing := sample.Normal.Dot(f.Sun); facing > 0.1 {
			halfLit := float32(0.5 * 10 * facing * 0.095 / math.Pi) // of the sun's irradiance and the albedo of rock
			from, rim := at.Unit().Mul(p.Radius+float64(sample.Height)+3), at.Unit().Mul(mgl64.DegToRad(0.5))
			_, hidden := r.world.Terrain.Cast(from, f.Sun.Sub(rim))
			if hidden { // otherwise the higher ray is clear too
				if _, wholly := r.world.Terrain.Cast(from, f.Sun.Add(rim)); !wholly {
					continue
				}
			}
			cases[gpu.Bool(hidden)]++
			wrong[gpu.Bool(hidden)] += int(gpu.Bool(hidden != (radiance[4*i+1] < halfLit)))
		}
	}
}
