package lod

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/terrain"
)

// A Metric says, for one view, how badly a piece of the surface needs refining. Its GLSL twin is metric.glsl.
type Metric struct {
	Projection
	Tangent   mgl64.Vec2 // half the picture's width and height, over the focal length
	PerRadian float64    // pixels in a radian at the picture's centre, over the target error
	Core      float64    // radius of the sphere that lies wholly under the ground, and so hides what is behind it
	Horizon   float64    // distance from the eye to that sphere's rim
	AboveSea  bool       // the sea hides its bed
	Criterion Criterion
	secant    mgl64.Vec2
}

// NewMetric returns the metric for a view of a terrain and a target.
func NewMetric(t *terrain.Terrain, view View, target Target) Metric {
	m := Metric{Projection: view.Projection(t.Radius()), Core: t.Radius() + t.Bounds().Min, AboveSea: t.HasSea() && view.Height > 0}
	m.Tangent = m.Centre.Mul(1 / m.Focal)
	m.secant = mgl64.Vec2{math.Hypot(1, m.Tangent[0]), math.Hypot(1, m.Tangent[1])}
	m.PerRadian, m.Criterion = m.Focal/target.Error, target.Criterion
	m.Horizon = m.toRim(t.Radius() + view.Height)
	return m
}

func (m *Metric) toRim(fromCentre float64) float64 {
	return math.Sqrt(max(0, (fromCentre-m.Core)*(fromCentre+m.Core)))
}

// A Piece is a part of a mesh, such as a triangle or an edge with its surroundings.
type Piece struct {
	Centre mgl64.Vec3 // in the planet's frame
	Radius float64    // of a ball around the centre that holds the piece's corners
	Top    float64    // height of its highest corner
	Curve  float64    // metres by which the planet's curve lifts the surface off it: its longest edge squared, over 6 radii
	Relief float64    // metres by which the terrain strays from it besides, in all but a few places
}

// ReliefBound times a piece's Relief is taken as the most that the terrain strays from it.
const ReliefBound = 5

// A Verdict is the metric's answer for a piece.
type Verdict struct {
	// Priority is the piece's error over the target's: above 1 it needs refining. It is 0 out of sight.
	Priority float64
	distance float64 // from the eye
	rate     float64 // the most that Priority changes per radian of turn, or per distance travelled
	gap      float64 // out of sight: metres that the piece or the eye must move before it can be seen
}

// Slack returns how far the eye may travel, in metres, and also turn, in radians, before the priority can reach
// a threshold. It lets a method put off asking again.
func (v Verdict) Slack(threshold float64) (travel, turn float64) {
	const least, most = 0.002, 0.15 // most keeps the rate valid; least lets a priority overshoot by 2%
	share := v.gap / v.distance / 2
	if v.gap == 0 {
		share = min(math.Abs(threshold-v.Priority)/v.rate/2, most)
	}
	share = max(share, least)
	return share * v.distance, share
}

// Judge returns the verdict on a piece.
func (m *Metric) Judge(p *Piece) Verdict {
	c := m.ToCamera(p.Centre)
	distance := max(c.Len(), Negligible)
	reach := p.Radius + p.Curve + ReliefBound*p.Relief
	beside := max((math.Abs(c[0])-c[2]*m.Tangent[0])/m.secant[0], (math.Abs(c[1])-c[2]*m.Tangent[1])/m.secant[1]) - reach
	if beside > 0 {
		return Verdict{distance: distance, gap: beside}
	}
	if distance-reach > m.Horizon {
		if behind := distance - reach - m.Horizon - m.toRim(m.Radius+p.Top+ReliefBound*p.Relief); behind > 0 {
			// Climbing moves the rim faster than the eye.
			return Verdict{distance: distance, gap: behind * m.Horizon / (m.Horizon + m.Eye.Len())}
		}
	}

	if m.Criterion == ByEdge {
		nearest := max(distance-0.7*p.Radius, Negligible)
		priority := math.Sqrt(6*m.Radius*p.Curve) * m.PerRadian / (EdgePerError * nearest)
		return Verdict{Priority: priority, distance: nearest, rate: priority + 1e-9}
	}

	relief := p.Relief
	if m.AboveSea && p.Top < 0 {
		submerged := min(max(-p.Top/(ReliefBound*relief+Negligible)-1, 0), 1)
		relief *= 1 - 0.95*submerged
	}

	// An error moves a point along its radius. Seen from straight above, that hardly shows; toward the sides
	// of a wide picture it is magnified.
	up := m.Rotation.Mul3x1(p.Centre).Mul(1 / max(p.Centre.Len(), 1))
	depth := max(c[2], 1e-3*distance)
	x, y := min(max(c[0]/depth, -m.Tangent[0]), m.Tangent[0]), min(max(c[1]/depth, -m.Tangent[1]), m.Tangent[1])
	secant := math.Sqrt(1 + x*x + y*y)
	dx, dy := up[0]-x*up[2], up[1]-y*up[2]
	across := math.Sqrt(dx*dx+dy*dy) + min(p.Radius/distance, 1)
	nearest := max(distance-0.7*p.Radius-relief, Negligible)
	perMetre := m.PerRadian * secant / nearest

	// Close up, where the target is less than Negligible, errors below that do not count.
	lenient := func(perMetre float64) float64 { return min(perMetre, math.Sqrt(perMetre/Negligible), 4/Negligible) }
	metres := p.Curve + relief
	const swing = 2.5 // bounds the relative change of perMetre·across/secant, for a unit of turn or travel
	return Verdict{Priority: metres * lenient(perMetre*across), distance: nearest, rate: swing*metres*lenient(perMetre*secant) + 1e-9}
}
