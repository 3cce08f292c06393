package noise

import "slices"

// Across a large loop, a shader does not hold a value that a few operations can make again from others that it holds
// anyway, such as a lattice from the point, or a mask from its field.

const (
	largeLoop     = 400 // operations in a turn
	mostAlive     = 11  // values across any other
	longestRecipe = 3   // steps, one after another
)

// A recomputer follows a shader's steps, and knows which values the shader has let go.
type recomputer struct {
	// By value:
	recipes     []*step // the one plain step that writes it, or nil
	first, last []int   // the steps that have it
	dropped     []bool

	lastDrop int // the loop
}

func newRecomputer(p *Program, steps []step) *recomputer {
	n := len(p.values)
	r := &recomputer{
		recipes: make([]*step, n), first: slices.Repeat([]int{len(steps)}, n), last: make([]int, n),
		dropped: make([]bool, n),
	}
	for i := range steps {
		steps[i].eachValue(func(id int32, written bool) {
			if written {
				r.recipes[id] = nil
			}
			if written && r.first[id] > i && !steps[i].loop {
				r.recipes[id] = &steps[i]
			}
			r.first[id], r.last[id] = min(r.first[id], i), i
		})
	}
	for _, id := range p.outputs {
		r.last[int32(id)] = len(steps)
	}
	r.first[0], r.last[0] = -1, len(steps)
	return r
}

// drop lets go of what it can ahead of a loop, and returns the values that must be held across it.
func (r *recomputer) drop(loop int) (held []int32) {
	// It pays to hold a value that is done with, if two others can be made from it.
	held = r.mustHold(loop)
	for id := range int32(len(r.first)) {
		if last := r.last[id]; r.first[id] < loop && last <= loop && last > r.lastDrop {
			r.last[id] = loop + 1
			if fewer := r.mustHold(loop); len(fewer) < len(held) {
				held = fewer
			} else {
				r.last[id] = last
			}
		}
	}
	for id := range int32(len(r.first)) {
		r.dropped[id] = r.first[id] < loop && (r.dropped[id] || r.canMake(id, loop, longestRecipe))
	}
	r.lastDrop = loop
	return held
}

func (r *recomputer) isAlive(id int32, loop int) bool {
	return r.first[id] < loop && r.last[id] > loop && !r.dropped[id]
}

// crowded reports whether so much is alive across a loop that even a small one is short of registers.
func (r *recomputer) crowded(loop int) bool {
	alive := 0
	for id := range int32(len(r.first)) {
		if r.isAlive(id, loop) {
			alive++
		}
	}
	return alive > mostAlive
}

// mustHold returns the values, other than the point, that are alive across a loop and cannot be made again.
func (r *recomputer) mustHold(loop int) (held []int32) {
	for id := int32(1); id < int32(len(r.first)); id++ {
		if r.isAlive(id, loop) && !r.canMake(id, loop, longestRecipe) {
			held = append(held, id)
		}
	}
	return held
}

// canMake reports whether some steps can make a value from those that live on past a loop.
func (r *recomputer) canMake(id int32, loop, steps int) bool {
	recipe := r.recipes[id]
	can := recipe != nil && steps > 0
	if can {
		recipe.eachValue(func(input int32, written bool) {
			can = can && (written || r.last[input] > loop || r.canMake(input, loop, steps-1))
		})
	}
	return can
}

// restore calls remake with each step that it takes to have a value again, in order.
func (r *recomputer) restore(id int32, remake func(*step)) {
	if !r.dropped[id] {
		return
	}
	recipe := r.recipes[id]
	recipe.eachValue(func(value int32, written bool) {
		if written {
			r.dropped[value] = false
		} else {
			r.restore(value, remake)
		}
	})
	remake(recipe)
}

// isPosition reports whether a value is made straight from the point, as a lattice is.
func (r *recomputer) isPosition(id int32) bool {
	recipe := r.recipes[id]
	return recipe != nil && recipe.calls[0].Args[0] == 0
}

func (r *recomputer) dropPositions() {
	for id := range int32(len(r.first)) {
		r.dropped[id] = r.dropped[id] || r.isPosition(id) && r.first[id] < r.lastDrop
	}
}
