package roam

import (
	"math"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/morph"
	"github.com/planet/planet/terrain"
)

// Only the leaves of the tree are stored. A triangle's corners are (left, right, apex), counter-clockwise, and edge
// i runs from corner i to the next. Edge 0, the base, is the only one ever cut. Two triangles that share their
// base are a diamond, and are split together at its middle, m:
//
//	      apex                        apex
//	     /    \                      / |  \
//	    /  t   \                    / t|t' \
//	left ------ right    <=>    left --m-- right
//	    \      /                    \  |   /
//	     \    /                      \ |  /
//
// The children are t = (apex, left, m) and t' = (right, apex, m), so their bases are the parent's other edges.
const (
	left, right, apex = 0, 1, 2
	base              = 0
)

// BaseTriangles is the size of the coarsest mesh: each face of the icosahedron cut in three. The plain faces would
// not do, as they cannot be paired into diamonds whose forced splits always end.
const BaseTriangles = 60

// A leaf is what the tree knows of a triangle besides its corners.
type leaf struct {
	across [3]int32   // the neighbour at each edge
	bulge  [3]float32 // the ground's height above the middle of each edge, or unprobed
}

var unprobed = float32(math.Inf(1))

// A node is what the tree knows of a vertex, and of the diamond that was split to make it.
type node struct {
	terrain.Shape           // the ground there; the mesh has the height that is drawn
	child         int32     // the last triangle to get this vertex as its apex; once it is spare, the next spare one
	ends          [2]uint32 // of the base that it split
	children      uint8     // leaves with this apex: at 4, the diamond can be merged
	morphing      bool      // listed in Refiner.morphing
	leaving       bool      // on its way back to that base, to be merged
}

func (r *Refiner) loadRoots() {
	points, faces := icosphere.Icosahedron()
	for _, p := range points {
		r.addVertex(lod.Vertex{Point: p})
	}
	rootOf := map[[2]uint32]int32{}
	for _, f := range faces {
		sum := points[f[0]].Unit().Add(points[f[1]].Unit()).Add(points[f[2]].Unit())
		centre := r.addVertex(lod.Vertex{Point: icosphere.Toward(sum)})
		first := int32(len(r.leaves))
		for i := range int32(3) {
			t := r.addLeaf()
			rootOf[[2]uint32{f[i], f[(i+1)%3]}] = t
			r.setLeaf(t, icosphere.Triangle{f[i], f[(i+1)%3], centre},
				leaf{[3]int32{0, first + (i+1)%3, first + (i+2)%3}, [3]float32{unprobed, unprobed, unprobed}})
		}
	}
	for edge, t := range rootOf {
		r.leaves[t].across[base] = rootOf[[2]uint32{edge[1], edge[0]}]
	}
}

func (r *Refiner) addVertex(vertex lod.Vertex) uint32 {
	v := uint32(len(r.nodes))
	if r.spare != none {
		v, r.spare = uint32(r.spare), r.nodes[r.spare].child
	} else {
		r.nodes, r.mesh.Vertices = append(r.nodes, node{}), append(r.mesh.Vertices, lod.Vertex{})
		r.merges.grow()
		r.diamondOutlines.grow()
	}
	r.nodes[v], r.mesh.Vertices[v] = node{morphing: r.nodes[v].morphing}, vertex
	r.newVertices = append(r.newVertices, v)
	r.changedVertices.mark(int(v))
	return v
}

func (r *Refiner) addLeaf() int32 {
	r.leaves, r.mesh.Triangles = append(r.leaves, leaf{}), append(r.mesh.Triangles, icosphere.Triangle{})
	r.leafOutlines.grow()
	r.splits.grow()
	return int32(len(r.leaves) - 1)
}

// setLeaf fills a slot with a new triangle, which then waits for its priority.
func (r *Refiner) setLeaf(t int32, corners icosphere.Triangle, l leaf) {
	r.mesh.Triangles[t], r.leaves[t], r.leafOutlines.known[t] = corners, l, false
	r.changedTriangles.mark(int(t))
	r.splits.refresh(t)
	n := &r.nodes[corners[apex]]
	n.child = t
	if n.children++; n.children == 4 {
		r.merges.refresh(int32(corners[apex]))
		r.diamondOutlines.known[corners[apex]] = false
	}
}

// relink points a neighbour at the new slot of the triangle across from it.
func (r *Refiner) relink(neighbour, from, to int32) {
	across := &r.leaves[neighbour].across
	for edge := range across {
		if across[edge] == from {
			across[edge] = to
			return
		}
	}
}

