package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/render/internal/texture3d"
)

// clouds hold the textures of clouds.glsl.
type clouds struct {
	block                     *gpu.Block[cloudBlock]
	billows, weather, climate *gpu.Texture
	sites                     []climateSite
	seasonal                  bool // the weather has its second pattern
}

// billowSizes are those of the largest cells of each size in clouds.glsl, in thicknesses of the layer, and how many
// times longer they are from west to east.
var billowSizes = [...]struct{ cell, drawn float64 }{{15, 1.2}, {1.7, 1}, {0.2, 1}, {9, 8}, {0.8, 5}}

// cloudBlock is the block of clouds.glsl.
type cloudBlock struct {
	drift               [3][4]float32
	toBillows           [len(billowSizes)][3][4]float32
	eyeInBillows        [len(billowSizes)][4]float32
	sunInBillows        [len(billowSizes)][4]float32
	seasons             [2]float32
	bias, shelteredBias float32
	base, thickness     float32
	synoptic, plainBias float32
}

func (r *Renderer) newClouds() *clouds {
	c := &clouds{
		block:   gpu.Keep(&r.resources, gpu.NewBlock[cloudBlock](r.scene.Context, "Clouds")),
		billows: r.volume(gpu.RGBA8, texture3d.Textures().Billows),
		weather: gpu.Keep(&r.resources, gpu.NewCubeMap(gpu.RGBA16F, weatherSide)),
		climate: gpu.Keep(&r.resources, gpu.NewVolume(gpu.RGBA8, climateSide)),
		sites:   sampleClimate(r.world.Terrain),
	}
	var clearings []mgl64.Vec3
	for _, s := range viewpoint.FindAll(r.world.Terrain, viewpoint.Sunny()...) {
		clearings = append(clearings, s.Point().Unit())
	}
	gpu.WriteTexels(c.climate, climateTexels(c.sites, clearings))
	r.drawWeather(c, 1, clearings)
	return c
}

func (c *clouds) bind(p *gpu.Program) {
	p.SetTexture("billows", c.billows)
	p.SetTexture("weather", c.weather)
	p.SetTexture("climate", c.climate)
}

// humidityBias returns what to add to the humidity everywhere, for clouds to cover a share of the planet.
// It is fitted to pictures from orbit.
func humidityBias(cover float64) float64 { return 0.49 + 0.98*probit(cover) }

// probit returns the value that a share of a standard normal distribution lies below.
func probit(share float64) float64 { return math.Sqrt2 * math.Erfinv(min(2*share-1, 0.99999)) }

func (r *Renderer) cloudBlock(f *Frame) *cloudBlock {
	const (
		season  = 3 * 86400 // seconds in which the weather changes and comes back, displaced by the wind
		churn   = 0.0012    // thicknesses a second, at which billows pass through the layer, and so change shape
		usual   = 0.3       // the cover at which the named places are as weather.frag leaves them
		shelter = 0.65      // the share of a change from there that they are spared
		// Radii, in thicknesses, between which a planet becomes large enough for fronts and cells.
		small, large = 40, 600
	)
	spec, radius := r.cloudSpec, r.world.Terrain.Radius()
	thickness := min(spec.Thickness, radius/10)
	drift := mgl64.Rotate3DZ(-spec.Wind * f.Time / radius)
	// Mostly one pattern rules, since a blend of two blurs the storms of both.
	second := ramp(0.2, 0.8, math.Abs(2*math.Remainder(f.Time/season, 1)))
	seasons, bias := mgl64.Vec2{1 - second, second}.Normalize(), humidityBias(spec.Cover)
	b := &cloudBlock{
		drift: gpu.Mat3(drift), seasons: [2]float32{float32(seasons[0]), float32(seasons[1])},
		bias: float32(bias), shelteredBias: float32(bias + shelter*(humidityBias(usual)-bias)),
		base: float32(min(spec.Base, radius/4)), thickness: float32(thickness),
		synoptic:  float32(ramp(math.Log(small), math.Log(large), math.Log(radius/thickness))),
		plainBias: float32(0.55 + 1.45*probit(spec.Cover)),
	}
	for i, size := range billowSizes {
		tile := 4 * size.cell
		squeeze := mgl64.Diag3(mgl64.Vec3{1 / size.drawn, 1 / size.drawn, 1})
		toBillows := r.randomRotation(uint64(2 + i)).Mul3(squeeze).Mul3(drift).Mul(1 / (tile * thickness))
		b.toBillows[i], b.eyeInBillows[i][3] = gpu.Mat3(toBillows), float32(size.cell*thickness)
		sunward := gpu.Vec3(toBillows.Mul3x1(f.Sun.Mul(thickness)))
		copy(b.sunInBillows[i][:], sunward[:])
		for axis, x := range toBillows.Mul3x1(f.Eye(radius)) {
			x += f.Time * churn / tile / math.Sqrt(float64(1+axis))
			b.eyeInBillows[i][axis] = float32(x - math.Floor(x))
		}
	}
	return b
}
