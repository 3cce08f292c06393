package roam

import (
	"slices"
	"time"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
)

// A prober gathers the points whose heights a round of splits needs, so that they are computed in batches.
type prober struct {
	points []icosphere.Point
	shapes []terrain.Shape
	edges  []edge
}

type edge struct{ leaf, index int32 }

// probeBatch bounds the memory that probing holds.
const probeBatch = 1 << 14

// displace finds the ground at the new vertices, and sends them on their way there.
func (r *Refiner) displace() {
	p := &r.prober
	for vertices := range slices.Chunk(r.newVertices, probeBatch) {
		for _, v := range vertices {
			p.points = append(p.points, r.mesh.Vertices[v].Point)
		}
		for i, shape := range r.sample() {
			if v := vertices[i]; r.pace.Cut {
				r.nodes[v].Shape, r.mesh.Vertices[v].Height = shape, shape.Height
			} else {
				r.nodes[v].Shape = shape
				r.startMorph(v)
			}
		}
	}
	r.newVertices = r.newVertices[:0]
}

// probe measures the bulge of each new edge of some leaves, once for the triangles on both its sides.
func (r *Refiner) probe(leaves []int32) {
	p := &r.prober
	for batch := range slices.Chunk(leaves, probeBatch) {
		p.edges = p.edges[:0]
		for _, t := range batch {
			for i := range int32(3) {
				if e := (edge{t, i}); r.leaves[t].bulge[i] == unprobed {
					a, b := r.ends(e)
					p.points = append(p.points, icosphere.Midpoint(r.mesh.Vertices[a].Point, r.mesh.Vertices[b].Point))
					p.edges = append(p.edges, e)
					r.setBulge(e, 0) // so that the other side does not ask too
				}
			}
		}
		for i, shape := range r.sample() {
			a, b := r.ends(p.edges[i])
			r.setBulge(p.edges[i], r.bulge(shape.Height, a, b))
		}
	}
}

func (r *Refiner) ends(e edge) (a, b uint32) {
	corners := &r.mesh.Triangles[e.leaf]
	return corners[e.index], corners[(e.index+1)%3]
}

func (r *Refiner) setBulge(e edge, bulge float32) {
	r.leaves[e.leaf].bulge[e.index] = bulge
	other := &r.leaves[r.leaves[e.leaf].across[e.index]]
	other.bulge[slices.Index(other.across[:], e.leaf)] = bulge
}

// sample returns the shapes at the gathered points, and empties that list. Large batches use all cores.
func (r *Refiner) sample() []terrain.Shape {
	p := &r.prober
	p.shapes = slices.Grow(p.shapes[:0], len(p.points))[:len(p.points)]
	start := time.Now()
	worked := r.terrain.ShapesInParallel(p.points, p.shapes)
	r.stats.Displacement += worked
	r.stats.Background += max(0, worked-time.Since(start))
	p.points = p.points[:0]
	return p.shapes
}
