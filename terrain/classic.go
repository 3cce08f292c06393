package terrain

import (
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
)

// classic is the planet of the textbooks: fractional Brownian motion plus a ridged multifractal.
func (b *builder) classic() {
	dials := b.Textbook
	// Amplitudes are shares of the wavelength at the kind's own radius, and scale from there like all heights.
	fractal := func(name string, longest, steepness float64) noise.Fractal {
		shortest := longest / portable.Pow(dials.Lacunarity, float64(dials.Octaves-1))
		o := b.octaves(name, longest, shortest, steepness*longest*b.tall/b.wide, portable.Pow(dials.Lacunarity, -dials.H))
		return noise.Fractal{Octaves: o, Basis: dials.Basis, Lacunarity: dials.Lacunarity}
	}
	longest := b.Params.Radius / dials.Frequency
	ridges := b.Ridged(fractal("ridges", longest/8, dials.Ridged), noise.Ridges{Offset: dials.Offset, Feedback: dials.Gain, Rounding: 0.02})
	b.height = b.Sum(fractal("fbm", longest, dials.FBM)).Add(ridges)
	b.level()
	b.mountainous = b.Constant(0.5)
	b.tone = b.pattern("provinces", 1000*km, 30*km, 0.7, nil).Step(-0.45, 0.45)
}
