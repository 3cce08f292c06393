package metric

import "math"

// A Rating is the metric's answer for a piece.
type Rating struct {
	// Priority is the piece's error over the target's: above 1 it needs refining. It is 0 out of sight.
	Priority float64
	distance float64 // from the eye
	rate     float64 // the most that Priority changes per radian of turn, or per distance travelled
	averted  float64 // the piece's
	turning  float64 // what that adds to the rate, while it lies between 0 and avertedAngle
	gap      float64 // out of sight: metres that the piece or the eye must move before it can be seen
}

// Slack returns how far the eye may move before the priority can reach a threshold, so that a method can put off
// asking again. A move counts as its turn in radians, plus its travel in metres times perMetre.
func (v Rating) Slack(threshold float64) (slack, perMetre float64) {
	const least, most = 0.005, 0.25 // most keeps the rate valid; least lets a priority overshoot by 1%
	if v.gap > 0 {
		return v.gap / v.distance, 1 / v.distance
	}
	slack = math.Abs(threshold-v.Priority) / v.rate
	// Turning toward the eye can only raise a priority that it has lowered, and turning away only lower one.
	until, matters := v.averted-avertedAngle, v.averted > 0
	if v.Priority > threshold {
		until, matters = -v.averted, v.averted < avertedAngle
	}
	if until = larger(until, 0); matters && slack > until {
		slack = until + (slack-until)*v.rate/(v.rate+v.turning)
	}
	return smaller(slack+least, most), 1 / v.distance
}
