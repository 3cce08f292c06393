package drainage

import (
	"math"
	"slices"
)

// A Grid is the nodes of an icosahedron whose edges are divided evenly. They are the centres of the cells.
//
// The icosahedron has 3:5 in place of the golden ratio, so that a point's place on a face follows from integers.
// Each face keeps its nodes in slots, with a halo of its neighbours' nodes. Two faces share a square of slots.
type Grid struct {
	Layout
	Directions [][3]float32 // of each node, of length 1
	Neighbours [][6]int32   // counter-clockwise; those of a pentagon have no meaning
	Slots      []int32      // the node in each
}

// A Layout is the part of a grid that says where its slots lie.
type Layout struct {
	Divisions int
	Faces     []int32 // FaceWords for each part of each octant

	faces [20]face
}

// Pentagons is the number of corners of the icosahedron, which are the first nodes.
const Pentagons = 12

// MaxDivisions is the most that the kernels can take.
const MaxDivisions = 256

// FaceWords are three rows that take a point to its weights on a face's corners, in signed bytes, and then
// the slot of the first corner, negative if the face's slots run backward.
const FaceWords = 4

// OctantCorners are those of the icosahedron where no coordinate is negative. An octant has four parts: part i lies
// beyond the edge that faces corner i, and part 3 is the face between all three.
var OctantCorners = [3][3]int32{{0, 3, 5}, {5, 0, 3}, {3, 5, 0}}

// Steps lead to a node's neighbours, counter-clockwise, along the two edges that leave a face's first corner.
var Steps = [6][2]int{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}

// halo is the rings of slots around a face: one for rounding, and one for the reach of a spline.
const halo = 2

type face struct {
	corners     [3][3]int32 // counter-clockwise
	first, step int         // the first corner's slot, and 1 or −1
}

// Stride returns the slots in a row.
func (l *Layout) Stride() int { return l.Divisions + 4*halo + 2 }

func (l *Layout) slot(f *face, i, j int) int { return f.first + f.step*(i+j*l.Stride()) }

