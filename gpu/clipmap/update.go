package clipmap

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

// A clipmap is all of the method that needs no OpenGL.
type clipmap struct {
	terrain    *terrain.Terrain
	transition float64
	survey     *survey
	pyramid    *pyramid // nil before the first update
	selection  selection

	view   lod.View
	target lod.Target
	metric metric.Metric
	stats  lod.Stats

	afforded float64 // the share of the target's sharpness that the budget allows
	rings    rings   // on their way to those that the survey asks for
	drawn    rings   // the same, nested
}

func newClipmap(t *terrain.Terrain, transition float64) *clipmap {
	return &clipmap{terrain: t, transition: transition, survey: newSurvey(t)}
}

// update moves the rings to a view. The pyramid then lists the vertices that changed.
func (c *clipmap) update(view lod.View, target lod.Target) lod.Stats {
	if c.survey.pyramid.clearCounts(); c.pyramid != nil {
		c.pyramid.clearCounts()
	}
	changed := view != c.view || target != c.target
	if !changed && !c.stats.Unsettled {
		return lod.Stats{Triangles: c.stats.Triangles, OverBudget: c.stats.OverBudget}
	}
	start, before, rebudgeted := time.Now(), c.metric, target.Limit() != c.target.Limit()
	c.view, c.target, c.metric = view, target, *metric.New(c.terrain, view, target)
	pace := metric.NewPace(&before, &c.metric)
	if pace.Travel > 0 || pace.Cut {
		c.survey.look(c.nadir(), &c.metric)
	}

	// Only levels that were not drawn last time may be late, or the ground would flicker.
	within := c.limits(start)
	if side := c.side(within.triangles); c.pyramid == nil || side != c.pyramid.grid.side {
		c.pyramid, pace.Cut = newPyramid(c.terrain, newGrid(side).withPatterns()), true
	} else if leapt := pace.Cut && pace.Travel > c.drawn.lift; !leapt {
		within.timed = c.selection.levels
	}
	if pace.Cut = pace.Cut || rebudgeted; pace.Cut {
		c.afforded = 1
	}
	arrived, whole := c.moveRings(&pace, within, changed)

	p, surveyed := c.pyramid, c.survey.pyramid
	waited, working := p.waited+surveyed.waited, p.working+surveyed.working
	c.stats = lod.Stats{
		Triangles: c.selection.triangles, Splits: p.entered, Merges: p.left,
		Unsettled: !arrived || c.selection.late, OverBudget: !whole,
		Topology: time.Since(start) - waited, Displacement: working, Background: max(working-waited, 0),
	}
	return c.stats
}

func (c *clipmap) nadir() mgl64.Vec3 { return c.view.Over.Unit().Mul(c.terrain.Radius()) }

// limits returns those of the target, for an update that began at some time.
func (c *clipmap) limits(start time.Time) limits {
	within := limits{triangles: max(c.target.Limit(), BaseTriangles)}
	if !c.target.NoCull {
		within.sight = &c.metric
	}
	if c.target.Time > 0 {
		within.deadline = start.Add(c.target.Time)
	}
	return within
}

// side returns the cells along a block's edge. Large blocks are cheap to manage and to draw, but waste triangles unless
// a ring is many of them wide. So they grow with the sharpness, as far as a budget of triangles lets the rings grow.
func (c *clipmap) side(budget int) int {
	const sharpnessPerCell, trianglesPerCell = 15, 6000 // for each cell of a block, beyond which it is doubled
	side := minSide
	for side < maxSide && side*side < min(int(c.sharpness()/sharpnessPerCell), budget/trianglesPerCell) {
		side *= 2
	}
	return side
}

// sharpness returns the target errors in a radian, where the lens magnifies most. Rings serve every heading alike.
func (c *clipmap) sharpness() float64 {
	const (
		most = 1e6 // more than any ring can meet
		// Looking down, heights spread out from the picture's centre. That outweighs the rest where the tangent at its
		// corner is beyond this.
		wideLens = 1.3
	)
	sharpness := c.metric.PerRadian
	if c.target.Criterion == lod.ByError {
		corner, steep := c.metric.Tangent.Len(), math.Abs(math.Sin(mgl64.DegToRad(c.view.Pitch)))
		sharpness *= math.Hypot(1, corner) * max(steep*corner/wideLens, 1)
	}
	return min(sharpness, most)
}

// moveRings takes the rings a step toward those that the survey asks for and the budget allows, and selects their
// blocks. It reports whether they are there, and whether those are all that the target needs.
func (c *clipmap) moveRings(pace *metric.Pace, within limits, changed bool) (arrived, whole bool) {
	const ample = 0.8 // of a budget that binds: a smaller mesh tries for larger rings
	wanted, held := c.wanted(c.afforded)
	next := c.paced(&wanted, pace)
	fits := c.choose(next, within)
	if roomy := float64(c.selection.triangles) < ample*float64(within.triangles); !fits ||
		changed && roomy && c.afforded < 1 && !c.selection.late {
		within.deadline = time.Time{} // a selection that is cut short cannot tell what fits
		c.afforded = c.afford(within)
		wanted, held = c.wanted(c.afforded)
		if next = c.paced(&wanted, pace); !c.choose(next, within) {
			next = wanted
			c.choose(next, within)
		}
	}
	c.rings = next
	return next == wanted, held && c.afforded == 1
}

// wanted returns the rings for a share of the target's sharpness, and whether their windows can hold them uncut.
func (c *clipmap) wanted(share float64) (_ rings, held bool) {
	return c.survey.rings(share*c.sharpness(), c.target.Criterion).limited(c.pyramid.grid, c.terrain.Radius())
}

// paced returns the rings for this update. A ring that grows or shrinks sweeps its transition region over the ground,
// which then moves by up to a few target errors.
func (c *clipmap) paced(wanted *rings, pace *metric.Pace) rings {
	const (
		unseen = 0.1  // pixels for each of those errors, in one update
		least  = 0.02 // of a transition region, however large the errors are
		haste  = 1.5  // metres more for each that the eye travels, so that rings keep up with it
	)
	if pace.Cut || c.target.NoMorph {
		return *wanted
	}
	return c.rings.toward(wanted, c.transition*max(unseen/c.target.Error, least), haste*pace.Travel)
}

func (c *clipmap) choose(r rings, within limits) (fits bool) {
	c.drawn = r.nested(c.pyramid.grid, c.terrain.Radius(), c.transition)
	return c.selection.choose(c.pyramid, c.nadir(), &c.drawn, within)
}

// blend returns the distance in metres at which a level's transition region starts, and one over its width.
func (c *clipmap) blend(level int) (start, perMetre float64) {
	if level == 0 || c.target.NoMorph {
		return 0, 0
	}
	rim := c.drawn.rim[c.pyramid.grid.depth+level]
	return rim * (1 - c.transition), 1 / (rim * c.transition)
}
