package clipmap

import "math"

// afford returns about the largest share of the target's sharpness whose rings fit the budget. Unless that is all of
// it, it leaves some room, so that a camera in motion need not ask again at once.
func (c *clipmap) afford(within limits) float64 {
	const room, bisections = 0.95, 5
	fits := func(share float64) bool {
		l := within
		if share < 1 {
			l.triangles = max(int(room*float64(l.triangles)), BaseTriangles)
		}
		wanted, _ := c.wanted(share)
		return c.choose(wanted, l)
	}
	low, high := c.afforded, c.afforded
	for !fits(low) { // this ends: a share of 0 leaves only level 0
		low, high = low/2, low
	}
	for low == high && low < 1 {
		if high = min(2*low, 1); fits(high) {
			low = high
		}
	}
	for i := 0; i < bisections && low < high; i++ {
		if middle := math.Sqrt(low * high); fits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
