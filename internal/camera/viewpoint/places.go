package viewpoint

import (
	"math"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/terrain"
)

// A Place is a kind of viewpoint that every world has, more or less: on a dry world the coast is the line of height 0.
type Place string

// The places.
const (
	Orbit  Place = "orbit"
	Peak   Place = "peak"
	Valley Place = "valley"
	Coast  Place = "coast"
	Plain  Place = "plain"
	River  Place = "river"  // without any, the same as Valley
	Lake   Place = "lake"   // without any, the same as Coast
	Forest Place = "forest" // on a world with no sea, the same as Plain
	DEM    Place = "dem"    // the last elevation file, or else the same as Orbit
)

// ruggedWeight is what a sample's ruggedness counts for in the score of a place.
const ruggedWeight = 2.7

// Places returns those that every world has.
func Places() []Place { return []Place{Orbit, Peak, Valley, Coast, Plain} }

// Sunny returns the places that have fair weather at time 0.
func Sunny() []Place { return []Place{Peak, Valley, Coast, Plain, Forest} }

// Find returns a place in a terrain, framed and lit. It is always the same, and takes some tens of milliseconds.
func Find(t *terrain.Terrain, place Place) Viewpoint { return newPlaceFinder(t).find(place) }

// FindAll is [Find] for several places, which takes little longer than for one.
func FindAll(t *terrain.Terrain, places ...Place) []Viewpoint {
	s, viewpoints := newPlaceFinder(t), make([]Viewpoint, len(places))
	for i, place := range places {
		viewpoints[i] = s.find(place)
	}
	return viewpoints
}

func (s *placeFinder) find(place Place) Viewpoint {
	found := map[Place]func() Viewpoint{
		Orbit: s.orbit, Peak: s.peak, Valley: s.valley, Coast: s.coast, Plain: s.plain, DEM: s.overview,
		River: s.river, Lake: s.lake, Forest: s.forest,
	}[place]()
	if place != Orbit && place != DEM {
		found = s.light(clearOfTrees(s.Terrain, s.open(found)))
	}
	return found.tidied()
}

// tidied rounds a place's numbers. They then read well, and hide the last bits, in which platforms may differ.
func (s Viewpoint) tidied() Viewpoint {
	round := func(x *float64, scale float64) { *x = math.Round(*x*scale) / scale }
	round(&s.Latitude, 1e6)
	round(&s.Longitude, 1e6)
	for _, x := range []*float64{&s.Altitude, &s.Heading, &s.Pitch, &s.SunAzimuth} {
		round(x, 10)
	}
	return s
}

// orbit looks down on the side of the planet with the best mix of land and sea, or of light and dark ground.
func (s *placeFinder) orbit() Viewpoint {
	if s.region != nil {
		latitude, longitude := s.region.Point(0.5, 0.5).LatLon()
		return Above(s.Terrain, latitude, longitude, 1.2*s.Radius())
	}
	const stride = 61
	centre := s.points[stride*best(len(s.points)/stride, func(i int) float64 {
		up, light, dark := s.points[i*stride].Unit(), 1.0, 1.0
		for j := 0; j < len(s.points); j += 7 {
			sample, weight := &s.samples[j], min(max(s.points[j].Unit().Dot(up)-0.45, 0), 0.3)
			if s.HasSea() && sample.Height > 0 || !s.HasSea() && sample.Tone < 0.75 {
				light += weight * (1 + ruggedWeight*min(float64(sample.Ruggedness), 0.73))
			} else {
				dark += weight
			}
		}
		return light * math.Sqrt(dark) * min(1, 2-2.5*math.Abs(up[2]))
	})]
	latitude, longitude := centre.LatLon()
	return Above(s.Terrain, latitude, longitude, 1.2*s.Radius())
}

// peak faces a high summit that stands clear of its neighbours.
func (s *placeFinder) peak() Viewpoint {
	suitability := func(sample *terrain.Sample) float64 { return float64(sample.Height) / s.summit }
	return s.choose(suitability, func(p icosphere.Point) (Viewpoint, float64) {
		higher := func(height float64) float64 { return height }
		summit, distance := s.climb(s.climb(p, 3*s.summit, higher), s.summit, higher), s.summit
		var views [8]Viewpoint
		var ratings [len(views)]float64
		for i := range views {
			stand := s.travel(summit, float64(i)*360/float64(len(views)), distance)
			altitude := max(s.Height(summit)-s.Floor(stand)-distance/5, distance/12)
			views[i] = s.facing(stand, altitude, Bearing(stand, summit.Unit()), -2)
			// The skyline should fall away to both sides of it, as far as the picture's edges.
			eye := s.Floor(stand) + altitude
			skyline, rise := s.skyline(stand, eye, distance), (s.Height(summit)-eye)/distance
			ahead := ringPoints + int(views[i].Heading*ringPoints/360+0.5)
			if ratings[i] = 10 * rise; !s.covers(stand) {
				ratings[i] -= offData
			}
			for aside := 1; aside <= 4; aside++ {
				ratings[i] += 6 * (rise - max(skyline[(ahead+aside)%ringPoints], skyline[(ahead-aside)%ringPoints]))
			}
		}
		side := best(len(views), func(i int) float64 { return ratings[i] })
		return views[side], ratings[side]
	})
}