// Cross returns the vector product.
func Cross(a, b [3]int32) [3]int32 {
	return [3]int32{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// NewGrid divides each edge into 8 to [MaxDivisions] parts.
func NewGrid(divisions int) *Grid {
	nodes := 10*divisions*divisions + 2
	g := &Grid{Directions: make([][3]float32, 0, nodes), Neighbours: make([][6]int32, nodes)}
	g.Divisions = divisions
	g.Slots = make([]int32, 10*g.Stride()*g.Stride())
	g.findFaces()
	g.placeNodes()
	for f := range g.faces {
		for j := -halo; j <= divisions+halo; j++ {
			for i := -halo; i <= divisions+halo-max(j, 0); i++ {
				if weights := [3]int{divisions - i - j, i, j}; slices.Min(weights[:]) < 0 {
					other, there := unfold(&g.Layout, &g.faces[f], weights)
					g.Slots[g.slot(&g.faces[f], i, j)] = g.Slots[g.slot(other, there[1], there[2])]
				}
			}
		}
	}
	g.EachSlot(0, len(g.faces), func(s *Slot) { g.Neighbours[g.Slots[s.Index]] = s.Around })
	return g
}

func (g *Grid) findFaces() {
	found := 0
	for part := range 32 {
		corners, octant, beyond := OctantCorners, part/4, part%4
		if beyond < 3 { // the far corner mirrors the next one, in the plane that the one after lies in
			corners[beyond] = corners[(beyond+1)%3]
			corners[beyond][slices.Index(corners[(beyond+2)%3][:], 0)] *= -1
		}
		for axis := range 3 {
			for c := range corners {
				corners[c][axis] *= int32(1 - 2*(octant>>axis&1))
			}
		}
		if n := Cross(corners[1], corners[2]); n[0]*corners[0][0]+n[1]*corners[0][1]+n[2]*corners[0][2] < 0 {
			corners[1], corners[2] = corners[2], corners[1]
		}
		index := slices.IndexFunc(g.faces[:found], func(f face) bool { return f.has(corners[:]...) })
		if index < 0 {
			index, found = found, found+1
			square, inset := g.Stride()*g.Stride(), halo*(g.Stride()+1)
			g.faces[index] = face{corners, index/2*square + inset, 1}
			if index%2 == 1 {
				g.faces[index] = face{corners, (index/2+1)*square - 1 - inset, -1}
			}
		}
		f := &g.faces[index]
		for c := range f.corners {
			row := Cross(f.corners[(c+1)%3], f.corners[(c+2)%3])
			g.Faces = append(g.Faces, row[0]&255|row[1]&255<<8|row[2]&255<<16)
		}
		g.Faces = append(g.Faces, int32(f.first*f.step))
	}
}

func (f *face) has(corners ...[3]int32) bool {
	return !slices.ContainsFunc(corners, func(c [3]int32) bool { return !slices.Contains(f.corners[:], c) })
}

func (f *face) at(weights [3]int) (p [3]int32) {
	for c, corner := range f.corners {
		for axis := range p {
			p[axis] += int32(weights[c]) * corner[axis]
		}
	}
	return p
}

// Unit returns the direction of a vector.
func Unit(v [3]int32) [3]float32 {
	x, y, z := int64(v[0]), int64(v[1]), int64(v[2])
	length := math.Sqrt(float64(x*x + y*y + z*z))
	return [3]float32{float32(float64(x) / length), float32(float64(y) / length), float32(float64(z) / length)}
}

func (g *Grid) placeNodes() {
	n, shared := g.Divisions, map[[3]int32]int32{}
	place := func(f *face, i, j int) {
		weights := [3]int{n - i - j, i, j}
		p, node := f.at(weights), int32(len(g.Directions))
		if slices.Min(weights[:]) == 0 {
			if known, ok := shared[p]; ok {
				g.Slots[g.slot(f, i, j)] = known
				return
			}
			shared[p] = node
		}
		g.Slots[g.slot(f, i, j)], g.Directions = node, append(g.Directions, Unit(p))
	}
	for _, spacing := range []int{n, 1} { // the pentagons, and then all
		for f := range g.faces {
			for j := 0; j <= n; j += spacing {
				for i := 0; i+j <= n; i += spacing {
					place(&g.faces[f], i, j)
				}
			}
		}
	}
}

// unfold returns the face that some weights on a face's corners lie in, and the weights there. A negative one leads
// over the opposite edge.
func unfold[T int | float64](l *Layout, f *face, weights [3]T) (*face, [3]T) {
	far := slices.Index(weights[:], slices.Min(weights[:]))
	beyond, p, q := weights[far], (far+1)%3, (far+2)%3
	if beyond >= 0 {
		return f, weights
	}
	next := &l.faces[slices.IndexFunc(l.faces[:], func(other face) bool {
		return other != *f && other.has(f.corners[p], f.corners[q])
	})]
	moved := [3]T{-beyond, -beyond, -beyond}
	moved[slices.Index(next.corners[:], f.corners[p])] = weights[p] + beyond
	moved[slices.Index(next.corners[:], f.corners[q])] = weights[q] + beyond
	return unfold(l, next, moved)
}

// A Slot is one within a face, rather than in its halo.
type Slot struct {
	Index  int
	Around [6]int32    // the nodes, in the order of [Steps]
	Edges  [2][3]int32 // of the face, which those count along
}

// EachSlot visits the slots of some of the 20 faces.
func (g *Grid) EachSlot(fromFace, toFace int, visit func(*Slot)) {
	var s Slot
	for _, f := range g.faces[fromFace:toFace] {
		s.Edges = f.edges()
		for j := 0; j <= g.Divisions; j++ {
			for i := 0; i+j <= g.Divisions; i++ {
				for k, step := range &Steps {
					s.Around[k] = g.Slots[g.slot(&f, i+step[0], j+step[1])]
				}
				s.Index = g.slot(&f, i, j)
				visit(&s)
			}
		}
	}
}

func (f *face) edges() [2][3]int32 {
	return [2][3]int32{f.at([3]int{-1, 1, 0}), f.at([3]int{-1, 0, 1})}
}
