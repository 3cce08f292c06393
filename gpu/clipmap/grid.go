package clipmap

import (
	"math/bits"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

// A block is a rhombus of cells, each cut along its short diagonal into two triangles that are nearly equilateral.
// Its corners and quarters are numbered alike, with bit 0 for x and bit 1 for y:
//
//	   2-----3
//	y /  \  /
//	 /    \/
//	0-----1
//	   x
const quarters = 4

// edges are the corners at the ends of each edge. An edge that is folded loses every other vertex, to match a coarser
// level. They fold toward the first end, which keeps every triangle within one of that level's.
var edges = [4][2]int{{0, 1}, {0, 2}, {3, 2}, {3, 1}}

// The cells along a block's edge.
const minSide, maxSide = 2, 32

// A birth is a vertex that is made halfway between two others.
type birth struct{ vertex, a, b int }

// A grid is what all blocks of one size share.
type grid struct {
	side, size int // cells along an edge, a power of two; and vertices in all
	depth      int // the times that an edge is halved to make its cells
	corners    [4]int
	births     []birth // of all other vertices, coarsest first
	fresh      []birth // the last of those: the vertices that the coarser level lacks

	inherited []int            // the vertices that the coarser level has, row by row
	inQuarter [quarters][]int  // those of each quarter, row by row
	cornersOf [quarters][4]int // of each quarter
	freshIn   [quarters][]int  // those of each quarter, as indices into fresh

	// patterns are ranges of triangles, by a bit for each edge that is folded and then for each quarter that is drawn.
	patterns  [1 << len(edges)][1 << quarters]lod.Range
	triangles []icosphere.Triangle
}

func newGrid(side int) *grid {
	g := &grid{side: side, size: (side + 1) * (side + 1), depth: bits.Len(uint(side)) - 1}
	g.inherited, g.corners = g.square(0, 0, side, 2), [4]int(g.square(0, 0, side, side))
	half := side / 2
	for q := range quarters {
		x, y := q&1*half, q>>1*half
		g.inQuarter[q], g.cornersOf[q] = g.square(x, y, half, 1), [4]int(g.square(x, y, half, half))
	}
	for stride := half; stride >= 1; stride /= 2 {
		coarser := len(g.births)
		for _, v := range g.square(0, 0, side, stride) {
			// The step along an edge of the coarser grid: in x, in y, or along the short diagonal.
			if step := g.index(v%(side+1)&stride, -(v / (side + 1) & stride)); step != 0 {
				g.births = append(g.births, birth{v, v - step, v + step})
			}
		}
		g.fresh = g.births[coarser:]
	}
	for i, born := range g.fresh {
		for q, vertices := range g.inQuarter {
			if _, found := slices.BinarySearch(vertices, born.vertex); found {
				g.freshIn[q] = append(g.freshIn[q], i)
			}
		}
	}
	return g
}

func (g *grid) index(x, y int) int { return y*(g.side+1) + x }

// square returns every so many vertices of a square of cells, row by row.
func (g *grid) square(left, bottom, cells, stride int) (vertices []int) {
	for y := bottom; y <= bottom+cells; y += stride {
		for x := left; x <= left+cells; x += stride {
			vertices = append(vertices, g.index(x, y))
		}
	}
	return vertices
}

// withPatterns lists the triangles, which only a grid that is drawn needs.
func (g *grid) withPatterns() *grid {
	for folded := range g.patterns {
		onto := g.folds(folded)
		for drawn := range g.patterns[folded] {
			from := len(g.triangles)
			for q := range quarters {
				if drawn>>q&1 == 1 {
					g.addQuarter(q, onto)
				}
			}
			g.patterns[folded][drawn] = lod.Range{From: from, To: len(g.triangles)}
		}
	}
	return g
}

// folds returns the vertex that stands for each, when some edges are folded.
func (g *grid) folds(folded int) []int {
	onto := g.square(0, 0, g.side, 1)
	for edge, ends := range edges {
		first := g.corners[ends[0]]
		step := (g.corners[ends[1]] - first) / g.side
		for i := 1; i < g.side && folded>>edge&1 == 1; i += 2 {
			onto[first+i*step] -= step
		}
	}
	return onto
}

// addQuarter lists a quarter's triangles, less those that folds leave with no area.
func (g *grid) addQuarter(q int, onto []int) {
	add := func(a, b, c int) {
		if a, b, c = onto[a], onto[b], onto[c]; a != b && b != c && c != a {
			g.triangles = append(g.triangles, icosphere.Triangle{uint32(a), uint32(b), uint32(c)})
		}
	}
	half, up := g.side/2, g.index(0, 1)
	for _, v := range g.square(q&1*half, q>>1*half, half-1, 1) {
		add(v, v+1, v+up)
		add(v+1, v+up+1, v+up)
	}
}
