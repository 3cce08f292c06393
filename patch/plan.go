package patch

import (
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
)

// hysteresis raises the priority of a quarter whose child is shown, so that patches do not come and go.
// It is slight, since the triangles that linger go as its square.
const hysteresis = 1.07

// mostSlack is the longest move for which priorities are kept, as [metric.Rating.Slack] counts it. It is short,
// because they also follow the camera's speed, and rank the quarters under a budget.
const mostSlack = 0.01

const (
	// guardedLens is the squared secant at the picture's corner beyond which the guard band narrows. The rim of a wider
	// lens is so magnified that the band would hold most of the triangles.
	guardedLens = 2.4
	// Through a narrow lens a few quarters fill the picture, and their errors do not even out. So priorities rise by up
	// to narrowMargin, from the tangent narrowLens down.
	narrowLens, narrowMargin = 0.15, 0.09
)

// A plan stands for some updates, unless the camera has turned by so much of the picture's half height, or travelled
// so much of the way to the nearest quarter. The guard band and the lead of morphs are several times that.
const (
	planUpdates          = 4
	planTurn, planTravel = 0.01, 0.03
)

// A candidate is a quarter that is too coarse.
type candidate struct {
	priority float32
	patch    *patch
	quarter  int
}

// candidates is a heap with the most urgent first if it is ordered, and otherwise a stack, which is much faster.
// The package container/heap would allocate for each candidate.
type candidates struct {
	items   []candidate
	ordered bool
}

func (w *candidates) add(x candidate) {
	i := len(w.items)
	w.items = append(w.items, x)
	for ; w.ordered && i > 0 && w.items[(i-1)/2].priority < x.priority; i = (i - 1) / 2 {
		w.items[i] = w.items[(i-1)/2]
	}
	w.items[i] = x
}

func (w *candidates) take() candidate {
	n := len(w.items) - 1
	first, last := w.items[0], w.items[n]
	if w.items = w.items[:n]; !w.ordered || n == 0 {
		return last
	}
	i := 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && w.items[child+1].priority > w.items[child].priority {
			child++
		}
		if w.items[child].priority <= last.priority {
			break
		}
		w.items[i] = w.items[child]
	}
	w.items[i] = last
	return first
}

// plan chooses the patches to show, until the target is met or the budget is spent. Those that are not built
// yet go in requests. If room or time is short, the worst quarters go first.
func (r *Refiner) plan() {
	r.patches.Plan()
	r.mostPatches, r.planned = r.maxPatches(), planning{turned: r.turned, travelled: r.travelled}
	r.candidates = candidates{r.candidates.items[:0], r.stats.OverBudget || r.behind && r.target.Time > 0}
	r.requests, r.stats.OverBudget = r.requests[:0], false
	for _, root := range r.patches.Shown[:roots] {
		r.want(root)
	}
	for len(r.candidates.items) > 0 && !r.stats.OverBudget {
		w := r.candidates.take()
		r.refine(w.patch, w.quarter)
	}
	if r.stats.OverBudget && !r.candidates.ordered {
		r.plan()
	}
}

func (r *Refiner) want(p *patch) {
	r.patches.Want(p)
	if r.rate(p); p.perMetre > r.planned.perMetre {
		r.planned.perMetre = p.perMetre
	}
	for q, priority := range p.priorities {
		// Whether the child is shown only matters near the threshold, or in a ranking, and looking takes long.
		if priority*hysteresis > 1 && (priority <= 1 || r.candidates.ordered) && p.shows(q) {
			priority *= hysteresis
		}
		if priority > 1 {
			r.candidates.add(candidate{priority, p, q})
		}
	}
}

func (p *patch) shows(q int) bool { return p.children[q] != nil && p.children[q].Weight > 0 }

// rate renews a patch's priorities, unless the camera has hardly moved since, as seen from there.
func (r *Refiner) rate(p *patch) {
	if r.turned+r.travelled*float64(p.perMetre) < p.due {
		return
	}
	lead, slack := r.pace.Lead(p.pieces[middle].Centre), mostSlack
	p.perMetre = 0
	for q := range p.pieces {
		rating := r.metric.Rate(&p.pieces[q])
		own, perMetre := rating.Slack(1 / lead)
		if rating.Priority *= lead; p.span < lod.Negligible {
			rating.Priority = min(rating.Priority, 0.5/hysteresis)
		}
		p.priorities[q] = float32(rating.Priority)
		p.perMetre, slack = max(p.perMetre, float32(perMetre)), min(slack, own)
	}
	p.due = r.turned + r.travelled*float64(p.perMetre) + slack
}

// look takes in a new view and target.
func (r *Refiner) look(view lod.View, target lod.Target) {
	before := r.metric
	r.view, r.target, r.metric = view, target, *metric.New(r.terrain, view, target)
	m := &r.metric
	m.Clearance = metric.Clearance(r.terrain, view)
	m.Guard, m.Grids = max(metric.WideGuard*min(guardedLens/(1+m.Tangent.LenSqr()), 1), metric.Guard), true
	m.PerRadian *= 1 + narrowMargin*max(1-m.Tangent[1]/narrowLens, 0)
	move := metric.NewPace(&before, &r.metric)
	r.turned, r.travelled = r.turned+move.Turn, r.travelled+move.Travel
	r.leading = r.leading || move.Travel > 0 && !move.Cut
	if move.Outdates() {
		r.turned += 2 * mostSlack // so that every patch is due
	}
}

// A planning records when the last plan was made.
type planning struct {
	turned, travelled float64 // by the camera until then
	perMetre          float32 // the most of any patch in it
	age               int     // updates since
}

// planStands reports whether the last plan is still good enough for a camera in motion.
func (r *Refiner) planStands() bool {
	last := &r.planned
	last.age++
	return last.age < planUpdates && !r.behind && !r.pace.Cut && !r.target.NoMorph &&
		r.turned-last.turned < planTurn*min(r.metric.Tangent[1], 1) &&
		(r.travelled-last.travelled)*float64(last.perMetre) < planTravel
}

// refine adds the child of a quarter of a wanted patch to the plan, after its supports, and reports whether it could.
func (r *Refiner) refine(p *patch, q int) bool {
	child := p.children[q]
	if child != nil {
		if child.used = r.patches.Plans; r.patches.Wants(&child.State) {
			return true
		}
	} else if p.requested[q] == r.patches.Plans {
		return false
	}
	supported := true
	if p.parent != nil && q != middle {
		for _, edge := range [2]int{q, (q + 2) % 3} {
			other, quarter, _ := p.parent.beyond(int(p.quarter), edge)
			supported = r.refine(other, quarter) && supported
		}
	}
	switch {
	case len(r.patches.Wanted)+len(r.requests) >= r.mostPatches:
		r.stats.OverBudget = true
	case child == nil:
		p.requested[q], r.requests = r.patches.Plans, append(r.requests, candidate{patch: p, quarter: q})
	case supported:
		r.want(child)
		return true
	}
	return false
}

// maxPatches returns how many patches fit the budget. Each but a root adds its own cells and hides a quarter as many.
func (r *Refiner) maxPatches() int {
	cells := r.grid.side * r.grid.side
	return roots + max(r.target.Limit()-roots*cells, 0)/(cells-cells/quarters)
}
