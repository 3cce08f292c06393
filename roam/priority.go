package roam

import (
	"math"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

// A triangle's relief is estimated from the ground over the middles of its edges, and from how rough the terrain
// is there, which stands for what lies between those probes. The weights are the smallest that kept the promise
// on every preset, with a margin.
var (
	probeWeight     = 0.75
	roughnessWeight = 0.9
)

// judge returns the metric's verdict on a triangle.
func (r *Refiner) judge(corners icosphere.Triangle, bulge [3]float32) lod.Verdict {
	va, vb, vc := &r.mesh.Vertices[corners[0]], &r.mesh.Vertices[corners[1]], &r.mesh.Vertices[corners[2]]
	radius := r.metric.Radius
	longest := math.Sqrt(max(chord2(va, vb), chord2(vb, vc), chord2(vc, va))) * (radius / icosphere.One)
	ruggedness := max(r.nodes[corners[0]].ruggedness, r.nodes[corners[1]].ruggedness, r.nodes[corners[2]].ruggedness)
	probed := max(math.Abs(float64(bulge[0])), math.Abs(float64(bulge[1])), math.Abs(float64(bulge[2])))
	top, bottom := float64(max(va.Height, vb.Height, vc.Height)), float64(min(va.Height, vb.Height, vc.Height))
	piece := lod.Piece{
		Centre: va.Position(radius).Add(vb.Position(radius)).Add(vc.Position(radius)).Mul(1.0 / 3),
		Radius: (0.62*longest)*(1+top/radius) + 0.67*(top-bottom), // no corner of our three shapes is farther from the centroid
		Top:    top,
		Curve:  longest * longest / (6 * radius), // at the middle of an equilateral triangle
		Relief: probeWeight*probed + roughnessWeight*float64(r.roughness.Deviation(float32(longest), ruggedness)),
	}
	verdict := r.metric.Judge(&piece)
	if longest < 2*lod.Negligible { // the base is at least half as long
		verdict.Priority = 0
	}
	return verdict
}

// chord2 returns the squared distance between two vertices' points, in their own units.
func chord2(a, b *lod.Vertex) float64 {
	x, y, z := float64(a.Point[0]-b.Point[0]), float64(a.Point[1]-b.Point[1]), float64(a.Point[2]-b.Point[2])
	return x*x + y*y + z*z
}

func slackOf(v lod.Verdict, threshold int) slack {
	travel, turn := v.Slack(priorityOf(threshold))
	return slack{float32(travel), float32(turn)}
}

// prioritise brings both queues up to date.
func (r *Refiner) prioritise() {
	r.displace()
	leaves := r.splits.takeStale()
	r.probe(leaves)
	for _, t := range leaves {
		verdict := r.judge(r.mesh.Triangles[t], r.leaves[t].bulge)
		r.splits.put(t, bucketOf(verdict.Priority), slackOf(verdict, r.cutoff))
	}
	for _, m := range r.merges.takeStale() {
		family := r.family(uint32(m))
		verdict := r.judge(r.parent(family[0]))
		if other := r.judge(r.parent(family[1])); other.Priority > verdict.Priority {
			verdict = other
		}
		r.merges.put(m, bucketOf(verdict.Priority), slackOf(verdict, r.cutoff-hysteresis))
	}
}

// age marks the priorities that a change of view or target may have outdated.
func (r *Refiner) age(view lod.View, target lod.Target) {
	before := r.metric
	r.metric = lod.NewMetric(r.terrain, view, target)
	turn := 0.0
	for _, difference := range r.metric.Rotation.Sub(before.Rotation) {
		turn += difference * difference
	}
	move := slack{float32(r.metric.Eye.Sub(before.Eye).Len()), float32(math.Sqrt(turn / 2))}
	if r.metric.Tangent != before.Tangent || r.metric.PerRadian != before.PerRadian || r.metric.AboveSea != before.AboveSea ||
		r.metric.Criterion != before.Criterion {
		move = forever
	}
	r.spend(move)
}

func (r *Refiner) spend(move slack) {
	r.splits.spend(move)
	r.merges.spend(move)
}
