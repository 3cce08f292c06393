// Package bisection holds what the GPU's methods of longest-edge bisection share on the CPU: their first triangles,
// the pace of their rounds, and the cutoff that fits them to a budget. Their shaders share diamond.glsl.
package bisection

import (
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
)

// RootCount is the number of roots: each face of the icosahedron, cut in three.
const RootCount = 60

// A Corner is a vertex of a root.
type Corner struct {
	terrain.Shape
	Point icosphere.Point
	Index int // among the 32 vertices
	Depth int // 0 on the icosahedron, 1 in the middle of a face
}

// Limbs returns the corner's point as point.glsl holds it.
func (c Corner) Limbs() (hi, lo [3]int32) {
	for axis, x := range c.Point {
		hi[axis], lo[axis] = int32(x>>24), int32(x&(1<<24-1))
	}
	return hi, lo
}

// Roots returns the roots, each as (left, right, apex). Their bases are the icosahedron's edges.
func Roots(t *terrain.Terrain) [][3]Corner {
	points, faces := icosphere.Icosahedron()
	shapeAt := func(p icosphere.Point) terrain.Shape {
		var shape [1]terrain.Shape
		t.Shapes([]icosphere.Point{p}, shape[:])
		return shape[0]
	}
	var roots [][3]Corner
	for _, f := range faces {
		apex := len(points)
		points = append(points, icosphere.Toward(points[f[0]].Unit().Add(points[f[1]].Unit()).Add(points[f[2]].Unit())))
		for edge := range f {
			var root [3]Corner
			indices := [3]int{int(f[edge]), int(f[(edge+1)%3]), apex}
			for i, v := range indices {
				root[i] = Corner{shapeAt(points[v]), points[v], v, i / 2}
			}
			roots = append(roots, root)
		}
	}
	return roots
}
