package metric

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Guard is the least [Metric.Guard] for a method that morphs. Ground that comes into view by less than this in a
// frame has its shape before it is seen.
const Guard = 0.014

// WideGuard is the [Metric.Guard] for a method whose pieces are large, and whose levels morph one after another.
const WideGuard = 0.09

// A Pace says how fast the drawn ground may change in one update, so that it morphs rather than pops.
type Pace struct {
	before, now  *Metric
	Travel, Turn float64 // of the camera, in metres and radians
	// Cut says that there is nothing to morph from: the lens or the target changed, the eye leapt by more than its
	// height over the lowest ground (and a thousandth of the radius), or there was no view before.
	Cut bool
}

// NewPace returns the pace for the move between two views. It keeps both pointers.
func NewPace(before, now *Metric) Pace {
	squares := 0.0
	for _, difference := range now.Rotation.Sub(before.Rotation) {
		squares += difference * difference
	}
	travel := now.Eye.Sub(before.Eye).Len()
	leapt := travel > max(min(before.fromCentre, now.fromCentre)-now.Core, now.Radius/1000)
	return Pace{
		before: before, now: now, Travel: travel, Turn: math.Sqrt(squares / 2),
		Cut: leapt || now.Tangent != before.Tangent || now.PerRadian != before.PerRadian ||
			now.Criterion != before.Criterion,
	}
}

// Rushed reports whether the ground in a ball came up too suddenly to morph: the camera jumped, or swung round to it.
// Morphing would then break the promise, and hide nothing.
func (p *Pace) Rushed(centre mgl64.Vec3, radius float64) bool {
	const jump = 0.25 // of the distance
	return p.Cut || p.now.NoMorph || p.Travel > jump*p.now.sight(&centre).distance ||
		p.Turn > Guard*p.now.Tangent[1] && p.before.beside(p.before.sight(&centre)) > radius
}

// RushedWithSupports is [Pace.Rushed] for a piece that can be shown only after others, which may be in sight. In a
// turn that the guard band covers, it waits for them to morph.
func (p *Pace) RushedWithSupports(centre mgl64.Vec3, radius float64) bool {
	if p.Turn <= WideGuard*p.now.Tangent[1] {
		radius = math.Inf(1)
	}
	return p.Rushed(centre, radius)
}

// Lead returns a factor on the priority of a place, for a method whose levels morph one after another. That takes a
// while, so it must start before a moving camera needs it.
func (p *Pace) Lead(centre mgl64.Vec3) float64 {
	const morphUpdates, most = 25, 0.25
	if p.Rushed(centre, math.Inf(1)) {
		return 1
	}
	return 1 + min(morphUpdates*p.Travel/p.now.sight(&centre).distance, most)
}

// Step returns how many metres the ground in a ball may rise or fall in this update, given how many it has to go.
// It is +Inf if the ball is out of sight or rushed.
func (p *Pace) Step(centre mgl64.Vec3, radius, toGo float64) float64 {
	const (
		unseen   = 0.36 // pixels: half a pixel, less room for the rounding of heights to float32
		haste    = 4    // target errors for each distance travelled, so that morphs keep up with a fast camera
		patience = 40   // updates in which even the longest way shrinks by a factor e
	)
	m := p.now
	c := m.sight(&centre)
	if m.beside(c) > radius+toGo || p.Rushed(centre, radius) {
		return math.Inf(1)
	}
	distance := c.distance
	secant, across := m.foreshortening(c, radius)
	pixels := max(unseen, haste*m.Focal/m.PerRadian*p.Travel/distance)
	return max(pixels*max(distance-radius, distance/4)/(m.Focal*secant*across), toGo/patience)
}

// Outdates reports whether no rating from before the move can be trusted, whatever slack it had.
func (p *Pace) Outdates() bool { return p.Cut || p.before.AboveSea != p.now.AboveSea }
