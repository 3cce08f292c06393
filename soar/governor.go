package soar

import "math"

// A governor fits the mesh to a budget by raising the threshold, which is all that the method has to steer by.
type governor struct {
	budget     int
	coarseness float64 // the threshold over the target's error: 1 unless the budget binds
	tooFine    float64 // a coarseness that is over the budget from this view, or 0
	stride     float64 // the factor by which the next failure raises it
}

// firstStride is the least change of the threshold that is worth a pass.
const firstStride = 1.02

func newGovernor(budget int) governor {
	return governor{budget: budget, coarseness: 1, stride: firstStride}
}

func (g *governor) binds() bool { return g.coarseness > 1 }

// tighten follows a pass that was over the budget. Its strides grow, so that ten reach any threshold.
func (g *governor) tighten() {
	g.tooFine, g.coarseness, g.stride = g.coarseness, g.coarseness*g.stride, g.stride*g.stride
}

// ease starts an update, given the triangles of the last, and whether the view or the target has changed since.
func (g *governor) ease(triangles int, changed bool) {
	if changed {
		g.tooFine = 0
	}
	g.coarseness, g.stride = g.eased(triangles), firstStride
}

// eases reports whether another update from the same view would try a lower threshold.
func (g *governor) eases(triangles int) bool { return g.eased(triangles) < g.coarseness }

// eased returns the coarseness to try after a mesh of some triangles. They grow at most as its inverse square.
func (g *governor) eased(triangles int) float64 {
	const aim = 0.98 // of the budget
	next := max(g.coarseness*math.Sqrt(float64(triangles)/(aim*float64(g.budget))), math.Sqrt(g.coarseness*g.tooFine))
	switch {
	case next <= 1:
		return 1
	case next*firstStride > g.coarseness:
		return g.coarseness
	}
	return next
}
