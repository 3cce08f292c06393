package viewpoint

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/sites"
	"github.com/planet/planet/terrain"
)

// forest stands among trees, on gentle ground in a mild, wet climate. The renderer makes no clearings where the blend
// is high.
func (s *placeFinder) forest() Viewpoint {
	if !s.HasSea() {
		return s.plain()
	}
	wooded := func(sample *terrain.Sample) float64 {
		score := 3*min(float64(sample.Moisture), 0.85) + 2*min(float64(sample.Blend), 0.6) - sample.Slope/25 -
			math.Abs(float64(sample.Temperature)-11)/15 - float64(sample.Stone+sample.Sand)
		if sample.Height < 5 {
			score -= 10
		}
		return score
	}
	return s.choose(wooded, func(p icosphere.Point) (Viewpoint, float64) {
		var points [ringPoints]icosphere.Point
		var samples [ringPoints]terrain.Sample
		for i := range points {
			points[i] = s.travel(p, ringHeading(i), float64(20+40*(i%3)))
		}
		s.Samples(points[:], samples[:])
		rating := 0.0
		for i := range samples {
			rating += 3 * wooded(&samples[i]) / ringPoints
		}
		if s.WaterAt(p).Depth > 0 {
			rating -= 30
		}
		lowest := best(ringPoints, func(i int) float64 { return -float64(samples[i].Height) })
		view := s.facing(p, 2, ringHeading(lowest), 4)
		view.SunElevation = 42
		return view, rating
	})
}

// clearOfTrees moves the eye to the nearest spot that no tree can reach, or failing that above them all.
func clearOfTrees(t *terrain.Terrain, v Viewpoint) Viewpoint {
	const tallest, widest, farthest = 45, 10, 80 // metres: of trees, from their trunks, and of the move
	const flare = 2.4                            // a crown's reach, at most, over its height above the tree's foot
	if v.Altitude >= tallest || !t.HasSea() {
		return v
	}
	type tree struct {
		up   mgl64.Vec3
		foot float64
	}
	var trees []tree
	for _, site := range sites.Around(t.Seed(), t.Radius(), sites.Trees, v.Point(), farthest+widest) {
		if site.Rank < mostTrees(t, site.Point) {
			trees = append(trees, tree{site.Unit(), t.Height(site.Point)})
		}
	}
	for i := range farthest * farthest { // a spiral, with a spot to every 3 m²
		spot := v.Point().Travel(137.5*float64(i), mgl64.RadToDeg(math.Sqrt(float64(i))/t.Radius()))
		eye := sync.OnceValue(func() float64 { return t.Floor(spot) + v.Altitude })
		if !slices.ContainsFunc(trees, func(tree tree) bool {
			away := tree.up.Sub(spot.Unit()).Len() * t.Radius()
			return away < widest && away < flare*max(eye()-tree.foot+0.3, 1)
		}) {
			v.Latitude, v.Longitude = spot.LatLon()
			return v
		}
	}
	v.Altitude = tallest
	return v
}

// mostTrees bounds the rank of the sites that trees take at a point, with the materials of the presets.
func mostTrees(t *terrain.Terrain, p icosphere.Point) float64 {
	var sample [1]terrain.Sample
	t.Samples([]icosphere.Point{p}, sample[:])
	switch rain := sample[0].Moisture + 0.13*sample[0].Blend; {
	case t.WaterAt(p).Depth > 0 || sample[0].Temperature < -6:
		return 0
	case rain < 0.38:
		return 0.2
	}
	return sites.Fullest * sites.Share(p)
}
