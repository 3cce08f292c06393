package metric_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/lod/morph"
)

func TestAStepMovesUnderHalfAPixel(t *testing.T) {
	ground, random, seen := testworld.New(t, "sphere").Terrain, rand.New(rand.NewPCG(2, 2)), 0
	for range 20000 {
		view := randomView(random)
		m := *metric.New(ground, view, lod.Target{Error: 2})
		piece, still := randomPiece(random, view, m.Radius), metric.NewPace(&m, &m)
		c := m.ToCamera(piece.Centre)
		if at := m.Pixel(c); c[2] > 0 && at[0] > 0 && at[1] > 0 && at[0] < 1280 && at[1] < 720 {
			seen++
			lifted := m.ToCamera(piece.Centre.Mul(1 + still.Step(piece.Centre, piece.Radius, 0)/m.Radius))
			if pixels := m.Pixel(lifted).Sub(at).Len(); !(pixels < 0.5) {
				t.Fatalf("from %+v a step moves %+v by %g pixels", view, piece, pixels)
			}
		}
	}
	if seen < 1000 {
		t.Errorf("only %d pieces were in sight", seen)
	}
}

func TestNothingMorphsAfterAJump(t *testing.T) {
	ground := testworld.New(t, "sphere").Terrain
	view := lod.View{Camera: lod.Camera{Over: icosphere.At(0, 0), Height: 1000, FOV: 60}, Size: size}
	now, ahead := *metric.New(ground, view, lod.Target{Error: 2}), icosphere.At(0.1, 0).Unit().Mul(ground.Radius())
	for name, c := range map[string]struct {
		change func(*lod.View)
		jump   bool
	}{
		"a step":       {func(v *lod.View) { v.Height += 10 }, false},
		"a small turn": {func(v *lod.View) { v.Heading += 5 }, false},
		"a teleport":   {func(v *lod.View) { v.Height += 1e5 }, true},
		"a swing":      {func(v *lod.View) { v.Heading += 90 }, true},
		"a zoom":       {func(v *lod.View) { v.FOV = 30 }, true},
	} {
		earlier := view
		c.change(&earlier)
		before := *metric.New(ground, earlier, lod.Target{Error: 2})
		if pace := metric.NewPace(&before, &now); math.IsInf(pace.Step(ahead, 10, 1), 1) != c.jump {
			t.Errorf("after %s the step is %g", name, pace.Step(ahead, 10, 1))
		}
	}
}

func TestChordHeightLiesOnTheEdge(t *testing.T) {
	const radius = 1000
	a, b := lod.Vertex{Point: icosphere.At(10, 20), Height: 300}, lod.Vertex{Point: icosphere.At(-30, 50), Height: -100}
	middle := lod.Vertex{Point: icosphere.Midpoint(a.Point, b.Point), Height: morph.ChordHeight(&a, &b, radius)}
	along := b.Position(radius).Sub(a.Position(radius)).Normalize()
	if off := middle.Position(radius).Sub(a.Position(radius)).Cross(along).Len(); off > 1e-4 {
		t.Errorf("the middle is %g m off the edge", off)
	}
}

// Ground near the horizon sees little of a leap, and would swell into shape for a second after it.
func TestALeapIsACutAndAFastClimbIsNot(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	metricAt := func(height float64) *metric.Metric {
		view := lod.View{Camera: lod.Camera{Over: icosphere.At(0, 0), Height: height, FOV: 60}, Size: size}
		m := *metric.New(ground, view, lod.Target{Error: 2})
		return &m
	}
	for heights, want := range map[[2]float64]bool{
		{5e3, 800e3}: true, {800e3, 5e3}: true, {700e3, 800e3}: false, {5e3, 6e3}: false,
	} {
		if got := metric.NewPace(metricAt(heights[0]), metricAt(heights[1])).Cut; got != want {
			t.Errorf("between the heights %v, Cut is %v", heights, got)
		}
	}
}
