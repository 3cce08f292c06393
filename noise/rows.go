package noise

import (
	"slices"

	"github.com/planet/planet/noise/internal/kernel"
)

// A life is the first and last of a program's steps that use a value.
type life struct{ first, last int }

func (p *Program) lives() []life {
	lives := slices.Repeat([]life{{first: len(p.steps)}}, len(p.values))
	for i := range p.steps {
		p.steps[i].eachValue(func(id int32, _ bool) { lives[id] = life{min(lives[id].first, i), i} })
	}
	for _, id := range p.outputs {
		lives[id].last = len(p.steps)
	}
	return lives
}

// place gives each value rows, and rewrites the steps for them. It returns the number of rows.
func (p *Program) place() int {
	lives := p.lives()
	rows := p.assignRows(lives)
	gradients := p.needGradients(p.sloped)
	p.placed = nil
	for i, s := range p.steps {
		s.reads, s.results = p.traffic(i, lives, gradients[i])
		s.calls = p.filtered(s.calls)
		for c := range s.calls {
			for a := range s.calls[c].Kernel.Writes {
				s.calls[c].Args[a] = p.rowOf[s.calls[c].Args[a]]
			}
			if !gradients[i] {
				s.calls[c] = s.calls[c].WithoutGradients()
			}
		}
		if !s.loop {
			s.octaves = kernel.Once
		}
		// The calls between two loops are fused into one step, which is one call from Go.
		last := len(p.placed) - 1
		if last >= 0 && !s.loop && !p.placed[last].loop && s.guard == p.placed[last].guard {
			p.placed[last].calls = append(p.placed[last].calls, s.calls...)
		} else {
			p.placed = append(p.placed, s)
		}
	}
	return rows
}

// filtered returns a copy of some calls, for the program's footprint.
func (p *Program) filtered(calls []kernel.Call) (kept []kernel.Call) {
	for _, call := range calls {
		switch {
		case call.Kernel == footprint:
			kept = append(kept, kernel.Constant(kernel.Field(call.Args[0]), float32(p.footprint)))
		case call.Kernel != coarserRelief || p.footprint > 0:
			kept = append(kept, call)
		}
	}
	return kept
}

// assignRows reuses the rows of values that are done with, so that all stay in the cache. The input point
// has the first.
func (p *Program) assignRows(lives []life) (rows int) {
	const unplaced = -1
	p.rowOf = slices.Repeat([]int32{unplaced}, len(p.values))
	p.rowOf[0], rows = 0, kernel.PointRows
	free := map[int][]int32{} // by size
	for i, s := range p.steps {
		s.eachValue(func(id int32, _ bool) {
			size := p.values[id].rows
			switch spare := free[size]; {
			case p.rowOf[id] != unplaced:
			case len(spare) > 0:
				p.rowOf[id], free[size] = spare[len(spare)-1], spare[:len(spare)-1]
			default:
				p.rowOf[id] = int32(rows)
				rows += size
			}
		})
		s.eachValue(func(id int32, _ bool) {
			if size := p.values[id].rows; lives[id].last == i && !slices.Contains(free[size], p.rowOf[id]) {
				free[size] = append(free[size], p.rowOf[id])
			}
		})
	}
	return rows
}

// A quad is four rows in a row, which lanes are moved between.
type quad struct {
	first    int32
	lastOnly bool // the others are gradients that nothing needs
}

// traffic returns the rows that a step takes from earlier ones, and those that it leaves for later ones.
func (p *Program) traffic(step int, lives []life, gradients bool) (reads, results []quad) {
	p.steps[step].eachValue(func(id int32, written bool) {
		size := p.values[id].rows
		for offset := 0; offset < size; offset += kernel.FieldRows {
			q := quad{p.rowOf[id] + int32(min(offset, size-kernel.FieldRows)), !gradients && size != kernel.PointRows}
			if lives[id].first < step && !slices.Contains(reads, q) {
				reads = append(reads, q)
			}
			if written && lives[id].last > step && !slices.Contains(results, q) {
				results = append(results, q)
			}
		}
	})
	return reads, results
}
