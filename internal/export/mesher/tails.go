package mesher

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
)

// A tail is the most metres that the ground strays from the middle of many edges of one length, by their class of
// ruggedness. Lone craters and volcanoes make that far more than what is typical.
type tail [terrain.RoughnessClasses]float64

// tails are those of edges of the radius, and of each half of that. Each is surveyed when it is first needed.
type tails struct {
	radius float64
	levels [terrain.RoughnessLevels]func() *tail
}

// newTails takes the ground, and the quicker copy of it that gives the ends of edges.
func newTails(ground, sampled *terrain.Terrain) *tails {
	t := &tails{radius: ground.Radius()}
	for level := range t.levels {
		t.levels[level] = sync.OnceValue(func() *tail { return survey(ground, sampled, math.Ldexp(t.radius, -level)) })
	}
	return t
}

func classOf(ruggedness float32) int {
	return int(math.Sqrt(float64(min(max(ruggedness, 0), 1)))*(terrain.RoughnessClasses-1) + 0.5)
}

func survey(ground, sampled *terrain.Terrain, length float64) *tail {
	const (
		edges  = 1 << 15
		enough = 200 // edges of a class, to trust its own worst
	)
	middles, ends := icosphere.Spiral(edges), make([]icosphere.Point, 0, 2*edges)
	arc := mgl64.RadToDeg(length / 2 / ground.Radius())
	for i, p := range middles {
		end := p.Travel(float64(i), arc)
		ends = append(ends, end, icosphere.Toward(p.Unit().Mul(2*p.Unit().Dot(end.Unit())).Sub(end.Unit())))
	}
	shapes := make([]terrain.Shape, 3*edges)
	ground.Shapes(middles, shapes[:edges])
	sampled.Shapes(ends, shapes[edges:])
	var worst tail
	var counts [len(worst)]int
	for i, middle := range shapes[:edges] {
		a, b := shapes[edges+2*i], shapes[edges+2*i+1]
		class := classOf(max(a.Ruggedness, b.Ruggedness))
		worst[class] = max(worst[class], math.Abs(float64(middle.Height-(a.Height+b.Height)/2)))
		counts[class]++
	}
	for class := range worst {
		if worst[class] = slices.Max(worst[:class+1]); counts[class] < enough {
			worst[class] = slices.Max(worst[:])
		}
	}
	return &worst
}

// at returns the tail for edges of a length and class, between those that were surveyed.
func (t *tails) at(length float64, class int) float64 {
	share, exponent := math.Frexp(min(length/t.radius, 0.999)) // from 0.5 to 1 of the coarser length
	level := min(-exponent, len(t.levels)-2)
	coarse, fine := t.levels[level]()[class], t.levels[level+1]()[class]
	return fine + (max(coarse, fine)-fine)*(2*share-1)
}
