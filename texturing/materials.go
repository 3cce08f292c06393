// Package texturing decides what covers the ground.
//
// Materials are painted over each other in a fixed order, each where its rule holds. The terrain's blend map
// shifts what the rules see, which turns their borders into fractal patchwork. The GLSL counterpart is materials.glsl.
package texturing

import (
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/terrain"
)

// A Material is a kind of ground cover.
type Material int

// The materials, in the order that they are painted. Soil is the ground under all the others.
const (
	Soil Material = iota
	Tundra
	Grass
	Forest
	Sand
	Rock
	Snow
	// Count is the number of materials.
	Count = iota
)

// String returns the material's name in lower case.
func (m Material) String() string {
	return [Count]string{"soil", "tundra", "grass", "forest", "sand", "rock", "snow"}[m]
}

// A Color is a reflectance in linear red, green and blue.
type Color [3]float64

// A Band is the lowest and highest value at which a rule holds. Its edges are soft.
type Band [2]float64

// A Look is how a material reflects light.
type Look struct {
	Color     Color   `key:"color" range:"0 1" doc:"Reflectance in linear red, green and blue."`
	Accent    Color   `key:"accent" range:"0 1" doc:"The colour that it shades into: for plants with drought, for the rest by region."`
	Bump      float64 `key:"bump" range:"0 2" doc:"How uneven and mottled it is, at sizes too fine for the terrain's own shape."`
	Roughness float64 `key:"roughness" range:"0.1 1" doc:"How widely it spreads the sun's reflection: low is glossy, 1 is matt."`
}

// A Layer is a material that is painted where all its bands hold.
type Layer struct {
	Look
	Cover       float64 `key:"cover" range:"0 1" doc:"How fully it covers the ground where all four bands hold; 0 leaves it out."`
	Height      Band    `key:"height" unit:"m" range:"-1000000 1000000" doc:"Heights at which it lies."`
	Slope       Band    `key:"slope" unit:"°" range:"0 90" doc:"Slopes on which it lies."`
	Temperature Band    `key:"temperature" unit:"°C" range:"-300 300" doc:"Mean temperatures, which follow latitude and height."`
	Moisture    Band    `key:"moisture" range:"0 1" doc:"Moisture, from desert to rain forest."`
}

// A Palette is a planet's materials. Besides their bands, sand lies on beaches and dunes, and rock on crags and stones.
type Palette struct {
	Soil   Look  `key:"soil"`
	Tundra Layer `key:"tundra"`
	Grass  Layer `key:"grass"`
	Forest Layer `key:"forest"`
	Sand   Layer `key:"sand"`
	Rock   Layer `key:"rock"`
	Snow   Layer `key:"snow"`
}

// Layers returns the palette by material. Soil's rule holds everywhere.
func (p *Palette) Layers() [Count]Layer {
	return [Count]Layer{Everywhere(p.Soil), p.Tundra, p.Grass, p.Forest, p.Sand, p.Rock, p.Snow}
}

// Everywhere returns a layer whose bands are as wide as they can be.
func Everywhere(look Look) Layer {
	return Layer{look, 1, Band{-1e6, 1e6}, Band{0, 90}, Band{-300, 300}, Band{0, 1}}
}

// Edges are a layer's bands as the rules apply them, in the order height, slope, temperature and moisture.
// Each edge is soft over ±Softness, and those at the end of their range are open.
type Edges struct {
	Low, High, Softness [4]float64
}

// open is an edge that no quantity reaches.
const open = 1e7

// Edges returns the layer's bands, ready to be applied.
func (l *Layer) Edges() (e Edges) {
	widest := Everywhere(l.Look)
	all := [4]Band{widest.Height, widest.Slope, widest.Temperature, widest.Moisture}
	for i, band := range [4]Band{l.Height, l.Slope, l.Temperature, l.Moisture} {
		e.Low[i], e.High[i] = band[0], band[1]
		if band[0] <= all[i][0] {
			e.Low[i] = -open
		}
		if band[1] >= all[i][1] {
			e.High[i] = open
		}
	}
	e.Softness = [4]float64{1, 4, 1, 0.07}
	return e
}

// A Painter is a palette whose rules are worked out once. For many samples it is several times as fast.
type Painter struct {
	layers [Count]Layer
	limits [Count][]limit
}

// A limit is one band of [Edges] that is not open at both ends.
type limit struct {
	quantity            int // its index there
	low, high, softness float64
}

// Painter returns the painter of the palette as it is now.
func (p *Palette) Painter() *Painter {
	painter := &Painter{layers: p.Layers()}
	limits := make([]limit, 0, 4*Count)
	for m := range painter.layers {
		e := painter.layers[m].Edges()
		for i := range e.Low {
			if e.Low[i] > -open || e.High[i] < open {
				limits = append(limits, limit{i, e.Low[i], e.High[i], e.Softness[i]})
			}
		}
		painter.limits[m], limits = limits, limits[len(limits):]
	}
	return painter
}

// Weights returns the share of the ground that each material covers at a sample. They add up to 1.
func (p *Palette) Weights(s *terrain.Sample) (weights [Count]float64) { return p.Painter().Weights(s) }

// Weights is [Palette.Weights].
func (p *Painter) Weights(s *terrain.Sample) (weights [Count]float64) {
	p.weigh(s, &weights)
	return weights
}

// weigh fills in weights, which must be 0.
func (p *Painter) weigh(s *terrain.Sample, weights *[Count]float64) {
	blend := float64(s.Blend)
	lush := 0.0 // where it is warm and wet, plants climb steeper slopes and overgrow crags
	if s.Moisture > 0.55 && s.Temperature > 5 {
		lush = portable.Smoothstep((float64(s.Moisture)-0.55)/0.35) * portable.Smoothstep((float64(s.Temperature)-5)/15)
	}
	place := [4]float64{
		float64(s.Height) * (1 + 0.1*blend), s.Slope*(1-0.25*lush) + 6*(blend+float64(s.Ridges)),
		float64(s.Temperature) + 2.2*blend + float64(s.Ridges), float64(s.Moisture) + 0.13*blend,
	}
	bare := 1.0
	for m := Snow; m >= Soil && bare != 0; m-- {
		if p.layers[m].Cover == 0 {
			continue
		}
		cover := hold(p.limits[m], &place)
		switch m {
		case Sand:
			cover = max(cover, float64(s.Sand))
		case Rock:
			cover = max(cover, float64(s.Stone)*(1-0.55*lush))
		case Tundra, Grass, Forest:
			if s.Height < 1 { // plants stop at the shore
				cover *= portable.Smoothstep(float64(s.Height))
			}
		default:
		}
		if cover != 0 {
			weights[m] = bare * cover * p.layers[m].Cover
			bare -= weights[m]
		}
	}
}

// hold returns how far some limits all hold at a place, from 0 to 1. Most places are well inside or outside each.
func hold(limits []limit, place *[4]float64) float64 {
	share := 1.0
	for i := range limits {
		l := &limits[i]
		switch above, below := place[l.quantity]-l.low, l.high-place[l.quantity]; {
		case above >= l.softness && below >= l.softness:
		case above <= -l.softness || below <= -l.softness:
			return 0
		default:
			share *= portable.Smoothstep(min(above, below)/l.softness/2 + 0.5)
		}
	}
	return share
}

// Dominant returns the material that covers most of the ground at a sample.
func (p *Palette) Dominant(s *terrain.Sample) (best Material) {
	weights := p.Weights(s)
	for m, weight := range weights {
		if weight > weights[best] {
			best = Material(m)
		}
	}
	return best
}
