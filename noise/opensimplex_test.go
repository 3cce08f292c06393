package noise

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
)

func TestOpenSimplexMatchesTheReference(t *testing.T) {
	text, err := os.ReadFile("testdata/opensimplex.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(rows) != 301 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	worst := 0.0
	for _, row := range rows[1:] {
		var seed int64
		var p [3]float64
		var want float64
		if _, err := fmt.Sscan(strings.Join(row, " "), &seed, &p[0], &p[1], &p[2], &want); err != nil {
			t.Fatal(err)
		}
		got, _ := NewOpenSimplex3(seed).Eval(p)
		worst = max(worst, math.Abs(got-want))
	}
	if t.Logf("largest difference %.3g", worst); worst > 4e-6 {
		t.Fail()
	}
}

func TestOpenSimplexKernelMatchesFloat64(t *testing.T) {
	const seed = 9007199254740993
	points := randomPoints(2000)
	reference := NewOpenSimplex3(seed)
	for _, cells := range []float64{3, 1875, 6 * 12345 << 10} { // a sixth of each is a float32, so it is not rounded
		wavelength := earthRadius / cells
		g := NewGraph(seed, earthRadius)
		f := g.Sum(Fractal{
			Octaves: Octaves{Longest: wavelength, Shortest: wavelength, Amplitude: 1, Gain: 1},
			Basis:   OpenSimplex, Lacunarity: 2,
		})
		for i, s := range eval(g.Compile(f), points) {
			value, gradient := reference.Eval(points[i].Unit().Mul(cells))
			miss := math.Abs(value - float64(s.Value))
			for axis := range gradient {
				miss = max(miss, math.Abs(gradient[axis]-float64(s.Gradient[axis])*wavelength)/5)
			}
			if miss > 4e-6 {
				t.Fatalf("%v cells, point %d: got %v, want %v and %v per cell", cells, i, s, value, gradient)
			}
		}
	}
}
