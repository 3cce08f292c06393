package formation_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestARayStopsWhereSmallStepsFirstMeetRock(t *testing.T) {
	const step, limit = 0.1, 120 // metres
	ground, random := testworld.New(t, "earth").Terrain, rand.New(rand.NewPCG(1, 2))
	atlas := formation.NewAtlas(ground, testworld.FormationAmount)
	var outcrops, grounds, misses int
	for _, f := range testworld.Formations(ground, 1) {
		for i := range 24 {
			from := f.Way[i%len(f.Way)]
			scatter := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
			to := f.Bounds().Centre.Add(scatter.Mul(12))
			way, want := to.Sub(from).Normalize(), 0.0
			for want < limit && f.Density(from.Add(way.Mul(want))) < 0 {
				want += step
			}
			got, hit := atlas.Cast(f.ToPlanet(from), f.Axes.Mul3x1(way))
			if !hit {
				got = limit
			}
			if math.Abs(min(got, limit)-want) > 2*step {
				t.Errorf("in a %s, ray %d stops after %.2f m, not %.2f", f.Kind, i, got, want)
			}
			switch {
			case got >= limit:
				misses++
			case atlas.Outcrop(f.ToPlanet(from.Add(way.Mul(got)))) != nil:
				outcrops++
			default:
				grounds++
			}
		}
	}
	if min(outcrops, grounds, misses) < 10 {
		t.Errorf("%d rays meet formations, %d the ground and %d nothing", outcrops, grounds, misses)
	}
}
