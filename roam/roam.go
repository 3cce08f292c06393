// Package roam refines a planet on the CPU by Real-time Optimally Adapting Meshes (Duchaineau and others, 1997).
//
// The mesh is kept from one frame to the next. A queue of triangles to split and a queue of diamonds to merge
// move it toward the target error, or toward the least error that the budget allows. A priority is only renewed
// once the camera has moved enough to matter, so a frame costs in proportion to what changes.
// The mesh is closed after every update: what is out of sight stays, coarse.
package roam

import (
	"time"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// hysteresis is the number of buckets between the priority that splits and the one that merges: a ratio of 3/4.
const hysteresis = bucketsPerOctave / 2

// A Refiner is a ROAM mesh of one terrain. It implements [lod.Refiner].
type Refiner struct {
	terrain   *terrain.Terrain
	roughness *terrain.Roughness

	mesh          lod.Mesh
	leaves        []leaf // by triangle
	nodes         []node // by vertex
	spareVertices []uint32
	newVertices   []uint32 // waiting for their heights

	splits queue // of triangles
	merges queue // of vertices
	cutoff int   // the bucket from which triangles are split: that of priority 1, unless the budget binds

	view   lod.View
	target lod.Target
	metric lod.Metric
	stats  lod.Stats

	prober                            prober
	changedVertices, changedTriangles changes
}

// New returns the coarsest mesh of a terrain.
func New(t *terrain.Terrain) *Refiner {
	r := &Refiner{terrain: t, roughness: t.Roughness(), cutoff: bucketOfOne}
	r.plantRoots()
	return r
}

// Refine brings the mesh to the target in one call. A budget below [BaseTriangles] counts as that.
func (r *Refiner) Refine(view lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
	start := time.Now()
	r.stats = lod.Stats{OverBudget: r.stats.OverBudget}
	if view != r.view || target != r.target {
		r.view, r.target = view, target
		r.age(view, target)
		r.balance(max(target.Limit(), BaseTriangles))
	}
	r.mesh.ChangedVertices = r.changedVertices.take(r.mesh.ChangedVertices[:0], len(r.mesh.Vertices))
	r.mesh.ChangedTriangles = r.changedTriangles.take(r.mesh.ChangedTriangles[:0], len(r.mesh.Triangles))
	r.stats.Triangles = len(r.leaves)
	r.stats.Topology = time.Since(start) + r.stats.Background - r.stats.Displacement
	return &r.mesh, r.stats
}

// balance merges and splits in rounds. New triangles get their heights and priorities between rounds, in batches.
func (r *Refiner) balance(budget int) {
	const maxRounds = 1000 // a jump from orbit to the ground takes under 200; a budget may trade triangles forever
	for range maxRounds {
		r.prioritise()
		if !r.mergeRound(budget) && !r.splitRound(budget) {
			break
		}
	}
	r.prioritise()
	worst := r.splits.highest()
	r.stats.OverBudget = worst >= bucketOfOne
	// Slacks were worked out against the old cut-off. A slight drift only blurs the order under a budget.
	if cutoff := max(worst+1, bucketOfOne); cutoff < r.cutoff-2 || cutoff == bucketOfOne && r.cutoff != cutoff {
		r.spend(forever)
		r.cutoff = cutoff
	} else {
		r.cutoff = max(r.cutoff, cutoff)
	}
}

// mergeRound merges the diamonds that are finer than needed, and the least needed of any beyond the budget.
func (r *Refiner) mergeRound(budget int) (merged bool) {
	lowest := r.merges.lowest()
	for b := lowest; b < bucketOfOne-hysteresis || len(r.leaves) > budget && b < min(lowest+hysteresis, bucketCount); b = r.merges.lowest() {
		r.merge(uint32(r.merges.heads[b]))
		merged = true
	}
	return merged
}

// splitRound splits the triangles within a factor of two of the worst, so that their children rarely should have
// gone before them. At the budget it pays for a split by merging diamonds that matter clearly less.
func (r *Refiner) splitRound(budget int) (changed bool) {
	floor := max(r.splits.highest()-bucketsPerOctave, bucketOfOne)
	for b := r.splits.highest(); b >= floor; b = r.splits.highest() {
		t, cheapest := r.splits.heads[b], r.merges.lowest()
		switch {
		case len(r.leaves)+r.splitCost(t) <= budget:
			r.split(t)
		case cheapest < b-hysteresis:
			r.merge(uint32(r.merges.heads[cheapest]))
		default:
			return changed
		}
		changed = true
	}
	return changed
}
