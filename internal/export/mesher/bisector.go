package mesher

import (
	"math/rand/v2"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

const border = -1

// A bisector is a mesh that knows its neighbours. Edge e of a triangle runs from its corner e to the next.
type bisector struct {
	*lod.Mesh
	across  [][3]int32 // the triangle beyond each edge, or border
	changed []bool
	fresh   []int32 // those that are changed

	coarseBorders map[segment]bool // the edges on the border that are to be cut; no other there may be
	irregular     []bool           // a triangle whose longest edge may not be cut, or a piece of one
}

func newBisector(mesh *lod.Mesh) *bisector {
	b := &bisector{
		Mesh: mesh, across: make([][3]int32, len(mesh.Triangles)), changed: make([]bool, len(mesh.Triangles)),
	}
	b.irregular = make([]bool, len(mesh.Triangles))
	owners := map[[2]uint32]int32{} // from 1, so that an edge with none gives border
	for i, t := range mesh.Triangles {
		for e := range t {
			owners[[2]uint32{t[e], t[(e+1)%3]}] = int32(i) + 1
		}
	}
	for i, t := range mesh.Triangles {
		for e := range t {
			b.across[i][e] = owners[[2]uint32{t[(e+1)%3], t[e]}] - 1
		}
	}
	return b
}

func (b *bisector) touch(i int32) {
	if !b.changed[i] {
		b.changed[i], b.fresh = true, append(b.fresh, i)
	}
}

func (b *bisector) face(i int32) lod.Face {
	t := b.Triangles[i]
	return lod.Face{b.Vertices[t[0]], b.Vertices[t[1]], b.Vertices[t[2]]}
}

// longest returns a triangle's longest edge that may be cut, and whether it has a longer one that may not. Ties go by
// the ends' indices, so that a walk to longer edges cannot loop.
func (b *bisector) longest(i int32) (edge int, blocked bool) {
	t, best, bestRank, fixed := b.Triangles[i], -1.0, uint64(0), -1.0
	for e := range t {
		u, v := min(t[e], t[(e+1)%3]), max(t[e], t[(e+1)%3])
		length, rank := b.Vertices[u].Point.Unit().Sub(b.Vertices[v].Point.Unit()).LenSqr(), uint64(u)<<32|uint64(v)
		if b.across[i][e] == border && !b.coarseBorders[b.segment(i, e)] {
			fixed = max(fixed, length)
		} else if length > best || length == best && rank > bestRank {
			edge, best, bestRank = e, length, rank
		}
	}
	return edge, fixed >= best
}

// mayCut reports whether a triangle can be cut on its edge toward another. That must be its longest, unless it is
// irregular: then waiting for its longest edge to be cut might never end.
func (b *bisector) mayCut(i, toward int32) bool {
	e, blocked := b.longest(i)
	b.irregular[i] = b.irregular[i] || blocked
	return b.irregular[i] || b.across[i][e] == toward
}

// split bisects a triangle's longest edge, once the triangle beyond it may be cut there too. The new vertex has no
// height yet.
func (b *bisector) split(i int32) {
	e, blocked := b.longest(i)
	b.irregular[i] = b.irregular[i] || blocked
	for b.across[i][e] != border && !b.mayCut(b.across[i][e], i) {
		b.split(b.across[i][e])
		e, _ = b.longest(i) // an irregular triangle may have been cut meanwhile
	}
	t, other, middle := b.Triangles[i], b.across[i][e], uint32(len(b.Vertices))
	b.Vertices = append(b.Vertices,
		lod.Vertex{Point: icosphere.Midpoint(b.Vertices[t[e]].Point, b.Vertices[t[(e+1)%3]].Point)})
	half := b.halve(i, e, middle)
	if other != border {
		f := slices.Index(b.across[other][:], i)
		otherHalf := b.halve(other, f, middle)
		b.across[i][e], b.across[otherHalf][f], b.across[other][f], b.across[half][e] = otherHalf, i, half, other
	}
}

// halve keeps the first half of an edge in its triangle, and returns a new one with the second, as the same edge.
func (b *bisector) halve(i int32, e int, middle uint32) int32 {
	half, next, last := int32(len(b.Triangles)), (e+1)%3, (e+2)%3
	b.Triangles = append(b.Triangles, b.Triangles[i])
	b.across, b.changed = append(b.across, b.across[i]), append(b.changed, false)
	b.irregular = append(b.irregular, b.irregular[i])
	if beyond := b.across[i][next]; beyond != border {
		for k, neighbour := range b.across[beyond] {
			if neighbour == i {
				b.across[beyond][k] = half
			}
		}
	}
	b.Triangles[i][next], b.across[i][next] = middle, half
	b.Triangles[half][e], b.across[half][last] = middle, i
	b.touch(i)
	b.touch(half)
	return half
}

// estimate follows one random line of halves down from each of some triangles, until one is fine enough. A line of n
// halvings stands for 2ⁿ triangles. Splits that neighbours force are left out, so it errs on the low side.
func (b *bisector) estimate(g *gauge) (triangles float64) {
	const lines = 256
	random, faces := rand.New(rand.NewPCG(1, 2)), make([]lod.Face, lines)
	for line := range faces {
		faces[line] = b.face(int32(line * len(b.Triangles) / lines))
	}
	for each := float64(len(b.Triangles)) / lines; len(faces) > 0; each *= 2 {
		if least := triangles + each*float64(len(faces)); least > lod.MaxTriangles {
			return least // and is refused, so there is no need to know more
		}
		var halves []lod.Face
		fits := make([]bool, len(faces))
		g.fit(faces, glance, fits)
		for i, f := range faces {
			if fits[i] {
				triangles += each
				continue
			}
			e := longestEdge(f)
			p := icosphere.Midpoint(f[e].Point, f[(e+1)%3].Point)
			f[(e+random.IntN(2))%3] = lod.Vertex{Point: p, Height: float32(g.Height(p))}
			halves = append(halves, f)
		}
		faces = halves
	}
	return triangles
}
