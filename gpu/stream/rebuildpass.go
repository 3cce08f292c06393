package stream

import (
	"math"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/gpu/internal/feedback"
	"github.com/planet/planet/lod"
)

// A pass is what stream-rebuild put out at one depth, or has room for.
type pass struct {
	pending  int // triangles to cut again
	finished int
	first    int // the index of the first finished one
}

// nominalSpan returns the length in radii of the longer bases at a depth. It halves with every second depth.
func nominalSpan(depth int) float64 {
	return math.Ldexp([2]float64{1.2, 0.76}[depth%2], -depth/2)
}

// build makes the mesh, and reports whether it is within the budget.
func (m *rebuild) build(target lod.Target) (fits bool) {
	m.cut.Use()
	defer feedback.Done()
	m.cut.SetBool("cull", !target.NoCull)
	m.cut.SetBool("instant", target.NoMorph)
	if len(m.passes) > 0 {
		if whole, triangles := m.chain(); whole || triangles > target.Budget {
			return triangles <= target.Budget
		}
	}
	return m.stepwise(target.Budget)
}

// chain issues every pass with no wait between them. It gives each the room that the last mesh suggests, and asks only
// at the end whether that was enough. If not, the number of triangles is too low, and the mesh has holes.
func (m *rebuild) chain() (whole bool, triangles int) {
	const (
		reach = 2    // depths by which the work may shift from one mesh to the next
		spare = 1024 // triangles, besides a quarter more than there were
	)
	room, pending, end := make([]pass, len(m.passes)+2*reach), 0, 0
	for depth := range room {
		most := 0
		for _, p := range m.passes[min(max(depth-reach, 0), len(m.passes)):min(depth+reach+1, len(m.passes))] {
			most, pending = max(most, p.finished), max(pending, p.pending)
		}
		room[depth] = pass{first: end, finished: most + most/4 + spare}
		end += room[depth].finished
	}
	if end > m.finished.Cap() {
		m.finished.Resize(end+end/8, 0)
	}
	for depth := range room {
		room[depth].pending = max(pending+pending/4+spare, m.pending[depth%2].Cap())
		m.issue(depth, room[depth])
	}
	if m.passes = m.passes[:0]; m.failed != nil {
		return false, 0
	}
	m.counters[len(room)-1][1].Await()
	for depth, r := range room {
		p := pass{m.counters[depth][0].Count(), m.counters[depth][1].Count(), r.first}
		m.passes, triangles = append(m.passes, p), triangles+p.finished
		if p.pending > r.pending || p.finished > r.finished {
			break
		}
		if p.pending == 0 {
			return true, triangles
		}
	}
	return false, triangles
}

// stepwise waits for each pass, so as to give the next all the room that it can need. It is for a mesh unlike the last.
func (m *rebuild) stepwise(budget int) (fits bool) {
	m.passes = m.passes[:0]
	for depth, pending, end := 0, bisection.RootCount, 0; pending > 0; depth++ {
		room := pass{min(2*pending, budget), min(3*pending, budget-end) + 1, end}
		if need := end + room.finished; need > m.finished.Cap() {
			m.finished.Resize(need+need/4, end)
		}
		if m.issue(depth, room); m.failed != nil {
			return false
		}
		p := pass{m.counters[depth][0].Await(), m.counters[depth][1].Count(), end}
		if pending, end = p.pending, end+p.finished; end+pending > budget {
			m.passes = m.passes[:0]
			return false
		}
		m.passes = append(m.passes, p)
	}
	return true
}

// issue starts the pass of a depth. It does nothing on a buffer that could not be allocated.
func (m *rebuild) issue(depth int, room pass) {
	if depth == len(m.counters) {
		m.counters = append(m.counters, [2]*feedback.Counter{
			gpu.Keep(&m.Resources, feedback.NewCounter()), gpu.Keep(&m.Resources, feedback.NewCounter()),
		})
	}
	from, to := m.pending[(depth+1)%2], m.pending[depth%2]
	if depth == 0 {
		from = m.roots
	}
	if room.pending > to.Cap() {
		to.Resize(room.pending+room.pending/8, 0)
	}
	if m.failed == nil {
		m.failed = m.scene.Err()
	}
	if m.failed == nil {
		m.cut.SetFloat("baseSpan", nominalSpan(depth)*m.scene.Terrain.Radius())
		m.cut.SetFloat("level", float64(depth/2+1))
		feedback.Record(from.Draw, to.Part(0, room.pending).Counted(m.counters[depth][0]),
			m.finished.Part(room.first, room.first+room.finished).Counted(m.counters[depth][1]))
	}
}
