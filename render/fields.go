package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// What fields.frag takes in place of a level of the terrain cache.
const frameLevel, sitesLevel = -1, -2

// evaluate finds the terrain's fields, for the terrain cache and for the pixels of checker.glsl.
func (r *Renderer) evaluate(f *Frame) {
	if r.surface == nil {
		r.surface = r.newSurface()
	}
	r.pass("cache")
	r.surface.noSites.Bind()
	r.updateCache(f)

	r.pass("fields")
	if f.Shading == Cached {
		return
	}
	variant := plain
	if f.Shading == FiniteDifference {
		variant = "FINITE_DIFFERENCE"
	}
	fields := r.targets.pixelFields(r.world.Terrain.HasRivers()).buffer
	fields.Bind()
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	whereDepth(gl.ALWAYS, true, func() {
		r.programs.run(r.targets.sortedChecker, "frame/sort.frag", "CHECKER", r.withDepths)
	})
	groundPixels.only(func() {
		r.programs.run(fields, "fields/fields.frag", variant, func(p *gpu.Program) {
			r.withDepths(p)
			p.SetInt("level", frameLevel)
		})
	})
}

// pixelSource returns the variant of pixel.glsl for a frame, and the fields that it reads.
func (r *Renderer) pixelSource(f *Frame) (variant, *fields) {
	if f.Shading == Cached {
		return "CACHED", r.cache.fields
	}
	return plain, r.targets.pixelFields(r.world.Terrain.HasRivers())
}
