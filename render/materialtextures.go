package render

import (
	"fmt"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/render/internal/texture3d"
	"github.com/planet/planet/texturing"
)

// surface holds the textures of the materials.
type surface struct {
	grain, cells *gpu.Texture
}

func (r *Renderer) newSurface() *surface {
	return &surface{r.volume(gpu.RGBA8, texture3d.Textures().Grain), r.volume(gpu.RGBA8, texture3d.Textures().Cells)}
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
