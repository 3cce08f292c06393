package viewpoint

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/elevation"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/terrain"
)

// A placeFinder knows a terrain at points all over it, or all over its regional data.
type placeFinder struct {
	*terrain.Terrain
	region  *elevation.Grid // nil for the whole planet
	points  []icosphere.Point
	samples []terrain.Sample
	summit  float64 // the greatest height among them, and at least a few metres: the scale of the landforms
}

func newPlaceFinder(t *terrain.Terrain) *placeFinder {
	s := &placeFinder{Terrain: t, points: t.Spread(1 << 15), summit: 10}
	s.samples = make([]terrain.Sample, len(s.points))
	parallel.Chunks(len(s.points), 1024, func(from, to int) { t.Samples(s.points[from:to], s.samples[from:to]) })
	for _, sample := range s.samples {
		s.summit = max(s.summit, float64(sample.Height))
	}
	s.summit = min(s.summit, 6000, t.Radius()/10)
	if data := t.Data(); data != nil && !data.Grids[len(data.Grids)-1].Global() {
		s.region = data.Grids[len(data.Grids)-1]
		width, height := s.region.Size()
		s.summit = min(s.summit, min(width, height)/4)
	}
	return s
}

// offData is what a view loses of its rating by standing outside the regional data.
const offData = 1e6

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

// rank returns the indices of the surveyed points, the most suitable first, and each point's score. A suitability
// should be of the order of 1. It keeps away from the poles.
func (s *placeFinder) rank(suitability func(*terrain.Sample) float64) (order []int, scores []float64) {
	order, scores = make([]int, len(s.points)), make([]float64, len(s.points))
	for i, p := range s.points {
		order[i], scores[i] = i, suitability(&s.samples[i])-5*max(0, math.Abs(p.Unit()[2])-0.8)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return order, scores
}

// choose visits the surveyed points that rank highest, and returns the view that rates best.
func (s *placeFinder) choose(
	suitability func(*terrain.Sample) float64, visit func(icosphere.Point) (view Viewpoint, rating float64),
) Viewpoint {
	visits := min(24, len(s.points))
	order, scores := s.rank(suitability)
	views, ratings := make([]Viewpoint, visits), make([]float64, visits)
	parallel.Chunks(visits, 1, func(i, _ int) {
		if views[i], ratings[i] = visit(s.points[order[i]]); !s.covers(views[i].Point()) {
			ratings[i] -= offData
		}
	})
	return views[best(visits, func(i int) float64 { return ratings[i] + scores[order[i]] })]
}

// pleasant is 0 for green, mild, dry land, and negative for the rest.
func (s *placeFinder) pleasant(sample *terrain.Sample) float64 {
	if !s.HasSea() {
		return 0
	}
	score := -min(math.Abs(float64(sample.Temperature)-11)/25, 1) - math.Abs(float64(sample.Moisture)-0.6)
	if sample.Height < 0 {
		score -= 10
	}
	return score
}

func (s *placeFinder) travel(from icosphere.Point, heading, metres float64) icosphere.Point {
	return from.Travel(heading, mgl64.RadToDeg(metres/s.Radius()))
}

const ringPoints = 32

func ringHeading(i int) float64 { return float64(i) * 360 / ringPoints }

// ring returns the heights on a circle, by ringHeading.
func (s *placeFinder) ring(centre icosphere.Point, metres float64) (heights [ringPoints]float64) {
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

// skyline returns how steeply the ground within a few times a distance rises above an eye's height, by ringHeading.
func (s *placeFinder) skyline(stand icosphere.Point, eye, distance float64) (slopes [ringPoints]float64) {
	for _, share := range []float64{0.25, 0.5, 0.75, 1, 1.3, 2} {
		for i, height := range s.ring(stand, share*distance) {
			slopes[i] = max(slopes[i], (height-eye)/(share*distance))
		}
	}
	return slopes
}

// climb moves to the best height on ever smaller circles.
func (s *placeFinder) climb(p icosphere.Point, metres float64, score func(height float64) float64) icosphere.Point {
	for step := metres; step > metres/100; step *= 0.75 {
		heights := s.ring(p, step)
		i := best(ringPoints, func(i int) float64 { return score(heights[i]) })
		if next := s.travel(p, ringHeading(i), step); score(heights[i]) > score(s.Height(p)) && s.covers(next) {
			p = next
		}
	}
	return p
}

// facing returns the viewpoint above p with a heading, lit from the side.
func (s *placeFinder) facing(p icosphere.Point, altitude, heading, pitch float64) Viewpoint {
	latitude, longitude := p.LatLon()
	viewpoint := Above(s.Terrain, latitude, longitude, max(altitude, 2))
	viewpoint.Heading, viewpoint.SunAzimuth = heading, math.Mod(heading+255, 360)
	viewpoint.Pitch += 12 + pitch
	return viewpoint
}
