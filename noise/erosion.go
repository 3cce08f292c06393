package noise

import (
	"math"

	"github.com/planet/planet/noise/internal/kernel"
)

// A Relief is a landform that knows which way its water runs.
type Relief struct {
	Height Field  // in metres
	Uphill Vector // about its gradient; it has gradients of its own, which keeps those of gullies exact
}

// anySlope stands for the bounds of a slope, which nothing relies on.
var anySlope = Interval{-math.MaxFloat32, math.MaxFloat32}

func (g *Graph) noSlope() kernel.Vector {
	zero := g.Constant(0)
	return g.join(Vector{zero, zero, zero})
}

func (g *Graph) relief(sum Field, uphill kernel.Vector, gate Field) Relief {
	r := Relief{sum.gated(gate), g.split(uphill, anySlope)}
	for axis, component := range r.Uphill {
		r.Uphill[axis] = component.gated(gate)
	}
	return r
}

// Hills returns a sum of simplex octaves as a relief. An octave costs about twice one of [Graph.FBM].
func (g *Graph) Hills(o Octaves) Relief {
	s := g.doubling(o)
	sum, uphill := g.accumulator(unit.scale(s.total)), g.noSlope()
	g.repeat(s, fractalPixels,
		kernel.Hills(g.sphere.lattice(s.frame), g.up, sum.id, uphill, s.frame.toPlanet(1), float32(1/g.radius)))
	return g.relief(sum, uphill, o.Mask)
}

// Stripes are parallel waves that bend, fork and end like the ridges of a fingerprint.
type Stripes struct {
	Octaves
	PerCell  float64 // waves in one wavelength of the lattice: above 1 they run straighter, and repeat more
	Meander  Field   // if set, shifts the stripes sideways by so many waves
	Disorder float64 // from 0 to 1: how far their phase varies between cells
}

func (s Stripes) pixels() float64 { return fractalPixels * max(1, s.PerCell) }

// softness is the squared amplitude below which waves that cancel are not brought back to full height.
const softness = 0.25

func (g *Graph) meander(s Stripes) kernel.Field {
	if s.Meander.graph == nil {
		return g.Constant(0).id
	}
	return s.Meander.id
}

// Stripes returns the cosine and sine of waves that advance along a field of vectors of length about 1.
func (g *Graph) Stripes(stripes Stripes, along Vector) (cos, sin Field) {
	s := g.doubling(stripes.Octaves)
	cos, sin = g.accumulator(unit.scale(s.total)), g.accumulator(unit.scale(s.total))
	crest, flank := g.newField(unit).id, g.newField(unit).id
	waves := kernel.Waves(g.sphere.lattice(s.frame), g.join(along), g.meander(stripes), g.up, crest, flank,
		s.frame.toPlanet(1), float32(stripes.PerCell), float32(stripes.Disorder), softness)
	g.repeat(s, stripes.pixels(), waves, kernel.Accumulate(crest, cos.id), kernel.Accumulate(flank, sin.id))
	return cos.gated(s.gate), sin.gated(s.gate)
}

// Gullies are stripes that run downhill, each octave branching off the walls of the one before.
type Gullies struct {
	Stripes
	Level     Field   // from −1 in the valleys to 1 on the summits: what the gullies fade to on flat ground
	Flat      float64 // the slope, as a ratio, below which they fade; must be positive
	Rounding  float64 // from 0 to 1: the share of a wall that crests and creases round off; must be positive
	Branching float64 // 1 steers each octave by the true slope of the last one's walls, 0 not at all
}

// Erode returns the height in metres that gullies add to a relief, and a measure that adds up to ±1 for each
// octave, positive on ridges and negative in valleys. An octave costs about four of [Graph.FBM].
func (g *Graph) Erode(r Relief, gullies Gullies) (height, ridges Field) {
	s := g.doubling(gullies.Octaves)
	height, ridges = g.accumulator(unit.scale(s.total)), g.accumulator(unit.scale(float64(len(s.octaves))))
	level, open := gullies.Level.Times(1), g.Constant(1)
	wallSlope := -2 * math.Pi * gullies.PerCell * s.frame.cellsPerStep() / g.radius
	g.repeat(s, gullies.pixels(), kernel.Gully(
		g.sphere.lattice(s.frame), g.up, g.meander(gullies.Stripes), height.id, level.id, open.id,
		g.join(r.Uphill), ridges.id,
		float32(gullies.Flat*gullies.Flat), float32(gullies.Rounding*gullies.Rounding),
		float32(wallSlope*gullies.Branching),
		s.frame.toPlanet(1), float32(gullies.PerCell), float32(gullies.Disorder), softness))
	return height.gated(s.gate), ridges.gated(s.gate)
}
