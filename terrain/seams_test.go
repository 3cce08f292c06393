package terrain_test

import (
	"math"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

func TestNothingJumpsAtAPoleOrTheDateLine(t *testing.T) {
	for _, preset := range world.Presets() {
		w := testworld.New(t, preset)
		step := 1e-5 / w.Terrain.Radius() * 180 / math.Pi // a hundredth of a millimetre, in degrees
		var pairs []icosphere.Point
		for turn := -80.0; turn <= 80; turn += 10 {
			pairs = append(pairs, icosphere.At(turn, 180-step), icosphere.At(turn, step-180),
				icosphere.At(90, 0), icosphere.At(90-step, 2*turn), icosphere.At(-90, 0), icosphere.At(step-90, 2*turn))
		}
		found := make([]terrain.Sample, len(pairs))
		w.Terrain.Samples(pairs, found)
		for i := 0; i < len(found); i += 2 {
			a, b := &found[i], &found[i+1]
			first, second := w.Spec.Materials.Weights(a), w.Spec.Materials.Weights(b)
			// Heights carry a few millimetres of rounding.
			smooth := math.Abs(float64(a.Height-b.Height)) < 0.02 && a.Normal.Sub(b.Normal).Len() < 0.05
			for m := range first {
				smooth = smooth && math.Abs(first[m]-second[m]) < 0.05
			}
			if !smooth {
				t.Errorf("%s jumps at %v from %+v to %+v", preset, pairs[i].Unit(), a, b)
			}
		}
	}
}

func TestAMillionHeightsStayInTheBoundsThatCullingUses(t *testing.T) {
	points := icosphere.Spiral(1_000_000)
	shapes := make([]terrain.Shape, len(points))
	for _, seed := range []string{"0", "-1"} {
		ground := testworld.New(t, "earth", "seed="+seed).Terrain
		ground.Shapes(points, shapes)
		for i, s := range shapes {
			if h := float64(s.Height); !(h >= ground.Bounds().Min && h <= ground.Bounds().Max) {
				t.Fatalf("seed %s has %v m at point %d, outside %v", seed, h, i, ground.Bounds())
			}
		}
	}
}
