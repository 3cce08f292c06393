package report

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot"
)

func TestEveryAxisHasAFewTrueLabels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		low := math.Pow(10, 9*random.Float64()-3)
		a := plot.Axis{Min: low, Max: low * math.Pow(10, 6*math.Pow(random.Float64(), 3))}
		[]func(*plot.Axis){logarithmic, linear}[i%2](&a)
		var labels []string
		for _, tick := range a.Tick.Marker.Ticks(a.Min, a.Max) {
			if tick.Label == "" {
				continue
			}
			labels = append(labels, tick.Label)
			read, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "M", "e6").Replace(tick.Label), 64)
			if err != nil || math.Abs(read-tick.Value) > 1e-9*a.Max || len(tick.Label) > 9 {
				t.Fatalf("%v is labelled %s", tick.Value, tick.Label)
			}
		}
		if len(labels) < 3 || len(labels) > 9 {
			t.Fatalf("from %v to %v the labels are %v", a.Min, a.Max, labels)
		}
	}
}
