package tess

import (
	"container/heap"
	"math"
	"slices"
	"time"

	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/lod/morph"
	"github.com/planet/planet/terrain"
)

// A patch's corners. Only its base, from left to right, is ever cut, as in package roam.
const left, right, apex = 0, 1, 2

// hysteresis raises the priority of a patch whose halves are shown, so that they do not come and go.
const hysteresis = 1.3

// A patch is a triangle for the tessellator.
type patch struct {
	corners lod.Face  // without heights
	legs    [2]*patch // the patches of the same depth across the edges from its apex to the left and to the right
	partner *patch    // the one across its base; only a root knows it
	parent  *patch
	born    *diamond // the split that made it
	split   *diamond // its own, if that is built

	piece metric.Piece
	span  float64 // the base of a cell, in metres
	rise  float64 // the most metres between its surface and that of its halves
}

// A diamond is the split of two patches that share their base. Their halves morph in together.
type diamond struct {
	morph.State
	whole  [2]*patch
	halves [2][2]patch // of each: that on its left, and that on its right
}

// Supports returns the splits that made the two patches.
func (d *diamond) Supports() [3]*diamond {
	return [3]*diamond{d.whole[0].born, d.whole[1].born, d.whole[1].born}
}

func (p *patch) half(which int) *patch {
	return &p.split.halves[slices.Index(p.split.whole[:], p)][which]
}

func (p *patch) replaced() bool { return p.split != nil && p.split.Weight > 0 }

// A tree chooses the patches for a view.
type tree struct {
	terrain *terrain.Terrain
	lattice *lattice
	guard   float64 // of the metric
	most    int     // splits that the last update could have
	roots   [bisection.RootCount]patch
	origin  diamond // stands for the split that made the roots
	built   []*diamond
	splits  morph.Set[*diamond]
	wishes  wishes

	metric  metric.Metric
	reached metric.Metric // of the last update that had time to finish
	pace    metric.Pace   // since then
}

func newTree(ground *terrain.Terrain, side int, morphs bool) *tree {
	t := &tree{terrain: ground, lattice: newLattice(side)}
	if morphs {
		t.guard = metric.WideGuard
	}
	t.origin.Weight = morph.Full
	t.splits = morph.Set[*diamond]{Shown: []*diamond{&t.origin}, Step: t.step, Rushed: t.rushed}
	roots, byEdge := bisection.Roots(ground), map[[2]int]*patch{}
	for i, root := range roots {
		for k, corner := range root {
			t.roots[i].corners[k].Point, byEdge[[2]int{corner.Index, root[(k+1)%3].Index}] = corner.Point, &t.roots[i]
		}
	}
	for i, root := range roots {
		across := func(from, to int) *patch { return byEdge[[2]int{root[to].Index, root[from].Index}] }
		p := &t.roots[i]
		p.born, p.partner, p.legs = &t.origin, across(left, right), [2]*patch{across(apex, left), across(right, apex)}
		t.lattice.survey(ground, p)
	}
	return t
}

// build makes sure that a patch has its split, and so that its partner exists.
func (t *tree) build(p *patch) {
	if p.split != nil {
		return
	}
	partner := p.partner
	if partner == nil {
		which := right
		if p == p.parent.half(left) {
			which = left
		}
		neighbour := p.parent.legs[which]
		t.build(neighbour)
		partner = neighbour.half(1 - which)
	}
	d := &diamond{whole: [2]*patch{p, partner}}
	middle := lod.Vertex{
		Point: icosphere.Midpoint(p.corners[left].Point, p.corners[right].Point), Level: p.corners[apex].Level + 0.5,
	}
	for i, whole := range d.whole {
		c, own, facing := whole.corners, &d.halves[i], &d.halves[1-i]
		own[left] = patch{
			corners: lod.Face{c[apex], c[left], middle}, legs: [2]*patch{&own[right], &facing[right]},
			parent: whole, born: d,
		}
		own[right] = patch{
			corners: lod.Face{c[right], c[apex], middle}, legs: [2]*patch{&facing[left], &own[left]},
			parent: whole, born: d,
		}
		t.lattice.survey(t.terrain, &own[left])
		t.lattice.survey(t.terrain, &own[right])
		whole.split = d
	}
	t.built = append(t.built, d)
}

