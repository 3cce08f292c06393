package render

import (
	"math"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// inspect draws the pictures that show one property of the terrain, unlit.
func (r *Renderer) inspect(f *Frame) {
	r.pass("shade")
	source, fields := r.pixelSource(f)
	r.programs.run(r.targets.output, "display/inspect.frag",
		source+" "+variant(strings.ToUpper(string(f.Show))), func(p *gpu.Program) {
			r.withDepths(p)
			fields.bind(p)
			p.SetTexture("levels", r.targets.levels)
			p.SetFloat("summit", math.Max(r.world.Terrain.Bounds().Max/4, 1))
		})
}

func (r *Renderer) drawEdges(method gpu.Method) {
	r.pass("edges")
	depths, buffer := r.targets.edges()
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	r.drawMesh(method, buffer)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	r.programs.run(r.targets.output, "display/wire.frag", plain, func(p *gpu.Program) {
		r.withDepths(p)
		p.SetTexture("edgeDepths", depths)
	})
	gl.Disable(gl.BLEND)
}
