// Package stream refines a planet on the GPU, by subdividing triangles in a geometry shader and feeding them back.
//
// Each update starts from the icosahedron. A pass reads the triangles that have an edge to split, displaces the new
// vertices, and writes the pieces to one of two streams: those to split again, and those that are finished. The two
// buffers of the first stream swap roles until it is empty. The mesh stays on the GPU. Only two counts a pass come
// back, to place the next pass's output and to notice a full buffer. See stream.geom for why it has no cracks.
package stream

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

// BaseTriangles is the size of the coarsest mesh: the icosahedron.
const BaseTriangles = 20

const (
	maxTriangles = 1 << 22 // 96 bytes each, which fills 400 MB
	maxPasses    = 64      // the largest planet needs 33 halvings to reach a centimetre; the rest is for slivers
)

// A queue is triangles that wait to be split.
type queue struct {
	*gpu.Buffer[lod.Face]
	array *gpu.VertexArray
}

type method struct {
	gpu.Resources
	scene         *gpu.Scene
	split, draw   *gpu.Program
	roots         queue
	pending       [2]queue
	finished      *gpu.Buffer[lod.Face]
	finishedArray *gpu.VertexArray
	counts        [2]uint32 // queries of the triangles sent to each stream

	view      lod.View
	target    lod.Target
	stats     lod.Stats
	threshold float64 // the priority above which edges are split: 1, unless the budget binds
	tooFine   float64 // the highest threshold known to overrun the budget from this view
}

// New returns the method for a scene.
func New(scene *gpu.Scene) (gpu.Method, error) {
	m := &method{scene: scene, threshold: 1}
	split, err := scene.NewProgram(gpu.Stages{
		Files: []string{"stream.vert", "stream.geom"}, Feedback: []string{"pending", "gl_NextBuffer", "finished"},
	})
	if err != nil {
		return nil, err
	}
	draw, err := scene.NewMeshProgram()
	if err != nil {
		split.Release()
		return nil, err
	}
	m.split, m.draw = gpu.Keep(&m.Resources, split), gpu.Keep(&m.Resources, draw)
	m.roots, m.pending = m.newQueue(), [2]queue{m.newQueue(), m.newQueue()}
	m.finished = m.newQueue().Buffer
	m.finishedArray = gpu.Keep(&m.Resources, gpu.NewVertexArray(m.finished.ID(), gpu.VertexVectors))
	gl.GenQueries(2, &m.counts[0])

	points, triangles := icosphere.Icosahedron()
	roots := make([]lod.Face, len(triangles))
	for i, t := range triangles {
		roots[i] = lod.Face{{Point: points[t[0]]}, {Point: points[t[1]]}, {Point: points[t[2]]}}
	}
	m.roots.Write(0, roots)
	return m, nil
}

func (m *method) newQueue() queue {
	const firstCapacity = 4096
	buffer := gpu.Keep(&m.Resources, gpu.NewBuffer[lod.Face]())
	buffer.Reserve(firstCapacity)
	return queue{buffer, gpu.Keep(&m.Resources, gpu.NewVertexArray(buffer.ID(), 3*gpu.VertexVectors))}
}

func (m *method) Release() {
	gl.DeleteQueries(2, &m.counts[0])
	m.Resources.Release()
}

// Update rebuilds the mesh. If it does not fit, it is built again coarser: stopping short would leave the ground
// at one's feet the coarsest of all, and dropping triangles would leave holes.
func (m *method) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	if view != m.view || target != m.target {
		m.view, m.target, m.tooFine = view, target, 0
	} else if !m.stats.Unsettled {
		m.stats.Splits = 0
		return m.stats, nil
	}
	budget := min(max(target.Limit(), BaseTriangles), maxTriangles)
	m.scene.SetMetric(view, target)
	m.split.Use()
	m.split.SetBool("cull", !target.NoCull)
	m.stats = lod.Stats{}
	for step := 1.15; !m.build(budget); step *= step {
		if err := m.scene.Err(); err != nil {
			return lod.Stats{}, err
		}
		m.tooFine, m.threshold = m.threshold, min(m.threshold*step, math.MaxFloat32)
	}
	m.stats.OverBudget = m.threshold > 1
	m.stats.GPUBytes = m.roots.Bytes() + m.pending[0].Bytes() + m.pending[1].Bytes() + m.finished.Bytes()

	// Triangles go about as the inverse square of the threshold. Aim the next update just under the budget.
	used := float64(m.stats.Triangles) / float64(budget)
	if m.stats.OverBudget && used < 0.9 && m.threshold > 1.02*m.tooFine {
		m.threshold = max(m.threshold*math.Sqrt(used/0.95), math.Sqrt(m.threshold*m.tooFine), 1)
		m.stats.Unsettled = true
	}
	return m.stats, m.scene.Err()
}

// build runs passes until no triangle is left to split. It reports whether they fit the budget.
func (m *method) build(budget int) bool {
	from, waiting, finished := m.roots, BaseTriangles, 0
	for pass := 0; waiting > 0; pass++ {
		to := m.pending[pass%2]
		to.Reserve(min(4*waiting, budget))
		if need := min(finished+4*waiting, budget) + 1; need > m.finished.Cap() {
			m.growFinished(finished, need, to)
		}
		m.split.SetBool("seeding", pass == 0)
		m.split.SetFloat("threshold", m.threshold)
		if pass == maxPasses-1 {
			m.split.SetFloat("threshold", math.MaxFloat32)
		}
		from.array.Bind()
		to.Receive(0, 0)
		m.finished.Receive(1, finished)
		m.stats.Splits += waiting
		sent := m.run(waiting)
		from, waiting, finished = to, sent[0], finished+sent[1]
		if finished+waiting > budget {
			return false
		}
	}
	m.stats.Triangles = finished
	return true
}

// growFinished makes room for more finished triangles. Those that it has wait in a spare queue meanwhile.
func (m *method) growFinished(have, need int, spare queue) {
	spare.Reserve(have)
	spare.Copy(m.finished, have)
	m.finished.Reserve(need)
	m.finished.Copy(spare.Buffer, have)
}

// run does one pass, and returns the number of triangles sent to each stream, whether or not they had room.
func (m *method) run(triangles int) (sent [2]int) {
	for stream, query := range m.counts {
		gl.BeginQueryIndexed(gl.PRIMITIVES_GENERATED, uint32(stream), query)
	}
	gpu.FeedBack(triangles)
	for stream := range m.counts {
		gl.EndQueryIndexed(gl.PRIMITIVES_GENERATED, uint32(stream))
	}
	for stream, query := range m.counts {
		var count uint32
		gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &count)
		sent[stream] = int(count)
	}
	return sent
}

func (m *method) Draw() {
	m.draw.Use()
	m.finishedArray.Bind()
	gl.DrawArrays(gl.TRIANGLES, 0, int32(3*m.stats.Triangles))
}

func (m *method) Capture() ([]lod.Face, error) {
	faces := make([]lod.Face, m.stats.Triangles)
	m.finished.Read(0, faces)
	return faces, m.scene.Err()
}
