package noise

import (
	"cmp"
	"slices"

	"github.com/planet/planet/noise/internal/kernel"
)

// A GPU gives each thread as many registers as its shader needs at the worst moment, which is inside the largest
// loop. So a shader does not follow the order in which the steps were recorded. The largest loop divides the others
// into those before it and those after, such that the fewest numbers stay alive across it: a minimum cut. Then each
// part is divided by its own largest loop, and so on. No value changes, since each step gets the same inputs.

// A lifetime is a value from one write to its last read.
type lifetime struct {
	writer    int   // a step, or programStart
	readers   []int // steps, or programEnd
	registers int
}

const programStart, programEnd = -1, -2

type scheduler struct {
	steps     []step
	needs     [][]int // by step, those that must come before it
	lifetimes []lifetime
	done      []bool // by step
	order     []step
}

// scheduled returns the steps in the order for a GPU. It depends on nothing but the shape of the graph.
func (p *Program) scheduled() []step {
	s := &scheduler{steps: slices.Clone(p.steps), needs: make([][]int, len(p.steps)), done: make([]bool, len(p.steps))}
	for i := range s.steps {
		if !s.steps[i].loop {
			s.steps[i].guard = Field{} // a branch would cost more than the step
		}
	}
	s.trace(p)
	all := make([]int, len(p.steps))
	for i := range all {
		all[i] = i
	}
	s.divide(all)
	return s.order
}

// trace finds the lifetimes, and the order that they impose.
func (s *scheduler) trace(p *Program) {
	gradients := p.needGradients(p.sloped)
	s.lifetimes = []lifetime{{writer: programStart, registers: kernel.PointRows}}
	current := map[int32]int{0: 0} // the lifetime of each value
	for i, st := range s.steps {
		st.eachValue(func(id int32, written bool) {
			if l, ok := current[id]; ok && s.lifetimes[l].writer != i {
				old := &s.lifetimes[l]
				if old.readers = append(old.readers, i); written {
					s.needs[i] = append(s.needs[i], old.readers...)
				}
				s.needs[i] = append(s.needs[i], old.writer)
			}
			if written {
				current[id] = len(s.lifetimes)
				s.lifetimes = append(s.lifetimes,
					lifetime{writer: i, registers: registers(st, p.values[id].rows, gradients[i])})
			}
		})
	}
	for _, id := range p.outputs {
		l := &s.lifetimes[current[int32(id)]]
		l.readers = append(l.readers, programEnd)
	}
}

// registers returns how many a value of some rows takes, once a compiler has dropped what is unused or constant.
func registers(writer step, rows int, gradients bool) int {
	switch {
	case len(writer.calls[0].Kernel.Writes) == 1: // it has no input
		return 0
	case rows == kernel.PointRows:
		return rows
	case gradients:
		return 3 * rows / kernel.FieldRows // a value, and a gradient along the surface
	}
	return rows / kernel.FieldRows
}

// size returns the operations in one turn of a loop, and 0 for any other step.
func (s *step) size() (operations int) {
	for _, call := range s.calls {
		if s.loop {
			operations += call.Kernel.Size
		}
	}
	return operations
}

// divide appends some steps, all that they need being done or among them.
func (s *scheduler) divide(part []int) {
	if len(part) == 0 {
		return
	}
	pivot := slices.MaxFunc(part, func(a, b int) int { return cmp.Or(s.steps[a].size()-s.steps[b].size(), a-b) })
	if !s.steps[pivot].loop {
		for _, i := range part {
			s.append(i)
		}
		return
	}
	before, after := s.cut(part, pivot)
	s.divide(before)
	s.append(pivot)
	s.divide(after)
}

func (s *scheduler) append(i int) { s.order, s.done[i] = append(s.order, s.steps[i]), true }

// cut returns the steps of a part that go before a pivot and after it. In its network, what stays joined to the source
// goes before, and a lifetime is an edge that is cut if its writer does and one of its readers does not.
func (s *scheduler) cut(part []int, pivot int) (before, after []int) {
	n := newNetwork()
	nodes := map[int]int{programStart: source}
	for _, i := range part {
		nodes[i] = n.addNode()
	}
	// The pivot reads on one side of the cut, and writes on the other.
	node := func(step int, ifPivot int) int {
		switch inPart, ok := nodes[step]; {
		case step == pivot:
			return ifPivot
		case ok:
			return inPart
		case step != programEnd && s.done[step]:
			return source
		}
		return sink
	}
	for _, i := range part {
		for _, needed := range s.needs[i] {
			if needed != i {
				n.addEdge(node(i, source), node(needed, sink), unlimited)
			}
		}
	}
	for _, l := range s.lifetimes {
		if writer := node(l.writer, sink); writer != sink {
			alive := n.addNode()
			n.addEdge(writer, alive, l.registers)
			for _, reader := range l.readers {
				n.addEdge(alive, node(reader, sink), unlimited)
			}
		}
	}
	joined := n.minimumCut()
	for _, i := range part {
		switch {
		case i == pivot:
		case joined[nodes[i]]:
			before = append(before, i)
		default:
			after = append(after, i)
		}
	}
	return before, after
}
