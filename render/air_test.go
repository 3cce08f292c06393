package render

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestTransmittanceMatchesThePublishedModel(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth", "radius=6360km"))
	texels := gpu.ReadTexels[float32](r.newAir().tables[0].Texture)
	// Integrals of Bruneton's and Hillaire's coefficients from sea level, with ozone's red at 2e-6 a metre.
	for channel, want := range [3]struct{ zenith, horizonDepth float64 }{
		{0.9215, 2.475}, {0.8676, 4.648}, {0.7623, 9.863},
	} {
		zenith, depth := float64(texels[channel]), -math.Log(float64(texels[4*255+channel]))
		t.Logf("zenith %.4f, horizon depth %.3f", zenith, depth)
		if math.Abs(zenith/want.zenith-1) > 0.01 || math.Abs(depth/want.horizonDepth-1) > 0.01 {
			t.Errorf("channel %d should have %v", channel, want)
		}
	}
}

// bruteAir integrates Hillaire's model of Earth's air in small even steps, for one colour. It shares no code or
// table layout with the shaders.
type bruteAir struct {
	gas, ozone float64
	multiple   map[[2]int]float64 // by 2 km of altitude and 0.02 of the sun's cosine
}

const bottom, top = 6371e3, 6471e3

func (a *bruteAir) at(p mgl64.Vec3) (gas, dust, extinction float64) {
	h := max(p.Len()-bottom, 0)
	gas, dust = a.gas*math.Exp(-h/8000), math.Exp(-h/1200)
	return gas, 3.996e-6 * dust, gas + 4.44e-6*dust + a.ozone*max(1-math.Abs(h-25e3)/15e3, 0)
}

// span returns the stretch of a ray that is in the air, and whether it ends on the ground.
func span(p, ray mgl64.Vec3) (from, to float64, grounded bool) {
	middle := -p.Dot(ray)
	miss := p.LenSqr() - middle*middle
	half := math.Sqrt(max(top*top-miss, 0))
	if middle > 0 && miss < bottom*bottom {
		return max(middle-half, 0), middle - math.Sqrt(bottom*bottom-miss), true
	}
	return max(middle-half, 0), middle + half, false
}

func (a *bruteAir) sunlight(p, sun mgl64.Vec3) float64 {
	const steps = 24
	_, length, grounded := span(p, sun)
	if grounded {
		return 0
	}
	depth := 0.0
	for u := 0.5 / steps; u < 1; u += 1.0 / steps {
		_, _, extinction := a.at(p.Add(sun.Mul(length * u * u)))
		depth += extinction * 2 * u * length / steps
	}
	return math.Exp(-depth)
}

// gather sums what a source gives along a ray, and returns the share of light that gets through.
func (a *bruteAir) gather(
	p, ray mgl64.Vec3, steps float64, source func(q mgl64.Vec3, gas, dust float64) float64,
) (sum, through float64) {
	from, to, _ := span(p, ray)
	depth := 0.0
	for u := 0.5 / steps; u < 1; u += 1 / steps {
		q, metres := p.Add(ray.Mul(from+(to-from)*u*u)), 2*u*(to-from)/steps
		gas, dust, extinction := a.at(q)
		sum += source(q, gas, dust) * math.Exp(-depth-extinction*metres/2) * metres
		depth += extinction * metres
	}
	return sum, math.Exp(-depth)
}

func (a *bruteAir) multipleScattering(q, sun mgl64.Vec3) float64 {
	const rings, spokes = 20, 3
	cell := [2]int{int(min(q.Len()-bottom, 40e3) / 2000), int(math.Round(q.Normalize().Dot(sun) / 0.02))}
	if known, ok := a.multiple[cell]; ok {
		return known
	}
	cosine := 0.02 * float64(cell[1])
	p := mgl64.Vec3{0, 0, bottom + 2000*float64(cell[0]) + 1000}
	sun = mgl64.Vec3{math.Sqrt(1 - cosine*cosine), 0, cosine}
	var light, spread float64
	for i := range rings * spokes {
		ray := mgl64.SphericalToCartesian(1, math.Acos((float64(i/spokes)+0.5)/rings*2-1),
			(float64(i%spokes)+0.5)/spokes*math.Pi)
		scattered, through := a.gather(p, ray, 24, func(q mgl64.Vec3, gas, dust float64) float64 {
			return (gas + dust) * a.sunlight(q, sun) / (4 * math.Pi)
		})
		again, _ := a.gather(p, ray, 24, func(_ mgl64.Vec3, gas, dust float64) float64 { return gas + dust })
		if _, to, grounded := span(p, ray); grounded {
			ground := p.Add(ray.Mul(to - 1))
			scattered += through * a.sunlight(ground, sun) * max(ground.Normalize().Dot(sun), 0) * 0.2 / math.Pi
		}
		light, spread = light+scattered/(rings*spokes), spread+again/(rings*spokes)
	}
	a.multiple[cell] = light / (1 - spread)
	return a.multiple[cell]
}

func (a *bruteAir) sky(eye, ray, sun mgl64.Vec3) float64 {
	const g = 0.8
	c := ray.Dot(sun)
	rayleigh := 3 / (16 * math.Pi) * (1 + c*c)
	mie := 3 / (8 * math.Pi) * (1 - g*g) * (1 + c*c) / ((2 + g*g) * math.Pow(1+g*g-2*g*c, 1.5))
	light, _ := a.gather(eye, ray, 300, func(q mgl64.Vec3, gas, dust float64) float64 {
		return (gas*rayleigh+dust*mie)*a.sunlight(q, sun) + (gas+dust)*a.multipleScattering(q, sun)
	})
	return light
}

func TestTheSkyMatchesBruteForce(t *testing.T) {
	const sunIrradiance = 10
	r := newRig(t, testworld.New(t, "earth", "clouds.cover=0", "terrain.relief=0"))
	worst := 0.0
	for channel, a := range []bruteAir{
		{gas: 5.802e-6, ozone: 2e-6}, {gas: 13.558e-6, ozone: 1.881e-6}, {gas: 33.1e-6, ozone: 0.085e-6},
	} {
		a.multiple = map[[2]int]float64{}
		for _, s := range []viewpoint.Viewpoint{
			{Altitude: 2, Pitch: 32, FOV: 60, SunAzimuth: 90, SunElevation: 50},
			{Altitude: 2, Pitch: 32, FOV: 60, SunAzimuth: 60, SunElevation: 4},
			{Altitude: 10e3, Pitch: 28, FOV: 60, SunAzimuth: 180, SunElevation: 20},
			{Altitude: 400e3, Pitch: -19.35, FOV: 0.6, SunAzimuth: 70, SunElevation: 40},
		} {
			f := r.frameAt(s)
			r.picture(f)
			radiance, p := r.radiance(), f.Projection(bottom)
			for _, at := range [][2]int{{80, 2}, {10, 45}, {150, 45}, {40, 70}, {80, 87}} {
				ray := p.Rotation.Transpose().Mul3x1(p.Ray(float64(at[0])+0.5, float64(at[1])+0.5)).Normalize()
				got, want := float64(radiance[4*(160*at[1]+at[0])+channel]), sunIrradiance*a.sky(p.Eye, ray, f.Sun)
				if worst = max(worst, math.Abs(got/want-1)); math.Abs(got/want-1) > 0.05 {
					t.Errorf("%+v, pixel %v, channel %d: %.4g, but brute force gives %.4g", s, at, channel, got, want)
				}
			}
		}
	}
	t.Logf("the largest difference is %.1f%%", 100*worst)
}
