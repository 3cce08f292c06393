package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/sites"
	"github.com/planet/planet/render/internal/models"
)

// The atlas of impostors has each model from some azimuths at each elevation, and once from straight above.
const (
	impostorSide       = 96 // texels
	impostorAzimuths   = 4
	impostorElevations = 4
	impostorViews      = (impostorElevations-1)*impostorAzimuths + 1
)

var (
	bakePipeline  = pipeline{files: "plants/bake.vert plants/bake.frag"}
	cullPipeline  = pipeline{files: "plants/cull.vert plants/cull.geom", feedback: "instance"}
	countPipeline = pipeline{files: "plants/count.vert", feedback: "command"}
	meshPipeline  = pipeline{files: "plants/mesh.vert plants/mesh.frag", depthTested: true}
)

// modelBlock is an element of the block of model.glsl.
type modelBlock struct {
	lows, highs [impostorElevations]float32
	accent      [4]float32
}

// An instance is a record of cull.vert.
type instance [5][4]float32

// A modelSet is the models on the GPU, as meshes and as impostors.
type modelSet struct {
	block               *gpu.Block[[models.Count]modelBlock]
	vertices, cards     *gpu.Texture
	outlines, interiors *gpu.Texture // the atlas, as bake.frag writes it

	instances    *gpu.Buffer[instance]
	instanceView *gpu.Texture
	stamp        int // of the latest instances
	command      *gpu.Buffer[[5]uint32]
	bare, quads  *gpu.VertexArray // the second has the indices of quads, and reads the instances
}

func (r *Renderer) newModelSet() *modelSet {
	set := &r.resources
	m := &modelSet{
		block:     gpu.Keep(set, gpu.NewBlock[[models.Count]modelBlock](r.scene.Context, "Models")),
		cards:     gpu.Keep(set, gpu.NewTexture(gpu.RGBA8, image.Pt(models.CardSide, models.CardCount*models.CardSide))),
		instances: gpu.Keep(set, gpu.NewBuffer[instance]()), command: gpu.Keep(set, gpu.NewBuffer[[5]uint32]()),
	}
	var block [models.Count]modelBlock
	for i := range block {
		model := &models.All()[i]
		for row := range impostorElevations {
			low, high := model.Extent(math.Pi / 2 * float64(row) / (impostorElevations - 1))
			block[i].lows[row], block[i].highs[row] = float32(low), float32(high)
		}
		*(*[3]float32)(block[i].accent[:]) = gpu.Vec3(model.Accent)
	}
	m.block.Set(&block)
	gpu.WriteTexels(m.cards, models.Cards())
	m.cards.Mipmap()
	vertices := gpu.Keep(set, gpu.NewBuffer[[4]uint32]())
	vertices.Replace(models.Packed())
	m.vertices = gpu.Keep(set, gpu.NewBufferTexture(vertices.ID()))
	m.command.Reserve(1)
	m.instances.Replace(make([]instance, 1))
	m.instanceView = gpu.Keep(set, gpu.NewBufferTexture(m.instances.ID()))
	m.makeArrays(set)
	r.bakeImpostors(m)
	return m
}

func (m *modelSet) makeArrays(set *gpu.Resources) {
	var indices []uint16
	for quad := range uint16(models.Quads(sites.Trees)) {
		indices = append(indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad, 4*quad+2, 4*quad+3)
	}
	buffer := gpu.Keep(set, gpu.NewBuffer[uint16]())
	buffer.Replace(indices)
	m.bare = gpu.Keep(set, gpu.NewVertexArray(0, 0))
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer.ID())
	m.quads = gpu.Keep(set, gpu.NewVertexArray(m.instances.ID(), 0))
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer.ID())
	const vectors, vectorBytes = len(instance{}), 16
	for i := range uint32(vectors) {
		gl.EnableVertexAttribArray(i)
		gl.VertexAttribPointerWithOffset(i, 4, gl.FLOAT, false, int32(vectors*vectorBytes), uintptr(i*vectorBytes))
		gl.VertexAttribDivisor(i, 1)
	}
}

