// Package uniform is the trivial method: the icosahedron subdivided to one level everywhere, whatever the view.
package uniform

import (
	"math/bits"
	"time"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// MaxLevel is the finest level that fits [lod.MaxTriangles].
const MaxLevel = 9

// BaseTriangles is the size of level 0.
const BaseTriangles = 20

// Build returns the whole planet at a level from 0 to [MaxLevel], which has 20·4^level triangles.
func Build(t *terrain.Terrain, level int) *lod.Mesh {
	points, triangles := icosphere.Subdivide(level)
	mesh := &lod.Mesh{Vertices: make([]lod.Vertex, len(points)), Triangles: triangles}
	parallel.Chunks(len(points), 4096, func(from, to int) {
		shapes := make([]terrain.Shape, to-from)
		t.Shapes(points[from:to], shapes)
		for i, s := range shapes {
			mesh.Vertices[from+i] = lod.Vertex{Point: points[from+i], Height: s.Height, Level: float32(level)}
		}
	})
	mesh.MarkAllChanged()
	return mesh
}

type refiner struct {
	terrain *terrain.Terrain
	level   int
	mesh    *lod.Mesh
}

// New returns the method at a level from 0 to [MaxLevel]. It ignores the target error. Under a budget it uses
// the finest level that fits.
func New(t *terrain.Terrain, level int) lod.Refiner {
	return &refiner{terrain: t, level: level, mesh: &lod.Mesh{}}
}

func (r *refiner) Refine(_ lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
	level := min(r.level, (bits.Len(uint(max(1, target.Limit()/BaseTriangles)))-1)/2)
	stats := lod.Stats{Triangles: BaseTriangles << (2 * level), OverBudget: level < r.level}
	r.mesh.ChangedVertices, r.mesh.ChangedTriangles = nil, nil
	if len(r.mesh.Triangles) != stats.Triangles {
		start := time.Now()
		r.mesh = Build(r.terrain, level)
		stats.Displacement = time.Since(start)
	}
	return r.mesh, stats
}
