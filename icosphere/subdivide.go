package icosphere

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Triangle holds three vertex indices, counter-clockwise seen from outside.
type Triangle [3]uint32

// Icosahedron returns the 12 vertices and 20 faces of the regular icosahedron.
func Icosahedron() ([]Point, []Triangle) {
	// The vertices are the corners of three golden rectangles, one in each coordinate plane.
	points := make([]Point, 0, 12)
	for axis := range 3 {
		for _, corner := range [4][2]float64{{1, math.Phi}, {-1, math.Phi}, {1, -math.Phi}, {-1, -math.Phi}} {
			var v mgl64.Vec3
			v[axis], v[(axis+1)%3] = corner[0], corner[1]
			points = append(points, Toward(v))
		}
	}
	// A face is any three vertices that are each other's neighbours, listed from its lowest index.
	faces := make([]Triangle, 0, 20)
	for a := range uint32(12) {
		for b := a + 1; b < 12; b++ {
			for c := a + 1; c < 12; c++ {
				u, v, w := points[a].Unit(), points[b].Unit(), points[c].Unit()
				if b != c && u.Dot(v) > 0 && v.Dot(w) > 0 && w.Dot(u) > 0 && u.Cross(v).Dot(w) > 0 {
					faces = append(faces, Triangle{a, b, c})
				}
			}
		}
	}
	return points, faces
}

// Subdivide returns the icosahedron with each face cut into four, level times over: 20·4^level triangles on
// 10·4^level + 2 shared vertices. The vertices of a level begin with those of the level before.
func Subdivide(level int) ([]Point, []Triangle) {
	points, faces := Icosahedron()
	for range level {
		open := map[[2]uint32]uint32{} // midpoints of the edges seen from one side only
		midpoint := func(a, b uint32) uint32 {
			if m, ok := open[[2]uint32{b, a}]; ok {
				delete(open, [2]uint32{b, a})
				return m
			}
			m := uint32(len(points))
			points = append(points, Midpoint(points[a], points[b]))
			open[[2]uint32{a, b}] = m
			return m
		}
		finer := make([]Triangle, 0, 4*len(faces))
		for _, f := range faces {
			ab, bc, ca := midpoint(f[0], f[1]), midpoint(f[1], f[2]), midpoint(f[2], f[0])
			finer = append(finer, Triangle{f[0], ab, ca}, Triangle{ab, f[1], bc},
				Triangle{ca, bc, f[2]}, Triangle{ab, bc, ca})
		}
		faces = finer
	}
	return points, faces
}
