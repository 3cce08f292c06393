package clipmap

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

// A plot's relief is the terrain's roughness, times the root of a blend of 1 and how much rougher than that the plot's
// own samples are. The root, because they lie much farther apart than those of a ring. The weights are the smallest
// that kept the promise on the presets and on real data, with a margin.
const (
	reliefWeight  = 2.25
	measuredShare = 0.7
)

// A plot is a piece of ground as the eye sees it. Its distances are in metres, and squared.
type plot struct {
	near, far  float64 // from the nadir, of most of it
	excess     float64 // of its distance from the eye over that from the nadir, with the gain of seeing it from above
	rootCell   float64 // metres: what its cells would measure at depth 0
	relief     float64 // over the terrain's roughness
	ruggedness float32
}

func newPlot(q *quarter, depth int, nadir mgl64.Vec3, m *metric.Metric, roughness *terrain.Roughness) plot {
	const (
		most = 0.6 // of its extent, which is to the sharp corners
		// A move along the radius shows less from above. Counting the eye's height over the plot's horizon so much more
		// is a bound on that which, unlike the true factor, never lets the error fall toward the nadir.
		overhead = 1.5
		// Ground deep under the sea keeps this share of its relief, as in the package metric.
		submerged = 0.05
	)
	ground := q.middle.Sub(nadir).Len()
	near, far := max(ground-most*q.extent, 0), ground+most*q.extent
	p := plot{near: near * near, far: far * far, rootCell: math.Ldexp(q.cell, depth), ruggedness: q.ruggedness}

	// The law of cosines, from the planet's centre to the eye and to the plot's height that is nearest the eye's.
	eye := m.Eye.Len()
	own, chord := mgl64.Clamp(eye, m.Radius+q.bottom, m.Radius+q.Top), ground/m.Radius
	p.excess = (eye-own)*(eye-own) + eye*own*chord*chord - ground*ground
	if above := eye*(1-chord*chord/2) - own; above > 0 && m.Criterion == lod.ByError {
		p.excess += overhead * above * above
	}

	usual := float64(roughness.Deviation(float32(2*q.cell), q.ruggedness)) + lod.Negligible/10
	p.relief = reliefWeight * math.Sqrt(1-measuredShare+measuredShare*q.bulge/usual)
	if m.AboveSea && q.Top < 0 {
		deep := mgl64.Clamp(-q.Top/(metric.ReliefBound*q.Relief+lod.Negligible)-1, 0, 1)
		p.relief *= 1 - (1-submerged)*deep
	}
	return p
}

// strays returns the metres by which a grid with cells of a size lies off the plot, in all but a few places.
func (p *plot) strays(cell float64, t *terrain.Terrain) float64 {
	metres := cell*cell/(6*t.Radius()) + p.relief*float64(t.Roughness().Deviation(float32(cell), p.ruggedness))
	return metres * min(metres/lod.Negligible, 1) // ever less of a smaller error counts
}

// needs returns the squared radius that a ring needs for the plot's sake, if the level around the ring is too coarse
// for it within some metres of the eye. It is below 0 if no ring is needed. It has no steps, so that a ring grows to
// meet rough ground that is still beyond it.
func (p *plot) needs(metres float64) float64 {
	const foresight = 2 // the less, the earlier
	square := metres*metres - p.excess
	return min(square, p.far) - foresight*max(p.near-max(square, 0), 0)
}
