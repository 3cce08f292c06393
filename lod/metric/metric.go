// Package metric holds how planet's methods decide where to refine, and how fast the ground may move when they do.
package metric

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A Metric says, for one view, how badly a piece of the surface needs refining. Its GLSL counterpart is metric.glsl.
// Once Guard, Grids and Clearance are set, it is safe for concurrent use. The other fields are only to be read.
type Metric struct {
	lod.Projection
	Tangent    mgl64.Vec2 // see [lod.View.Tangent]
	PerRadian  float64    // pixels in a radian at the picture's centre, over the target error
	Core       float64    // radius of the sphere that lies wholly under the ground, and so hides what is behind it
	Horizon    float64    // distance from the eye to that sphere's rim
	AboveSea   bool       // the sea hides its bed
	Criterion  lod.Criterion
	NoMorph    bool
	Guard      float64    // a band around the picture that counts as in sight, over half its height; 0 unless set
	Grids      bool       // pieces are grids, of which only a corner is as near or as oblique as their ball allows
	Clearance  float64    // metres from the eye within which no ground lies; 0 unless set, as by [Clearance]
	centre     mgl64.Vec3 // of the planet, in camera space
	fromCentre float64    // to the eye
	cosine     mgl64.Vec2 // of half the fields of view
}

// New returns the metric for a view of a terrain and a target.
func New(t *terrain.Terrain, view lod.View, target lod.Target) *Metric {
	m := newMetric(t, view, target) // apart, so that New is inlined and a caller that copies it allocates nothing
	return &m
}

func newMetric(t *terrain.Terrain, view lod.View, target lod.Target) Metric {
	m := Metric{
		Projection: view.Projection(t.Radius()), Core: t.Radius() + t.Bounds().Min,
		AboveSea: t.HasSea() && view.Height > 0,
	}
	m.Tangent = view.Tangent()
	m.cosine = mgl64.Vec2{1 / math.Hypot(1, m.Tangent[0]), 1 / math.Hypot(1, m.Tangent[1])}
	m.PerRadian, m.Criterion, m.NoMorph = max(m.Focal, m.FocalX())/target.Error, target.Criterion, target.NoMorph
	m.centre, m.fromCentre = m.ToCamera(mgl64.Vec3{}), t.Radius()+view.Height
	m.Horizon = m.toRim(m.fromCentre)
	return m
}

// Clearance returns half the eye's height above the ground, which only slopes of over 60° come nearer than. Without
// it, a piece whose ball holds the eye is refined whatever the target, so large pieces cannot make a coarse mesh.
func Clearance(t *terrain.Terrain, view lod.View) float64 {
	return max(view.Height-t.Floor(view.Over), 0) / 2
}

func (m *Metric) toRim(fromCentre float64) float64 {
	return math.Sqrt(max(0, (fromCentre-m.Core)*(fromCentre+m.Core)))
}

// A Piece is a part of a mesh, such as a triangle or an edge with its surroundings.
type Piece struct {
	Centre mgl64.Vec3 // in the planet's frame
	Radius float64    // of a ball around the centre that holds the piece's corners
	Top    float64    // height of its highest corner
	// Curve is the metres by which the planet's curve lifts the surface off it: its longest edge squared, over 6 radii.
	Curve float64
	// Relief is the metres by which the terrain strays from it besides, in all but a few places.
	// See [terrain.Roughness].
	Relief     float64
	Throughout bool // its error counts out to its rim, as a grid's does; a lone triangle is true at its corners
	// Averted is the sine of the angle by which even its steepest ground is turned away from the eye. It is 0 or less
	// if any of it may face the eye.
	Averted float64
}

// What is turned away draws no pixels, but may soon. So its priority does not end: it falls to a share, over an angle.
const (
	avertedShare = 0.35
	avertedAngle = 0.12 // radians
)

// cornerShare is how far from its centre a triangle's error still counts, as a share of its radius. A triangle is exact
// at its corners, which lie on its ball. The middles of its edges, where it errs most, lie at most 1/√2 of the way out.
const cornerShare = 0.7

// submergedDiscount is the share of its relief that ground deep under the sea is excused. The promise covers only dry
// ground. The twentieth that is left keeps the rough shape of the bed, and finds islands that the corners missed.
const submergedDiscount = 0.95

// ReliefBound times a piece's Relief is taken as the most that the terrain strays from it.
const ReliefBound = 5

// Priority estimates a piece's error on screen over the target's: above 1 it needs refining. It is 0 beside the view
// and behind the horizon.
func (m *Metric) Priority(p Piece) float64 { return m.Rate(&p).Priority }

// Rate returns a piece's priority, with how long that holds.
func (m *Metric) Rate(p *Piece) Rating {
	c := m.sight(&p.Centre)
	distance, reach := c.distance, p.Radius+p.Curve+ReliefBound*p.Relief
	if beside := m.beside(c) - reach - m.Guard*m.Tangent[1]*distance; beside > 0 {
		return Rating{distance: distance, gap: beside + m.Guard/2*m.Tangent[1]*distance} // it may be found halfway in
	}
	if distance-reach > m.Horizon {
		if behind := distance - reach - m.Horizon - m.toRim(m.Radius+p.Top+ReliefBound*p.Relief); behind > 0 {
			// Climbing moves the rim faster than the eye.
			return Rating{distance: distance, gap: behind*m.Horizon/(m.Horizon+m.fromCentre) + 1e-9}
		}
	}

	inward := cornerShare * p.Radius
	if p.Throughout {
		inward = p.Radius
	}
	if m.Criterion == lod.ByEdge {
		nearest := larger(distance-inward, lod.Negligible)
		priority := math.Sqrt(6*m.Radius*p.Curve) * m.PerRadian / (lod.EdgePerError * nearest)
		return Rating{Priority: priority, distance: nearest, rate: priority + 1e-9}
	}

	relief := p.Relief
	if m.AboveSea && p.Top < 0 {
		submerged := min(max(-p.Top/(ReliefBound*relief+lod.Negligible)-1, 0), 1)
		relief *= 1 - submergedDiscount*submerged
	}
	spread := p.Radius
	if m.Grids { // but from within a few radii, that corner fills much of the picture
		spread, inward = p.Radius/2, inward*smaller(larger(2*p.Radius/distance, 0.5), 1)
	}
	secant, across := m.foreshortening(c, spread)
	nearest := larger(distance-inward-relief, larger(m.Clearance, lod.Negligible))
	perMetre := m.PerRadian * secant / nearest
	metres := p.Curve + relief
	const swing = 2 // about the most that perMetre·across/secant changes, relatively, for a unit of turn or travel
	priority, share := metres*lenient(perMetre*across), 1-(1-avertedShare)*smaller(larger(p.Averted/avertedAngle, 0), 1)
	return Rating{
		Priority: share * priority, distance: nearest, rate: share*swing*metres*lenient(perMetre*secant) + 1e-9,
		turning: priority * (1 - avertedShare) / avertedAngle, averted: p.Averted,
	}
}

// lenient lowers the priority of a metre of error close up, where the target is less than [lod.Negligible] and errors
// below that do not count.
func lenient(perMetre float64) float64 {
	if perMetre < 1/lod.Negligible {
		return perMetre
	}
	return smaller(math.Sqrt(perMetre/lod.Negligible), 4/lod.Negligible)
}
