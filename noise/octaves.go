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
	Tunable           bool    // other amplitudes and densities give the same [Shader.Source]; see [Field.Tunable]
}

// A series is Octaves made concrete.
type series struct {
	progression
	frame   frame
	octaves []kernel.Octave
	total   float64 // of the amplitudes' magnitudes
	gate    Field
	tunable bool

	patternless bool // its one octave is only there to fade in shading, or to be skipped
}

// A progression leads from one octave to the next. It is in float32, so that a shader can follow it to the bit
// instead of reading each octave's numbers.
type progression struct {
	ratio, gain    float32 // of the steps, and of the amplitudes
	knee, fineGain float32 // from this step on, fineGain takes over; 0 for never
}

// newSeries returns a series with a number of octaves from a step on, less those that no kernel can draw.
func (g *Graph) newSeries(o Octaves, f frame, p progression, amplitude, step float32, count int) series {
	s := series{progression: p, frame: f, gate: o.Mask, tunable: o.Tunable}
	for range count {
		if step >= kernel.MinStep && step < 2*kernel.MaxStep {
			s.octaves = append(s.octaves, kernel.NewOctave(amplitude, step, int32(g.random(o.Name, len(s.octaves)))))
			s.total += math.Abs(float64(amplitude))
		}
		if p.knee > 0 && step >= p.knee {
			p.gain = p.fineGain
		}
		amplitude, step = amplitude*p.gain, step*p.ratio
	}
	return s
}

// doubling returns the series whose steps are powers of two.
func (g *Graph) doubling(o Octaves) series {
	f := doublingFrames[digest(o.Name)%uint64(len(doublingFrames))]
	exponent := func(wavelength float64) float64 { return portable.Log2(g.radius / wavelength / f.cellsPerStep()) }
	nearestStep := func(wavelength float64) float32 {
		return float32(math.Ldexp(1, int(math.Round(exponent(wavelength)))))
	}
	p := progression{ratio: 2, gain: float32(o.Gain)}
	if o.Knee > 0 {
		p.knee, p.fineGain = nearestStep(o.Knee), float32(o.FineGain)
	}
	first := exponent(o.Longest)
	count := int(math.Round(exponent(o.Shortest))-math.Round(first)) + 1
	if o.Longest < o.Shortest {
		count = 0
	}
	if o.Sparse {
		p.ratio, p.gain, p.fineGain, count = 4, p.gain*p.gain, p.fineGain*p.fineGain, (count+1)/2
	}
	return g.newSeries(o, f, p, float32(o.Amplitude*portable.Pow(o.Gain, math.Round(first)-first)),
		nearestStep(o.Longest), count)
}

// geometric returns the series with the wavelengths asked for, to float32 precision.
func (g *Graph) geometric(o Octaves, f frame, lacunarity float64) series {
	const slack = 1 - 1e-5 // so that rounding cannot move an octave at exactly Shortest or Knee to its other side
	step := func(wavelength float64) float32 { return float32(g.radius / wavelength / f.cellsPerStep()) }
	p := progression{ratio: float32(lacunarity), gain: float32(o.Gain)}
	if o.Knee > 0 {
		p.knee, p.fineGain = step(o.Knee/slack), float32(o.FineGain)
	}
	count := 0
	for wavelength := o.Longest; wavelength >= o.Shortest*slack; wavelength /= lacunarity {
		count++
	}
	return g.newSeries(o, f, p, float32(o.Amplitude), step(o.Longest), count)
}

// repeat records a loop over the series. In shading, an octave starts to fade when its cells shrink to the
// given number of pixels.
func (g *Graph) repeat(s series, pixels float64, calls ...kernel.Call) {
	g.steps = append(g.steps,
		step{calls: calls, loop: true, series: s, blur: float32(pixels * s.frame.cellsPerStep() / g.radius)})
}

// Resolved returns 1, except in shading, where it fades to 0 as a length shrinks to the size of a pixel. It lets thin
// features that are not octaves, such as lines, fade instead of sparkling.
func (g *Graph) Resolved(length float64) Field {
	s := g.once(Field{})
	one, share := g.Constant(1), g.accumulator(Interval{0, 1})
	cell := g.radius / s.frame.cellsPerStep() / kernel.MaxStep
	g.repeat(s, 1.5*cell/length, kernel.Accumulate(one.id, share.id))
	return share
}

// once returns the series of a loop that makes its calls one time, where a gate is positive or not set.
func (g *Graph) once(gate Field) series {
	s := g.newSeries(Octaves{Mask: gate}, doublingFrames[0], progression{}, 1, kernel.MaxStep, 1)
	s.patternless = true
	return s
}

// accumulator returns a field that starts at 0, for a loop to add to, and that will end within bounds.
func (g *Graph) accumulator(bounds Interval) Field { return g.Constant(0).bounded(bounds) }

var unit = Interval{-1, 1}