// update goes one step toward the patches that a view needs, which must not be more than some.
func (t *tree) update(view lod.View, target lod.Target, patches int) (stats lod.Stats) {
	t.metric = *metric.New(t.terrain, view, target)
	t.metric.Guard, t.metric.Clearance = t.guard, metric.Clearance(t.terrain, view)
	t.pace = metric.NewPace(&t.reached, &t.metric)
	most := 1 + (patches-len(t.roots))/2
	if most != t.most { // a new budget can add a dozen levels, which would take ten seconds to morph in turn
		t.most, t.pace.Cut = most, true
	}
	fits, finished := t.plan(most, target.Time)
	splits, merges, settled := t.splits.Advance(most)
	if finished {
		t.reached = t.metric
	}
	t.built = slices.DeleteFunc(t.built, func(d *diamond) bool {
		unused := d.Weight == 0 && !t.splits.Wants(&d.State)
		if unused {
			d.whole[0].split, d.whole[1].split = nil, nil
		}
		return unused
	})
	return lod.Stats{Splits: splits, Merges: merges, Unsettled: !settled || !finished, OverBudget: !fits}
}

// plan wants splits, the most urgent first, until the target is met or there are some. Once a time other than 0 is
// up, it builds no more.
func (t *tree) plan(most int, limit time.Duration) (fits, finished bool) {
	start, had := time.Now(), len(t.built)
	t.splits.Plan()
	t.splits.Want(&t.origin)
	t.wishes = t.wishes[:0]
	for i := range t.roots {
		t.weigh(&t.roots[i])
	}
	for finished = true; len(t.wishes) > 0; {
		p := heap.Pop(&t.wishes).(wish).patch
		if p.split == nil && limit > 0 && len(t.built) > had && time.Since(start) > limit {
			finished = false
		} else if t.build(p); !t.want(p.split, most) {
			return false, finished
		}
	}
	return true, finished
}

// want adds a split to the plan, after its supports, and reports whether there was room.
func (t *tree) want(d *diamond, most int) bool {
	if t.splits.Wants(&d.State) {
		return true
	}
	if !t.want(d.whole[0].born, most) || !t.want(d.whole[1].born, most) || len(t.splits.Wanted) >= most {
		return false
	}
	t.splits.Want(d)
	for i := range d.halves {
		t.weigh(&d.halves[i][left])
		t.weigh(&d.halves[i][right])
	}
	return true
}

func (t *tree) weigh(p *patch) {
	priority := t.metric.Rate(&p.piece).Priority * t.pace.Lead(p.piece.Centre)
	if p.replaced() {
		priority *= hysteresis
	}
	if priority > 1 && p.span >= lod.Negligible {
		heap.Push(&t.wishes, wish{priority, p})
	}
}

// step returns the share of its way that a split may morph in this update.
func (t *tree) step(d *diamond) float64 {
	share := math.Inf(1)
	for _, p := range d.whole {
		share = min(share, t.pace.Step(p.piece.Centre, p.piece.Radius, p.rise)/(p.rise+1e-9))
	}
	return share
}

func (t *tree) rushed(d *diamond) bool {
	a, b := &d.whole[0].piece, &d.whole[1].piece
	return t.pace.RushedWithSupports(a.Centre, a.Radius) && t.pace.RushedWithSupports(b.Centre, b.Radius)
}

// list appends the patches to draw under one.
func (t *tree) list(patches []*patch, p *patch, cull bool) []*patch {
	switch {
	case p.replaced():
		return t.list(t.list(patches, p.half(left), cull), p.half(right), cull)
	case cull && t.metric.Rate(&p.piece).Priority == 0:
		return patches
	}
	return append(patches, p)
}

// A wish is a patch that is too coarse.
type wish struct {
	priority float64
	patch    *patch
}

// wishes is a heap with the most urgent first.
type wishes []wish

func (w wishes) Len() int           { return len(w) }
func (w wishes) Less(i, j int) bool { return w[i].priority > w[j].priority }
func (w wishes) Swap(i, j int)      { w[i], w[j] = w[j], w[i] }
func (w *wishes) Push(x any)        { *w = append(*w, x.(wish)) }
func (w *wishes) Pop() any {
	last := (*w)[len(*w)-1]
	*w = (*w)[:len(*w)-1]
	return last
}
