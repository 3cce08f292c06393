package noise

import (
	"math"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise/internal/kernel"
)

// Octaves is a series of ever finer copies of a pattern. A wavelength is the side of a lattice cell.
//
// Wavelengths are rounded to the radius times a power of two over 13, which makes them much cheaper, and
// amplitudes follow along the same power law. Those above 2.4 radii or below a 400-millionth of one are left out.
type Octaves struct {
	Name              string  // seeds the pattern, with the graph's seed
	Longest, Shortest float64 // wavelengths in metres; if Shortest is the longer, there are no octaves
	Amplitude         float64 // at the wavelength Longest
	Gain              float64 // the ratio of each amplitude to the one before; must be positive
	Knee, FineGain    float64 // if set, FineGain takes over from Gain below the wavelength Knee
	Sparse            bool    // leaves out every second octave, for patterns that need no even spectrum
	Mask              Field   // if set, multiplies the results, and where it is 0 the work is skipped; never negative
}

// A series is Octaves made concrete.
type series struct {
	frame   frame
	octaves []kernel.Octave
	total   float64 // of the amplitudes' magnitudes
	gate    Field
}

func (s *series) add(g *Graph, name string, amplitude, step float64) {
	if step < kernel.MinStep || float32(step) >= 2*kernel.MaxStep {
		return
	}
	s.octaves = append(s.octaves, kernel.NewOctave(float32(amplitude), float32(step), int32(g.random(name, len(s.octaves)))))
	s.total += math.Abs(amplitude)
}

// doubling returns the series whose steps are powers of two.
func (g *Graph) doubling(o Octaves) series {
	s := series{frame: doublingFrames[digest(o.Name)%uint64(len(doublingFrames))], gate: o.Mask}
	exponent := func(wavelength float64) float64 { return portable.Log2(g.radius / wavelength / s.frame.cellsPerStep()) }
	first, last := exponent(o.Longest), math.Round(exponent(o.Shortest))
	stride := 1.0
	if o.Sparse {
		stride = 2
	}
	for e := math.Round(first); e <= last && o.Longest >= o.Shortest; e += stride {
		amplitude := float64(o.Amplitude * portable.Pow(o.Gain, e-first))
		if o.Knee > 0 && e > exponent(o.Knee) {
			amplitude = float64(amplitude * portable.Pow(o.FineGain/o.Gain, e-exponent(o.Knee)))
		}
		s.add(g, o.Name, amplitude, math.Ldexp(1, int(e)))
	}
	return s
}

// geometric returns the series with exactly the wavelengths asked for, to float32 precision in frequency.
func (g *Graph) geometric(o Octaves, f frame, lacunarity float64) series {
	const slack = 1 - 1e-9 // so that rounding cannot drop an octave at exactly Shortest
	s := series{frame: f, gate: o.Mask}
	for wavelength := o.Longest; wavelength >= o.Shortest*slack; wavelength /= lacunarity {
		s.add(g, o.Name, o.Amplitude, g.radius/wavelength/f.cellsPerStep())
		if wavelength <= o.Knee {
			o.Gain = o.FineGain
		}
		o.Amplitude = float64(o.Amplitude * o.Gain)
	}
	return s
}

// repeat records a loop over the series. In shading, an octave starts to fade when its cells shrink to the
// given number of pixels.
func (g *Graph) repeat(s series, pixels float64, calls ...kernel.Call) {
	g.steps = append(g.steps, step{
		calls: calls, loop: true, octaves: s.octaves, gate: s.gate,
		blur: float32(pixels * s.frame.cellsPerStep() / g.radius),
	})
}

// Resolved returns 1, except in shading, where it fades to 0 as a length shrinks to the size of a pixel. It lets thin
// features that are not octaves, such as lines, fade instead of sparkling.
func (g *Graph) Resolved(length float64) Field {
	s := series{frame: doublingFrames[0]}
	s.add(g, "", 1, kernel.MaxStep)
	one, share := g.Constant(1), g.accumulator(Interval{0, 1})
	cell := g.radius / s.frame.cellsPerStep() / kernel.MaxStep
	g.repeat(s, 1.5*cell/length, kernel.Accumulate(one.id, share.id))
	return share
}

// accumulator returns a field that starts at 0, for a loop to add to, and that will end within bounds.
func (g *Graph) accumulator(bounds Interval) Field { return g.Constant(0).bounded(bounds) }

var unit = Interval{-1, 1}
