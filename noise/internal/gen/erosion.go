package main

import "github.com/planet/planet/noise/internal/lanes"

// These kernels give the look of erosion: stripes that run downhill, each octave branching off the walls of the
// last. The idea is that of Clay John, Fewes and Rune Skovbo Johansen. The stripes are steered by a vector field
// that carries its own gradients, so the gradient of the result stays exact.
var erosionKernels = []*lanes.Kernel{
	lanes.Define("hills", "adds an octave of simplex noise to sum, and its gradient times a gain to uphill.", hills),
	lanes.Define("contour", "sets across to the level direction on a slope: of length 1, but fading where it is flat.", contour),
	lanes.Define("waves", "sets crest and flank to the cosine and sine of stripes that advance along across, shifted by meander turns.", waves),
	lanes.Define("gully", "cuts one octave of stripes into sum and mark, and steers and masks the next octave by them.", gully),
}

// movingCorners returns the corners around the sample with offsets in the planet's axes, and the cells per radius.
func movingCorners(k *lanes.Kernel, lattice lanes.Point) (corners [4]corner, frequency lanes.Float) {
	toPlanet := k.MatrixParam("toPlanet")
	corners = tetrahedron(k, lattice)
	for i := range corners {
		corners[i].offset = toPlanet.Apply(corners[i].offset)
	}
	return corners, k.Octave().Step.Times(cellsPerStep)
}

// movingReach is reach with its gradient, which is only valid once squared.
func movingReach(offset lanes.Vec, frequency lanes.Float) lanes.Dual {
	return lanes.Dual{Value: reach(offset), Gradient: offset.Scale(frequency.Times(-2))}
}

func hills(k *lanes.Kernel) {
	corners, frequency := movingCorners(k, k.Point("lattice").Value)
	sum, uphill := k.Field("sum"), k.Vector("uphill")
	steer := frequency.Mul(k.FloatParam("gain"))
	total, slope := sum.Value, uphill.Value
	for _, c := range corners {
		g := hashVector(c.hash).Scale(k.Octave().Amplitude.Times(1 / (simplexBound * hashRange)))
		t := movingReach(c.offset, frequency)
		t2 := t.Square()
		weighted := t2.Mul(lanes.Dual{Value: g.Dot(c.offset), Gradient: g.Scale(frequency)})
		total = total.Add(weighted.Mul(t))
		t3, outward := t2.Mul(t).Scale(steer), weighted.Scale(steer.Times(-6))
		for axis, offset := range c.offset.Moving(frequency) {
			slope[axis] = slope[axis].Add(t3.Scale(g[axis])).Add(offset.Mul(outward))
		}
	}
	sum.Set(total)
	uphill.Set(slope)
}

func contour(k *lanes.Kernel) {
	level := k.Vector("up").Value.Value().Moving(k.Float(1)).Cross(k.Vector("uphill").Value)
	k.Vector("across").Set(level.Mul(level.Norm2().Shift(k.FloatParam("flatness")).InverseRoot()))
}

// waves blends one plane wave for each lattice point, then restores the contrast lost where they disagree.
func waves(k *lanes.Kernel) {
	corners, frequency := movingCorners(k, k.Point("lattice").Value)
	across, meander := k.Vector("across").Value, k.Field("meander").Value
	stripes, disorder := k.FloatParam("stripes"), k.FloatParam("disorder")
	advance := lanes.Vector{across[0].Scale(stripes), across[1].Scale(stripes), across[2].Scale(stripes)}
	common := meander.Gradient.Add(advance.Value().Scale(frequency))
	cos, sin, total := k.Float(0).Flat(), k.Float(0).Flat(), k.Float(0).Flat()
	for _, corner := range corners {
		turns := lanes.Dual{Value: meander.Value.Add(corner.hash.Float().Mul(disorder.Times(0.5 / hashRange))), Gradient: common}
		for axis, offset := range corner.offset {
			turns = turns.Add(advance[axis].Scale(offset))
		}
		weight := movingReach(corner.offset, frequency).Square()
		s, c := sinCos(turns, weight)
		sin, cos, total = sin.Add(s), cos.Add(c), total.Add(weight)
	}
	contrast := cos.Square().Add(sin.Square()).Add(total.Square().Scale(k.FloatParam("softness"))).InverseRoot()
	k.Field("crest").Set(cos.Mul(contrast))
	k.Field("flank").Set(sin.Mul(contrast))
}

// sinCos approximates the sine and cosine of an angle in turns, within 2% and with continuous derivatives,
// and multiplies them by a weight.
func sinCos(turns, weight lanes.Dual) (sin, cos lanes.Dual) {
	x := turns.Value.Sub(turns.Value.Plus(0.5).Floor())
	q := x.Square()
	u := q.Times(4).From(1) // 1 at no turn, 0 at half a turn
	odd := q.Times(-12.8).Plus(6.2)
	even := u.Times(0.45).Plus(1.55)
	sinSlope := odd.Mul(q.Times(12).From(1)).Sub(q.Mul(u).Times(25.6))
	cosSlope := u.Mul(u.Times(1.35).Plus(3.1)).Mul(x).Times(-8)
	weighted := func(value, slope lanes.Float) lanes.Dual {
		return weight.Scale(value).Add(turns.Chain(x.Times(0), slope.Mul(weight.Value)))
	}
	return weighted(x.Mul(u).Mul(odd), sinSlope), weighted(u.Square().Mul(even).Plus(-1), cosSlope)
}

func gully(k *lanes.Kernel) {
	crest, flank, across := k.Field("crest").Value, k.Field("flank").Value, k.Vector("across").Value
	sum, level, open, uphill := k.Field("sum"), k.Field("level"), k.Field("open"), k.Vector("uphill")
	mark := k.Field("mark")
	rounding, gain := k.FloatParam("rounding"), k.FloatParam("gain")
	octave := k.Octave()

	// On earlier crests, creases and flats, an octave nearly repeats the level there instead of cutting across it.
	// That is what makes ridges sharp and valleys continuous.
	steep := across.Norm2()
	cutting := open.Value.Mul(steep.Mul(steep.Shift(rounding).InverseRoot()))
	side := flank.Mul(flank.Square().Shift(rounding).InverseRoot()) // a smooth sign, so that walls are plane
	offCrest := side.Mul(flank)
	peaked := crest.Mul(offCrest.Times(-0.42).Plus(1)) // nearly a triangle wave
	next := level.Value.Times(0.7).Mix(peaked, cutting)
	sum.Set(sum.Value.Add(next.Scale(octave.Amplitude)))
	mark.Set(mark.Value.Add(next.Scale(octave.Fade)))
	level.Set(next)

	// Steering fades faster than the slope does. Otherwise each octave would tighten the whirl around a summit.
	wall := side.Mul(steep).Scale(octave.Amplitude.Mul(octave.Step).Mul(gain))
	uphill.Set(uphill.Value.Add(across.Mul(wall)))
	reopened := open.Value.Times(-1).Plus(1).Square().Times(-1).Plus(1)
	nearCrest := offCrest.Times(-1).Plus(1)
	open.Set(reopened.Mul(nearCrest.Square().Times(-1).Plus(1)))
}
