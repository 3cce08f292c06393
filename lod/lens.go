package lod

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Lens holds the intrinsics of a calibrated camera that its field of view leaves open. It suits a picture of any
// size. The zero value has square pixels, and its axis in the middle of the picture.
type Lens struct {
	// Shift is the principal point from the middle of the picture, right and down, in its width and its height.
	// Each is from −0.5 to 0.5.
	Shift mgl64.Vec2 `json:"shift"`
	// Stretch is the horizontal focal length over the vertical one, less 1. It is from −0.5 to 1.
	Stretch float64 `json:"stretch"`
}

// Check returns an error unless the lens's numbers are in their ranges.
func (l Lens) Check() error {
	if !(math.Abs(l.Shift[0]) <= 0.5 && math.Abs(l.Shift[1]) <= 0.5) {
		return fmt.Errorf("the principal point must lie in the picture, but is %.4g widths and %.4g heights from "+
			"its middle", l.Shift[0], l.Shift[1])
	}
	if !(l.Stretch >= -0.5 && l.Stretch <= 1) {
		return fmt.Errorf("the horizontal focal length must be from 0.5 to 2 times the vertical one, but is %.4g times",
			1+l.Stretch)
	}
	return nil
}
