package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/sites"
	"github.com/planet/planet/render/internal/models"
)

const impostorFiles = "plants/impostor.vert plants/impostor.geom plants/impostor.frag"

var (
	selectPipeline   = pipeline{files: "plants/select.vert plants/select.geom", feedback: "selected"}
	cullPipeline     = pipeline{files: "plants/cull.vert plants/cull.geom", feedback: "instance"}
	countPipeline    = pipeline{files: "plants/count.vert", feedback: "command"}
	meshPipeline     = pipeline{files: "plants/mesh.vert plants/mesh.frag", depthTested: true}
	impostorPipeline = pipeline{files: impostorFiles, depthTested: true}
	casterPipeline   = pipeline{files: impostorFiles}
)

// An instance is a record of cull.vert.
type instance [5][4]float32

// drawLists hold the plants that a draw is for. Their number never comes to the CPU.
type drawLists struct {
	cells *feedbackList[[4]int32] // as select.vert picks them

	instances     *gpu.Buffer[instance]
	instanceArray *gpu.VertexArray
	instanceView  *gpu.Texture
	stamp         int // of the latest instances
	command       *gpu.Buffer[[5]uint32]
}

func newDrawLists(set *gpu.Resources, m *modelSet) *drawLists {
	l := &drawLists{
		cells: newFeedbackList[[4]int32](set, 1, 1), instances: gpu.Keep(set, gpu.NewBuffer[instance]()),
		command: gpu.Keep(set, gpu.NewBuffer[[5]uint32]()),
	}
	l.command.Reserve(1)
	l.instances.Replace(make([]instance, 1))
	l.instanceView = gpu.Keep(set, gpu.NewBufferTexture(l.instances.ID()))
	l.instanceArray = gpu.Keep(set, gpu.NewVertexArray(l.instances.ID(), 0))
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices.ID())
	const vectors, vectorBytes = len(instance{}), 16
	for i := range uint32(vectors) {
		gl.EnableVertexAttribArray(i)
		gl.VertexAttribPointerWithOffset(i, 4, gl.FLOAT, false, int32(vectors*vectorBytes), uintptr(i*vectorBytes))
		gl.VertexAttribDivisor(i, 1)
	}
	return l
}

// selectCells lists those of a window that have a plant within some metres, and in the picture or a cascade.
func (r *Renderer) selectCells(w *siteWindow, metres float64, v variant, cascade int) {
	p, l := r.programs.usePipeline(selectPipeline, v), r.plants.lists
	if p == nil {
		return
	}
	w.bind(p)
	p.SetFloat("within", metres)
	p.SetInt("cascade", cascade)
	r.plants.models.bare.Bind()
	count := w.spiral(metres)
	l.cells.Reserve(count)
	l.cells.record(gl.POINTS, func() { gl.DrawArrays(gl.POINTS, 0, int32(count)) })
}

// drawSelected runs a program on each of the cells that were last selected.
func (r *Renderer) drawSelected(p *gpu.Program, w *siteWindow) {
	m, l := r.plants.models, r.plants.lists
	w.bind(p)
	m.block.Bind()
	p.SetTexture("outlines", m.outlines)
	p.SetTexture("interiors", m.interiors)
	l.cells.draw(gl.POINTS)
}

// drawMeshes draws those of a window's plants that are near enough to be meshes, which is at most some metres.
func (r *Renderer) drawMeshes(w *siteWindow, metres float64) {
	const stamps = 1 << 24 // float32 holds them exactly
	l, most := r.plants.lists, w.spiral(metres)
	if l.stamp = l.stamp%stamps + 1; l.instances.Reserve(most) {
		l.instances.Write(0, make([]instance, l.instances.Cap())) // with no stamps
	}
	r.selectCells(w, metres, plain, 0)
	if p := r.programs.usePipeline(cullPipeline, plain); p != nil {
		p.SetInt("stamp", l.stamp)
		l.instances.Receive(0, 0)
		feedBack(gl.POINTS, func() { r.drawSelected(p, w) })
	}
	if p := r.programs.usePipeline(countPipeline, plain); p != nil {
		p.SetTexture("instances", l.instanceView)
		p.SetInt("stamp", l.stamp)
		p.SetInt("most", most)
		p.SetInt("indices", 6*models.Quads(w.stratum))
		r.plants.models.bare.Bind()
		l.command.Receive(0, 0)
		gpu.FeedBack(1)
	}
	if p := r.programs.usePipeline(meshPipeline, plain); p != nil {
		r.plants.models.bind(p, w.stratum)
		l.instanceArray.Bind()
		gl.BindBuffer(gl.DRAW_INDIRECT_BUFFER, l.command.ID())
		gl.DrawElementsIndirect(gl.TRIANGLES, gl.UNSIGNED_SHORT, nil)
	}
}

// drawImpostors draws the rest of them, within some metres. Herbs have none.
func (r *Renderer) drawImpostors(w *siteWindow, metres float64) {
	if w.stratum == sites.Herbs {
		return
	}
	r.selectCells(w, metres, plain, 0)
	if p := r.programs.usePipeline(impostorPipeline, plain); p != nil {
		r.drawSelected(p, w)
	}
}

// drawCasters draws a window's plants into a cascade, within some metres of its centre. The eye may be some more from
// that.
func (r *Renderer) drawCasters(w *siteWindow, cascade int, metres, offCentre float64) {
	r.selectCells(w, metres+offCentre, "SHADOW", cascade)
	if p := r.programs.usePipeline(casterPipeline, "SHADOW"); p != nil {
		p.SetInt("cascade", cascade)
		p.SetFloat("casterReach", metres)
		r.drawSelected(p, w)
	}
}
