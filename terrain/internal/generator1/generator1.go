// Package generator1 is terrain generator 1, whose heights are fractal noise. Users' seeds depend on every bit of
// them, so nothing here may change a result: new landforms belong in a new generator.
//
// A kind, such as earth, lays out the broad regions of a planet. Layers then add volcanoes, eroded mountains, faults,
// craters, dunes and ground. Most have a file of their name; erosion is with mountains, and stones with ground.
package generator1

import (
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/fields"
)

// Landforms are written in metres at their kind's own radius. Constants that feed them must keep their bits on
// every platform: take functions from package portable, and convert any product that is then added to.
const km = 1000.0

// A kind lays out the broad regions of a planet.
type kind struct {
	radius     float64 // that its lengths are written for
	layerScale float64 // the size of the layers' landforms at that radius, next to Earth's
	layOut     func(*builder)
}

var kinds = map[string]kind{
	"earth":   {6371 * km, 1, (*builder).earth},
	"mars":    {3390 * km, 1, (*builder).mars},
	"moon":    {1737 * km, 1, (*builder).moon},
	"ice":     {1561 * km, 0.5, (*builder).ice},
	"ocean":   {6371 * km, 0.5, (*builder).ocean},
	"tiny":    {2 * km, 0.03, (*builder).tiny},
	"classic": {6371 * km, 1, (*builder).classic},
	"sphere":  {6371 * km, 1, func(*builder) {}},
}

// Generate returns the terrain of a seed. The parameters must be within their ranges.
//
// The layers flood some of the land that a kind lays out, and raise some more. So it builds the terrain once to
// measure that, and again with the share of land corrected. Extreme shares can still be missed by a few hundredths.
func Generate(seed int64, params Params) fields.Set {
	want := params.Layers.Land
	b := build(seed, params, want)
	if params.Layers.Kind != "sphere" && params.Layers.Relief != 0 {
		got := b.survey(b.height).shareAbove(0)
		b = build(seed, params, min(max(want+want-got, want/8), (1+want)/2))
	}
	return fields.Set{
		Graph: b.Graph, Height: b.height, Ruggedness: b.ruggedness, Temperature: b.temperature, Moisture: b.moisture,
		Sand: b.sand, Stone: b.stone, Tone: b.tone, Ridges: b.ridges, Blend: b.blend,
	}
}

// build lays out a kind for a share of land, and adds the layers.
func build(seed int64, params Params, land float64) *builder {
	k := kinds[params.Layers.Kind]
	b := &builder{Graph: noise.NewGraph(seed, params.Radius), Params: params, seed: seed, land: land}
	b.mapScale = params.Radius / k.radius
	b.heightScale = min(portable.Pow(b.mapScale, 0.75), portable.Pow(b.mapScale, 0.2))
	b.layerScale = b.heightScale * k.layerScale
	zero, one := b.Constant(0), b.Constant(1)
	b.mountainous, b.volcanic, b.faulted, b.cratered, b.stony, b.inland = zero, one, one, one, zero, one
	b.height, b.ruggedness, b.sand, b.stone = zero, zero, zero, zero
	b.tone, b.ridges, b.cliffs, b.swept = zero, zero, zero, zero

	k.layOut(b)
	b.rainCatch = b.mountainous.Limit(-1, 0.55, 0.25)
	b.addRain()
	b.addMountains(b.addVolcanoes())
	b.addFaults()
	b.addCraters()
	b.addDunes()
	b.addGround()
	if params.Layers.Craters > 0 { // only now, or crags would rise as needles from the smallest craters
		b.ridges = b.ridges.Add(b.ejecta).Limit(-1, 1, 0.1)
		b.tone = b.tone.Mul(b.ejecta.Between(1, 0.3))
	}
	b.addClimate()
	// Cliffs get the last class of roughness to themselves, or every mountain would be meshed as if it had some.
	b.ruggedness = b.ruggedness.Limit(-1, 1, 0.1).Times(0.73).Mix(one, b.cliffs)

	limit := 0.3 * params.Radius
	if params.Layers.Kind != "classic" {
		limit = min(limit, b.reach())
	}
	b.height = b.height.Times(params.Layers.Relief).Tunable().Limit(-limit, limit, limit/4).Tunable()
	return b
}

// reach is a height that landforms hardly ever come near. Their own bounds are several times too wide, because
// they allow for every octave peaking at once, and culling would suffer from that.
func (b *builder) reach() float64 {
	return max(24*km*b.layerScale, 30) * max(b.Layers.Relief, 1e-3) * max(1, b.Layers.Mountains)
}
