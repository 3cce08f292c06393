package viewpoint

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

// covers reports whether a point is one where places may be.
func (s *placeFinder) covers(p icosphere.Point) bool { return s.region == nil || s.region.Covers(p) }

// overview looks across the last elevation file from within its southern edge.
func (s *placeFinder) overview() Viewpoint {
	if s.region == nil {
		return s.orbit()
	}
	last := s.Data().Last
	width, height := last.Size()
	if max(width, height) > s.Radius()/2 {
		latitude, longitude := last.Point(0.5, 0.5).LatLon()
		return Above(s.Terrain, latitude, longitude, min(max(width, height), 1.2*s.Radius()))
	}
	stand, middle := last.Point(0.5, 0.97), last.Point(0.5, 0.5)
	top := math.Inf(-1)
	for _, p := range last.Spread(64, 0) {
		top = max(top, s.Floor(p))
	}
	eye := top + 0.2*max(width, height)
	view := s.facing(stand, eye-s.Floor(stand), Bearing(stand, middle.Unit()), 0)
	sight := middle.Unit().Mul(s.Radius() + s.Floor(middle)).Sub(stand.Unit().Mul(s.Radius() + eye)).Normalize()
	view.Pitch = mgl64.RadToDeg(math.Asin(sight.Dot(stand.Unit())))
	return view
}
