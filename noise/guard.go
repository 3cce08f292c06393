package noise

import (
	"slices"

	"github.com/planet/planet/noise/internal/kernel"
)

// Where returns gate·f. Where the gate is 0, all the work that only leads to such products is skipped. The gate must
// never be negative.
func (f Field) Where(gate Field) Field {
	product := f.gated(gate)
	f.graph.steps[len(f.graph.steps)-1].skips = true
	return product
}

// guardSteps gives a step a guard if all its results lead to [Field.Where] with that gate, and puts it after the gate.
func (p *Program) guardSteps() {
	guards := map[int32]Field{} // by value; the zero Field if it is needed everywhere
	need := func(id int32, guard Field) {
		if other, known := guards[id]; known && other != guard {
			guard = Field{}
		}
		guards[id] = guard
	}
	for _, id := range p.outputs {
		need(int32(id), Field{})
	}
	for i, s := range slices.Backward(p.steps) {
		var wanted []Field
		s.eachValue(func(id int32, written bool) {
			if guard, known := guards[id]; written && known {
				wanted = append(wanted, guard)
			}
		})
		if len(slices.Compact(wanted)) == 1 {
			p.steps[i].guard = wanted[0]
		}
		if s.skips {
			gate, x := s.calls[0].Args[0], s.calls[0].Args[1]
			need(gate, p.steps[i].guard)
			need(x, Field{p.graph, kernel.Field(gate)})
		} else {
			s.eachValue(func(id int32, _ bool) { need(id, p.steps[i].guard) })
		}
	}
	p.steps = afterTheirGuards(p.steps)
}

// afterTheirGuards puts off each step until the last that writes its guard, and otherwise keeps their order.
func afterTheirGuards(steps []step) (order []step) {
	writes, waiting := map[int32]int{}, map[int32][]step{} // by value: those still to come, and the steps put off
	for _, s := range steps {
		s.eachValue(func(id int32, written bool) {
			if written {
				writes[id]++
			}
		})
	}
	var add func(step)
	add = func(s step) {
		if guard := int32(s.guard.id); s.guard.graph != nil && writes[guard] > 0 {
			waiting[guard] = append(waiting[guard], s)
			return
		}
		order = append(order, s)
		s.eachValue(func(id int32, written bool) {
			if !written {
				return
			}
			if writes[id]--; writes[id] == 0 {
				for _, next := range waiting[id] {
					add(next)
				}
			}
		})
	}
	for _, s := range steps {
		add(s)
	}
	return order
}
