package score

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/export/meshfile"
	"github.com/planet/planet/lod"
)

// farthest is how far from the planet's centre a vertex may be, in metres. It keeps the meter's products finite.
const farthest = 1e11

// A mesh is a file, set on the planet.
type mesh struct {
	*meshfile.File
	path      string
	placement meshfile.Placement
	faces     []lod.Face
}

// place gives a mesh its faces, for a view.
func (s *Scorer) place(m *mesh, view lod.View) error {
	m.placement = s.Frame.placement(m.File, s.Terrain, view.Camera)
	if err := s.checkFrame(m, view.Camera); err != nil {
		return err
	}
	radius := s.Terrain.Radius()
	placed := lod.Mesh{Vertices: make([]lod.Vertex, len(m.Positions)), Triangles: m.Triangles}
	for i, stored := range m.Positions {
		position := m.placement.ToPlanet(stored)
		if !(position.Len() <= farthest) {
			return fmt.Errorf("vertex %d is at %.4g, more than %g m from the planet", i+1, stored, farthest)
		}
		placed.Vertices[i] = vertexAt(position, radius)
	}
	if m.faces = placed.Faces(); mostlyClockwise(m.faces) {
		s.warn(m, "its triangles run clockwise seen from above, so they were turned round")
		for i := range m.faces {
			m.faces[i][1], m.faces[i][2] = m.faces[i][2], m.faces[i][1]
		}
	}
	if m.Unfinished {
		s.warn(m, "its last line has no end, so it may be truncated")
	}
	s.checkPrecision(m, view)
	return nil
}

func vertexAt(position mgl64.Vec3, radius float64) lod.Vertex {
	point := icosphere.Toward(position)
	if point == (icosphere.Point{}) { // the centre lies under any place
		point = icosphere.At(90, 0)
	}
	return lod.Vertex{Point: point, Height: float32(position.Len() - radius)}
}

// mostlyClockwise reports whether more faces look down than up. Walls, such as skirts, have no say.
func mostlyClockwise(faces []lod.Face) bool {
	votes := 0
	for i := range faces {
		a := faces[i][0].Point.Unit()
		ab, ac := faces[i][1].Point.Unit().Sub(a), faces[i][2].Point.Unit().Sub(a)
		switch area, thin := ab.Cross(ac).Dot(a), 1e-3*max(ab.LenSqr(), ac.LenSqr()); {
		case area > thin:
			votes--
		case area < -thin:
			votes++
		}
	}
	return votes > 0
}
