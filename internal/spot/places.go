package spot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/parallel"
	"github.com/planet/planet/terrain"
)

// A Place is a kind of spot that every world has, more or less: on a dry world the coast is the line of height 0.
type Place string

// The places.
const (
	Orbit  Place = "orbit"
	Peak   Place = "peak"
	Valley Place = "valley"
	Coast  Place = "coast"
	Plain  Place = "plain"
)

// Places returns every place.
func Places() []Place { return []Place{Orbit, Peak, Valley, Coast, Plain} }

// Find returns a place in a terrain, framed and lit. It is always the same, and takes some tens of milliseconds.
func Find(t *terrain.Terrain, place Place) Spot {
	s := newScout(t)
	found := map[Place]func() Spot{Orbit: s.orbit, Peak: s.peak, Valley: s.valley, Coast: s.coast, Plain: s.plain}[place]()
	// Round numbers read well, and hide the last bits, in which platforms may differ.
	round := func(x *float64, scale float64) { *x = math.Round(*x*scale) / scale }
	round(&found.Latitude, 1e6)
	round(&found.Longitude, 1e6)
	for _, x := range []*float64{&found.Altitude, &found.Heading, &found.Pitch, &found.SunAzimuth} {
		round(x, 10)
	}
	return found
}

// A scout knows a terrain at points all over it.
type scout struct {
	*terrain.Terrain
	points  []icosphere.Point
	samples []terrain.Sample
	summit  float64 // the greatest height among them, and at least a few metres: the scale of the landforms
}

func newScout(t *terrain.Terrain) *scout {
	s := &scout{Terrain: t, points: icosphere.Spiral(1 << 15), summit: 10}
	s.samples = make([]terrain.Sample, len(s.points))
	parallel.Chunks(len(s.points), 1024, func(from, to int) { t.Samples(s.points[from:to], s.samples[from:to]) })
	for _, sample := range s.samples {
		s.summit = max(s.summit, float64(sample.Height))
	}
	s.summit = min(s.summit, 6000, t.Radius()/10)
	return s
}

// best returns the index with the highest score among n.
func best(n int, score func(i int) float64) int {
	winner, highest := 0, math.Inf(-1)
	for i := range n {
		if s := score(i); s > highest {
			winner, highest = i, s
		}
	}
	return winner
}

// pick returns the surveyed point with the highest score, which should be of the order of 1. It keeps away from
// the poles.
func (s *scout) pick(score func(*terrain.Sample) float64) icosphere.Point {
	return s.points[best(len(s.points), func(i int) float64 {
		return score(&s.samples[i]) - 5*max(0, math.Abs(s.points[i].Unit()[2])-0.8)
	})]
}

// pleasant is 0 for green, mild, dry land, and negative for the rest.
func (s *scout) pleasant(sample *terrain.Sample) float64 {
	if !s.HasSea() {
		return 0
	}
	score := -min(math.Abs(float64(sample.Temperature)-11)/25, 1) - math.Abs(float64(sample.Moisture)-0.6)
	if sample.Height < 0 {
		score -= 10
	}
	return score
}

func (s *scout) travel(from icosphere.Point, heading, metres float64) icosphere.Point {
	return from.Travel(heading, mgl64.RadToDeg(metres/s.Radius()))
}

const ringPoints = 32

func ringHeading(i int) float64 { return float64(i) * 360 / ringPoints }

// ring returns the heights on a circle, by ringHeading.
func (s *scout) ring(centre icosphere.Point, metres float64) (heights [ringPoints]float64) {
	var points [ringPoints]icosphere.Point
	var shapes [ringPoints]terrain.Shape
	for i := range points {
		points[i] = s.travel(centre, ringHeading(i), metres)
	}
	s.Shapes(points[:], shapes[:])
	for i, shape := range shapes {
		heights[i] = float64(shape.Height)
	}
	return heights
}

// climb moves to the best height on ever smaller circles.
func (s *scout) climb(p icosphere.Point, metres float64, score func(height float64) float64) icosphere.Point {
	for step := metres; step > metres/1000; step *= 0.8 {
		heights := s.ring(p, step)
		if i := best(ringPoints, func(i int) float64 { return score(heights[i]) }); score(heights[i]) > score(s.Height(p)) {
			p = s.travel(p, ringHeading(i), step)
		}
	}
	return p
}

