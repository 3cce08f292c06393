package main

import (
	"iter"

	"github.com/planet/planet/noise/internal/lanes"
)

// These kernels give the look of erosion: stripes that run downhill, each octave branching off the walls of the
// last. The idea is that of Clay John, Fewes and Rune Skovbo Johansen. The stripes are steered by a vector field
// that carries its own gradients, so the gradient of the result stays exact.
var erosionKernels = []*lanes.Kernel{
	lanes.Define("hills", "adds an octave of simplex noise to sum, and its gradient times a gain to uphill.", hills),
	lanes.Define("waves",
		"sets crest and flank to the cosine and sine of stripes that advance along across, shifted by meander turns.",
		waves),
	lanes.Define("gully",
		"cuts one octave of stripes into sum and mark, and steers and masks the next octave by them.", gully),
}

// movingCorners returns the corners around the sample with offsets in the planet's axes, and the cells per radius.
func movingCorners(k *lanes.Kernel, lattice lanes.Point) (corners iter.Seq[corner], frequency lanes.Float) {
	toPlanet := k.MatrixParam("toPlanet")
	return func(yield func(corner) bool) {
		for c := range tetrahedron(k, lattice) {
			if !yield(corner{c.hash, toPlanet.Apply(c.offset)}) {
				return
			}
		}
	}, k.Octave().Step.Times(cellsPerStep)
}

func hills(k *lanes.Kernel) {
	corners, frequency := movingCorners(k, k.Point("lattice").Value)
	_, plane := upOf(k)
	sum, uphill := k.Field("sum"), k.Vector("uphill")
	steer := frequency.Mul(k.FloatParam("gain"))
	total, slope := sum.Value, uphill.Value
	for c := range corners {
		g := hashVector(c.hash).Scale(k.Octave().Amplitude.Times(1 / (simplexBound * hashRange)))
		// The gradient of reach is only valid once squared.
		t := lanes.Dual{Value: reach(c.offset), Gradient: plane.project(c.offset).Scale(frequency.Times(-2))}
		t2 := t.Square()
		weighted := t2.Mul(lanes.Dual{Value: g.Dot(c.offset), Gradient: plane.project(g).Scale(frequency)})
		total = total.Add(weighted.Mul(t))
		t3, outward := t2.Mul(t).Scale(steer), weighted.Scale(steer.Times(-6))
		for axis, offset := range plane.moving(c.offset, frequency) {
			slope[axis] = slope[axis].Add(t3.Scale(g[axis])).Add(offset.Mul(outward))
		}
	}
	sum.Set(total)
	uphill.Set(slope)
}

// A contour is the level direction on a slope: of length 1, but fading where the slope's square is below a flatness.
type contour struct {
	direction lanes.Vec
	scale     lanes.Float // that takes up × uphill to it
}

func contourOf(up, uphill lanes.Vec, flatness lanes.Float) contour {
	level := up.Cross(uphill)
	scale := level.Dot(level).Add(flatness).InverseRoot()
	return contour{level.Scale(scale), scale}
}

// moving returns the direction with its gradients, given up × uphill with its own.
func (c contour) moving(level lanes.Vector) (direction lanes.Vector) {
	d := c.direction
	lengthwise := level[0].Gradient.Scale(d[0]).Add(level[1].Gradient.Scale(d[1])).Add(level[2].Gradient.Scale(d[2]))
	for axis, d := range c.direction {
		direction[axis] = lanes.Dual{Value: d, Gradient: level[axis].Gradient.Sub(lengthwise.Scale(d)).Scale(c.scale)}
	}
	return direction
}

func waves(k *lanes.Kernel) {
	lattice, across, meander := k.Point("lattice").Value, k.Vector("across").Value, k.Field("meander").Value
	up := k.Vector("up").Value.Value()
	crest, flank := stripesAt(k, lattice, up, across.Value(), func() lanes.Vector { return across }, meander)
	k.Field("crest").Set(crest)
	k.Field("flank").Set(flank)
}

// A waveSum adds up a weighted wave over the corners, and the parts of its gradient. The gradients of the direction
// come in only at the end, so that a GPU need not hold them meanwhile.
type waveSum struct {
	value   lanes.Float
	byReach lanes.Vec   // the gradient, if only the weights changed, over −4 times the frequency
	byPhase lanes.Float // the change for a turn of every wave
	byAngle lanes.Vec   // the change for a step of the direction of advance
}

