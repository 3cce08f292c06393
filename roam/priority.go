package roam

import (
	"math"
	"slices"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
)

func slackOf(v metric.Rating, threshold int) slack {
	left, perMetre := v.Slack(priorityOf(threshold))
	return slack{float32(left), float32(perMetre)}
}

// prioritise renews up to n stale priorities in each queue.
func (r *Refiner) prioritise(n int) {
	r.displace()
	r.prioritiseLeaves(r.splits.takeStale(n))
	r.prioritiseDiamonds(r.merges.takeStale(n))
}

func (r *Refiner) prioritiseLeaves(leaves []int32) {
	r.unoutlined = r.unoutlined[:0]
	for _, t := range leaves {
		if !r.leafOutlines.known[t] {
			r.unoutlined = append(r.unoutlined, t)
		}
	}
	r.probe(r.unoutlined)
	for group := range slices.Chunk(r.unoutlined, fetchGroup) {
		r.fetch(group)
		for _, t := range group {
			r.leafOutlines.set(t, r.outlineOf(r.mesh.Triangles[t], r.leaves[t].bulge))
		}
	}
	for group := range slices.Chunk(leaves, fetchGroup) {
		outlines := r.leafOutlines.gather(group)
		for i, t := range group {
			rating := r.rate(&outlines[i])
			r.splits.put(t, bucketOf(rating.Priority), slackOf(rating, r.cutoff))
		}
	}
}

// prioritiseDiamonds gives each the higher priority of its two parents. Most need only the one that was higher last
// time, since that alone is enough to keep them from being merged.
func (r *Refiner) prioritiseDiamonds(diamonds []int32) {
	threshold := r.cutoff - hysteresis
	r.unoutlined = r.unoutlined[:0]
	for group := range slices.Chunk(diamonds, fetchGroup) {
		outlines := r.diamondOutlines.gather(group)
		for i, m := range group {
			if r.diamondOutlines.known[m] && r.cutoff == bucketOfOne {
				if rating := r.rate(&outlines[i]); bucketOf(rating.Priority) >= threshold {
					r.merges.put(m, bucketOf(rating.Priority), slackOf(rating, threshold))
					continue
				}
			}
			r.unoutlined = append(r.unoutlined, m)
		}
	}
	for group := range slices.Chunk(r.unoutlined, fetchGroup) {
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
			parent, other := r.outlineOf(r.parent(family[0])), r.outlineOf(r.parent(family[1]))
			rating := r.rate(&parent)
			if second := r.rate(&other); second.Priority > rating.Priority {
				parent, rating = other, second
			}
			r.diamondOutlines.set(m, parent)
			r.merges.put(m, bucketOf(rating.Priority), slackOf(rating, threshold))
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
	r.view, r.target, r.metric = view, target, *metric.New(r.terrain, view, target)
	r.metric.Guard = metric.Guard
	if move := metric.NewPace(&before, &r.metric); move.Outdates() {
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
