package noise

import (
	"fmt"

	"github.com/planet/planet/noise/internal/kernel"
)

// A Basis is a kind of gradient noise. Each stays between −1 and 1.
type Basis int

// The bases.
const (
	Simplex     Basis = iota // four points of a body-centred cubic lattice; RMS 0.21
	Perlin                   // eight corners of a cube, blended by quintics; RMS 0.13
	OpenSimplex              // the values of [OpenSimplex3] for the graph's seed, at position/wavelength; RMS 0.31
)

var basisNames = [...]string{"simplex", "perlin", "opensimplex"}

// String returns the basis's name in lower case.
func (b Basis) String() string { return basisNames[b] }

// MarshalText returns the basis's name.
func (b Basis) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a basis's name.
func (b *Basis) UnmarshalText(text []byte) error {
	for i, name := range basisNames {
		if name == string(text) {
			*b = Basis(i)
			return nil
		}
	}
	return fmt.Errorf("%q is not simplex, perlin or opensimplex", text)
}

// A Fractal is octaves of a basis.
type Fractal struct {
	Octaves
	Basis Basis
	// Lacunarity is the ratio of each frequency to the one before, above 1. If it is set, wavelengths are not
	// rounded, and an octave costs about half as much again. It is required for any basis but Simplex.
	Lacunarity float64
	Domain     *Domain // nil for the sphere itself
}

// fractalPixels is the size of a cell on screen below which gradient noise would alias.
const fractalPixels = 3

// FBM returns fractional Brownian motion: the plain sum of simplex octaves.
func (g *Graph) FBM(o Octaves) Field { return g.Sum(Fractal{Octaves: o}) }

// Sum returns the plain sum of a fractal's octaves.
func (g *Graph) Sum(f Fractal) Field {
	s, domain := g.plan(f)
	sum := g.accumulator(unit.scale(s.total))
	if f.Lacunarity == 0 {
		g.repeat(s, fractalPixels, kernel.AddSimplex(domain.lattice(s.frame), sum.id))
	} else {
		octave, calls := g.basis(f, domain.lattice(s.frame))
		g.repeat(s, fractalPixels, append(calls, kernel.Accumulate(octave, sum.id))...)
	}
	return domain.finish(sum, s.frame).gated(f.Mask)
}

// Swirl returns a vector whose components are unrelated sums of simplex octaves, for the work of about two.
func (g *Graph) Swirl(o Octaves) (v Vector) {
	s := g.doubling(o)
	for axis := range v {
		v[axis] = g.accumulator(unit.scale(s.total))
	}
	g.repeat(s, fractalPixels, kernel.AddSwirl(g.sphere.lattice(s.frame), v[0].id, v[1].id, v[2].id))
	for axis, sum := range v {
		v[axis] = g.sphere.finish(sum, s.frame).gated(o.Mask)
	}
	return v
}

// Billow returns the sum of a fractal's octaves, each folded to 2·|noise| − 1: rounded hills with creases between
// them. A crease is rounded over a half width, in the basis's values, which must be positive.
func (g *Graph) Billow(f Fractal, rounding float64) Field {
	s, domain := g.plan(f)
	sum, folded, centred := g.accumulator(unit.scale(s.total)), g.newField(unit).id, g.newField(unit).id
	octave, calls := g.basis(f, domain.lattice(s.frame))
	g.repeat(s, fractalPixels, append(calls, kernel.Fold(octave, folded, float32(rounding), float32(1/rounding)),
		kernel.Affine(folded, centred, 2, -1), kernel.Accumulate(centred, sum.id))...)
	return domain.finish(sum, s.frame).gated(f.Mask)
}

// Midpoint returns midpoint displacement: each octave halves the edges of a lattice of tetrahedra, and moves their
// middles by up to its amplitude. The result is flat between creases. The domain is nil for the sphere itself.
func (g *Graph) Midpoint(o Octaves, domain *Domain) Field {
	s, domain := g.plan(Fractal{Octaves: o, Lacunarity: 2, Domain: domain})
	sum, scaled, octave := g.accumulator(unit.scale(s.total)), g.newPoint(), g.newField(unit).id
	g.repeat(s, fractalPixels, kernel.Rescale(domain.lattice(s.frame), scaled), kernel.Midpoint(scaled, octave),
		kernel.Accumulate(octave, sum.id))
	return domain.finish(sum, s.frame).gated(o.Mask)
}

// Ridges are the dials of a ridged multifractal.
type Ridges struct {
	Offset   float64 // an octave is (Offset − |noise|)², times its weight
	Feedback float64 // that times Feedback, up to 1, is the next octave's weight; Musgrave calls it gain
	Rounding float64 // the half width of a crest, in the basis's values; must be positive
}

// Ridged returns Musgrave's ridged multifractal, with its crests rounded so that they have a gradient.
func (g *Graph) Ridged(f Fractal, r Ridges) Field {
	s, domain := g.plan(f)
	peak := max(r.Offset, 1-r.Offset)
	sum, weight := g.accumulator(Interval{0, peak * peak * s.total}), g.Constant(1)
	octave, calls := g.basis(f, domain.lattice(s.frame))
	g.repeat(s, fractalPixels, append(calls, kernel.Ridge(octave, sum.id, weight.id,
		float32(r.Offset), float32(r.Feedback), float32(r.Rounding), float32(1/r.Rounding)))...)
	return domain.finish(sum, s.frame).gated(f.Mask)
}

func (g *Graph) plan(f Fractal) (series, *Domain) {
	if f.Domain == nil {
		f.Domain = g.sphere
	}
	switch {
	case f.Lacunarity == 0 && f.Basis == Simplex:
		return g.doubling(f.Octaves), f.Domain
	case f.Lacunarity > 1 && f.Shortest > 0:
		return g.geometric(f.Octaves, basisFrames[f.Basis], f.Lacunarity), f.Domain
	}
	panic("noise: this fractal needs a lacunarity above 1 and a positive shortest wavelength")
}

// basis returns the calls that evaluate one octave, and the field that they leave it in.
func (g *Graph) basis(f Fractal, lattice kernel.Point) (kernel.Field, []kernel.Call) {
	var calls []kernel.Call
	if f.Lacunarity != 0 {
		scaled := g.newPoint()
		calls, lattice = append(calls, kernel.Rescale(lattice, scaled)), scaled
	}
	octave := g.newField(unit).id
	switch f.Basis {
	case Perlin:
		return octave, append(calls, kernel.Perlin(lattice, octave))
	case OpenSimplex:
		call := kernel.OpenSimplex(lattice, octave)
		call.Table = NewOpenSimplex3(g.seed).table()
		return octave, append(calls, call)
	default:
		return octave, append(calls, kernel.Simplex(lattice, octave))
	}
}
