// Package morph morphs the nodes of a hierarchy in and out, one level after another. A node only morphs while its
// supports stand at full weight, so the vertices that it inherits never move, and no two moves add up.
package morph

import (
	"math"
	"slices"
)

// Full is the weight of a node that has its own shape.
const Full = 256

// A State is what a [Set] keeps in each node.
type State struct {
	Weight     int   // of the node's own shape against its parent's, from 0 (not shown) to Full
	planned    int32 // the last plan that wanted it
	dependants int32 // shown nodes that it supports
	moved      int32 // the last update in which it, or one of those, morphed
}

// Morph returns the state, so that a node need only embed it.
func (s *State) Morph() *State { return s }

// A Node is a piece of a mesh that refines others.
type Node[N any] interface {
	Morph() *State
	// Supports returns what must be fully shown before the node is. It may repeat a node.
	Supports() [3]N
}

// A Set is the nodes that are shown, on their way to those that a plan wants. Every plan must want the roots, which
// the caller shows at full weight.
type Set[N Node[N]] struct {
	Shown, Wanted []N   // each after its supports
	Plans         int32 // made so far

	// Step returns the share of its way that a node may go in this update: +Inf if nobody would see it.
	Step func(N) float64
	// Rushed reports whether a node came up too suddenly for it or its supports to morph.
	Rushed func(N) bool

	updates     int32
	most, added int
}

// Plan starts a plan that wants nothing.
func (s *Set[N]) Plan() { s.Plans, s.Wanted = s.Plans+1, s.Wanted[:0] }

// Want adds a node to the plan, which must have its supports.
func (s *Set[N]) Want(n N) { n.Morph().planned, s.Wanted = s.Plans, append(s.Wanted, n) }

// Wants reports whether the plan has the node of a state.
func (s *Set[N]) Wants(state *State) bool { return state.planned == s.Plans }

// Advance goes one update toward the plan, and shows no more than some nodes. It returns how many came and went,
// and whether the plan is reached.
func (s *Set[N]) Advance(most int) (added, removed int, settled bool) {
	s.updates, s.most, s.added, settled = s.updates+1, most, 0, true
	for _, n := range slices.Backward(s.Shown) {
		if state := n.Morph(); !s.Wants(state) {
			if s.morphOut(n, len(s.Shown)-removed > most); state.Weight == 0 {
				removed++
			}
			settled = settled && state.Weight == 0
		}
	}
	if removed > 0 {
		s.Shown = slices.DeleteFunc(s.Shown, func(n N) bool { return n.Morph().Weight == 0 })
	}
	for _, n := range s.Wanted {
		if state := n.Morph(); state.Weight < Full {
			s.morphIn(n)
			settled = settled && state.Weight == Full
		}
	}
	return s.added, removed, settled
}

// step returns the weight that a node may gain or lose in this update, and whether that is seen.
func (s *Set[N]) step(n N) (weight int, seen bool) {
	share := s.Step(n)
	return int(min(max(Full*share, 1), Full)), !math.IsInf(share, 1)
}

func (s *Set[N]) morphOut(n N, atOnce bool) {
	state := n.Morph()
	if state.dependants > 0 {
		return
	}
	step, seen := Full, false
	if !atOnce {
		step, seen = s.step(n)
	}
	if seen && state.moved == s.updates {
		return // its move would add to that of a node that has just left
	}
	if state.Weight = max(state.Weight-step, 0); state.Weight == 0 {
		for _, support := range n.Supports() {
			support.Morph().dependants--
			support.Morph().moved = s.updates
		}
	}
}

func (s *Set[N]) morphIn(n N) {
	if s.Rushed(n) {
		s.rush(n)
		return
	}
	step, seen := s.step(n)
	for _, support := range n.Supports() {
		below := support.Morph()
		if n.Morph().Weight == 0 && (below.Weight < Full || seen && below.moved == s.updates) {
			return
		}
	}
	s.raise(n, step)
}

// rush shows a node at full weight, and its supports.
func (s *Set[N]) rush(n N) {
	for _, support := range n.Supports() {
		if below := support.Morph(); below.Weight < Full {
			if s.rush(support); below.Weight < Full {
				return
			}
		}
	}
	s.raise(n, Full)
}

// raise adds to a node's weight, unless there is no room for it until others have morphed away.
func (s *Set[N]) raise(n N, step int) {
	state := n.Morph()
	if state.Weight == 0 {
		if len(s.Shown) >= s.most {
			return
		}
		for _, support := range n.Supports() {
			support.Morph().dependants++
		}
		s.Shown, s.added = append(s.Shown, n), s.added+1
	}
	state.Weight, state.moved = min(state.Weight+step, Full), s.updates
}
