package render

import (
	"fmt"
	"math"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/render/internal/texture3d"
	"github.com/planet/planet/texturing"
	"github.com/planet/planet/world"
)

// surface holds the textures of the materials.
type surface struct {
	grain, cells *gpu.Texture
	noSites      *gpu.Block[sitesBlock] // fields.frag needs that block even when it does not read it
}

func (r *Renderer) newSurface() *surface {
	return &surface{
		r.volume(gpu.RGBA8, texture3d.Textures().Grain), r.volume(gpu.RGBA8, texture3d.Textures().Cells),
		gpu.Keep(&r.resources, gpu.NewBlock[sitesBlock](r.scene.Context, "Sites")),
	}
}

// withPatchNoise gives a program what patchnoise.glsl needs.
func (r *Renderer) withPatchNoise(p *gpu.Program) {
	const period = 7 * 8 * 8 // metres: seven tiles of eight of the finest patches
	p.SetTexture("grainVolume", r.surface.grain)
	p.SetInt("patchBits", int(math.Round(math.Log2(r.world.Terrain.Radius()/period))))
	p.SetInt("patchSeed", int(r.random(0)[0]*(1<<30)))
}

// growthDefine returns the GROWTH of cover.glsl.
func growthDefine(spec *world.Spec) string {
	p := spec.Plants
	if !p.Enabled {
		p = world.DefaultPlants()
	}
	return fmt.Sprintf("GROWTH %g, %g, %g, %g, %g", p.Trees, p.Shrubs, p.Grass, looseRocks(spec), p.Height)
}

// looseRocks returns the amount of them.
func looseRocks(spec *world.Spec) float64 {
	return spec.Plants.Rocks * min(2*spec.Terrain.Layers.Stones, 1)
}

// paletteDefine returns the PALETTE of materials.glsl. As constants rather than uniforms, open bands and unused
// materials cost nothing.
func paletteDefine(palette *texturing.Palette) string {
	var materials []string
	for _, layer := range palette.Layers() {
		edges := layer.Edges()
		materials = append(materials, fmt.Sprintf("Material(%s, %s, %g, %g, %g, %s, %s, %s)",
			vector(layer.Color[:]), vector(layer.Accent[:]), layer.Cover, layer.Bump, layer.Roughness,
			vector(edges.Low[:]), vector(edges.High[:]), vector(edges.Softness[:])))
	}
	return "PALETTE " + strings.Join(materials, ", ")
}

// vector returns numbers as a vector of GLSL.
func vector(numbers []float64) string {
	return fmt.Sprintf("vec%d(%s)",
		len(numbers), strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", "))
}

func (r *Renderer) volume(format gpu.Format, texels []uint8) *gpu.Texture {
	t := gpu.Keep(&r.resources, gpu.NewVolume(format, texture3d.Side))
	gpu.WriteTexels(t, texels)
	return t
}
