package texturing

import (
	"math"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/terrain"
)

// Albedo returns the ground's colour at a sample: each material's between its colour and its accent, by its weight.
// It leaves out the mottling that the renderer adds.
func (p *Palette) Albedo(s *terrain.Sample) (c Color) { return p.Painter().Albedo(s) }

// Albedo is [Palette.Albedo].
func (p *Painter) Albedo(s *terrain.Sample) (c Color) {
	var weights [Count]float64
	p.weigh(s, &weights)
	blend := 0.15 * float64(s.Blend)
	tone, moisture := min(max(float64(s.Tone)+blend, 0), 1), float64(s.Moisture)+blend
	drought := 1 - portable.Smoothstep((moisture-0.25)*(1/0.43))
	dust := 0.4 * drought * drought * weights[Rock] // dry rock takes on the soil's colour
	weights[Rock], weights[Soil] = weights[Rock]-dust, weights[Soil]+dust

	var red, green, blue float64 // Go keeps no array in registers
	for m := range weights {
		weight, accent := weights[m], tone
		if weight == 0 {
			continue
		}
		switch Material(m) {
		case Forest:
			accent = 1 - portable.Smoothstep((moisture-0.55)*(1/0.43))
		case Tundra, Grass:
			accent = drought
		default:
		}
		look, plain, accented := &p.layers[m].Look, weight*(1-accent), weight*accent
		red += plain*look.Color[0] + accented*look.Accent[0]
		green += plain*look.Color[1] + accented*look.Accent[1]
		blue += plain*look.Color[2] + accented*look.Accent[2]
	}
	return Color{red, green, blue}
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
