package noise

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
)

func TestWhereIsAProductThatSkipsWork(t *testing.T) {
	build := func(product func(f, gate Field) Field) *Program {
		g := NewGraph(3, earthRadius)
		pattern := func(name string) Field {
			return g.FBM(Octaves{Name: name, Longest: 2e6, Shortest: 2e5, Amplitude: 1, Gain: 0.5})
		}
		// The gates are recorded after the work that they skip, and one pattern is needed everywhere too.
		inner, outer, shared := pattern("inner"), pattern("outer"), pattern("shared")
		first, second := pattern("first").Step(0, 0.2), pattern("second").Step(0, 0.2)
		return g.Compile(product(product(inner.Add(shared), first).Add(outer), second).Add(shared))
	}
	skipping, points := build(Field.Where), randomPoints(2000)
	for i := range 1000 { // whole batches that are closed
		points = append(points, points[i/Batch])
	}
	if !slices.Equal(eval(skipping, points), eval(build(Field.Mul), points)) {
		t.Error("Where and Mul differ")
	}
	guarded := slices.DeleteFunc(slices.Clone(skipping.steps),
		func(s step) bool { return !s.loop || s.guard.graph == nil })
	if len(guarded) != 3 || strings.Count(skipping.Shader().Source, ".w > 0.0)") != 3 {
		t.Errorf("%d loops can be skipped, but inner, first and outer should", len(guarded))
	}
}

func TestMidpointsLieOnPlanesBetweenCreases(t *testing.T) {
	const wavelength, step = 1000.0, 0.05
	g := NewGraph(3, earthRadius)
	program := g.Compile(g.Midpoint(Octaves{Longest: wavelength, Shortest: wavelength / 4, Amplitude: 100, Gain: 0.5},
		nil))
	points := make([]icosphere.Point, 100_000)
	for i := range points {
		points[i] = icosphere.At(20, 30).Travel(90, float64(i)*step/earthRadius*180/math.Pi)
	}
	samples, creases, highest := eval(program, points), 0, 0.0
	for i, next := range samples[1:] {
		east, _ := points[i].Compass()
		before, after, rise := slope(samples[i], east), slope(next, east), float64(next.Value-samples[i].Value)/step
		if rise < min(before, after)-3e-3 || rise > max(before, after)+3e-3 {
			t.Fatalf("step %d rises by %v, between slopes of %v and %v", i, rise, before, after)
		}
		if highest = max(highest, math.Abs(float64(next.Value))); math.Abs(after-before) > 1e-4 {
			creases++
		}
	}
	if creases < 20 || creases > 200 || highest < 30 || highest > 175 {
		t.Errorf("20 cells of the finest octave have %d creases, and reach %v m", creases, highest)
	}
}

func TestAShaderThatIsTooLargeIsAnError(t *testing.T) {
	g := NewGraph(1, earthRadius)
	sum := g.Constant(0)
	for range 50 {
		sum = sum.Add(g.FBM(Octaves{Longest: 1e6, Shortest: 0.1, Amplitude: 1, Gain: 0.5}))
	}
	if err := g.Compile(sum).CheckShader(); err == nil || !strings.Contains(err.Error(), "too many octaves") {
		t.Errorf("got %v", err)
	}
}
