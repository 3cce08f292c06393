package soar

import (
	"math"

	"github.com/planet/planet/lod/morph"
)

// band is the width of the range of errors, in thresholds, over which a vertex morphs from its base to the ground.
const band = 0.3

// Moves on screen, in pixels.
const (
	leastMove = 0.05 // a morphing vertex stays put until it is this far off, which spares most uploads
	freeMove  = 0.2  // a longer one is held to the pace
)

// morph gives the active vertices their heights, and reports whether any is not yet where it should be.
func (r *Refiner) morph() (behind bool) {
	for _, a := range r.active {
		v, drawn := &r.vertices[a.vertex], &r.mesh.Vertices[a.vertex]
		born := v.shown != r.updates-1
		v.shown, v.rested = r.updates, r.rest.still || v.rested && !born && r.rest.grace > 0

		goal, morphs := v.ground.Height, a.excess < 1+band && !r.rest.still && !r.target.NoMorph
		if morphs {
			base := r.baseHeight(v)
			goal = base + (goal-base)*max(a.excess-1, 0)/band
		}
		height := drawn.Height
		switch pixels := max(goal-height, height-goal) * a.pixels; {
		case r.pace.Cut || r.target.NoMorph || born && r.wasCulled(v):
			height = goal
		case born:
			height = r.baseHeight(v)
		case morphs && pixels < leastMove:
		case pixels < freeMove:
			height = goal
		default:
			height = r.approach(v, height, goal)
		}
		if behind = behind || height != goal; height != drawn.Height {
			drawn.Height = height
			r.changed.mark(a.vertex)
		}
		if born {
			r.stats.Splits++
		}
	}
	r.stats.Merges, r.shown = r.shown+r.stats.Splits-len(r.active), len(r.active)
	return behind
}

// wasCulled reports whether a vertex has only now come into sight, and so has no height to morph from.
func (r *Refiner) wasCulled(v *vertex) bool {
	return r.screenBefore.culls(r.screenBefore.sphere(v.position, v.radius))
}

// baseHeight returns the height at which a vertex lies on its base, as that is drawn.
func (r *Refiner) baseHeight(v *vertex) float32 {
	return morph.ChordHeight(&r.mesh.Vertices[v.ends[0]], &r.mesh.Vertices[v.ends[1]], r.metric.Radius)
}

// approach returns a height that is as much nearer to a goal as the pace allows. Goals jump when saturation raises
// an error, and when the camera stops or starts.
func (r *Refiner) approach(v *vertex, height, goal float32) float32 {
	toGo := math.Abs(float64(goal - height))
	step := float32(r.pace.Step(v.position.vector(), reach*float64(v.radius), toGo))
	next := min(max(goal, height-step), height+step)
	if max(next-height, height-next) > step { // it was rounded up, which shows at one's feet on a high mountain
		next = math.Nextafter32(next, height)
	}
	if next == height {
		next = math.Nextafter32(next, goal)
	}
	return next
}
