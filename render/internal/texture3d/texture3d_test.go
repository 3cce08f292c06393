package texture3d

import (
	"math"
	"testing"
)

// The volume must be as smooth across its faces as within, and as rough along each axis, or a cliff would be streaked.
func TestGrainTilesAndHasNoDirection(t *testing.T) {
	const side = Side
	grain := Textures().Grain
	var steps []float64
	for _, stride := range []int{1, side, side * side} {
		var within, across float64
		for i := range side * side * side {
			if i/stride%side < side-1 {
				within += math.Abs(float64(grain[4*i+3])-float64(grain[4*(i+stride)+3])) / (side - 1)
			} else {
				across += math.Abs(float64(grain[4*i+3]) - float64(grain[4*(i-(side-1)*stride)+3]))
			}
		}
		if steps = append(steps, within); across > 1.3*within || math.Abs(within/steps[0]-1) > 0.1 {
			t.Errorf("stride %d: steps are %.0f within and %.0f across the faces; along the first axis %.0f",
				stride, within, across, steps[0])
		}
	}
}
