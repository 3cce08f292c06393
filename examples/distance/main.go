// Distance is the planet command with one more method, from a module of its own:
//
//	go run . --lod distance
//	go run . bench --lod distance,roam -o out
//
// The method builds its mesh anew for each view, and splits an edge that is long for its distance and the roughness
// of the ground. That depends on the edge alone, so the triangles on both sides of it agree and there are no cracks.
package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/app"
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

var registration = gpu.Registration{
	Name: "distance", Summary: "edges split by their distance", BaseTriangles: 20,
	NewRefiner: func(t *terrain.Terrain, _ gpu.Options) lod.Refiner { return &refiner{terrain: t} },
}

func main() { app.Main(registration) }

type refiner struct {
	terrain   *terrain.Terrain
	eye       mgl64.Vec3
	perRadian float64 // pixels in a radian, over the target error
	mesh      lod.Mesh
	points    []icosphere.Point
	shapes    []terrain.Shape
	middles   map[[2]uint32]uint32 // the vertex on each edge that was split
	depths    map[uint32]int       // the splits that led to each vertex
}

// Refine doubles the error until the mesh fits the budget. A budget is never less than BaseTriangles.
func (r *refiner) Refine(view lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
	var stats lod.Stats
	for ; !r.build(view, target); target.Error *= 2 {
		stats.OverBudget = true
	}
	r.mesh.MarkAllChanged()
	stats.Triangles, stats.Splits = len(r.mesh.Triangles), len(r.middles)
	return &r.mesh, stats
}

// build goes a generation of triangles at a time, since the terrain is fastest in batches.
func (r *refiner) build(view lod.View, target lod.Target) (fits bool) {
	*r = refiner{terrain: r.terrain, middles: map[[2]uint32]uint32{}, depths: map[uint32]int{}}
	r.eye, r.perRadian = view.Eye(r.terrain.Radius()), view.Focal()/target.Error
	sight := metric.New(r.terrain, view, target)
	var waiting []icosphere.Triangle
	for r.points, waiting = icosphere.Icosahedron(); len(waiting) > 0; {
		r.displace()
		var halves []icosphere.Triangle
		for _, t := range waiting {
			for r.length(t[0], t[1]) < max(r.length(t[1], t[2]), r.length(t[2], t[0])) {
				t = turned(t)
			}
			if !target.NoCull && sight.Priority(r.piece(t[0], t[1])) == 0 {
				continue // out of sight
			}
			for turns := 0; turns < 2 && !r.tooLong(t[0], t[1]); turns++ {
				t = turned(t)
			}
			if r.tooLong(t[0], t[1]) {
				m := r.middle(t[0], t[1])
				halves = append(halves, icosphere.Triangle{t[0], m, t[2]}, icosphere.Triangle{m, t[1], t[2]})
			} else {
				r.mesh.Triangles = append(r.mesh.Triangles, t)
			}
		}
		if waiting = halves; len(r.mesh.Triangles)+len(waiting) > target.Limit() {
			return false
		}
	}
	return true
}

func turned(t icosphere.Triangle) icosphere.Triangle { return icosphere.Triangle{t[1], t[2], t[0]} }

// displace makes vertices of the new points.
func (r *refiner) displace() {
	done := len(r.shapes)
	r.shapes = append(r.shapes, make([]terrain.Shape, len(r.points)-done)...)
	r.terrain.Shapes(r.points[done:], r.shapes[done:])
	for i := done; i < len(r.points); i++ {
		r.mesh.Vertices = append(r.mesh.Vertices, lod.Vertex{Point: r.points[i], Height: r.shapes[i].Height})
	}
}

func (r *refiner) middle(a, b uint32) uint32 {
	edge := [2]uint32{min(a, b), max(a, b)}
	if _, ok := r.middles[edge]; !ok {
		r.middles[edge] = uint32(len(r.points))
		r.points = append(r.points, icosphere.Midpoint(r.points[a], r.points[b]))
		r.depths[r.middles[edge]] = max(r.depths[a], r.depths[b]) + 1
	}
	return r.middles[edge]
}

func (r *refiner) length(a, b uint32) float64 {
	return r.points[a].Unit().Sub(r.points[b].Unit()).Len() * r.terrain.Radius()
}

// piece describes the surroundings of an edge. The order of its ends does not matter.
func (r *refiner) piece(a, b uint32) metric.Piece {
	u, v, radius, length := &r.mesh.Vertices[a], &r.mesh.Vertices[b], r.terrain.Radius(), r.length(a, b)
	relief := r.terrain.Roughness().Deviation(float32(length), max(r.shapes[a].Ruggedness, r.shapes[b].Ruggedness))
	return metric.Piece{
		Centre: u.Position(radius).Add(v.Position(radius)).Mul(0.5), Radius: length,
		Top: float64(max(u.Height, v.Height)), Curve: length * length / (6 * radius), Relief: 4 * float64(relief),
	}
}

func (r *refiner) tooLong(a, b uint32) bool {
	// Beside an edge that is left whole, the others could be split for ever and get no shorter. 60 splits
	// reach a centimetre.
	const deepest = 80
	p := r.piece(a, b)
	nearest := p.Centre.Sub(r.eye).Len() - p.Radius // of the ground in the triangles on both sides
	return max(r.depths[a], r.depths[b]) < deepest && p.Radius > lod.Negligible &&
		(p.Curve+p.Relief)*r.perRadian > nearest
}
