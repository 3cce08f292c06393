package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/texturing"
)

// clouds hold the textures of clouds.glsl.
type clouds struct {
	block            *gpu.Block[cloudBlock]
	billows, weather *gpu.Texture
}

// cloudBlock is the block of clouds.glsl.
type cloudBlock struct {
	drift                 [3][4]float32
	toBillows             [3][3][4]float32
	eyeInBillows          [3][4]float32
	seasons               [2]float32
	bias, base, thickness float32
	_                     [3]float32
}

func (r *Renderer) newClouds() *clouds {
	const faceSize = 512
	c := &clouds{
		gpu.Keep(&r.resources, gpu.NewBlock[cloudBlock](r.scene.Context, "Clouds")),
		r.volume(gpu.R8, texturing.Textures().Billows), gpu.Keep(&r.resources, gpu.NewCubeMap(gpu.RGBA16F, faceSize)),
	}
	faces := gpu.NewFramebuffer(c.weather)
	defer faces.Release()
	for face := range 6 {
		faces.BindLayer(face)
		r.programs.run(faces, "weather.frag", plain, func(p *gpu.Program) {
			p.SetTexture("billows", c.billows)
			p.SetInt("face", face)
			p.SetFloat("faceSize", faceSize)
			p.SetVec3("seed", r.random(1))
		})
	}
	return c
}

func (r *Renderer) cloudBlock(f *Frame) *cloudBlock {
	const (
		season = 3 * 86400 // seconds in which the weather changes and comes back, displaced by the wind
		churn  = 0.0012    // thicknesses a second, at which billows pass through the layer, and so change shape
		spread = 1.7       // the standard deviation of the density's excess over the planet
	)
	spec, radius := r.cloudSpec, r.world.Terrain.Radius()
	thickness := min(spec.Thickness, radius/10)
	drift := mgl64.Rotate3DZ(-spec.Wind * f.Time / radius)
	sin, cos := math.Sincos(2 * math.Pi * f.Time / season)
	b := &cloudBlock{
		drift: gpu.Mat3(drift), seasons: [2]float32{float32(cos), float32(sin)},
		bias: float32(0.2 + spread*math.Sqrt2*math.Erfinv(min(2*spec.Cover-1, 0.9999))),
		base: float32(min(spec.Base, radius/4)), thickness: float32(thickness),
	}
	for i, size := range []float64{14, 1.6, 0.21} { // BILLOW_SIZES; a tile has four cells a side
		toBillows := r.randomRotation(uint64(2 + i)).Mul3(drift).Mul(1 / (4 * size * thickness))
		b.toBillows[i] = gpu.Mat3(toBillows)
		for axis, x := range toBillows.Mul3x1(f.Eye(radius)) {
			x += f.Time * churn / (4 * size) / math.Sqrt(float64(1+axis))
			b.eyeInBillows[i][axis] = float32(x - math.Floor(x))
		}
	}
	return b
}

func (r *Renderer) drawVeil(f *Frame) {
	v := plain
	if r.cloudSpec.Cover > 0 {
		if v = "CLOUDS"; r.clouds == nil {
			r.clouds = r.newClouds()
		}
		r.clouds.block.Set(r.cloudBlock(f))
	}
	r.programs.run(r.targets.veil, "veil.frag", v, func(p *gpu.Program) {
		r.withDepths(p)
		r.air.bind(p)
		if r.clouds != nil {
			p.SetTexture("billows", r.clouds.billows)
			p.SetTexture("weather", r.clouds.weather)
		}
	})
}
