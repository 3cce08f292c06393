package gpu_test

import (
	"strings"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

type fold string

type dials struct {
	rings int
	bias  float64
	fold  fold
}

func tunable(got *dials) gpu.Registration {
	rings := gpu.Range[int]{Name: "rings", Default: 3, Min: 1, Max: 9}
	bias := gpu.Range[float64]{Name: "s", Default: 0.5, Min: -1, Max: 1} // its name ends another's
	folds := gpu.Choice[fold]{Name: "fold", Default: "in", Values: []fold{"in", "out"}}
	return gpu.Registration{
		Name: "mine", Parameters: []gpu.Parameter{rings, bias, folds},
		NewRefiner: func(_ *terrain.Terrain, o gpu.Options) lod.Refiner {
			*got = dials{rings.In(o), bias.In(o), folds.In(o)}
			return nil
		},
	}
}

func TestParametersReachTheMethod(t *testing.T) {
	for text, want := range map[string]dials{
		"rings=9":                   {9, 0.5, "in"},
		"s=-1e-1":                   {3, -0.1, "in"},
		"fold=out:s=0:rings=1":      {1, 0, "out"},
		"rings=2.0:fold=in:s=+0.25": {2, 0.25, "in"},
	} {
		var got dials
		r, err := tunable(&got).With(text)
		if err != nil || r.Check() != nil || r.Name != "mine:"+text {
			t.Fatalf("%s gives %s: %v, %v", text, r.Name, err, r.Check())
		}
		if r.NewRefiner(nil, gpu.Options{}); got != want {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}

func TestBadParametersAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"ring=2":          `did you mean "rings"`,
		"":                "only rings, s, fold",
		"rings":           "as in mine:rings=3",
		"rings=":          "from 1 to 9",
		"rings=10":        "from 1 to 9",
		"rings=1.5":       "whole number",
		"rings=\n2":       "from 1 to 9",
		"s=NaN":           "from -1 to 1",
		"fold=OUT":        "one of in, out",
		"rings=1:rings=2": "twice",
	} {
		if _, err := tunable(nil).With(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestBadDeclarationsAreRefused(t *testing.T) {
	for want, extra := range map[string]gpu.Parameter{
		"lower-case":     gpu.Range[int]{Name: "a=b"},
		"two parameters": gpu.Range[int]{Name: "rings"},
		"from 1 to 2":    gpu.Range[int]{Name: "low", Min: 1, Max: 2},
		"one of 4":       gpu.Choice[int]{Name: "grid", Values: []int{4}},
		"comma":          gpu.Choice[string]{Name: "pair", Default: "a", Values: []string{"a", "b,c"}},
	} {
		r := tunable(nil)
		r.Parameters = append(r.Parameters, extra)
		if err := r.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
