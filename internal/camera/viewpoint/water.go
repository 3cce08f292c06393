package viewpoint

import (
	"math"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/terrain"
)

// river looks up a river between hills, from above the water.
func (s *placeFinder) river() Viewpoint {
	if !s.HasRivers() {
		return s.valley()
	}
	suitability := func(sample *terrain.Sample) float64 {
		return ruggedWeight*min(float64(sample.Ruggedness), 0.25) + s.pleasant(sample) - float64(sample.Height)/s.summit
	}
	return s.choose(suitability, func(p icosphere.Point) (Viewpoint, float64) {
		const sight = 12 // points of a reach
		var greatest terrain.Reach
		for reach := range s.Rivers(0, func(centre icosphere.Point, radius float64) bool {
			return centre.Unit().Sub(p.Unit()).Len()*s.Radius() < radius/2
		}) {
			if reach.Discharge > greatest.Discharge && len(reach.Points) > 4*sight {
				greatest = reach
			}
		}
		if greatest.Points == nil {
			return s.facing(p, s.summit/20, 0, -1), -offData / 2
		}
		stand, upstream := greatest.Points[len(greatest.Points)/2], greatest.Points[len(greatest.Points)/2-sight/2]
		distance := stand.Unit().Sub(upstream.Unit()).Len() * s.Radius()
		altitude := min(distance/60+5*math.Sqrt(greatest.Discharge), distance/4)
		hills := slices.Max(new(s.ring(stand, 3*distance))[:]) - s.Floor(stand)
		return s.facing(stand, altitude, Bearing(stand, upstream.Unit()), -10),
			min(math.Log10(greatest.Discharge), 2.5) + 5*min(hills/distance, 0.4)
	})
}

// lake looks over a lake toward the highest ground around it.
func (s *placeFinder) lake() Viewpoint {
	waters := make([]terrain.Water, len(s.points))
	parallel.Chunks(len(s.points), 1024, func(from, to int) { s.Waters(s.points[from:to], waters[from:to]) })
	lakes := &placeFinder{Terrain: s.Terrain, region: s.region, summit: s.summit}
	for i, w := range waters {
		if w.Depth > 0 && w.Level != 0 && w.Discharge == 0 {
			lakes.points, lakes.samples = append(lakes.points, s.points[i]), append(lakes.samples, s.samples[i])
		}
	}
	if lakes.points == nil {
		return s.coast()
	}
	suitability := func(sample *terrain.Sample) float64 {
		frost := max(-float64(sample.Temperature), 0)
		return 2*ruggedWeight*min(float64(sample.Ruggedness), 0.4) + s.pleasant(sample) - frost
	}
	return lakes.choose(suitability, func(p icosphere.Point) (Viewpoint, float64) {
		level, near, far := s.Floor(p), s.ring(p, 0.1*s.summit), s.ring(p, 0.6*s.summit)
		rating := func(i int) float64 { return (max(far[i], level) - level - 8*max(near[i]-level, 0)) * 20 / s.summit }
		way := best(ringPoints, rating)
		return s.facing(p, s.summit/100, ringHeading(way), -7), rating(way)
	})
}
