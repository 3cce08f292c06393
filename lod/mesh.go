package lod

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

// A Vertex is a corner of a triangle. The GPU reads it as it lies in memory.
type Vertex struct {
	Point  icosphere.Point
	Height float32 // metres above the radius
	Level  float32 // the number of times that the icosahedron's edges were halved to reach it; only for display
}

// Position returns the vertex in the frame of a planet of a radius in metres.
func (v *Vertex) Position(radius float64) mgl64.Vec3 {
	scale := (radius + float64(v.Height)) / icosphere.One
	return mgl64.Vec3{float64(v.Point[0]) * scale, float64(v.Point[1]) * scale, float64(v.Point[2]) * scale}
}

// A Face is a triangle that stands alone, counter-clockwise seen from outside.
type Face [3]Vertex

// A Range is the indices from From up to, but not including, To.
type Range struct{ From, To int }

// A Mesh is triangles on shared vertices. It may hold vertices that no triangle uses.
type Mesh struct {
	Vertices  []Vertex
	Triangles []icosphere.Triangle
	// Parts, unless nil, say what is drawn: Triangles are then patterns, which many parts may share.
	Parts []Part
	// What differs from the mesh that the refiner returned before. Only this is uploaded.
	ChangedVertices, ChangedTriangles []Range
}

// A Part is some of a mesh's triangles, with an offset added to their indices.
type Part struct {
	Triangles Range
	Offset    uint32
}

// MarkAllChanged is for a refiner that has built its mesh anew.
func (m *Mesh) MarkAllChanged() {
	m.ChangedVertices = append(m.ChangedVertices[:0], Range{0, len(m.Vertices)})
	m.ChangedTriangles = append(m.ChangedTriangles[:0], Range{0, len(m.Triangles)})
}

// Faces returns a copy of each triangle's vertices.
func (m *Mesh) Faces() []Face {
	parts := m.Parts
	if parts == nil {
		parts = []Part{{Triangles: Range{0, len(m.Triangles)}}}
	}
	faces := make([]Face, 0, m.Size())
	for _, part := range parts {
		vertices := m.Vertices[part.Offset:]
		for _, t := range m.Triangles[part.Triangles.From:part.Triangles.To] {
			faces = append(faces, Face{vertices[t[0]], vertices[t[1]], vertices[t[2]]})
		}
	}
	return faces
}

// Size returns the number of triangles drawn.
func (m *Mesh) Size() (triangles int) {
	if m.Parts == nil {
		return len(m.Triangles)
	}
	for _, part := range m.Parts {
		triangles += part.Triangles.To - part.Triangles.From
	}
	return triangles
}

// Weld joins faces into a mesh, wherever their corners have the very same point and height.
func Weld(faces []Face) *Mesh {
	mesh := &Mesh{Triangles: make([]icosphere.Triangle, len(faces))}
	indices := make(map[Vertex]uint32, len(faces)/2)
	for i := range faces {
		for corner, v := range faces[i] {
			key := Vertex{Point: v.Point, Height: v.Height}
			index, seen := indices[key]
			if !seen {
				index = uint32(len(mesh.Vertices))
				indices[key], mesh.Vertices = index, append(mesh.Vertices, v)
			}
			mesh.Triangles[i][corner] = index
		}
	}
	mesh.MarkAllChanged()
	return mesh
}

// CheckClosed returns an error unless the mesh is a whole sphere: each edge lies in two triangles that run along it
// in opposite directions, and V − E + F = 2.
func (m *Mesh) CheckClosed() error {
	if m.Parts != nil {
		return Weld(m.Faces()).CheckClosed()
	}
	// The edges that leave each vertex, sorted by vertex with a counting sort.
	starts := make([]int32, len(m.Vertices)+2)
	for i, t := range m.Triangles {
		if int(max(t[0], t[1], t[2])) >= len(m.Vertices) || t[0] == t[1] || t[1] == t[2] || t[2] == t[0] {
			return fmt.Errorf("triangle %d has the corners %v, which are not three of the %d vertices",
				i, t, len(m.Vertices))
		}
		for _, v := range t {
			starts[v+2]++
		}
	}
	used := 0
	for v := range m.Vertices {
		used += int(min(starts[v+2], 1))
		starts[v+2] += starts[v+1]
	}
	ends := make([]uint32, 3*len(m.Triangles))
	for _, t := range m.Triangles {
		for i, v := range t {
			ends[starts[v+1]] = t[(i+1)%3]
			starts[v+1]++
		}
	}
	count := func(from, to uint32) (n int) {
		for _, end := range ends[starts[from]:starts[from+1]] {
			if end == to {
				n++
			}
		}
		return n
	}
	for i, t := range m.Triangles {
		for corner, a := range t {
			if b := t[(corner+1)%3]; count(a, b) != 1 || count(b, a) != 1 {
				return fmt.Errorf(
					"an edge of triangle %d is run along %d times one way and %d the other, not once each",
					i, count(a, b), count(b, a))
			}
		}
	}
	if euler := used - len(ends)/2 + len(m.Triangles); euler != 2 {
		return fmt.Errorf("the mesh's V − E + F is %d, not 2", euler)
	}
	return nil
}
