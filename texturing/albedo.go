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
	soil, blend := &p.layers[Soil], 0.15*float64(s.Blend)
	tone := min(max(float64(s.Tone)+blend, 0), 1)
	drought := func(thirst float64) float64 {
		return 1 - portable.Smoothstep((float64(s.Moisture)+blend-thirst-0.25)/0.43)
	}
	for m, weight := range p.Weights(s) {
		if weight == 0 {
			continue
		}
		look := &p.layers[m].Look
		color := look.Color.toward(look.Accent, tone)
		switch Material(m) {
		case Forest:
			color = look.Color.toward(look.Accent, drought(0.3))
		case Tundra, Grass:
			color = look.Color.toward(look.Accent, drought(0))
		case Rock: // dusty where it is dry
			color = color.toward(soil.Color.toward(soil.Accent, tone), 0.4*drought(0)*drought(0))
		default:
		}
		for i := range c {
			c[i] += weight * color[i]
		}
	}
	return c
}

func (c Color) toward(other Color, share float64) Color {
	for i := range c {
		c[i] += share * (other[i] - c[i])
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
