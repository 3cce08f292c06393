package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/formation/cubes"
	"github.com/planet/planet/internal/formation/density"
)

var (
	classifyPipeline = pipeline{files: "formations/classify.vert formations/classify.geom", feedback: "crossed"}
	marchPipeline    = pipeline{files: "formations/march.vert formations/march.geom", feedback: "place facing"}
)

// latticeBlock is the block of lattice.glsl.
type latticeBlock struct {
	low      density.Vec
	cell     float32
	size     [3]int32
	across   int32
	openings [formation.MaxOpenings][4]float32
}

// An outcropVertex is a record of march.geom.
type outcropVertex [2][4]float32

// A mesher turns formations into triangles on the GPU.
type mesher struct {
	cases   *gpu.Texture
	field   *gpu.Block[density.Field]
	lattice *gpu.Block[latticeBlock]
	bare    *gpu.VertexArray
}

func (r *Renderer) newMesher() *mesher {
	const columns = 1 + 3*cubes.MostTriangles
	m := &mesher{
		cases:   gpu.Keep(&r.resources, gpu.NewTexture(gpu.R8, image.Pt(columns, len(cubes.Cases())))),
		field:   gpu.Keep(&r.resources, gpu.NewBlock[density.Field](r.scene.Context, "Field")),
		lattice: gpu.Keep(&r.resources, gpu.NewBlock[latticeBlock](r.scene.Context, "Lattice")),
		bare:    gpu.Keep(&r.resources, gpu.NewVertexArray(0, 0)),
	}
	var texels []uint8
	for _, triangles := range cubes.Cases() {
		row := [columns]uint8{uint8(3 * len(triangles))}
		for i := range 3 * len(triangles) {
			row[1+i] = uint8(triangles[i/3][i%3])
		}
		texels = append(texels, row[:]...)
	}
	gpu.WriteTexels(m.cases, texels)
	return m
}

// march makes one level of a formation, in a set of resources. As in Geiss (2007), it samples the density, lists the
// cubes that the surface crosses, and gives each its triangles. It does not wait for the GPU.
func (r *Renderer) march(set *gpu.Resources, f *formation.Formation, level int) *feedbackList[outcropVertex] {
	if r.formations.mesher == nil {
		r.formations.mesher = r.newMesher()
	}
	m, l := r.formations.mesher, f.Lattice(level)
	across := int(math.Ceil(math.Sqrt(float64(l.Size[2]*l.Size[1]) / float64(l.Size[0]))))
	block := latticeBlock{
		low: l.Low, cell: l.Cell, size: [3]int32{int32(l.Size[0]), int32(l.Size[1]), int32(l.Size[2])},
		across: int32(across),
	}
	for i, o := range f.Openings {
		block.openings[i] = ballVector(o.Centre, o.Radius)
	}
	m.field.Set(new(f.Field)) // a copy, since cgo refuses a part of what holds pointers
	m.lattice.Set(&block)

	var scratch owner
	defer scratch.Release()
	grounds := scratch.texture(gpu.R32F, image.Pt(l.Size[0], l.Size[1]))
	gpu.WriteTexels(grounds, f.Grounds(l))
	densities := scratch.texture(gpu.R32F, image.Pt(across*l.Size[0], (l.Size[2]+across-1)/across*l.Size[1]))
	r.programs.run(scratch.buffer(densities), "formations/sample.frag", plain, func(p *gpu.Program) {
		p.SetTexture("grounds", grounds)
	})
	r.scene.Prepare()

	crossed := newFeedbackList[[4]int32](&scratch.Resources, formation.MostTriangles(l), 1)
	if p := r.programs.usePipeline(classifyPipeline, plain); p != nil {
		p.SetTexture("densities", densities)
		m.bare.Bind()
		count := (l.Size[0] - 1) * (l.Size[1] - 1) * (l.Size[2] - 1)
		crossed.record(gl.POINTS, func() { gl.DrawArrays(gl.POINTS, 0, int32(count)) })
	}
	vertices := newFeedbackList[outcropVertex](set, 3*formation.MostTriangles(l), 2)
	if p := r.programs.usePipeline(marchPipeline, plain); p != nil {
		p.SetTexture("densities", densities)
		p.SetTexture("grounds", grounds)
		p.SetTexture("cases", m.cases)
		vertices.record(gl.TRIANGLES, func() { crossed.draw(gl.POINTS) })
	}
	gl.UseProgram(0) // Mesa would keep the next program in the place of the geometry stage
	return vertices
}

func ballVector(centre [3]float64, radius float64) [4]float32 {
	return [4]float32{float32(centre[0]), float32(centre[1]), float32(centre[2]), float32(radius)}
}
