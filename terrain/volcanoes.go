package terrain

import "github.com/planet/planet/noise"

// Volcanoes are cones, and the share of the ground that they have buried.
type volcanoes struct {
	noise.Relief
	footprint noise.Field
}

// addVolcanoes piles up cones in volcanic regions. It returns them so that erosion can run down their flanks.
func (b *builder) addVolcanoes() *volcanoes {
	if b.Layers.Volcanoes == 0 {
		return nil
	}
	o := b.largest(b.octaves("volcanoes", 61*km*b.size, 30*km*b.size, 4200*b.size, 0.55))
	o.Mask = b.volcanic
	cones, footprint := b.Cones(noise.Scatter{Octaves: o, Density: b.Layers.Volcanoes})
	b.raise(cones.Height)
	b.roughen(b.volcanic, 0.1)
	return &volcanoes{cones, footprint.Step(0, 0.5)}
}

// largest drops those octaves of scattered features that are too large for the planet.
func (b *builder) largest(o noise.Octaves) noise.Octaves {
	for o.Longest > b.Params.Radius/2 {
		o.Longest, o.Amplitude = o.Longest/2, float64(o.Amplitude*o.Gain)
	}
	return o
}
