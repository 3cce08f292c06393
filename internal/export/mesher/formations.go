package mesher

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/formation/density"
	"github.com/planet/planet/lod"
)

// AddFormation adds a level of a formation to the mesh of a planet of a radius, as a closed solid that reaches into
// the ground. It cuts the mouths of any passages out of the mesh's first triangles, and returns how many are then left
// of those.
func AddFormation(mesh *lod.Mesh, ground int, radius float64, f *formation.Formation, level int) int {
	c := cutter{mesh: mesh, radius: radius, formation: f, middles: map[[2]uint32]uint32{}}
	if len(f.Openings) > 0 {
		for _, t := range mesh.Triangles[:ground] {
			c.cut(t)
		}
		mesh.Triangles, ground = slices.Concat(c.kept, mesh.Triangles[ground:]), len(c.kept)
	}
	solid, first := f.Mesh(level), uint32(len(mesh.Vertices))
	for _, p := range solid.Positions {
		c.add(p.Wide())
	}
	for _, t := range solid.Triangles {
		mesh.Triangles = append(mesh.Triangles, icosphere.Triangle{first + t[0], first + t[1], first + t[2]})
	}
	return ground
}

// A cutter works in a formation's frame.
type cutter struct {
	mesh      *lod.Mesh
	radius    float64
	formation *formation.Formation
	kept      []icosphere.Triangle
	middles   map[[2]uint32]uint32 // of the edges that were halved, by their ends in order
}

func (c *cutter) add(p mgl64.Vec3) uint32 {
	position := c.formation.ToPlanet(p)
	c.mesh.Vertices = append(c.mesh.Vertices,
		lod.Vertex{Point: icosphere.Toward(position), Height: float32(position.Len() - c.radius)})
	return uint32(len(c.mesh.Vertices) - 1)
}

// cut keeps what a passage leaves of a triangle. It halves those at an opening until they are so small that the
// formation's apron covers the ragged edge.
func (c *cutter) cut(t icosphere.Triangle) {
	const finest = density.Apron / 5
	var corners [3]mgl64.Vec3
	for i, v := range t {
		corners[i] = c.formation.FromPlanet(c.mesh.Vertices[v].Position(c.radius))
	}
	longest, length := 0, 0.0
	for i := range corners {
		if metres := corners[(i+1)%3].Sub(corners[i]).Len(); metres > length {
			longest, length = i, metres
		}
	}
	from, to := corners[longest], corners[(longest+1)%3]
	middle := from.Add(to).Mul(0.5)
	nearby := func(o formation.Ball) bool { return o.Centre.Sub(middle).Len() < o.Radius+length }
	carved := func(p mgl64.Vec3) bool { return c.formation.Field.Hollow(density.VecOf(p)) > 0 }
	switch {
	case !slices.ContainsFunc(c.formation.Openings, nearby):
		c.kept = append(c.kept, t)
	case length > finest:
		edge := [2]uint32{min(t[longest], t[(longest+1)%3]), max(t[longest], t[(longest+1)%3])}
		if _, halved := c.middles[edge]; !halved {
			c.middles[edge] = c.add(middle)
		}
		halfway, apex := c.middles[edge], t[(longest+2)%3]
		c.cut(icosphere.Triangle{t[longest], halfway, apex})
		c.cut(icosphere.Triangle{halfway, t[(longest+1)%3], apex})
	case !slices.ContainsFunc(corners[:], carved):
		c.kept = append(c.kept, t)
	}
}