// splitCost returns the number of triangles that splitting t adds, with the splits that it forces.
func (r *Refiner) splitCost(t int32) int {
	cost := 2
	for partner := r.leaves[t].across[base]; r.leaves[partner].across[base] != t; {
		t, partner = partner, r.leaves[partner].across[base]
		cost += 2
	}
	return cost
}

// split cuts t and its partner. If the neighbour across t's base is coarser, that is split first.
func (r *Refiner) split(t int32) {
	if partner := r.leaves[t].across[base]; r.leaves[partner].across[base] != t {
		r.split(partner)
	}
	corners := r.mesh.Triangles[t]
	a, b := &r.mesh.Vertices[corners[left]], &r.mesh.Vertices[corners[right]]
	m := r.addVertex(lod.Vertex{
		Point: icosphere.Midpoint(a.Point, b.Point), Height: morph.ChordHeight(a, b, r.metric.Radius),
		Level: r.mesh.Vertices[corners[apex]].Level + 0.5,
	})
	r.nodes[m].ends = [2]uint32{corners[left], corners[right]}

	pair, halves := [2]int32{t, r.leaves[t].across[base]}, [2]int32{r.addLeaf(), r.addLeaf()}
	for side, t := range pair {
		c, parent, half := r.mesh.Triangles[t], r.leaves[t], halves[side]
		r.nodes[c[apex]].children--
		r.merges.drop(int32(c[apex]))
		r.setLeaving(c[apex], false)
		r.setLeaf(t, icosphere.Triangle{c[apex], c[left], m},
			leaf{[3]int32{parent.across[2], halves[1-side], half}, [3]float32{parent.bulge[2], unprobed, unprobed}})
		r.setLeaf(half, icosphere.Triangle{c[right], c[apex], m},
			leaf{[3]int32{parent.across[1], t, pair[1-side]}, [3]float32{parent.bulge[1], unprobed, unprobed}})
		r.relink(parent.across[1], t, half)
	}
	r.stats.Splits++
}

// family returns the four leaves around a vertex that can be merged: each parent's left child, then its right.
func (r *Refiner) family(m uint32) (children [2][2]int32) {
	t := r.nodes[m].child
	for r.mesh.Triangles[t][right] != r.nodes[m].ends[0] {
		t = r.leaves[t].across[2]
	}
	for i := range 4 {
		children[i/2][i%2], t = t, r.leaves[t].across[2]
	}
	return children
}

// parent returns the triangle that a left and a right child were cut from, and its bulges.
func (r *Refiner) parent(children [2]int32) (icosphere.Triangle, [3]float32) {
	first, second := &r.mesh.Triangles[children[0]], &r.mesh.Triangles[children[1]]
	corners := icosphere.Triangle{first[right], second[left], first[left]}
	bulge := r.bulge(r.nodes[first[apex]].Height, corners[left], corners[right])
	return corners, [3]float32{bulge, r.leaves[children[1]].bulge[base], r.leaves[children[0]].bulge[base]}
}

func (r *Refiner) bulge(middle float32, a, b uint32) float32 {
	return middle - (r.nodes[a].Height+r.nodes[b].Height)/2
}

// merge removes a vertex, and restores the diamond that was split to make it.
func (r *Refiner) merge(m uint32) {
	family := r.family(m)
	for side, children := range family {
		kept, dropped := children[0], children[1]
		corners, bulge := r.parent(children)
		outer := r.leaves[dropped].across[base]
		r.setLeaf(kept, corners, leaf{[3]int32{family[1-side][0], outer, r.leaves[kept].across[base]}, bulge})
		r.relink(outer, dropped, kept)
	}
	r.removeLeaf(max(family[0][1], family[1][1]))
	r.removeLeaf(min(family[0][1], family[1][1]))
	r.setLeaving(m, false)
	r.nodes[m].children, r.nodes[m].Height = 0, r.mesh.Vertices[m].Height // which ends its morph
	r.merges.drop(int32(m))
	r.nodes[m].child, r.spare = r.spare, int32(m)
	r.stats.Merges++
}

// removeLeaf moves the last leaf into t's slot, so that the triangles stay one block for the GPU to draw.
func (r *Refiner) removeLeaf(t int32) {
	last := int32(len(r.leaves) - 1)
	if t != last {
		r.leaves[t], r.mesh.Triangles[t] = r.leaves[last], r.mesh.Triangles[last]
		for _, neighbour := range r.leaves[t].across {
			r.relink(neighbour, last, t)
		}
		r.nodes[r.mesh.Triangles[t][apex]].child = t
		r.changedTriangles.mark(int(t))
	}
	r.splits.replaceByLast(t)
	r.leaves, r.mesh.Triangles = r.leaves[:last], r.mesh.Triangles[:last]
	r.leafOutlines.replaceByLast(t)
}
