package bisection

import "math"

// A Cutoff is the priority above which diamonds are split: 1, unless the budget binds. Raising it merges the least
// urgent diamonds, which makes room for the most urgent.
type Cutoff struct {
	Value   float32
	TooFine float32 // the last value that did not fit, from this view
	Raise   float32 // the factor of the next rise
}

// The factors by which a cutoff changes in a round.
const (
	leastRaise   = 1.05 // when splits are refused and nothing merges; it grows for as long as that lasts
	mergingRaise = 1.04 // when splits are refused, but merges are making room
	lowering     = 0.95 // when less than roomyShare of the budget is in use
	roomyShare   = 0.85
)

// NewCutoff returns the cutoff of a budget that does not bind.
func NewCutoff() Cutoff { return Cutoff{Value: 1, Raise: leastRaise} }

// Steer adjusts the cutoff after a round, given whether the camera moved, splits were refused, and merges are making
// room, and the share of the budget in use. It returns whether the value changed. Its counterpart is in
// cbt's reduce.comp.
func (c *Cutoff) Steer(moved, refused, merging bool, used float64) bool {
	before := c.Value
	if moved {
		c.TooFine = 0
	}
	switch {
	case refused && !merging:
		*c = Cutoff{c.Value * c.Raise, c.Value, min(c.Raise*float32(math.Sqrt(float64(c.Raise))), 2)}
	case refused: // the merges may be enough, but they may also never end
		*c = Cutoff{c.Value * mergingRaise, c.Value, leastRaise}
	case used < roomyShare && lowering*c.Value > c.TooFine:
		c.Value, c.Raise = max(lowering*c.Value, 1), leastRaise
	default:
		c.Raise = leastRaise
	}
	return c.Value != before
}
