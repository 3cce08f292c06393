package texturing

import (
	"math"

	"github.com/planet/planet/terrain"
)

// Albedo returns the ground's colour at a sample: each material's between its colour and its accent, by its weight.
// It leaves out the mottling that the renderer adds.
func (p *Palette) Albedo(s *terrain.Sample) (c Color) {
	layers, blend := p.Layers(), 0.15*float64(s.Blend)
	for m, weight := range p.Weights(s) {
		accent := min(max(float64(s.Tone)+blend, 0), 1)
		switch moisture := float64(s.Moisture) + blend; Material(m) {
		case Forest:
			moisture -= 0.3
			fallthrough
		case Tundra, Grass:
			accent = 1 - ease((moisture-0.25)/0.43)
		default:
		}
		for i := range c {
			c[i] += weight * (layers[m].Color[i] + accent*(layers[m].Accent[i]-layers[m].Color[i]))
		}
	}
	return c
}

// SRGB returns the colour as a screen takes it, each channel from 0 to 1.
func (c Color) SRGB() (encoded [3]float64) {
	for i, x := range c {
		if encoded[i] = 12.92 * max(x, 0); x > 0.0031308 {
			encoded[i] = 1.055*math.Pow(min(x, 1), 1/2.4) - 0.055
		}
	}
	return encoded
}
