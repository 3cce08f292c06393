package soar

import (
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A vertex halves the base that two triangles share. Their apexes are its parents, and the vertices that halve their
// legs are its children:
//
//	           parents[0]
//	            /  |  \
//	     [0][0]    |    [0][1]
//	        /      |      \
//	ends[0] --- vertex --- ends[1]
//	        \      |      /
//	     [1][1]    |    [1][0]
//	            \  |  /
//	           parents[1]
//
// So a child is the left one, [side][0], of its parents[0], and the right one of its parents[1].
type vertex struct {
	position place // on the ground
	bound
	judged  uint32 // the last pass that came to it
	verdict verdict
	rested  bool // it was active when the camera was last still, and has been ever since

	children      [2][2]index // none until they are made
	ends, parents [2]index
	ground        terrain.Shape
	shown         uint32 // the last update in which it was active
}

// An index is the place of a vertex in the cache and in the mesh.
type index = uint32

// none is the index of a corner of the icosahedron, which is nobody's child.
const none index = 0

// The first vertices, which are never evicted.
const (
	firstRoot = 12 + 20        // the corners of the coarsest mesh come before
	endRoots  = firstRoot + 30 // one halves each edge of the icosahedron
	permanent = endRoots + 60  // and these are their children
)

// A cache holds the vertices that recent updates came to, and all their ancestors.
type cache struct {
	terrain  *terrain.Terrain
	vertices []vertex
	spare    []index // evicted
	kept     int     // vertices that the last eviction left
	needed   []bool  // by vertex, during an eviction
	changed  changes // vertices of the mesh
	surveyor
}

// loadRoots makes the permanent vertices.
func (r *Refiner) loadRoots() {
	points, faces := icosphere.Icosahedron()
	centreOn := map[[2]index]index{} // the left of an edge
	for _, f := range faces {
		for k := range f {
			centreOn[[2]index{f[k], f[(k+1)%3]}] = index(len(points))
		}
		points = append(points, icosphere.Toward(points[f[0]].Unit().Add(points[f[1]].Unit()).Add(points[f[2]].Unit())))
	}
	shapes := make([]terrain.Shape, len(points))
	r.terrain.Shapes(points, shapes)
	for i, p := range points {
		r.add(vertex{bound: boundless(), ground: shapes[i]}, lod.Vertex{Point: p, Height: shapes[i].Height})
	}

	rootOn := map[[2]index]index{}
	for _, f := range faces {
		for k := range f {
			if edge, back := [2]index{f[k], f[(k+1)%3]}, [2]index{f[(k+1)%3], f[k]}; edge[0] < edge[1] {
				rootOn[edge] = r.bisect(edge, [2]index{centreOn[edge], centreOn[back]})
				rootOn[back] = rootOn[edge]
			}
		}
	}
	for _, f := range faces {
		for k, corner := range f {
			out, in := [2]index{corner, f[(k+1)%3]}, [2]index{f[(k+2)%3], corner}
			centre, parents := centreOn[out], [2]index{rootOn[out], rootOn[in]}
			child := r.bisect([2]index{centre, corner}, parents)
			for hand, parent := range parents {
				*r.link(parent, centre, hand) = child
			}
		}
	}
	r.survey()
	r.saturate()
}

// link returns where a vertex keeps its left (0) or right (1) child on the side of one of its parents.
func (c *cache) link(of, parent index, hand int) *index {
	v := &c.vertices[of]
	if v.parents[0] == parent {
		return &v.children[0][hand]
	}
	return &v.children[1][hand]
}

// child returns the vertex that halves a triangle's base. If need be it is made, after its other parent, and then waits
// for the next survey.
func (r *Refiner) child(t triangle) index {
	v := &r.vertices[t.apex]
	if child := v.children[t.side][t.hand]; child != none {
		return child
	}
	// The other parent is a sibling of this one: the next child around the parent that they share.
	shared, end := v.parents[t.side], v.ends[t.side^t.hand]
	across := triangle{shared, t.side ^ t.hand, 1 - t.side}
	if r.vertices[shared].children[0][t.side] != t.apex {
		across.side ^= 1
	}
	sibling := r.child(across)

	var parents [2]index
	parents[t.hand], parents[1-t.hand] = t.apex, sibling
	child := r.bisect([2]index{shared, end}, parents)
	for hand, parent := range parents {
		*r.link(parent, shared, hand) = child
	}
	return child
}

// bisect adds the vertex between two others.
func (r *Refiner) bisect(ends, parents [2]index) index {
	drawn := r.mesh.Vertices
	i := r.add(vertex{ends: ends, parents: parents}, lod.Vertex{
		Point: icosphere.Midpoint(drawn[ends[0]].Point, drawn[ends[1]].Point), Level: drawn[parents[0]].Level + 0.5,
	})
	r.unsurveyed = append(r.unsurveyed, i)
	return i
}

func (r *Refiner) add(v vertex, drawn lod.Vertex) index {
	i := index(len(r.vertices))
	if last := len(r.spare) - 1; last >= 0 {
		i, r.spare = r.spare[last], r.spare[:last]
		r.vertices[i], r.mesh.Vertices[i] = v, drawn
	} else {
		r.vertices, r.mesh.Vertices = append(r.vertices, v), append(r.mesh.Vertices, drawn)
		r.needed = append(r.needed, false)
	}
	r.changed.mark(i)
	return i
}

// evict drops the vertices that the last pass had no use for, once the cache has grown by a quarter. Their ancestors
// stay as saturated as they are.
func (r *Refiner) evict() {
	if len(r.vertices)-len(r.spare) <= r.kept+r.kept/4 {
		return
	}
	for i := range r.needed {
		r.needed[i] = i < permanent
	}
	for i := range r.vertices {
		if r.vertices[i].judged == r.passes {
			r.need(index(i))
		}
	}
	r.spare = r.spare[:0]
	for i := len(r.vertices) - 1; i >= 0; i-- { // so that the first places are filled first
		if !r.needed[i] {
			r.spare = append(r.spare, index(i))
			continue
		}
		for k := range 4 {
			if child := &r.vertices[i].children[k/2][k%2]; !r.needed[*child] {
				*child = none
			}
		}
	}
	r.kept = len(r.vertices) - len(r.spare)
}

// need marks a vertex and its ancestors, which include the ends of its base.
func (c *cache) need(i index) {
	if !c.needed[i] {
		c.needed[i] = true
		c.need(c.vertices[i].parents[0])
		c.need(c.vertices[i].parents[1])
	}
}
