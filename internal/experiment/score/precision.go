package score

import (
	"math"

	"github.com/planet/planet/lod"
)

// shortNumbers are the usual ways to lose digits, the coarsest first. Each gives the step between the numbers that
// it has near one above 0.
var shortNumbers = []struct {
	name string
	step func(x float64) float64
}{
	{"six digits", func(x float64) float64 { return math.Pow10(int(math.Floor(math.Log10(x))) - 5) }}, // as C's %g
	{"the digits of float32", func(x float64) float64 { return math.Ldexp(1, math.Ilogb(x)-23) }},
}

// checkPrecision warns of a file whose numbers are too short for a view, since its rounding will count as error.
func (s *Scorer) checkPrecision(m *mesh, view lod.View) {
	const noticeable = 0.1 // pixels
	for _, short := range shortNumbers {
		if pixels := view.Focal() * s.rounding(m, view.Camera, short.step); pixels > noticeable {
			s.warn(m, "its coordinates have only %s, which alone can move a vertex by %.2g px; "+
				"write doubles, or subtract an --origin near the eye", short.name, pixels)
			return
		}
	}
}

// rounding returns the widest angle from the eye that half a step spans at any vertex, in radians. That is 0 if a
// vertex lies between the steps, for then the file's numbers are longer.
func (s *Scorer) rounding(m *mesh, camera lod.Camera, stepAt func(float64) float64) (angle float64) {
	eye := m.placement.FromPlanet(camera.Eye(s.Terrain.Radius()))
	for _, v := range m.Positions {
		largest := max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2]))
		if largest == 0 {
			continue
		}
		step := stepAt(largest)
		if math.Abs(math.Remainder(largest, step)) > 1e-6*step {
			return 0
		}
		angle = max(angle, step/2/max(v.Sub(eye).Len(), step))
	}
	return angle
}
