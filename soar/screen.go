package soar

import (
	"math"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

// A screen culls spheres and projects errors, for one view. A sphere inside another is never more in sight, and never
// has the larger magnification. The lack of cracks rests on that, and the ratings of package metric do not promise it.
type screen struct {
	eye, right, up, ahead place
	centre                place   // of the planet, in camera space and in radii
	fromCentre            float64 // to the eye, in radii
	sides                 [2]struct{ sin, cos float64 }
	cornerCosine          float64 // of the angle between the picture's centre and its corners
	farthest              float64 // metres at which the highest ground sinks behind the horizon

	measure   measure
	isotropic bool
	perRadian float64 // pixels in a radian at the picture's centre, over the threshold
	threshold float64 // pixels
}

// newScreen returns the screen for a metric, with a threshold that is some times its target.
func newScreen(t *terrain.Terrain, m *metric.Metric, isotropic bool, coarseness float64) screen {
	top := t.Radius() + t.Bounds().Max
	s := screen{
		eye:   placeAt(m.Eye),
		right: placeAt(m.Rotation.Row(0)), up: placeAt(m.Rotation.Row(1)), ahead: placeAt(m.Rotation.Row(2)),
		centre: placeAt(m.Rotation.Mul3x1(m.Eye).Mul(-1 / m.Radius)), fromCentre: m.Eye.Len() / m.Radius,
		cornerCosine: 1 / math.Hypot(1, m.Tangent.Len()),
		farthest:     m.Horizon + math.Sqrt((top-m.Core)*(top+m.Core)),
		isotropic:    isotropic,
		perRadian:    m.PerRadian / coarseness, threshold: coarseness * m.Focal / m.PerRadian,
	}
	// Morphing ground is not drawn where it lies, so the frustum is wider by the most that the promise allows.
	for axis, tangent := range m.Tangent {
		s.sides[axis].sin, s.sides[axis].cos = math.Sincos(math.Atan(tangent + 4/s.perRadian))
	}
	switch {
	case m.Criterion == lod.ByEdge:
		s.measure = ofEdges
	case m.AboveSea:
		s.measure = ofDryGround
	}
	return s
}

// A sphere is a vertex's, in camera space.
type sphere struct {
	place
	radius  float64
	nearest float64 // metres from the eye, which are negative inside
}

func (s *screen) sphere(centre place, metres float32) sphere {
	ray, radius := centre.minus(s.eye), float64(metres)
	return sphere{place{ray.dot(s.right), ray.dot(s.up), ray.dot(s.ahead)}, radius, ray.length() - radius}
}

// culls reports whether a sphere lies outside the frustum or beyond the horizon.
func (s *screen) culls(b sphere) bool {
	return math.Abs(b.x)*s.sides[0].cos-b.z*s.sides[0].sin > b.radius ||
		math.Abs(b.y)*s.sides[1].cos-b.z*s.sides[1].sin > b.radius || b.nearest > s.farthest
}

// magnification returns the most that a metre of error spans on screen, in thresholds, anywhere in a sphere and in
// the picture.
func (s *screen) magnification(b sphere) float64 {
	nearest := larger(b.nearest, lod.Negligible)
	switch {
	case s.measure == ofEdges:
		return s.perRadian / nearest
	case s.isotropic:
		return lenient(s.perRadian / (nearest * s.cornerCosine))
	}
	// A move along the radius shifts a point of the picture by sweep/depth². Over a metre, sweep changes by no more
	// than fromCentre, and depth by no more than 1.
	dx, dy := b.x*s.centre.z-b.z*s.centre.x, b.y*s.centre.z-b.z*s.centre.y
	sweep := math.Sqrt(dx*dx+dy*dy) + s.fromCentre*b.radius
	perDepth := 1 / larger(b.z-b.radius, nearest*s.cornerCosine)
	return lenient(s.perRadian * perDepth * smaller(sweep*perDepth, 1/s.cornerCosine))
}

// lenient lowers a magnification close up, where errors below [lod.Negligible] do not count, as in package metric.
func lenient(perMetre float64) float64 {
	if perMetre < 1/lod.Negligible {
		return perMetre
	}
	return smaller(math.Sqrt(perMetre/lod.Negligible), 4/lod.Negligible)
}
