package experiment

import (
	"cmp"
	"math"
	"slices"

	"github.com/planet/planet/internal/input/limits"
)

const (
	// Tolerance is the share by which a measured error may miss the one that was sought.
	Tolerance = 0.05
	// MaxPasses is the most quality passes of a case: those that search for its target, and the one that meters it.
	MaxPasses = 6
)

// A shot is a target that was tried, and the error measured. The search works on their logarithms, in which most
// methods lie near a line of slope 1.
type shot struct{ target, measured float64 }

// miss returns the logarithm of the measured error over the one sought. No error at all counts as a small one.
func (s shot) miss(sought float64) float64 { return math.Log(max(s.measured, sought/16) / sought) }

// search returns the target at which a method's measured error is nearest to the one sought, and the number of times
// that it measured. If no shot was near enough, it returns the next that it would have tried.
func search(sought float64, measure func(target float64) (Number, error)) (target float64, passes int, err error) {
	const headroom = 1.3 // about the ratio of a tuned method's target to its error
	var shots []shot
	for target = allowed(headroom * sought); len(shots) < MaxPasses-1; target = nextTarget(shots, sought) {
		if slices.ContainsFunc(shots, func(s shot) bool { return s.target == target }) {
			break // at an end of the range
		}
		measured, err := measure(target)
		if err != nil || !measured.Known() || math.Abs(float64(measured)/sought-1) <= Tolerance/2 {
			return target, len(shots) + 1, err
		}
		shots = append(shots, shot{target, float64(measured)})
	}
	// Shots so close together have a step in the error between them, which another would not get round.
	best := nearest(shots, sought)
	if math.Abs(best.measured/sought-1) <= Tolerance || math.Abs(target/best.target-1) < Tolerance/10 {
		target = best.target
	}
	return target, len(shots), nil
}

func nearest(shots []shot, sought float64) shot {
	return slices.MinFunc(shots, func(a, b shot) int {
		return cmp.Compare(math.Abs(a.miss(sought)), math.Abs(b.miss(sought)))
	})
}

// nextTarget interpolates between the latest shots on either side of the error sought. Until there is one on each, it
// follows the slope of the last two.
func nextTarget(shots []shot, sought float64) float64 {
	const leastSlope, mostSlope, leastShare = 0.25, 2, 0.1
	last, slope := shots[len(shots)-1], 1.0
	for i, other := range slices.Backward(shots[:len(shots)-1]) {
		span, rise := math.Log(other.target/last.target), other.miss(sought)-last.miss(sought)
		if (other.measured > sought) != (last.measured > sought) {
			share := min(max(-last.miss(sought)/rise, leastShare), 1-leastShare)
			return allowed(last.target * math.Exp(share*span))
		}
		if i == len(shots)-2 {
			slope = min(max(rise/span, leastSlope), mostSlope)
		}
	}
	return allowed(last.target * math.Exp(-last.miss(sought)/slope))
}

// allowed returns the nearest target that --error takes, with four digits so that a user can type it.
func allowed(target float64) float64 {
	within := limits.Flags["error"]
	target = min(max(target, within.Least), within.Most)
	scale := math.Pow(10, 3-math.Floor(math.Log10(target)))
	return math.Round(target*scale) / scale
}
