package terrain

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

// Cast returns the metres along a ray to where it first meets the ground, to within a millimetre, and whether it does.
// The origin is in the planet's frame, and the direction need not be of length 1. The sea does not stop a ray, and one
// that starts under the ground meets it at once.
//
// It steps by a fifth of the ray's height over the ground, so it can miss a crest that it only grazes, or a spire
// steeper than about 78°.
func (t *Terrain) Cast(origin, direction mgl64.Vec3) (metres float64, hit bool) {
	const share, shortest, precision = 0.2, 0.01, 1e-3
	direction = direction.Normalize()
	clearance := func(metres float64) float64 {
		at := origin.Add(direction.Mul(metres))
		return at.Len() - t.Radius() - t.Height(icosphere.Toward(at))
	}
	// Only the part of the ray within the sphere around all ground matters. With NaN or a miss, there is none.
	top, nearest := t.Radius()+t.bounds.Max+shortest, -origin.Dot(direction)
	half := math.Sqrt(top*top - origin.Cross(direction).LenSqr())
	above := max(nearest-half, 0)
	for at, end := above, nearest+half; at <= end; {
		gap := clearance(at)
		if gap > 0 {
			above, at = at, at+max(share*gap, shortest, 1e-12*at)
			continue
		}
		for at-above > max(precision, 1e-12*at) {
			if middle := (above + at) / 2; clearance(middle) > 0 {
				above = middle
			} else {
				at = middle
			}
		}
		return at, true
	}
	return 0, false
}
