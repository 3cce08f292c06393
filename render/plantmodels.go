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
	impostorSide       = 128 // texels
	impostorAzimuths   = 4
	impostorElevations = 4
	impostorViews      = (impostorElevations-1)*impostorAzimuths + 1
)

var bakePipeline = pipeline{files: "plants/bake.vert plants/bake.frag"}

// modelBlock is an element of the block of model.glsl.
type modelBlock struct {
	lows, highs [impostorElevations]float32
	accent      [4]float32
}

// A modelSet is the models on the GPU, as meshes and as impostors.
type modelSet struct {
	block               *gpu.Block[[models.Count]modelBlock]
	vertices, cards     *gpu.Texture
	outlines, interiors *gpu.Texture        // the atlas, as bake.frag writes it
	indices             *gpu.Buffer[uint16] // of quads
	bare                *gpu.VertexArray    // with those, and no attributes
}

func (r *Renderer) newModelSet() *modelSet {
	set := &r.resources
	m := &modelSet{
		block:   gpu.Keep(set, gpu.NewBlock[[models.Count]modelBlock](r.scene.Context, "Models")),
		cards:   gpu.Keep(set, gpu.NewTexture(gpu.RGBA8, image.Pt(models.CardSide, models.CardCount*models.CardSide))),
		indices: gpu.Keep(set, gpu.NewBuffer[uint16]()), bare: gpu.Keep(set, gpu.NewVertexArray(0, 0)),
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
	var indices []uint16
	for quad := range uint16(models.Quads(sites.Trees)) {
		indices = append(indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad, 4*quad+2, 4*quad+3)
	}
	m.indices.Replace(indices)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices.ID())
	r.bakeImpostors(m)
	return m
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
