package generator1

import "github.com/planet/planet/noise"

// addVolcanoes piles up cones in volcanic regions, with gullies down their flanks. It returns how fully they have
// buried the land, from 0 to 1.
func (b *builder) addVolcanoes() (buried noise.Field) {
	if b.Layers.Volcanoes == 0 {
		return b.Constant(0)
	}
	o := where(b.volcanic,
		b.largest(b.octaves("volcanoes", 61*km*b.layerScale, 30*km*b.layerScale, 4600*b.layerScale, 0.55)))
	outline := where(b.volcanic, b.octaves("volcano outlines", 7.6*km*b.layerScale, 3.8*km*b.layerScale, 1.3, 0.5))
	cones, footprint := b.Cones(noise.Scatter{Octaves: o, Density: b.Layers.Volcanoes, Wobble: b.FBM(outline)})
	buried = footprint.Step(0, 0.6)
	b.raise(cones.Height)
	if b.Layers.Erosion > 0 {
		o := tunable(where(buried, b.octaves("volcano gullies", 1.9*km*b.layerScale, 240*b.layerScale,
			85*b.layerScale*b.Layers.Erosion, 0.48)))
		gullies, _ := b.Erode(cones, noise.Gullies{
			Stripes: noise.Stripes{Octaves: o, PerCell: 1.2, Disorder: 0.6},
			Level:   b.Constant(0), Flat: 0.1, Rounding: 0.1, Branching: 0.4,
		})
		b.raise(gullies)
	}
	b.roughen(b.volcanic.Times(0.3).Add(buried), 0.3)
	return buried
}

// largest drops those octaves of scattered features that are too large for the planet.
func (b *builder) largest(o noise.Octaves) noise.Octaves {
	for o.Longest > b.Params.Radius/2 {
		o.Longest, o.Amplitude = o.Longest/2, float64(o.Amplitude*o.Gain)
	}
	return o
}
