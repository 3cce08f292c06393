package experiment

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/gputest"
)

func TestSearchMeetsRipplingPowerLaws(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		scale, power, phase := math.Exp2(1-4*random.Float64()), 0.6+0.8*random.Float64(), 7*random.Float64()
		law := func(target float64) float64 { // with a ripple each octave, as levels of detail give
			return scale * math.Pow(target, power) * (1 + 0.05*math.Sin(2*math.Pi*math.Log2(target)+phase))
		}
		sought, calls := 1+3*random.Float64(), 0
		target, passes, _ := search(sought, func(target float64) (Number, error) {
			calls++
			return Number(law(target)), nil
		})
		if passes != calls || passes >= MaxPasses || math.Abs(law(target)/sought-1) > Tolerance {
			t.Fatalf("%v·x^%v: %v gives %v for %v, after %d calls", scale, power, target, law(target), sought, calls)
		}
	}
}

func TestSearchEndsWhereNoTargetHelps(t *testing.T) {
	for _, fixed := range []Number{0, 0.01, 900, None()} {
		target, passes, err := search(2, func(float64) (Number, error) { return fixed, nil })
		if err != nil || passes >= MaxPasses || !(target >= 0.1 && target <= 1000) {
			t.Errorf("an error that is always %v gives %v after %d passes: %v", fixed, target, passes, err)
		}
	}
}

func TestEveryAdaptiveMethodIsBroughtToTheErrorSought(t *testing.T) {
	p := smallPlan(t, flight.Source{Name: flight.Descent})
	p.Errors, p.AtErrors, p.Runs, p.Level = nil, []float64{2}, 0, 3
	context, all, opened := gputest.Context(t), methods.All(), map[string]int{}
	for i, m := range all {
		all[i] = gpu.Registration{Name: m.Name, NewMethod: func(s *gpu.Scene, o gpu.Options) (gpu.Method, error) {
			opened[m.Name]++
			return m.Open(s, o)
		}}
	}
	for i, r := range run(t, context, p, Finish, all...) {
		met := math.Abs(float64(r.Error.P99)/2-1) <= 0.05
		if met != methods.IsAdaptive(all[i]) || met == slices.Contains(r.Faults, Unmet) || r.AtError != 2 ||
			opened[r.Method] > 6 || r.Passes != opened[r.Method] {
			t.Errorf("%s measures %v at a target of %v, after %d passes, with the faults %q %s",
				r.Method, r.Error.P99, r.ErrorTarget, opened[r.Method], r.Faults, r.Failure)
		}
	}
}

func TestTimedRunsHaveTheTargetThatWasFound(t *testing.T) {
	p := smallPlan(t, flight.Source{Name: flight.Skim})
	p.Errors, p.AtErrors = nil, []float64{3}
	r := run(t, gputest.Context(t), p, Finish, methods.All()[0])[0]
	for i, f := range r.Timings[0].Frames {
		if f.Triangles != r.Metering.Frames[i].Triangles {
			t.Errorf("frame %d was timed with %d triangles, and metered with %d",
				f.Number, f.Triangles, r.Metering.Frames[i].Triangles)
		}
	}
}
