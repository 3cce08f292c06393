// Package soar refines a planet on the CPU by Stateless One-pass Adaptive Refinement (Lindstrom and Pascucci, 2001
// and 2002).
//
// Each update bisects the coarsest mesh from the top down, and splits a triangle if the vertex on its base is active:
// in sight, and with too large an error on screen. A vertex's error and bounding sphere enclose those of its children,
// so the parents of an active vertex are active too. The mesh therefore has no cracks, though no triangle knows its
// neighbours. How far the error is above the threshold says how far the vertex has morphed.
//
// The papers nest the errors from the bottom up, before the first frame. A planet has too many vertices for that, so
// they are made when the recursion first meets them, and kept in a cache that stays nested as it grows.
package soar

import (
	"cmp"
	"time"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

// BaseTriangles is the size of the coarsest mesh: each face of the icosahedron cut in three.
const BaseTriangles = 60

// A Refiner is a SOAR mesh of one terrain. It implements [lod.Refiner].
type Refiner struct {
	mesh lod.Mesh // its vertices are those of the cache, by the same index
	cache
	recursion
	governor governor
	rest     rest

	isotropic bool

	view                 lod.View
	target               lod.Target
	metric, metricBefore metric.Metric
	screen, screenBefore screen
	pace                 metric.Pace
	updates              uint32 // counted from 2, so that no new vertex seems to have been shown in the one before
	shown                int    // vertices that were active in the last update
	stats                lod.Stats
}

// New returns a refiner for a terrain. It has no triangles until the first update.
func New(t *terrain.Terrain) *Refiner {
	r := &Refiner{cache: cache{terrain: t}, updates: 1}
	r.loadRoots()
	return r
}

// NewIsotropic is like [New], but projects errors as the papers mostly do: by their distance alone, as if each were
// seen side on. The mesh then depends less on where the camera looks, and has more triangles for the same error.
func NewIsotropic(t *terrain.Terrain) *Refiner {
	r := New(t)
	r.isotropic = true
	return r
}

// Refine builds the mesh for a view. The target's time limits only the making of vertices, since the recursion
// cannot stop halfway. A budget below [BaseTriangles] counts as that.
func (r *Refiner) Refine(view lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
	if err := cmp.Or(view.Check(), target.Check()); err != nil {
		return &r.mesh, lod.Stats{Triangles: r.mesh.Size(), Refused: err}
	}
	r.mesh.ChangedVertices, r.mesh.ChangedTriangles = r.mesh.ChangedVertices[:0], r.mesh.ChangedTriangles[:0]
	if view == r.view && target == r.target && !r.stats.Unsettled {
		return &r.mesh, lod.Stats{Triangles: r.stats.Triangles, OverBudget: r.stats.OverBudget}
	}
	start := time.Now()
	r.begin(view, target)
	raised := r.refine()
	morphing := r.morph()
	r.evict()

	r.mesh.ChangedVertices = r.changed.take(r.mesh.ChangedVertices)
	r.mesh.ChangedTriangles = append(r.mesh.ChangedTriangles, lod.Range{To: len(r.mesh.Triangles)})
	r.stats.Triangles, r.stats.OverBudget = len(r.mesh.Triangles), r.governor.binds()
	r.stats.Unsettled = raised || morphing || r.late || !r.rest.still || r.governor.eases(r.stats.Triangles)
	r.stats.Topology = time.Since(start) + r.stats.Background - r.stats.Displacement
	return &r.mesh, r.stats
}

// begin takes up a view and a target.
func (r *Refiner) begin(view lod.View, target lod.Target) {
	r.metricBefore, r.screenBefore = r.metric, r.screen
	r.metric = *metric.New(r.terrain, view, target)
	r.pace = metric.NewPace(&r.metricBefore, &r.metric)
	if r.pace.Cut || target.Limit() != r.target.Limit() {
		r.pace.Cut, r.governor = true, newGovernor(max(target.Limit(), BaseTriangles))
	} else {
		r.governor.ease(len(r.mesh.Triangles), view != r.view || target != r.target)
	}
	r.rest.advance(view != r.view, r.pace.Cut)
	r.view, r.target, r.stats, r.late = view, target, lod.Stats{}, false
	r.updates++
}

// refine runs the recursion, and then saturates what it found. One pass is the rule. Another follows if the mesh
// is over its budget, or if new vertices were far larger than their parents allowed for. It reports whether bounds
// were raised after the last pass.
func (r *Refiner) refine() (raised bool) {
	for {
		r.screen = newScreen(r.terrain, &r.metric, r.isotropic, r.governor.coarseness)
		fits := r.pass(r.governor.budget)
		raised, grossly := r.saturate()
		switch {
		case !fits:
			r.governor.tighten()
			r.rest.release()
		case !grossly:
			return raised
		}
	}
}
