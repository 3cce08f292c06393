package tess

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/morph"
)

// equal is the spacing that cuts all patches alike.
type equal struct {
	gpu.Resources
	*instances
	scene   *gpu.Scene
	program *gpu.Program
	side    int
}

// New returns the method for a scene. The tessellator carries the bisection on, by the same number of levels in every
// patch. So the two sides of an edge agree, and the triangles of a patch's halves lie within its own: their new
// vertices are born on its surface, and morph to the ground.
func New(scene *gpu.Scene) (gpu.Method, error) {
	program, err := scene.NewProgram(gpu.Stages{
		Files: []string{"tess.vert", "tess.tesc", "tess.tese", "surface.frag"}, Feedback: []string{"captured"},
		Library: shaderLibrary,
	})
	if err != nil {
		return nil, err
	}
	e := &equal{scene: scene}
	e.program, e.instances = gpu.Keep(&e.Resources, program), newInstances(&e.Resources)
	return &method{spacing: e, instances: e.instances, morphs: true, scene: scene}, nil
}

func (e *equal) cut(t *tree, patches []*patch, _ int) (triangles int, fits bool) {
	e.side, e.list = t.lattice.side, e.list[:0]
	for _, p := range patches {
		e.list = append(e.list, instance{p.corners, [4]float32{1 - float32(p.born.Weight)/morph.Full}})
	}
	return len(patches) * e.side * e.side, true
}

func (e *equal) Draw() {
	e.use()
	e.draw(len(e.list))
	// Otherwise Mesa keeps the next program in the place of the tessellation stages, even once it is deleted.
	gl.UseProgram(0)
}

func (e *equal) use() {
	e.program.Use()
	e.program.SetInt("side", e.side)
	e.program.SetFloat("radius", e.scene.Terrain.Radius())
}

// Capture leaves out the three in four of the tessellator's triangles that have no area. It goes by batches, so that
// they take little memory.
func (e *equal) Capture() ([]lod.Face, error) {
	const batch = 256
	perPatch := 4 * e.side * e.side
	faces, recorded := make([]lod.Face, 0, len(e.list)*e.side*e.side), make([]lod.Face, batch*perPatch)
	record := gpu.NewBuffer[lod.Face]()
	defer record.Release()
	record.Resize(len(recorded), 0)
	e.scene.Prepare()
	e.use()
	for instances := range slices.Chunk(e.list, batch) {
		e.buffer.Replace(instances)
		record.Receive(0, 0)
		gl.Enable(gl.RASTERIZER_DISCARD)
		gl.BeginTransformFeedback(gl.TRIANGLES)
		e.draw(len(instances))
		gl.EndTransformFeedback()
		gl.Disable(gl.RASTERIZER_DISCARD)
		part := recorded[:len(instances)*perPatch]
		record.Read(0, part)
		faces = append(faces, slices.DeleteFunc(part, func(f lod.Face) bool {
			return f[0] == f[1] || f[1] == f[2] || f[2] == f[0]
		})...)
	}
	gl.UseProgram(0)
	e.upload()
	return faces, e.scene.Err()
}
