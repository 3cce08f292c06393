package generator1

import (
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
)

// classic is the planet of the textbooks: fractional Brownian motion plus a ridged multifractal, which grows inland.
func (b *builder) classic() {
	dials := b.Textbook
	// Amplitudes are shares of the wavelength at the kind's own radius, and scale from there like all heights.
	fractal := func(name string, longest, steepness float64) noise.Fractal {
		shortest := longest / portable.Pow(dials.Lacunarity, float64(dials.Octaves-1))
		o := b.octaves(name, longest, shortest, steepness*longest*b.heightScale/b.mapScale,
			portable.Pow(dials.Lacunarity, -dials.H))
		return noise.Fractal{Octaves: o, Basis: dials.Basis, Lacunarity: dials.Lacunarity}
	}
	longest := b.Params.Radius / dials.Frequency
	continents := fractal("fbm", longest, dials.FBM)
	b.height = b.Sum(continents)
	b.level()
	b.mountainous = b.height.Step(-1, float64(0.25*continents.Amplitude)).Between(0.1, 1)
	ridges := b.Ridged(fractal("ridges", longest/128, dials.Ridged),
		noise.Ridges{Offset: dials.Offset, Feedback: dials.Gain, Rounding: 0.02})
	b.raise(ridges.Mul(b.mountainous))
	b.roughen(b.mountainous, 1)
	b.level()
	b.tone = b.pattern("provinces", 1000*km, 30*km, 0.7, nil).Step(-0.45, 0.45)
}