// bind gives a program what vertex.glsl and cards.glsl need for the models of a stratum.
func (m *modelSet) bind(p *gpu.Program, s sites.Stratum) {
	first := 0
	for earlier := range s {
		first += 4 * models.Quads(earlier) * (models.First(earlier+1) - models.First(earlier))
	}
	m.block.Bind()
	p.SetTexture("vertices", m.vertices)
	p.SetTexture("cards", m.cards)
	p.SetInt("firstModel", models.First(s))
	p.SetInt("firstVertex", first)
	p.SetInt("modelVertices", 4*models.Quads(s))
}

func (r *Renderer) bakeImpostors(m *modelSet) {
	size := image.Pt(impostorViews, models.First(sites.Herbs)).Mul(impostorSide)
	m.outlines = gpu.Keep(&r.resources, gpu.NewTexture(gpu.RGBA8, size))
	m.interiors = gpu.Keep(&r.resources, gpu.NewTexture(gpu.RGBA8, size))
	var scratch owner
	defer scratch.Release()
	scratch.buffer(m.outlines, m.interiors, scratch.texture(gpu.Depth, size))
	gl.ClearColor(0, 0, 0, 0)
	gl.ClearDepth(0)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	p := r.programs.usePipeline(bakePipeline, plain)
	if p == nil {
		return
	}
	m.bare.Bind()
	whereDepth(gl.GREATER, true, func() {
		for s := range sites.Herbs {
			m.bind(p, s)
			for model := models.First(s); model < models.First(s+1); model++ {
				p.SetInt("model", model)
				gl.DrawElementsInstanced(gl.TRIANGLES, int32(6*models.Quads(s)), gl.UNSIGNED_SHORT, nil, impostorViews)
			}
		}
	})
	m.outlines.Mipmap()
	m.interiors.Mipmap()
}

// drawMeshes draws those of a window's plants that are in sight and near enough, which is at most some metres. Their
// number never comes to the CPU.
func (r *Renderer) drawMeshes(w *siteWindow, metres float64) {
	const stamps = 1 << 24 // float32 holds them exactly
	m := r.plants.models
	m.stamp = m.stamp%stamps + 1
	m.block.Bind()
	m.bare.Bind()
	cells := 0
	if p := r.programs.usePipeline(cullPipeline, plain); p != nil {
		if cells = w.bind(p, metres); cells > m.instances.Cap() {
			m.instances.Replace(make([]instance, cells)) // with no stamps
		}
		p.SetInt("stamp", m.stamp)
		m.instances.Receive(0, 0)
		gpu.FeedBack(cells)
	}
	if p := r.programs.usePipeline(countPipeline, plain); p != nil {
		p.SetTexture("instances", m.instanceView)
		p.SetInt("stamp", m.stamp)
		p.SetInt("most", cells)
		p.SetInt("indices", 6*models.Quads(w.stratum))
		m.command.Receive(0, 0)
		gpu.FeedBack(1)
	}
	if p := r.programs.usePipeline(meshPipeline, plain); p != nil {
		m.bind(p, w.stratum)
		m.quads.Bind()
		gl.BindBuffer(gl.DRAW_INDIRECT_BUFFER, m.command.ID())
		gl.DrawElementsIndirect(gl.TRIANGLES, gl.UNSIGNED_SHORT, nil)
	}
}

// drawImpostors draws those of a window's plants within some metres, by a program whose other uniforms set gives.
func (r *Renderer) drawImpostors(w *siteWindow, metres float64, v variant, set func(*gpu.Program)) {
	if w.stratum == sites.Herbs {
		return
	}
	stages := pipeline{files: "plants/impostor.vert plants/impostor.geom plants/impostor.frag", depthTested: v == plain}
	if m, p := r.plants.models, r.programs.usePipeline(stages, v); p != nil {
		m.block.Bind()
		m.bare.Bind()
		p.SetTexture("outlines", m.outlines)
		p.SetTexture("interiors", m.interiors)
		set(p)
		gl.DrawArrays(gl.POINTS, 0, int32(w.bind(p, metres)))
	}
}