func (s *waveSum) add(offset lanes.Vec, reach, wave, slope lanes.Float) {
	weight := reach.Square()
	s.value, s.byReach = s.value.Add(weight.Mul(wave)), s.byReach.Add(offset.Scale(reach.Mul(wave)))
	s.byPhase, s.byAngle = s.byPhase.Add(weight.Mul(slope)), s.byAngle.Add(offset.Scale(weight.Mul(slope)))
}

// stripesAt blends one plane wave for each lattice point, then restores the contrast lost where they disagree.
// It is given the direction of advance, and the way to get that with its gradients.
func stripesAt(
	k *lanes.Kernel, lattice lanes.Point, up, across lanes.Vec, moving func() lanes.Vector, meander lanes.Dual,
) (crest, flank lanes.Dual) {
	corners, frequency := movingCorners(k, lattice)
	stripes, disorder := k.FloatParam("stripes"), k.FloatParam("disorder")
	advance, zero := across.Scale(stripes), k.Float(0)
	none := waveSum{zero, k.Vec(0, 0, 0), zero, k.Vec(0, 0, 0)}
	cos, sin, total := none, none, none
	for c := range corners {
		turns := meander.Value.Add(c.hash.Float().Mul(disorder.Times(0.5 / hashRange)))
		for axis, offset := range c.offset {
			turns = turns.Add(advance[axis].Mul(offset))
		}
		t, wave := reach(c.offset), sinCos(turns)
		total.add(c.offset, t, k.Float(1), zero)
		sin.add(c.offset, t, wave.sin, wave.sinSlope)
		cos.add(c.offset, t, wave.cos, wave.cosSlope)
	}
	plane := tangentPlaneAt(k, up)
	phase := meander.Gradient.Add(plane.project(across).Scale(stripes.Mul(frequency)))
	var sums [3]lanes.Dual
	parts := [...]waveSum{cos, sin, total}
	for i, s := range parts {
		sums[i] = lanes.Dual{
			Value: s.value, Gradient: plane.project(s.byReach).Scale(frequency.Times(-4)).Add(phase.Scale(s.byPhase)),
		}
	}
	for axis, component := range moving() {
		for i, s := range parts {
			sums[i].Gradient = sums[i].Gradient.Add(component.Gradient.Scale(s.byAngle[axis].Mul(stripes)))
		}
	}
	contrast := sums[0].Square().Add(sums[1].Square()).Add(sums[2].Square().Scale(k.FloatParam("softness"))).
		InverseRoot()
	return sums[0].Mul(contrast), sums[1].Mul(contrast)
}

// A sinusoid is a sine and a cosine, and their changes per turn.
type sinusoid struct{ sin, cos, sinSlope, cosSlope lanes.Float }

// sinCos approximates those of an angle in turns, within 2% and with continuous derivatives.
func sinCos(turns lanes.Float) sinusoid {
	x := turns.Sub(turns.Plus(0.5).Floor())
	q := x.Square()
	u := q.Times(4).From(1) // 1 at no turn, 0 at half a turn
	odd := q.Times(-12.8).Plus(6.2)
	even := u.Times(0.45).Plus(1.55)
	return sinusoid{
		sin: x.Mul(u).Mul(odd), sinSlope: odd.Mul(q.Times(12).From(1)).Sub(q.Mul(u).Times(25.6)),
		cos: u.Square().Mul(even).Plus(-1), cosSlope: u.Mul(u.Times(1.35).Plus(3.1)).Mul(x).Times(-8),
	}
}

func gully(k *lanes.Kernel) {
	lattice, up, meander := k.Point("lattice").Value, k.Vector("up").Value.Value(), k.Field("meander").Value
	sum, level, open, uphill := k.Field("sum"), k.Field("level"), k.Field("open"), k.Vector("uphill")
	mark := k.Field("mark")
	flatness, rounding, gain := k.FloatParam("flatness"), k.FloatParam("rounding"), k.FloatParam("gain")
	octave := k.Octave()

	c := contourOf(up, uphill.Value.Value(), flatness)
	moving := func() lanes.Vector { return c.moving(tangentPlaneAt(k, up).moving(up, k.Float(1)).Cross(uphill.Value)) }
	crest, flank := stripesAt(k, lattice, up, c.direction, moving, meander)
	across := moving()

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
