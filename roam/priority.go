package roam

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/judge"
	"github.com/planet/planet/lod"
)

// A triangle's relief is estimated from the ground over the middles of its edges, and from how rough the terrain
// is there, which stands for what lies between those probes. The weights are as small as keeps the promise
// on every preset with a margin: the 99th percentile is typically 0.65 of the target, and seldom above 0.85.
const (
	probeWeight     = 0.9
	roughnessWeight = 0.55
)

// judge returns the metric's verdict on a triangle.
func (r *Refiner) judge(corners icosphere.Triangle, bulge [3]float32) judge.Verdict {
	va, vb, vc := &r.mesh.Vertices[corners[0]], &r.mesh.Vertices[corners[1]], &r.mesh.Vertices[corners[2]]
	radius := r.metric.Radius
	unit, base2 := radius/icosphere.One, chord2(va, vb)
	longest := math.Sqrt(max(base2, chord2(vb, vc), chord2(vc, va))) * unit
	a, b, c := r.nodes[corners[0]].Shape, r.nodes[corners[1]].Shape, r.nodes[corners[2]].Shape
	ruggedness := max(a.Ruggedness, b.Ruggedness, c.Ruggedness)
	probed := 0.0
	for _, metres := range bulge {
		if metres != unprobed { // only a parent's can be, when time ran out
			probed = max(probed, math.Abs(float64(metres)))
		}
	}
	top, bottom := float64(max(a.Height, b.Height, c.Height)), float64(min(a.Height, b.Height, c.Height))
	pa, pb, pc := placeOf(va, radius+float64(a.Height)), placeOf(vb, radius+float64(b.Height)), placeOf(vc, radius+float64(c.Height))
	centre := place{(pa.x + pb.x + pc.x) * (1.0 / 3), (pa.y + pb.y + pc.y) * (1.0 / 3), (pa.z + pb.z + pc.z) * (1.0 / 3)}
	piece := judge.Piece{
		Centre: mgl64.Vec3{centre.x, centre.y, centre.z},
		Radius: (0.62*longest)*(1+top/radius) + 0.67*(top-bottom), // no corner of our three shapes is farther from the centroid
		Top:    top,
		Curve:  longest * longest / (6 * radius), // at the middle of an equilateral triangle
		Relief: probeWeight*probed + roughnessWeight*float64(r.roughness.Deviation(float32(longest), ruggedness)),
	}
	// From just above a wide triangle, even the slight error near a corner shows.
	ray := centre.minus(place{r.metric.Eye[0], r.metric.Eye[1], r.metric.Eye[2]})
	piece.Throughout = ray.dot(ray) < piece.Radius*piece.Radius
	normal := pb.minus(pa).cross(pc.minus(pa))
	// The ground in it may be steeper than it is, by about its error over its length.
	piece.Averted = normal.dot(ray)/math.Sqrt(normal.dot(normal)*ray.dot(ray)+1e-30) - (piece.Relief+piece.Curve)/longest
	verdict := r.metric.Judge(&piece)
	if base2*unit*unit < lod.Negligible*lod.Negligible {
		verdict.Priority = 0
	}
	return verdict
}

// A place is a vector in metres. Unlike an array, it stays in registers.
type place struct{ x, y, z float64 }

func placeOf(v *lod.Vertex, fromCentre float64) place {
	scale := fromCentre / icosphere.One
	return place{float64(v.Point[0]) * scale, float64(v.Point[1]) * scale, float64(v.Point[2]) * scale}
}

func (a place) minus(b place) place { return place{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a place) dot(b place) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a place) cross(b place) place {
	return place{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// chord2 returns the squared distance between two vertices' points, in their own units.
func chord2(a, b *lod.Vertex) float64 {
	x, y, z := float64(a.Point[0]-b.Point[0]), float64(a.Point[1]-b.Point[1]), float64(a.Point[2]-b.Point[2])
	return x*x + y*y + z*z
}

func slackOf(v judge.Verdict, threshold int) slack {
	left, perMetre := v.Slack(priorityOf(threshold))
	return slack{float32(left), float32(perMetre)}
}

// prioritise renews up to n stale priorities in each queue.
func (r *Refiner) prioritise(n int) {
	r.displace()
	leaves := r.splits.takeStale(n)
	r.probe(leaves)
	for group := range slices.Chunk(leaves, fetchGroup) {
		r.fetch(group)
		for _, t := range group {
			verdict := r.judge(r.mesh.Triangles[t], r.leaves[t].bulge)
			r.splits.put(t, bucketOf(verdict.Priority), slackOf(verdict, r.cutoff))
		}
	}
	for group := range slices.Chunk(r.merges.takeStale(n), fetchGroup) {
		// Walking round all the diamonds together lets their cache misses overlap too.
		var children [fetchGroup]int32
		for i, m := range group {
			children[i] = r.nodes[m].child
		}
		for range 4 {
			for i, t := range children[:len(group)] {
				children[i] = r.leaves[t].across[2]
			}
			r.fetch(children[:len(group)])
		}
		for _, m := range group {
			family := r.family(uint32(m))
			verdict := r.judge(r.parent(family[0]))
			if other := r.judge(r.parent(family[1])); other.Priority > verdict.Priority {
				verdict = other
			}
			r.merges.put(m, bucketOf(verdict.Priority), slackOf(verdict, r.cutoff-hysteresis))
		}
	}
}

const fetchGroup = 32

// fetch brings the corners of some leaves into the cache. In a large mesh they lie scattered, and a loop this short
// waits for many at once, where judging would wait for each in turn.
func (r *Refiner) fetch(leaves []int32) {
	var sum float32
	for _, t := range leaves {
		for _, v := range r.mesh.Triangles[t] {
			sum += r.mesh.Vertices[v].Height + r.nodes[v].Height
		}
	}
	r.fetched = sum
}

// age takes up a view and target, and marks the priorities that they may have outdated.
func (r *Refiner) age(view lod.View, target lod.Target) {
	before := r.metric
	r.view, r.target, r.metric = view, target, judge.NewMetric(r.terrain, view, target)
	r.metric.Guard = judge.Guard
	if move := judge.NewPace(&before, &r.metric); move.Cut || r.metric.AboveSea != before.AboveSea {
		r.outdateAll()
	} else {
		r.spend(float32(move.Travel), float32(move.Turn))
	}
}

func (r *Refiner) spend(travel, turn float32) {
	r.splits.spend(travel, turn)
	r.merges.spend(travel, turn)
}

// outdateAll spends more than any slack.
func (r *Refiner) outdateAll() { r.spend(0, math.Pi) }
