package bisection

import (
	"math"
	"time"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// MorphFrames is the number of updates that a morph takes.
const MorphFrames = 16

// Jump is the motion in one update from which there is nothing to morph from.
const Jump = 0.25

// Lag is the number of updates after which a method in flight reads what the GPU counted. A swap chain lets the CPU run
// no further ahead, so the counts have arrived by then. It is fixed, so that a mesh does not depend on timing.
const Lag = 3

// Ticks returns by how many of the [MorphFrames] morphs advance in an update: more than 1 if they would otherwise fall
// behind a fast camera.
func Ticks(motion float64) int {
	const motionPerTick = 0.04
	return 1 + int(min(motion, Jump)/motionPerTick)
}

// A Tracker follows the camera from one update to the next.
type Tracker struct {
	view   lod.View
	target lod.Target
}

// Motion returns about the share by which priorities can have changed since the last call: 0 if the camera is
// still, and +Inf the first time or for another target.
func (k *Tracker) Motion(t *terrain.Terrain, view lod.View, target lod.Target) float64 {
	const (
		turnWeight = 0.16 // for a turn by the fringe, which uncovers ground that is not yet refined
		closest    = 0.5  // metres: nearer ground is as fine as it gets
	)
	target.Time = 0
	last := *k
	*k = Tracker{view, target}
	switch {
	case last == *k:
		return 0
	case last.target != target || last.view.Size != view.Size || last.view.Lens != view.Lens ||
		t.HasSea() && last.view.Height > 0 != (view.Height > 0):
		return math.Inf(1)
	}
	clearance := math.Abs(view.Height - t.Height(view.Over))
	if t.HasSea() && view.Height > 0 {
		clearance = min(clearance, view.Height)
	}
	turn := 0.0
	for _, difference := range view.Rotation().Sub(last.view.Rotation()) {
		turn += difference * difference / 2
	}
	travel := view.Eye(t.Radius()).Sub(last.view.Eye(t.Radius())).Len()
	zoom := math.Abs(math.Log(view.Focal() / last.view.Focal()))
	return max(travel/max(clearance, closest)+turnWeight*math.Sqrt(turn)/fringe(view)+zoom, math.SmallestNonzeroFloat64)
}

// The fringe is at most the first, in radians, and the second times the tangent of half the field of view.
const widestFringe, fringePerTangent = 0.08, 0.16

// fringe returns the angle in radians beside the view with which priority halves. Its counterpart is in diamond.glsl.
func fringe(view lod.View) float64 {
	tangent := view.Tangent()
	return min(widestFringe, fringePerTangent*min(tangent[0], tangent[1]))
}

// Repeat repeats a step until it reports that it is done, or the target's time is up, and returns whether it was done.
func Repeat(target lod.Target, step func() (done bool)) bool {
	const patience = 400 // twice what the largest planet takes from its roots
	start := time.Now()
	for range patience {
		if step() {
			return true
		}
		if target.Time > 0 && time.Since(start) > target.Time {
			break
		}
	}
	return false
}
