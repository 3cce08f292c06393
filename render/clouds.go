package render

import (
	"fmt"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/render/internal/texture3d"
)

// clouds hold the textures of clouds.glsl.
type clouds struct {
	block            *gpu.Block[cloudBlock]
	billows, weather *gpu.Texture
	seasonal         bool // the weather has its second pattern
}

// billowSizes are those of the largest cells of each size in clouds.glsl, in thicknesses of the layer, and how many
// times longer they are from west to east.
var billowSizes = [...]struct{ cell, drawn float64 }{{15, 1.2}, {1.7, 1}, {0.2, 1}, {9, 3}, {0.8, 5}}

// cloudBlock is the block of clouds.glsl.
type cloudBlock struct {
	drift                 [3][4]float32
	toBillows             [len(billowSizes)][3][4]float32
	eyeInBillows          [len(billowSizes)][4]float32
	seasons               [2]float32
	bias, base, thickness float32
	_                     [3]float32
}

func (r *Renderer) newClouds() *clouds {
	const faceSize = 512
	c := &clouds{
		block:   gpu.Keep(&r.resources, gpu.NewBlock[cloudBlock](r.scene.Context, "Clouds")),
		billows: r.volume(gpu.RGBA8, texture3d.Textures().Billows),
		weather: gpu.Keep(&r.resources, gpu.NewCubeMap(gpu.RGBA16F, faceSize)),
	}
	var clearings [4]mgl64.Vec3
	places := []viewpoint.Place{viewpoint.Peak, viewpoint.Valley, viewpoint.Coast, viewpoint.Plain}
	for i, s := range viewpoint.FindAll(r.world.Terrain, places...) {
		clearings[i] = s.Point().Unit()
	}
	r.drawWeather(c, r.random(1), clearings)
	return c
}

// addSeason draws the weather's second pattern, which a picture at time 0 has no need of.
func (r *Renderer) addSeason(c *clouds) {
	seed := r.random(1)
	gl.ColorMask(false, true, false, true)
	r.drawWeather(c, mgl64.Vec3{seed[1] + 0.37, seed[2] + 0.37, seed[0] + 0.37}, [4]mgl64.Vec3{})
	gl.ColorMask(true, true, true, true)
	c.seasonal = true
}

func (r *Renderer) drawWeather(c *clouds, seed mgl64.Vec3, clearings [4]mgl64.Vec3) {
	const storms = 12
	faces := gpu.NewFramebuffer(c.weather)
	defer faces.Release()
	for face := range 6 {
		faces.BindLayer(face)
		r.programs.run(faces, "clouds/weather.frag", plain, func(p *gpu.Program) {
			p.SetTexture("billows", c.billows)
			p.SetInt("face", face)
			p.SetInt("stormCount", storms)
			p.SetFloat("faceSize", float64(c.weather.Size().X))
			p.SetVec3("seed", seed)
			for i, place := range clearings {
				p.SetVec3(fmt.Sprintf("clearings[%d]", i), place)
			}
		})
	}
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
	sin, cos := math.Sincos(math.Pi * f.Time / season)
	seasons := mgl64.Vec2{cos * cos, sin * sin}.Normalize()
	b := &cloudBlock{
		drift: gpu.Mat3(drift), seasons: [2]float32{float32(seasons[0]), float32(seasons[1])},
		bias: float32(0.2 + spread*math.Sqrt2*math.Erfinv(min(2*spec.Cover-1, 0.9999))),
		base: float32(min(spec.Base, radius/4)), thickness: float32(thickness),
	}
	for i, size := range billowSizes {
		tile := 4 * size.cell
		squeeze := mgl64.Diag3(mgl64.Vec3{1 / size.drawn, 1 / size.drawn, 1})
		toBillows := r.randomRotation(uint64(2 + i)).Mul3(squeeze).Mul3(drift).Mul(1 / (tile * thickness))
		b.toBillows[i], b.eyeInBillows[i][3] = gpu.Mat3(toBillows), float32(size.cell*thickness)
		for axis, x := range toBillows.Mul3x1(f.Eye(radius)) {
			x += f.Time * churn / tile / math.Sqrt(float64(1+axis))
			b.eyeInBillows[i][axis] = float32(x - math.Floor(x))
		}
	}
	return b
}