// valley looks along a valley between mountains, from above its floor.
func (s *placeFinder) valley() Viewpoint {
	suitability := func(sample *terrain.Sample) float64 {
		return ruggedWeight*min(float64(sample.Ruggedness), 0.37) + s.pleasant(sample) - float64(sample.Stone) -
			max(float64(sample.Ridges)+0.2, 0)
	}
	return s.choose(suitability, func(p icosphere.Point) (Viewpoint, float64) {
		p = s.climb(p, 0.1*s.summit, func(height float64) float64 {
			if s.HasSea() && height < s.summit/200 {
				return math.Inf(-1)
			}
			return -height
		})
		floor, near := s.Floor(p), s.ring(p, 0.15*s.summit)
		middle, far := s.ring(p, 0.5*s.summit), s.ring(p, 1.5*s.summit)
		// The way ahead is open and ends in high ground, and there are walls to both sides.
		rating := func(i int) float64 {
			const aside = ringPoints / 8
			walls := min(middle[(i+aside)%ringPoints], middle[(i+ringPoints-aside)%ringPoints])
			return (2*walls + far[i] - 1.5*middle[i] - 3*near[i] + 1.5*floor) * 4 / s.summit
		}
		way := best(ringPoints, rating)
		return s.facing(p, s.summit/20, ringHeading(way), -1), rating(way)
	})
}

// coast looks along a hilly shore, from just off it.
func (s *placeFinder) coast() Viewpoint {
	sunk := func(sample terrain.Sample) bool { return sample.Height < 0 }
	if s.region != nil && !slices.ContainsFunc(s.samples, sunk) {
		return s.plain()
	}
	suitability := func(sample *terrain.Sample) float64 {
		return ruggedWeight*min(float64(sample.Ruggedness), 0.3) + s.pleasant(sample) -
			10*math.Abs(float64(sample.Height))/s.summit
	}
	return s.choose(suitability, func(p icosphere.Point) (Viewpoint, float64) {
		shore, distance := s.shoreNear(p), s.summit/12
		heights := s.ring(shore, distance)
		stand := s.travel(shore, ringHeading(best(ringPoints, func(i int) float64 { return -heights[i] })), distance)
		heading := math.Mod(Bearing(stand, shore.Unit())+60, 360)
		// The land to the left should rise, but not so high as to hide the sky. To the right are the sea and the sun.
		miss := 30 * s.Floor(stand) / distance
		for _, metres := range []float64{0.25 * s.summit, 0.5 * s.summit, s.summit} {
			rise := func(turn float64) float64 { return s.Floor(s.travel(stand, heading+turn, metres)) / metres }
			miss += math.Abs(rise(-105)-0.1) + math.Abs(rise(-40)-0.16) + math.Abs(rise(-20)-0.12) +
				3*rise(25)*s.summit/4/metres
		}
		view := s.facing(stand, distance/4, heading, -6)
		view.SunAzimuth = math.Mod(heading+115, 360)
		return view, -2 * miss
	})
}

// shoreNear returns a point of height 0 near one that is above that.
func (s *placeFinder) shoreNear(land icosphere.Point) icosphere.Point {
	sea := land
	for metres := s.summit / 50; metres < 3*s.Radius() && sea == land; metres *= 1.3 {
		heights := s.ring(land, metres)
		if i := best(ringPoints, func(i int) float64 { return -heights[i] }); heights[i] < -s.summit/400 {
			sea = s.travel(land, ringHeading(i), metres)
		}
	}
	return formation.ShoreBetween(s.Terrain, land, sea, 30)
}

// plain stands on level ground, facing the highest land around.
func (s *placeFinder) plain() Viewpoint {
	suitability := func(sample *terrain.Sample) float64 {
		return s.pleasant(sample) - 2*max(float64(sample.Moisture)-0.45, 0) - ruggedWeight*float64(sample.Ruggedness) -
			sample.Slope/6 - float64(sample.Sand)
	}
	return s.choose(suitability, func(p icosphere.Point) (Viewpoint, float64) {
		near, heights := s.ring(p, s.summit/12), s.ring(p, 2*s.summit)
		unevenness := slices.Max(near[:]) - slices.Min(near[:])
		way := best(ringPoints, func(i int) float64 { return heights[i] })
		rating := (heights[way] - s.Floor(p) - 20*unevenness) * 8 / s.summit
		return s.facing(p, s.summit/400, ringHeading(way), -7), rating
	})
}
