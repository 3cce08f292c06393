// Package tess refines a planet with the GPU's tessellator. That cuts an edge into 64 at most, and a planet needs a
// billion, so the CPU keeps a coarse mesh of patches by longest-edge bisection.
//
// The tessellator carries that bisection on, by the same number of levels in every patch. So the two sides of an edge
// agree, and the triangles of a patch's halves lie within its own: their new vertices are born on its surface, and
// morph to the ground. The GPU holds only the patches' corners, and displaces every vertex each time that it draws.
package tess

import (
	"cmp"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/internal/methods/gridsize"
	"github.com/planet/planet/lod"
)

// The cells along a patch's edge.
const minSide, maxSide = 2, 8

// enough is the number of patches that reach from the horizon to one's feet.
const enough = 2000

// BaseTriangles is the size of the coarsest mesh.
const BaseTriangles = bisection.RootCount * minSide * minSide

// An instance is a patch as tess.vert reads it.
type instance struct {
	corners lod.Face
	toGo    float32 // the share of its morph, from 1 on its parent's surface to 0 on the ground
	_       [3]float32
}

type method struct {
	gpu.Resources
	scene     *gpu.Scene
	program   *gpu.Program
	buffer    *gpu.Buffer[instance]
	array     *gpu.VertexArray
	tree      *tree
	instances []instance

	view   lod.View
	target lod.Target
	stats  lod.Stats
	failed error
}

// New returns the method for a scene.
func New(scene *gpu.Scene) (gpu.Method, error) {
	program, err := scene.NewProgram(gpu.Stages{
		Files: []string{"tess.vert", "tess.tesc", "tess.tese", "surface.frag"}, Feedback: []string{"captured"},
		Library: shaderLibrary,
	})
	if err != nil {
		return nil, err
	}
	m := &method{scene: scene}
	m.program, m.buffer = gpu.Keep(&m.Resources, program), gpu.Keep(&m.Resources, gpu.NewBuffer[instance]())
	// Each patch is an instance. That avoids a fault of llvmpipe, which corrupts one of more than 65,536 vertices.
	const vectors = unsafe.Sizeof(instance{}) / unsafe.Sizeof([4]int32{})
	m.array = gpu.Keep(&m.Resources, gpu.NewVertexArray(m.buffer.ID(), int(vectors)))
	for location := range uint32(vectors) {
		gl.VertexAttribDivisor(location, 1)
	}
	return m, nil
}

func (m *method) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	if err := cmp.Or(view.Check(), target.Check()); err != nil {
		return lod.Stats{Refused: err}, err
	}
	if m.failed != nil || view == m.view && target == m.target && !m.stats.Unsettled {
		return lod.Stats{
			Triangles: m.stats.Triangles, OverBudget: m.stats.OverBudget, GPUBytes: m.stats.GPUBytes,
		}, m.failed
	}
	start, budget := time.Now(), max(target.Limit(), BaseTriangles)
	side := gridsize.Side(budget, enough, minSide, maxSide)
	if m.tree == nil || m.tree.lattice.side != side {
		m.tree = newTree(m.scene.Terrain, side)
	}
	m.view, m.target, m.stats = view, target, m.tree.update(view, target, budget/(side*side))
	m.instances = m.instances[:0]
	for i := range m.tree.roots {
		m.instances = m.tree.list(m.instances, &m.tree.roots[i], !target.NoCull)
	}
	m.stats.Topology = time.Since(start)
	m.stats.UploadedBytes = m.buffer.Replace(m.instances)
	m.stats.Upload = time.Since(start) - m.stats.Topology
	m.stats.Triangles, m.stats.GPUBytes = len(m.instances)*side*side, m.buffer.Bytes()
	if m.failed = m.scene.Err(); m.failed != nil {
		m.instances, m.stats = nil, lod.Stats{}
	}
	return m.stats, m.failed
}

func (m *method) Draw() {
	if len(m.instances) > 0 {
		m.use()
		gl.DrawArraysInstanced(gl.PATCHES, 0, 1, int32(len(m.instances)))
		// Otherwise Mesa keeps the next program in the place of the tessellation stages, even once it is deleted.
		gl.UseProgram(0)
	}
}

func (m *method) use() {
	m.program.Use()
	m.program.SetInt("side", m.tree.lattice.side)
	m.program.SetFloat("radius", m.scene.Terrain.Radius())
	m.array.Bind()
	gl.PatchParameteri(gl.PATCH_VERTICES, 1)
}

// Capture leaves out the three in four of the tessellator's triangles that have no area. It goes by batches, so that
// they take little memory.
func (m *method) Capture() ([]lod.Face, error) {
	if len(m.instances) == 0 {
		return nil, m.failed
	}
	const batch = 256
	side := m.tree.lattice.side
	perPatch := 4 * side * side
	faces, recorded := make([]lod.Face, 0, m.stats.Triangles), make([]lod.Face, batch*perPatch)
	record := gpu.NewBuffer[lod.Face]()
	defer record.Release()
	record.Resize(len(recorded), 0)
	m.scene.Prepare()
	m.use()
	for instances := range slices.Chunk(m.instances, batch) {
		m.buffer.Replace(instances)
		record.Receive(0, 0)
		gl.Enable(gl.RASTERIZER_DISCARD)
		gl.BeginTransformFeedback(gl.TRIANGLES)
		gl.DrawArraysInstanced(gl.PATCHES, 0, 1, int32(len(instances)))
		gl.EndTransformFeedback()
		gl.Disable(gl.RASTERIZER_DISCARD)
		part := recorded[:len(instances)*perPatch]
		record.Read(0, part)
		faces = append(faces, slices.DeleteFunc(part, func(f lod.Face) bool {
			return f[0] == f[1] || f[1] == f[2] || f[2] == f[0]
		})...)
	}
	gl.UseProgram(0)
	m.buffer.Replace(m.instances)
	return faces, m.scene.Err()
}
