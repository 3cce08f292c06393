package terrain

import (
	"cmp"
	"fmt"

	"github.com/planet/planet/terrain/internal/fields"
	"github.com/planet/planet/terrain/internal/generator1"
	"github.com/planet/planet/terrain/internal/generator2"
)

// Generator is the number of the newest generator. A generator is the code that turns a seed and [Params] into
// heights. Once released, it gives the same heights for good.
const Generator = 2

// generators holds each one by its number.
var generators = map[int]func(seed int64, params Params) fields.Set{1: generate1, 2: generate2}

// GeneratorNumber returns the number of the generator that the parameters choose.
func (p Params) GeneratorNumber() int { return cmp.Or(p.Generator, 1) }

func checkGenerator(params Params) error {
	if generators[params.GeneratorNumber()] == nil {
		return fmt.Errorf("generator is %d, but must be from 1 to %d", params.Generator, Generator)
	}
	if params.Generator == 2 && params.Layers.Kind != Earth {
		return fmt.Errorf("terrain.kind is %q, but generator 2 only makes %q", params.Layers.Kind, Earth)
	}
	return nil
}

func generate2(seed int64, p Params) fields.Set {
	l, c := p.Layers, p.Climate
	return generator2.Generate(seed, generator2.Params{
		Radius: p.Radius, Sea: l.Sea, Land: l.Land, Relief: l.Relief, Detail: l.Detail,
		Plates: l.Plates, Uplift: l.Uplift, Rain: l.Rain, Mountains: l.Mountains, Erosion: l.Erosion,
		Volcanoes: l.Volcanoes, Faults: l.Faults, Craters: l.Craters, Dunes: l.Dunes,
		Ground: l.Ground, Stones: l.Stones,
		Equator: c.Equator, Poles: c.Poles, Lapse: c.Lapse, Moisture: c.Moisture,
	})
}

func generate1(seed int64, p Params) fields.Set {
	l := p.Layers
	return generator1.Generate(seed, generator1.Params{
		Radius: p.Radius,
		Layers: generator1.Layers{
			Kind: string(l.Kind), Sea: l.Sea, Land: l.Land, Relief: l.Relief, Detail: l.Detail,
			Mountains: l.Mountains, Erosion: l.Erosion, Volcanoes: l.Volcanoes, Faults: l.Faults,
			Craters: l.Craters, Dunes: l.Dunes, Ground: l.Ground, Stones: l.Stones,
		},
		Climate:  generator1.Climate(p.Climate),
		Textbook: generator1.Textbook(p.Textbook),
	})
}
