package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// evaluate finds the terrain's fields, for the terrain cache and for the pixels of checker.glsl.
func (r *Renderer) evaluate(f *Frame) {
	if r.surface == nil {
		r.surface = r.newSurface()
	}
	r.pass("cache")
	r.updateCache(f)

	r.pass("fields")
	whereDepth(gl.ALWAYS, true, func() { r.programs.run(r.targets.sorted, "frame/sort.frag", plain, r.withDepths) })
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
			p.SetInt("level", -1)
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
