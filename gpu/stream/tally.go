package stream

import (
	"slices"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/gpu/internal/feedback"
)

// A tally counts what a round sent to each queue, and holds what the round was run with.
type tally struct {
	idle, kept, children, waiting, leaving, born *feedback.Counter

	update, clock, budget int
	cutoff                float32
	moved, skipMorphs     bool
	budgeted              bool // its limit was the budget, and not the size of the buffers
}

func (m *method) newTally(budget int, moved bool) *tally {
	if len(m.spare) == 0 {
		t := &tally{}
		for _, c := range []**feedback.Counter{&t.idle, &t.kept, &t.children, &t.waiting, &t.leaving, &t.born} {
			*c = gpu.Keep(&m.Resources, feedback.NewCounter())
		}
		m.spare = append(m.spare, t)
	}
	t := m.spare[len(m.spare)-1]
	m.spare = m.spare[:len(m.spare)-1]
	t.update, t.clock, t.budget, t.cutoff = m.updates, m.clock, budget, m.cutoff.Value
	t.moved, t.skipMorphs, t.budgeted = moved, m.skipMorphs, budget <= m.capacity
	return t
}

// catchUp waits for every round, and reports whether the last found nothing to do.
func (m *method) catchUp() (quiet bool) {
	if len(m.unread) > 0 {
		m.unread[len(m.unread)-1].born.Await()
	}
	return m.readTallies(m.updates) || m.failed != nil
}

// readTallies takes in the rounds up to an update, and reports whether the last of them found nothing to do.
func (m *method) readTallies(update int) (quiet bool) {
	read := 0
	for ; read < len(m.unread) && m.unread[read].update <= update; read++ {
		quiet = m.read(m.unread[read])
	}
	m.spare = append(m.spare, m.unread[:read]...)
	m.unread = slices.Delete(m.unread, 0, read)
	return quiet
}

func (m *method) read(t *tally) (quiet bool) {
	// A diamond that is ready to split has four children, and yields four leaves, or its own two if it is refused.
	born, ready := t.born.Count(), t.children.Count()/4
	unsplit, waiting, leaving := t.idle.Count()+t.kept.Count(), t.waiting.Count(), t.leaving.Count()
	splits, merges := born/2-ready, (m.leaves-unsplit-2*ready)/2
	m.leaves = unsplit + born
	m.stats.Splits += splits
	m.stats.Merges += merges
	if !t.skipMorphs && splits+leaving > 0 {
		m.morphsEnd = t.clock + bisection.MorphFrames
	}
	merging := merges+leaving > 0
	// A round that ran before the last change of the cutoff says nothing about the new one.
	steered := t.cutoff != m.cutoff.Value ||
		m.cutoff.Steer(t.moved, t.budgeted && splits < ready, merging, float64(m.leaves)/float64(t.budget))
	return !steered && !merging && ready+waiting == 0
}
