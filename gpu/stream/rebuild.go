package stream

import (
	"cmp"
	"math"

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
	fullByte   = 255     // FULL in rebuild.glsl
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
	counters  *feedback.Counters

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
	err := programs.Build(scene, &m.Resources, programs.List{
		&m.cut:  {Files: []string{"rebuild.vert", "rebuild.geom"}, Feedback: []string{"pending", "gl_NextBuffer", "finished"}},
		&m.draw: {Files: []string{"mesh.vert", "surface.frag"}},
	})
	if err != nil {
		return nil, err
	}
	for _, q := range []**feedback.Queue[pendingTriangle]{&m.roots, &m.pending[0], &m.pending[1]} {
		*q = feedback.NewQueue[pendingTriangle](&m.Resources)
	}
	m.finished, m.counters = feedback.NewQueue[lod.Face](&m.Resources), gpu.Keep(&m.Resources, feedback.NewCounters())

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
	target.Budget, target.Time = min(max(target.Limit(), RebuildBaseTriangles), maxRebuilt), 0
	if target != m.target {
		m.slack = 1
	}
	if m.failed == nil && (view != m.view || target != m.target) {
		m.view, m.target, m.tooFine = view, target, 0
	} else if !m.stats.Unsettled {
		return lod.Stats{Triangles: m.stats.Triangles, OverBudget: m.stats.OverBudget, GPUBytes: m.stats.GPUBytes}, m.failed
	}
	for step := 1.15; ; step = min(step*step, 16) {
		target.Error = m.target.Error * m.slack
		m.scene.SetMetric(view, target)
		fits := m.build(target)
		if m.failed = cmp.Or(m.failed, m.scene.Err()); m.failed != nil {
			m.finished.Count, m.stats = 0, lod.Stats{}
			return m.stats, m.failed
		}
		if fits {
			break
		}
		m.tooFine, m.slack = m.slack, m.slack*step
	}
	m.stats.Triangles, m.stats.OverBudget = m.finished.Count, m.slack > 1
	m.stats.GPUBytes = m.roots.Bytes() + m.pending[0].Bytes() + m.pending[1].Bytes() + m.finished.Bytes()

	// Triangles go about as the inverse square of the error. Aim the next update just under the budget.
	used := float64(m.finished.Count) / float64(target.Budget)
	if m.stats.OverBudget && used < 0.9 && m.slack > 1.02*m.tooFine {
		m.slack = max(m.slack*math.Sqrt(used/0.95), math.Sqrt(m.slack*m.tooFine), 1)
		m.stats.Unsettled = true
	}
	return m.stats, nil
}

func (m *rebuild) Draw() {
	m.draw.Use()
	m.finished.Draw()
}

func (m *rebuild) Capture() ([]lod.Face, error) {
	return m.finished.All(), cmp.Or(m.failed, m.scene.Err())
}

// nominalSpan returns the length in radii of the longer bases at a depth. It halves with every second depth.
func nominalSpan(depth int) float64 {
	return math.Ldexp([2]float64{1.2, 0.76}[depth%2], -depth/2)
}

// build runs passes until no triangle is left to cut, or there are too many.
func (m *rebuild) build(target lod.Target) (fits bool) {
	m.cut.Use()
	defer feedback.Done()
	m.cut.SetBool("cull", !target.NoCull)
	m.cut.SetBool("instant", target.NoMorph)
	m.finished.Count, m.stats = 0, lod.Stats{}
	for depth, from := 0, m.roots; from.Count > 0; depth++ {
		m.cut.SetFloat("baseSpan", nominalSpan(depth)*m.scene.Terrain.Radius())
		m.cut.SetFloat("level", float64(depth/2+1))
		to := m.pending[depth%2]
		to.Count = 0
		to.Append(0, min(2*from.Count, target.Budget))
		m.finished.Append(1, min(3*from.Count, target.Budget-m.finished.Count))
		if m.failed = m.scene.Err(); m.failed != nil {
			return false
		}
		m.stats.Splits += from.Count
		sent := m.counters.Count(2, from.Feed)
		if m.finished.Count+sent[0]+sent[1] > target.Budget {
			return false
		}
		from, to.Count, m.finished.Count = to, sent[0], m.finished.Count+sent[1]
	}
	return true
}
