package render

import (
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/texturing"
)

// surface holds the world's materials and their textures.
type surface struct {
	palette      *gpu.Block[paletteBlock]
	grain, cells *gpu.Texture
}

// paletteBlock is the block of materials.glsl.
type paletteBlock [texturing.Count]struct {
	color                [3]float32
	cover                float32
	accent               [3]float32
	bump                 float32
	low, high, sharpness [4]float32
	roughness            float32
	_                    [3]float32
}

func (r *Renderer) newSurface() *surface {
	var palette paletteBlock
	for m, layer := range r.world.Spec.Materials.Layers() {
		p, edges := &palette[m], layer.Edges()
		p.color, p.accent = gpu.Vec3(layer.Color), gpu.Vec3(layer.Accent)
		p.cover, p.bump, p.roughness = float32(layer.Cover), float32(layer.Bump), float32(layer.Roughness)
		for i := range edges.Low {
			p.low[i], p.high[i], p.sharpness[i] = float32(edges.Low[i]), float32(edges.High[i]), float32(1/edges.Softness[i])
		}
	}
	s := &surface{
		gpu.Keep(&r.resources, gpu.NewBlock[paletteBlock](r.scene.Context, "Palette")),
		r.volume(gpu.RGBA8, texturing.Textures().Grain), r.volume(gpu.RGBA8, texturing.Textures().Cells),
	}
	s.palette.Set(&palette)
	return s
}

func (r *Renderer) volume(format gpu.Format, texels []uint8) *gpu.Texture {
	t := gpu.Keep(&r.resources, gpu.NewVolume(format, texturing.VolumeSide))
	gpu.WriteTexels(t, texels)
	return t
}
