// Package roam refines a planet on the CPU by Real-time Optimally Adapting Meshes (Duchaineau and others, 1997).
//
// The mesh is kept from one frame to the next. A queue of triangles to split and a queue of diamonds to merge
// move it toward the target error, or toward the least error that the budget allows. A priority is only renewed
// once the camera has moved enough to matter, so a frame costs in proportion to what changes.
// A new vertex starts on the edge that it splits and morphs to the ground, and goes back there before it is merged.
// The mesh is closed after every update: what is out of sight stays, coarse.
package roam

import (
	"cmp"
	"math"
	"time"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

// hysteresis is the number of buckets between the priority that splits and the one that merges: a ratio of 3/4.
const hysteresis = bucketsPerOctave / 2

// A Refiner is a ROAM mesh of one terrain. It implements [lod.Refiner].
type Refiner struct {
	terrain   *terrain.Terrain
	roughness *terrain.Roughness

	mesh        lod.Mesh
	leaves      []leaf   // by triangle
	nodes       []node   // by vertex
	spare       int32    // the first of the vertices that merges have freed, or none
	newVertices []uint32 // waiting for their heights
	morphing    []uint32 // vertices that may not be at the ground's height, or that are leaving
	leaving     int      // how many are leaving

	leafOutlines, diamondOutlines outlines // by triangle, and by vertex
	unoutlined                    []int32

	splits queue // of triangles
	merges queue // of vertices
	cutoff int   // the bucket from which triangles are split: that of priority 1, unless the budget binds

	view    lod.View
	target  lod.Target
	metric  metric.Metric
	reached metric.Metric // of the last update that had time to finish
	pace    metric.Pace   // since then
	rounds  int           // of balancing since then
	behind  bool          // the last update ran out of time
	stats   lod.Stats

	fetched                           float32 // only keeps the compiler from dropping fetch
	prober                            prober
	changedVertices, changedTriangles changes
}

// New returns the coarsest mesh of a terrain.
func New(t *terrain.Terrain) *Refiner {
	r := &Refiner{terrain: t, roughness: t.Roughness(), spare: none, cutoff: bucketOfOne}
	r.splits.floor = bucketOfOne
	r.loadRoots()
	return r
}

// Refine brings the mesh to the target in one call, but for morphs, and unless the target's time runs out.
// A budget below [BaseTriangles] counts as that.
func (r *Refiner) Refine(view lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
	if err := cmp.Or(view.Check(), target.Check()); err != nil {
		return &r.mesh, lod.Stats{Triangles: r.mesh.Size(), Refused: err}
	}
	start := time.Now()
	unsettled, changed := r.stats.Unsettled, view != r.view || target != r.target
	r.stats = lod.Stats{OverBudget: r.stats.OverBudget}
	if target.Limit() != r.target.Limit() {
		r.reached = metric.Metric{} // a new budget is met at once
	}
	if changed {
		r.age(view, target)
	}
	if changed || unsettled {
		if r.pace = metric.NewPace(&r.reached, &r.metric); r.pace.Cut {
			r.morph() // ends every morph, so that all diamonds are free to be merged
		}
		// Trading can go in circles, so a camera at rest does none.
		r.behind = !r.balance(start, changed || r.behind)
		r.displace()
		r.morph()
		if !r.behind {
			r.reached = r.metric
		}
		r.stats.Unsettled = r.behind || len(r.morphing) > 0 || len(r.splits.stale) > 0
	}
	r.mesh.ChangedVertices = r.changedVertices.take(r.mesh.ChangedVertices[:0], len(r.mesh.Vertices))
	r.mesh.ChangedTriangles = r.changedTriangles.take(r.mesh.ChangedTriangles[:0], len(r.mesh.Triangles))
	r.stats.Triangles = len(r.leaves)
	r.stats.Topology = time.Since(start) + r.stats.Background - r.stats.Displacement
	return &r.mesh, r.stats
}

func (r *Refiner) budget() int { return max(r.target.Limit(), BaseTriangles) }

// balance merges and splits in rounds, and reports whether it had time to finish. New triangles get their heights
// and priorities between rounds, in batches. Time never leaves the mesh over its budget.
func (r *Refiner) balance(start time.Time, trade bool) (finished bool) {
	const (
		timedRound = 128 // splits between looks at the clock: under a millisecond
		maxTrades  = 400 // rounds; a jump from orbit to the ground takes under 200
	)
	round := math.MaxInt32
	if r.target.Time > 0 {
		round = timedRound
	}
	if !r.behind {
		r.rounds = 0
	}
	for {
		r.prioritise(8 * round)
		current := len(r.splits.stale)+len(r.merges.stale) == 0
		merged, splits := r.mergeRound(4*round), r.splitRound(round, trade && r.rounds < maxTrades)
		if !merged && splits == 0 && current {
			break
		}
		if splits < round && current {
			r.rounds++
		}
		if r.target.Time > 0 && len(r.leaves) <= r.budget() && time.Since(start) > r.target.Time {
			return false
		}
	}
	worst := r.splits.highest()
	r.stats.OverBudget = worst >= bucketOfOne
	// Slacks were worked out against the old cut-off. A slight drift only blurs the order under a budget.
	if cutoff := max(worst+1, bucketOfOne); cutoff < r.cutoff-2 || cutoff == bucketOfOne && r.cutoff != cutoff {
		r.outdateAll()
		r.cutoff = cutoff
	} else {
		r.cutoff = max(r.cutoff, cutoff)
	}
	return true
}

// mergeRound retires up to n diamonds that are finer than needed, and merges the least needed of any beyond the budget.
func (r *Refiner) mergeRound(n int) (changed bool) {
	lowest := r.merges.lowest()
	for b := lowest; n > 0; b, n = r.merges.lowest(), n-1 {
		switch {
		case len(r.leaves) > r.budget() && b < min(lowest+hysteresis, bucketCount):
			r.merge(uint32(r.merges.heads[b]))
		case b < bucketOfOne-hysteresis:
			r.retire(uint32(r.merges.heads[b]))
		default:
			return changed
		}
		changed = true
	}
	return changed
}

// splitRound splits the triangles within a factor of two of the worst, so that their children rarely should have
// gone before them. At the budget it may trade: it pays for splits by retiring diamonds that matter clearly less.
// It returns the number of steps taken, which is at most n.
func (r *Refiner) splitRound(n int, trade bool) (steps int) {
	floor, budget := max(r.splits.highest()-bucketsPerOctave, bucketOfOne), r.budget()
	for b := r.splits.highest(); b >= floor && steps < n; b, steps = r.splits.highest(), steps+1 {
		t, cheapest := r.splits.heads[b], r.merges.lowest()
		switch cost := r.splitCost(t); {
		case len(r.leaves)+cost <= budget:
			r.split(t)
		case trade && cheapest < b-hysteresis && 2*r.leaving < cost+budget/32: // room comes once they have morphed
			r.retire(uint32(r.merges.heads[cheapest]))
		default:
			return steps
		}
	}
	return steps
}
