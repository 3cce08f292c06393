package soar

import (
	"math"
	"slices"
	"time"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

// A vertex's own error is estimated from how far the ground lies off the middles of its triangles' edges, and from how
// rough the terrain is there, which stands for the descendants that are not made yet. The weights keep the
// promise with a margin: in flight over mountains, the 99th percentile is about 0.85 of the target.
const (
	probeWeight     = 0.76
	roughnessWeight = 0.67
)

// spread is a vertex's own radius over the distance to its farthest child. That distance shrinks by √2 with each level,
// so all descendants on level ground need 3.41. The rest is room for slopes.
const spread = 3.55

// probes is the number of points sampled for a vertex: its own, and those of its children.
const probes = 5

// A surveyor gathers new vertices, so that their heights are computed in batches.
type surveyor struct {
	unsurveyed []index // each after its ancestors
	points     []icosphere.Point
	shapes     []terrain.Shape
	misfits    []misfit
}

// survey puts the new vertices on the ground, and gives them nested bounds.
func (r *Refiner) survey() {
	r.points = r.points[:0]
	for _, i := range r.unsurveyed {
		v, drawn := &r.vertices[i], r.mesh.Vertices
		r.points = append(r.points, drawn[i].Point)
		for leg := range probes - 1 {
			r.points = append(r.points, icosphere.Midpoint(drawn[v.parents[leg/2]].Point, drawn[v.ends[leg%2]].Point))
		}
	}
	r.shapes = slices.Grow(r.shapes[:0], len(r.points))[:len(r.points)]
	start := time.Now()
	worked := r.terrain.ShapesInParallel(r.points, r.shapes)
	r.stats.Displacement += worked
	r.stats.Background += max(worked-time.Since(start), 0)

	for n, i := range r.unsurveyed {
		v, points, shapes := &r.vertices[i], r.points[probes*n:][:probes], r.shapes[probes*n:][:probes]
		v.ground, v.position = shapes[0], r.placeOf(points[0], shapes[0].Height)
		r.clamp(i, r.ownBound(v, points[1:], shapes[1:]))
	}
	r.unsurveyed = r.unsurveyed[:0]
}

// ownBound estimates a vertex's bound from the ground over the middles of its four legs.
func (r *Refiner) ownBound(v *vertex, points []icosphere.Point, shapes []terrain.Shape) bound {
	base := r.distance(v.ends[0], v.ends[1])
	longest, toChild, probed := base, 0.0, r.bulge(v.ground, v.ends[0], v.ends[1])
	top, ruggedness := v.ground.Height, v.ground.Ruggedness
	for leg, shape := range shapes {
		apex, end := v.parents[leg/2], v.ends[leg%2]
		longest = max(longest, r.distance(apex, end))
		toChild = max(toChild, r.placeOf(points[leg], shape.Height).minus(v.position).length())
		probed = max(probed, r.bulge(shape, apex, end))
		a, b := r.vertices[apex].ground, r.vertices[end].ground
		top = max(top, shape.Height, a.Height, b.Height)
		ruggedness = max(ruggedness, a.Ruggedness, b.Ruggedness)
	}
	deviation := r.terrain.Roughness().Deviation(float32(longest), ruggedness)
	relief := probeWeight*probed + roughnessWeight*float64(deviation)

	own := bound{radius: float32(spread * toChild)}
	if base >= lod.Negligible {
		curve := longest * longest / (6 * r.terrain.Radius())
		own.errors[ofGround] = float32(curve + relief)
		own.errors[ofDryGround] = float32(curve + relief*exposure(float64(top), relief))
		own.errors[ofEdges] = float32(longest / lod.EdgePerError)
	}
	return own
}

// exposure returns the share of its relief that counts for ground of which the highest sample is at a height. Deep
// under the sea a twentieth is left, as in package metric.
func exposure(top, relief float64) float64 {
	return 1 - 0.95*min(max(-top/(metric.ReliefBound*relief+lod.Negligible)-1, 0), 1)
}

// bulge returns the metres by which the ground between two vertices lies off their mean height.
func (c *cache) bulge(middle terrain.Shape, a, b index) float64 {
	return math.Abs(float64(middle.Height - (c.vertices[a].ground.Height+c.vertices[b].ground.Height)/2))
}

// distance returns the metres between two vertices, were they at height 0.
func (r *Refiner) distance(a, b index) float64 {
	return r.placeOf(r.mesh.Vertices[a].Point, 0).minus(r.placeOf(r.mesh.Vertices[b].Point, 0)).length()
}

func (c *cache) placeOf(p icosphere.Point, height float32) place {
	scale := (c.terrain.Radius() + float64(height)) / icosphere.One
	return place{float64(p[0]) * scale, float64(p[1]) * scale, float64(p[2]) * scale}
}