// facing returns the spot above p with a heading, lit from the side.
func (s *scout) facing(p icosphere.Point, altitude, heading, pitch float64) Spot {
	latitude, longitude := p.LatLon()
	spot := Above(s.Terrain, latitude, longitude, max(altitude, 2))
	spot.Heading, spot.SunAzimuth = heading, math.Mod(heading+255, 360)
	spot.Pitch += 12 + pitch
	return spot
}

// orbit looks down on the side of the planet with the best mix of land and sea, or of light and dark ground.
func (s *scout) orbit() Spot {
	const stride = 61
	centre := s.points[stride*best(len(s.points)/stride, func(i int) float64 {
		up, light, dark := s.points[i*stride].Unit(), 1.0, 1.0
		for j := 0; j < len(s.points); j += 7 {
			sample, weight := &s.samples[j], min(max(s.points[j].Unit().Dot(up)-0.45, 0), 0.3)
			if s.HasSea() && sample.Height > 0 || !s.HasSea() && sample.Tone < 0.5 {
				light += weight * (1 + 2*float64(sample.Ruggedness))
			} else {
				dark += weight
			}
		}
		return light * math.Sqrt(dark) * min(1, 2-2.5*math.Abs(up[2]))
	})]
	latitude, longitude := centre.LatLon()
	return Above(s.Terrain, latitude, longitude, 1.2*s.Radius())
}

// peak faces the highest summit found, from its steepest side.
func (s *scout) peak() Spot {
	summit := s.pick(func(sample *terrain.Sample) float64 { return float64(sample.Height) / s.summit })
	summit = s.climb(summit, 6*s.summit, func(height float64) float64 { return height })
	distance := s.summit
	heights := s.ring(summit, distance)
	stand := s.travel(summit, ringHeading(best(ringPoints, func(i int) float64 { return -heights[i] })), distance)
	altitude := max(s.Height(summit)-s.Floor(stand)-distance/5, distance/12)
	return s.facing(stand, altitude, Bearing(stand, summit.Unit()), -2)
}

// valley looks up a valley between mountains, from above its floor.
func (s *scout) valley() Spot {
	p := s.pick(func(sample *terrain.Sample) float64 {
		return 2*min(float64(sample.Ruggedness), 0.7) + s.pleasant(sample) - float64(sample.Stone) - max(float64(sample.Ridges)+0.5, 0)
	})
	p = s.climb(p, 0.2*s.summit, func(height float64) float64 {
		if s.HasSea() && height < s.summit/200 {
			return math.Inf(-1)
		}
		return -height
	})
	near, middle, far := s.ring(p, 0.12*s.summit), s.ring(p, 0.3*s.summit), s.ring(p, 1.5*s.summit)
	way := best(ringPoints, func(i int) float64 { return far[i]/2 - middle[i] - 2*near[i] })
	return s.facing(p, s.summit/20, ringHeading(way), -4)
}

// coast looks along a hilly shore, from just off it.
func (s *scout) coast() Spot {
	land := s.pick(func(sample *terrain.Sample) float64 {
		return 2*min(float64(sample.Ruggedness), 0.4) + s.pleasant(sample) - 20*math.Abs(float64(sample.Height))/s.summit
	})
	sea := land
	for metres := s.summit / 50; metres < 3*s.Radius() && sea == land; metres *= 1.3 {
		heights := s.ring(land, metres)
		if i := best(ringPoints, func(i int) float64 { return -heights[i] }); heights[i] < -s.summit/400 {
			sea = s.travel(land, ringHeading(i), metres)
		}
	}
	for range 40 {
		if middle := icosphere.Midpoint(land, sea); s.Height(middle) < 0 {
			sea = middle
		} else {
			land = middle
		}
	}
	distance := s.summit / 12
	heights := s.ring(land, distance)
	stand := s.travel(land, ringHeading(best(ringPoints, func(i int) float64 { return -heights[i] })), distance)
	return s.facing(stand, distance/4, math.Mod(Bearing(stand, land.Unit())+25, 360), -9)
}

// plain stands on level ground, facing the highest land around.
func (s *scout) plain() Spot {
	p := s.pick(func(sample *terrain.Sample) float64 {
		return s.pleasant(sample) - 2*max(float64(sample.Moisture)-0.45, 0) - 6*float64(sample.Ruggedness) - sample.Slope/6 - float64(sample.Sand)
	})
	heights := s.ring(p, 2*s.summit)
	return s.facing(p, s.summit/400, ringHeading(best(ringPoints, func(i int) float64 { return heights[i] })), -7)
}
