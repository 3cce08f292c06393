// Package patch refines a planet as a quadtree of cached grids that morph, after Strugar's Continuous
// Distance-Dependent Level of Detail (2009), on the faces of the icosahedron.
//
// A patch is a triangular grid, drawn by quarters. A quarter that is too coarse is replaced by a child patch with
// as many cells as the whole. Unlike the original, the choice is made by measured relief rather than by distance
// alone, and so a morph runs over a few updates rather than over a range of distances: a camera at rest sees every
// vertex at its true height. Along a coarser neighbour every other vertex is folded away, so the mesh is closed.
//
// Grids are built on all cores, and stay in the mesh's vertices, and so on the GPU, until a bounded cache drops them.
// All patches share a few patterns of triangles.
package patch

import (
	"cmp"
	"math/bits"
	"time"

	"github.com/planet/planet/internal/methods/gridsize"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/lod/morph"
	"github.com/planet/planet/terrain"
)

// The cells along a patch's edge. Small grids follow the ground better, but take more patches.
const (
	MinGrid     = 4
	DefaultGrid = 8
	MaxGrid     = 32
)

const (
	roots = 20
	// enough is the number of patches that reach from the horizon to one's feet.
	enough = 1000
	// BaseTriangles is the size of the coarsest mesh.
	BaseTriangles = roots * MinGrid * MinGrid
)

// A Refiner is a tree of patches over one terrain. It implements [lod.Refiner].
type Refiner struct {
	terrain  *terrain.Terrain
	maxSide  int
	grid     *grid
	builder  *builder
	mesh     lod.Mesh
	vertices mover

	built   []*patch // all but the roots
	spare   []*patch
	patches morph.Set[*patch] // the roots come first

	candidates  candidates
	planned     planning
	requests    []candidate
	mostPatches int  // that the plan may have
	behind      bool // the plan waits for patches to be built

	view    lod.View
	target  lod.Target
	metric  metric.Metric
	reached metric.Metric // of the last update that was not behind
	pace    metric.Pace   // since then
	leading bool          // priorities were raised ahead of a moving camera
	stats   lod.Stats

	overrun time.Duration // by which updates have lately passed their deadline, to plan once more and to list the mesh

	turned, travelled float64 // by the camera so far, in radians and metres
}

// New returns the method for a terrain.
func New(t *terrain.Terrain) *Refiner { return NewWithGrid(t, DefaultGrid) }

// NewWithGrid returns the method with some cells along a patch's edge. They are rounded down to a power of two from
// [MinGrid] to [MaxGrid], and a tight budget makes them fewer still.
func NewWithGrid(t *terrain.Terrain, cells int) *Refiner {
	return &Refiner{terrain: t, maxSide: 1 << (bits.Len(uint(min(max(cells, MinGrid), MaxGrid))) - 1)}
}

// Refine brings the mesh to the target in one call, but for morphs. If the target's time runs out, it returns the
// mesh so far, and patches go on being built in the background. A budget below [BaseTriangles] counts as that.
func (r *Refiner) Refine(view lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
	if err := cmp.Or(view.Check(), target.Check()); err != nil {
		return &r.mesh, lod.Stats{Triangles: r.mesh.Size(), Refused: err}
	}
	start := time.Now()
	r.mesh.ChangedVertices, r.mesh.ChangedTriangles = r.mesh.ChangedVertices[:0], r.mesh.ChangedTriangles[:0]
	if side := gridsize.Side(target.Limit(), enough, MinGrid, r.maxSide); r.grid == nil || side != r.grid.side {
		r.reset(side)
	}
	unsettled, flying := r.stats.Unsettled, view != r.view && target == r.target
	changed := view != r.view || target != r.target
	r.stats = lod.Stats{Triangles: r.stats.Triangles, OverBudget: r.stats.OverBudget}
	if changed {
		r.look(view, target)
	} else if changed = r.leading && !r.behind; changed {
		r.leading, r.turned = false, r.turned+2*mostSlack // the camera has stopped, so every patch is rated again
	}
	r.pace = metric.NewPace(&r.reached, &r.metric)
	var waited time.Duration
	var deadline time.Time
	if target.Time > 0 {
		deadline = start.Add(max(target.Time-r.overrun, target.Time/8))
	}
	if stands := flying && r.planStands(); !stands && (changed || r.behind || r.planned.age > 0) {
		waited = r.prepare(deadline)
	}
	if changed || unsettled {
		splits, merges, settled := r.patches.Advance(r.maxPatches())
		r.stats.Splits, r.stats.Merges = splits, merges
		r.stats.Unsettled = !settled || r.behind || r.planned.age > 0 || r.leading
		r.list()
		if r.stats.Triangles = r.mesh.Size(); !r.behind {
			r.reached = r.metric
		}
	}
	if target.Time > 0 {
		r.overrun = max(time.Since(deadline), r.overrun*3/4)
	}
	r.stats.Displacement = time.Duration(r.builder.worked.Swap(0))
	r.stats.Topology, r.stats.Background = time.Since(start)-waited, max(r.stats.Displacement-waited, 0)
	return &r.mesh, r.stats
}

// reset starts again with grids of a side. A batch that is still being built is left to finish unseen.
func (r *Refiner) reset(side int) {
	g := newGrid(side)
	*r = Refiner{terrain: r.terrain, maxSide: r.maxSide, grid: g, builder: newBuilder(r.terrain, g)}
	r.mesh = lod.Mesh{Triangles: g.triangles, Parts: []lod.Part{}}
	r.mesh.MarkAllChanged()
	r.patches.Step, r.patches.Rushed = r.step, r.rushed
	r.loadRoots()
}

// prepare plans and builds in turns, until the plan lacks nothing or the deadline has passed. It returns the time
// spent building, or waiting for that.
func (r *Refiner) prepare(deadline time.Time) (waited time.Duration) {
	// Under a deadline, batches are small enough for a new view to have its say soon.
	const timedBatch = 512
	b := r.builder
	for planned := false; ; planned = true {
		if b.running {
			start := time.Now()
			done := b.wait(deadline)
			if waited += time.Since(start); done {
				for _, p := range b.batch {
					r.install(p)
				}
			} else if planned {
				return waited
			}
		}
		r.plan()
		if r.behind = len(r.requests) > 0 || b.running; b.running {
			return waited
		}
		if r.trim(); !r.behind {
			return waited
		}
		b.batch = b.batch[:0]
		for _, request := range r.requests {
			if deadline.IsZero() || len(b.batch) < timedBatch {
				p := r.take()
				p.parent, p.quarter, p.depth = request.patch, uint8(request.quarter), request.patch.depth+1
				b.batch = append(b.batch, p)
			}
		}
		start := time.Now()
		b.start(deadline.IsZero())
		if waited += time.Since(start); !deadline.IsZero() && time.Now().After(deadline) {
			return waited
		}
	}
}
