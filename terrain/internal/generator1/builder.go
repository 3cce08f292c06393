package generator1

import (
	"github.com/planet/planet/noise"
)

// A builder holds a terrain's fields while its kind and layers add to them.
type builder struct {
	*noise.Graph
	Params
	seed int64
	land float64 // the share of land for the kind to aim at

	// Factors on lengths, each 1 for an Earth-like kind at its own radius.
	mapScale    float64 // on the widths of continents and other regions: the radius, over the kind's own
	heightScale float64 // on the kind's heights; it shrinks less than mapScale, so a small planet has more relief
	layerScale  float64 // on the heights and widths of the layers' landforms: heightScale times the kind's factor

	// The regions that a kind marks for the layers, each from 0 to 1.
	mountainous, volcanic, faulted, cratered, stony noise.Field
	inland                                          noise.Field // 0 at sea and on coasts
	latitude                                        noise.Field // its sine, as climate zones follow it
	rainCatch                                       noise.Field // mountainous, but with the valleys included
	cliffs                                          noise.Field // where there are mesas
	// swept runs from 0, where half the dry lowlands have dunes, to 1, where none do.
	swept  noise.Field
	ejecta noise.Field // of fresh craters, if there are any

	height, ruggedness, temperature, moisture, sand, stone, tone, ridges, blend noise.Field
}

func (b *builder) raise(height noise.Field) { b.height = b.height.Add(height) }

func (b *builder) roughen(where noise.Field, amount float64) {
	b.ruggedness = b.ruggedness.Add(where.Times(amount))
}
