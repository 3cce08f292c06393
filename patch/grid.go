package patch

import (
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

// A patch has three corners, counter-clockwise, and edge e runs from corner e to the next. Quarter q lies at corner
// q, and the last quarter in the middle. A quarter's edges are numbered as the patch's edges that they are parallel to:
//
//	      2
//	     / \
//	    / 2 \
//	   +-----+
//	  / \ 3 / \
//	 / 0 \ / 1 \
//	0-----+-----1
//	    edge 0
const (
	quarters = 4
	middle   = 3
)

// A cell is a vertex of a grid: the steps that it lies toward each corner. They add up to the grid's side.
type cell [3]int

// A birth is a vertex that is made halfway between two others.
type birth struct {
	vertex, a, b uint16
	quarters     uint8 // a bit for each quarter that it belongs to
}

// A grid is what all patches of one size share.
type grid struct {
	side, size int // cells along an edge, a power of two from 4 up; and vertices in all
	corners    [3]uint16
	births     []birth    // of all other vertices, coarsest first
	fresh      []birth    // the last of those: the vertices that a patch's parent lacks
	border     [3][]birth // the fresh ones on each edge; a is the end nearer a corner, which the vertex folds onto
	// inherited pairs each other vertex with the same one in the parent, for each quarter.
	inherited [quarters][][2]uint16
	// patterns are ranges of triangles by a bit for each edge whose fresh vertices are folded away, and then by a
	// bit for each quarter that is drawn.
	patterns  [8][1 << quarters]lod.Range
	triangles []icosphere.Triangle
}

func newGrid(side int) *grid {
	g := &grid{side: side, size: (side + 1) * (side + 2) / 2}
	g.corners = [3]uint16{g.index(cell{side, 0, 0}), g.index(cell{0, side, 0}), g.index(cell{0, 0, side})}
	for stride := side / 2; stride >= 1; stride /= 2 {
		coarser := len(g.births)
		for _, c := range cells(side, stride) {
			g.addBirth(c, stride)
		}
		g.fresh = g.births[coarser:]
	}
	for q := range quarters {
		for _, c := range cells(side, 2) {
			g.inherited[q] = append(g.inherited[q],
				[2]uint16{g.index(c), g.index(g.inQuarter(q, cell{c[0] / 2, c[1] / 2, c[2] / 2}))})
		}
	}
	for folded := range g.patterns {
		for drawn := range g.patterns[folded] {
			from := len(g.triangles)
			for q := range quarters {
				if drawn>>q&1 == 1 {
					g.addQuarter(folded, q)
				}
			}
			g.patterns[folded][drawn] = lod.Range{From: from, To: len(g.triangles)}
		}
	}
	return g
}

// cells returns every so many vertices of a grid, in rows along edge 0.
func cells(side, stride int) (all []cell) {
	for row := 0; row <= side; row += stride {
		for column := 0; row+column <= side; column += stride {
			all = append(all, cell{side - row - column, column, row})
		}
	}
	return all
}

func (g *grid) index(c cell) uint16 { return uint16(c[2]*(2*g.side+3-c[2])/2 + c[1]) }

// inQuarter places a vertex of a grid of half the side in a quarter.
func (g *grid) inQuarter(q int, c cell) cell {
	half := g.side / 2
	if q == middle {
		return cell{half - c[0], half - c[1], half - c[2]}
	}
	c[q] += half
	return c
}

// addBirth records a vertex, if it is new at this stride.
func (g *grid) addBirth(c cell, stride int) {
	for edge := range 3 {
		from, to, opposite := edge, (edge+1)%3, (edge+2)%3
		if c[from]&stride == 0 || c[to]&stride == 0 {
			continue
		}
		if c[from] < c[to] {
			from, to = to, from
		}
		a, b := c, c
		a[from], a[to], b[from], b[to] = c[from]+stride, c[to]-stride, c[from]-stride, c[to]+stride
		born := birth{vertex: g.index(c), a: g.index(a), b: g.index(b)}
		for q, steps := range c {
			if steps >= g.side/2 {
				born.quarters |= 1 << q
			}
		}
		if max(c[0], c[1], c[2]) <= g.side/2 {
			born.quarters |= 1 << middle
		}
		g.births = append(g.births, born)
		if stride == 1 && c[opposite] == 0 {
			g.border[edge] = append(g.border[edge], born)
		}
	}
}

// addQuarter lists a quarter's triangles, less those that folding some edges leaves with no area. Vertices fold
// toward the nearer corner, so the patches on both sides of an edge agree on the way.
func (g *grid) addQuarter(folded, q int) {
	onto := map[uint16]uint16{}
	for edge, births := range g.border {
		for _, born := range births {
			if folded>>edge&1 == 1 {
				onto[born.vertex] = born.a
			}
		}
	}
	add := func(corners ...cell) {
		var t icosphere.Triangle
		for i, c := range corners {
			v := g.index(g.inQuarter(q, c))
			if other, ok := onto[v]; ok {
				v = other
			}
			t[i] = uint32(v)
		}
		if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			g.triangles = append(g.triangles, t)
		}
	}
	for _, c := range cells(g.side/2-1, 1) {
		x, y, z := c[0], c[1], c[2]
		add(cell{x + 1, y, z}, cell{x, y + 1, z}, cell{x, y, z + 1})
		if x > 0 {
			add(cell{x, y + 1, z}, cell{x - 1, y + 1, z + 1}, cell{x, y, z + 1})
		}
	}
}
