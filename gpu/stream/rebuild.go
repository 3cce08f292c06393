package stream

import (
	"cmp"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/gpu/internal/feedback"
	"github.com/planet/planet/gpu/internal/programs"
	"github.com/planet/planet/lod"
)

// RebuildBaseTriangles is the size of the coarsest mesh of [NewRebuild]: every edge of the roots is split.
const RebuildBaseTriangles = 4 * bisection.RootCount

const (
	maxRebuilt = 1 << 22 // triangles: 400 MB of them
	fullByte   = 255     // the greatest weight or ruggedness of a corner
)

// A pendingTriangle waits to be cut. Its corners are those of rebuild.glsl.
type pendingTriangle [3]struct {
	hi     [3]int32
	height float32
	lo     [3]int32
	drawn  float32
}

type rebuild struct {
	gpu.Resources
	scene     *gpu.Scene
	cut, draw *gpu.Program
	roots     *feedback.Queue[pendingTriangle]
	pending   [2]*feedback.Queue[pendingTriangle]
	finished  *feedback.Queue[lod.Face]
	corners   *gpu.VertexArray // reads each finished triangle as three vertices
	passes    []pass           // of the last mesh, by depth
	counters  [][2]*feedback.Counter
	// The finished triangles of each pass, in vertices, as OpenGL takes them.
	firsts, counts []int32

	view    lod.View
	target  lod.Target
	stats   lod.Stats
	slack   float64 // the factor on the target's error: 1, unless the budget binds
	tooFine float64 // the highest slack known to overrun the budget from this view
	failed  error
}

// NewRebuild returns the method that starts from the icosahedron in every update. A pass cuts the triangles that
// have an edge to split, and writes the pieces to one of two streams: those to cut again, and those that are
// finished. The two buffers of the first swap roles until it is empty. See rebuild.vert for why it has no cracks.
func NewRebuild(scene *gpu.Scene) (gpu.Method, error) {
	m := &rebuild{scene: scene}
	err := programs.Build(scene, &m.Resources, shaderLibrary, programs.List{
		&m.cut: {
			Files: []string{"rebuild/rebuild.vert", "rebuild/rebuild.geom"}, Feedback: streams("pending", "finished"),
		},
		&m.draw: {Files: []string{"mesh.vert", "surface.frag"}},
	})
	if err != nil {
		return nil, err
	}
	for _, q := range []**feedback.Queue[pendingTriangle]{&m.roots, &m.pending[0], &m.pending[1]} {
		*q = feedback.NewQueue[pendingTriangle](&m.Resources)
	}
	m.finished = feedback.NewQueue[lod.Face](&m.Resources)
	m.corners = gpu.Keep(&m.Resources, gpu.NewVertexArray(m.finished.ID(), gpu.VertexVectors))

	roots := make([]pendingTriangle, bisection.RootCount)
	for t, root := range bisection.Roots(scene.Terrain) {
		for i, from := range root {
			to := &roots[t][i]
			to.hi, to.lo = from.Limbs()
			to.height, to.drawn = from.Height, from.Height
			to.lo[0] |= -1 << 24 // a weight of fullByte
			to.lo[1] |= int32(min(max(from.Ruggedness, 0), 1)*fullByte) << 24
		}
	}
	m.roots.Set(roots)
	return m, nil
}

// Update builds the mesh. If it does not fit, it is built again coarser: stopping short would leave the ground at
// one's feet the coarsest of all, and dropping triangles would leave holes.
func (m *rebuild) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	if err := cmp.Or(view.Check(), target.Check()); err != nil {
		return lod.Stats{Refused: err}, err
	}
	target.Budget, target.Time = min(max(target.Limit(), RebuildBaseTriangles), maxRebuilt), 0
	if target != m.target {
		m.slack, m.passes = 1, m.passes[:0]
	}
	if m.failed == nil && (view != m.view || target != m.target) {
		m.view, m.target, m.tooFine = view, target, 0
	} else if !m.stats.Unsettled {
		return lod.Stats{
			Triangles: m.stats.Triangles, OverBudget: m.stats.OverBudget, GPUBytes: m.stats.GPUBytes,
		}, m.failed
	}
	for step := 1.15; ; step = min(step*step, 16) {
		target.Error = m.target.Error * m.slack
		m.scene.SetMetric(view, target)
		fits := m.build(target)
		if m.failed = cmp.Or(m.failed, m.scene.Err()); m.failed != nil {
			m.passes, m.stats = nil, lod.Stats{}
			return m.stats, m.failed
		}
		if fits {
			break
		}
		m.tooFine, m.slack = m.slack, m.slack*step
	}
	m.stats = lod.Stats{Splits: bisection.RootCount, OverBudget: m.slack > 1}
	m.firsts, m.counts = m.firsts[:0], m.counts[:0]
	for _, p := range m.passes {
		m.stats.Triangles, m.stats.Splits = m.stats.Triangles+p.finished, m.stats.Splits+p.pending
		if p.finished > 0 { // Mesa draws nothing at all if the first count is 0
			m.firsts, m.counts = append(m.firsts, int32(3*p.first)), append(m.counts, int32(3*p.finished))
		}
	}
	m.stats.GPUBytes = m.roots.Bytes() + m.pending[0].Bytes() + m.pending[1].Bytes() + m.finished.Bytes()

	// Triangles go about as the inverse square of the error. Aim the next update just under the budget.
	used := float64(m.stats.Triangles) / float64(target.Budget)
	if m.stats.OverBudget && used < 0.9 && m.slack > 1.02*m.tooFine {
		m.slack = max(m.slack*math.Sqrt(used/0.95), math.Sqrt(m.slack*m.tooFine), 1)
		m.stats.Unsettled = true
	}
	return m.stats, nil
}

func (m *rebuild) Draw() {
	if m.stats.Triangles > 0 {
		m.draw.Use()
		m.corners.Bind()
		gl.MultiDrawArrays(gl.TRIANGLES, &m.firsts[0], &m.counts[0], int32(len(m.firsts)))
	}
}

func (m *rebuild) Capture() ([]lod.Face, error) {
	faces := make([]lod.Face, m.stats.Triangles)
	left := faces
	for _, p := range m.passes {
		m.finished.Read(p.first, left[:p.finished])
		left = left[p.finished:]
	}
	return faces, cmp.Or(m.failed, m.scene.Err())
}
