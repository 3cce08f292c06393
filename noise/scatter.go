package noise

import "github.com/planet/planet/noise/internal/kernel"

// Scatter places round features at random, an octave of sizes at a time. One reaches 0.2 to 0.4 wavelengths
// from its centre, and the octave's amplitude is the height of the widest.
type Scatter struct {
	Octaves         // Longest must be at most half the radius
	Density float64 // from 0 to 1: at 1 there are 0.8 features to a square wavelength
	Wobble  Field   // if set, outlines are drawn in where it is not 0; ±1 takes 30% off a radius
}

const (
	scatterPixels  = 8
	scatterOverlap = 4 // the most features of one octave that can cover a point
)

// scatter returns the arguments that the scattering kernels share. A feature lies within profile times its height.
func (g *Graph) scatter(
	spec Scatter, profile Interval,
) (s series, lattice kernel.Point, wobble kernel.Field, sum, mark Field) {
	if spec.Longest > g.radius/2 {
		panic("noise: scattered features are too large for the sphere")
	}
	if spec.Wobble.graph == nil {
		spec.Wobble = g.Constant(0)
	}
	s = g.doubling(spec.Octaves)
	sum = g.accumulator(profile.scale(scatterOverlap * s.total))
	mark = g.accumulator(Interval{0, float64(scatterOverlap * len(s.octaves))})
	return s, g.sphere.lattice(s.frame), spec.Wobble.id, sum, mark
}

// Craters returns the height in metres of impact craters of all ages, and their fresh ejecta, about 1 at a young
// rim. Rims are 0.2 to 0.4 wavelengths across. Complexity runs from 0 for bowls to 1 for flat floors with peaks.
func (g *Graph) Craters(spec Scatter, complexity float64) (height, ejecta Field) {
	s, lattice, wobble, sum, mark := g.scatter(spec, Interval{-1, 0.3})
	g.repeat(s, scatterPixels, kernel.Craters(lattice, g.up, wobble, sum.id, mark.id,
		float32(complexity), s.frame.toPlanet(1), float32(spec.Density)))
	return sum.gated(s.gate), mark.gated(s.gate)
}

// Cones returns volcanoes with calderas, and their footprint, which rises from 0 at the foot to about 1.
func (g *Graph) Cones(spec Scatter) (cones Relief, footprint Field) {
	const steepness = 25 // about a cone's slope over the offset from its centre, for height 1 in a cell of 1
	s, lattice, wobble, sum, mark := g.scatter(spec, Interval{0, 1})
	uphill := g.noSlope()
	g.repeat(s, scatterPixels, kernel.Cones(uphill, lattice, g.up, wobble, sum.id, mark.id,
		float32(-steepness*s.frame.cellsPerStep()/g.radius), s.frame.toPlanet(1), float32(spec.Density)))
	return g.relief(sum, uphill, s.gate), mark.gated(s.gate)
}

// Stones returns the height in metres of boulders, and their footprint: 1 on a stone, 0 between them.
func (g *Graph) Stones(spec Scatter) (height, footprint Field) {
	s, lattice, wobble, sum, mark := g.scatter(spec, Interval{0, 2})
	g.repeat(s, scatterPixels,
		kernel.Stones(lattice, g.up, wobble, sum.id, mark.id, s.frame.toPlanet(1), float32(spec.Density)))
	return sum.gated(s.gate), mark.gated(s.gate)
}
