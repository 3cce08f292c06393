package terrain

import (
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/fields"
)

func TestTheGeneratorChoosesTheCodeThatMakesTheHeights(t *testing.T) {
	const plateau = Generator + 1
	params := Params{
		Radius: 5000, Layers: Layers{Kind: Tiny, Land: 0.5, Relief: 1, Detail: 1},
		Textbook: Textbook{Frequency: 1, Octaves: 1, Lacunarity: 2, H: 1},
	}
	height := func(generator int) (float64, error) {
		params.Generator = generator
		ground, err := New(77, params)
		if err != nil {
			return 0, err
		}
		return ground.Height(icosphere.At(10, 20)), nil
	}
	for _, unknown := range []int{-1, plateau} {
		if _, err := height(unknown); err == nil || !strings.Contains(err.Error(), "generator is") {
			t.Errorf("generator %d gives the error %v", unknown, err)
		}
	}
	generators[plateau] = func(seed int64, p Params) fields.Set {
		g := noise.NewGraph(seed, p.Radius)
		f := g.Constant(float64(seed))
		return fields.Set{
			Graph: g, Height: f, Ruggedness: f, Temperature: f, Moisture: f, Sand: f, Stone: f, Tone: f,
			Ridges: f, Blend: f,
		}
	}
	defer delete(generators, plateau)
	unset, _ := height(0)
	first, _ := height(1)
	if other, err := height(plateau); err != nil || other != 77 || first != unset || first == 0 {
		t.Errorf("the heights are %v with no generator, %v with the first and %v with another: %v",
			unset, first, other, err)
	}
}
