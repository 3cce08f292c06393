package main

import (
	"slices"

	"github.com/planet/planet/noise/internal/lanes"
)

// The bases give gradients in their lattice's own axes, per 1/step cells. The turn kernel converts a whole sum at once.
var basisKernels = []*lanes.Kernel{
	lanes.Define("addSimplex", "adds an octave of simplex noise to sum.", func(k *lanes.Kernel) {
		lattice, sum := k.Point("lattice").Value, k.Field("sum")
		sum.Set(sum.Value.Add(simplex(k, lattice, k.Octave().Amplitude)))
	}),
	lanes.Define("addSwirl", "adds an octave of unrelated simplex noise to each of x, y and z.", func(k *lanes.Kernel) {
		lattice := k.Point("lattice").Value
		sums := []lanes.Arg[lanes.Dual]{k.Field("x"), k.Field("y"), k.Field("z")}
		for i, octave := range simplices(k, lattice, k.Octave().Amplitude, len(sums)) {
			sums[i].Set(sums[i].Value.Add(octave))
		}
	}),
	lanes.Define("simplex", "sets result to simplex noise between −1 and 1.", func(k *lanes.Kernel) {
		lattice := k.Point("lattice").Value
		k.Field("result").Set(simplex(k, lattice, k.Float(1)))
	}),
	lanes.Define("perlin", "sets result to gradient noise on a cubic lattice, between −1 and 1.", perlin),
	lanes.Define("openSimplex", "sets result to OpenSimplex noise between −1 and 1. It needs the call's table.",
		openSimplex),
	lanes.Define("midpoint", "sets result to one round of midpoint displacement, between −1 and 1.", midpoint),
	lanes.Define("accumulate", "adds x times the octave's amplitude to sum.", func(k *lanes.Kernel) {
		x, sum := k.Field("x").Value, k.Field("sum")
		sum.Set(sum.Value.Add(x.Scale(k.Octave().Amplitude)))
	}),
	lanes.Define("ridge",
		"adds an octave of Musgrave's ridged multifractal to sum, and weights the next by it.", ridge),
}

// simplexBound is the most that Σ reach³·(g·offset) can be for gradients g in the cube of half side 1,
// however the cube is turned. A search of the cell gave 0.045763.
const simplexBound = 0.0458

func simplex(k *lanes.Kernel, lattice lanes.Point, amplitude lanes.Float) lanes.Dual {
	return simplices(k, lattice, amplitude, 1)[0]
}

// simplices returns some noises that share the work of finding their corners.
func simplices(k *lanes.Kernel, lattice lanes.Point, amplitude lanes.Float, count int) (noises []lanes.Dual) {
	type sum struct {
		value         lanes.Float
		along, across lanes.Vec
	}
	sums := slices.Repeat([]sum{{k.Float(0), k.Vec(0, 0, 0), k.Vec(0, 0, 0)}}, count)
	for c := range tetrahedron(k, lattice) {
		t := reach(c.offset)
		t2 := t.Square()
		for i, s := range sums {
			g := hashVector(c.hash)
			weighted := t2.Mul(g.Dot(c.offset))
			sums[i] = sum{
				s.value.Add(weighted.Mul(t)), s.along.Add(g.Scale(t2.Mul(t))), s.across.Add(c.offset.Scale(weighted)),
			}
			c.hash = c.hash.Times(0x2c1b3c6d)
		}
	}
	scale := amplitude.Times(1 / (simplexBound * hashRange))
	for _, s := range sums {
		gradient := s.along.Sub(s.across.Scale(k.Float(6)))
		noises = append(noises,
			lanes.Dual{Value: s.value.Mul(scale), Gradient: gradient.Scale(scale.Mul(k.Octave().Step))})
	}
	return noises
}

func perlin(k *lanes.Kernel) {
	const bound = 1.5 // at the middle of a cell, with every gradient along its diagonal
	key, within := cellKey(k.Point("lattice").Value, k.Octave())
	var place lanes.Vec
	for axis := range place {
		place[axis] = within[axis].Float().Times(1.0 / limbOne)
	}
	// blend interpolates over the axes from this one on.
	var blend func(axis int, key lanes.Int, offset lanes.Vec) lanes.Dual
	blend = func(axis int, key lanes.Int, offset lanes.Vec) lanes.Dual {
		if axis == 3 {
			g := hashVector(hash(key))
			return lanes.Dual{Value: g.Dot(offset), Gradient: g}
		}
		t := place[axis]
		fade := t.Square().Mul(t).Mul(t.Times(6).Plus(-15).Mul(t).Plus(10)).Flat()
		fade.Gradient[axis] = t.Mul(t.From(1)).Square().Times(30)
		near := blend(axis+1, key, offset)
		offset[axis] = t.Plus(-1)
		return near.Mix(blend(axis+1, key.Plus(cellKeys[axis]), offset), fade)
	}
	k.Field("result").Set(perStep(k, blend(0, key, place).Times(1/(bound*hashRange))))
}

func perStep(k *lanes.Kernel, perCell lanes.Dual) lanes.Dual {
	return perCell.Chain(perCell.Value, k.Octave().Step)
}

// openSimplex sums the lattice points that can reach into a cell. A table entry holds the permutation in its
// lowest byte, and above it the gradient that this entry selects, a signed byte an axis.
func openSimplex(k *lanes.Kernel) {
	cell, within := locate(k.Point("lattice").Value, k.Octave())
	squish := within[0].Add(within[1]).Add(within[2]).Float().Times(1.0 / 3 / limbOne)
	value, along, across := k.Float(0), k.Vec(0, 0, 0), k.Vec(0, 0, 0)
	for _, step := range openSimplexSteps() {
		entry := cell[0].Plus(step[0]).Lookup()
		entry = entry.Add(cell[1]).Plus(step[1]).Lookup()
		entry = entry.Add(cell[2]).Plus(step[2]).Lookup()
		var offset, g lanes.Vec
		for axis := range offset {
			corner := float32(3*step[axis]+step[0]+step[1]+step[2]) / 3
			offset[axis] = within[axis].Float().Times(1.0 / limbOne).Add(squish).Plus(-corner)
			g[axis] = entry.Left(int64(16 - 8*axis)).SignedRight(24).Float()
		}
		t := offset.Dot(offset).From(2).Positive()
		t2 := t.Square()
		weighted := t2.Mul(t).Mul(g.Dot(offset))
		value = value.Add(weighted.Mul(t))
		along = along.Add(g.Scale(t2.Square()))
		across = across.Add(offset.Scale(weighted))
	}
	sum := lanes.Dual{Value: value, Gradient: along.Sub(across.Scale(k.Float(8)))}
	k.Field("result").Set(perStep(k, sum.Times(1.0/103)))
}

// openSimplexSteps lists the cell's corners and all orderings of (−1,0,1), (−1,1,1), (0,0,2) and (0,1,2).
func openSimplexSteps() (steps [][3]int64) {
	for n := range int64(64) {
		step := [3]int64{n/16 - 1, n/4%4 - 1, n%4 - 1}
		least, most := min(step[0], step[1], step[2]), max(step[0], step[1], step[2])
		middle := step[0] + step[1] + step[2] - least - most
		if least >= 0 && most <= 1 || least == -1 && middle >= 0 && most == 1 ||
			least == 0 && middle <= 1 && most == 2 {
			steps = append(steps, step)
		}
	}
	return steps
}

// midpoint interpolates linearly within the lattice's tetrahedra. The lattice is not offset, so each octave's splits
// the last one's. Its even points are the last one's too, and stay where they are.
func midpoint(k *lanes.Kernel) {
	cell, within := locate(k.Point("lattice").Value, k.Octave())
	displacement := func(steps [3]lanes.Int) lanes.Float { // each step is a mask
		key, odd := k.Octave().Seed, k.Int(0)
		for axis, step := range steps {
			key, odd = key.Add(cell[axis].Sub(step).Times(cellKeys[axis])), odd.Or(cell[axis].Sub(step))
		}
		return hash(key).And(odd.Left(31).Negative()).Float().Times(1.0 / hashRange)
	}
	none := [3]lanes.Int{k.Int(0), k.Int(0), k.Int(0)}
	value := displacement(none).Flat()
	// The path through the cell steps along the axes from the largest to the smallest.
	for axis := range within {
		steps := none
		for other := range within {
			if other < axis { // which wins a tie
				steps[other] = within[axis].Sub(within[other]).Plus(-1).Negative()
			} else if other > axis {
				steps[other] = within[axis].Sub(within[other]).Negative()
			}
		}
		before := displacement(steps)
		steps[axis] = k.Int(-1)
		share := lanes.Dual{Value: within[axis].Float().Times(1.0 / limbOne), Gradient: k.Vec(1, 1, 1)}
		share.Gradient[axis] = k.Float(0)
		value = value.Add(share.Scale(displacement(steps).Sub(before)))
	}
	k.Field("result").Set(perStep(k, value))
}

func ridge(k *lanes.Kernel) {
	x, sum, weight := k.Field("x").Value, k.Field("sum"), k.Field("weight")
	offset, gain := k.FloatParam("offset"), k.FloatParam("gain")
	crest := fold(x, k.FloatParam("width"), k.FloatParam("rate")).Times(-1).Shift(offset)
	signal := crest.Square().Mul(weight.Value)
	sum.Set(sum.Value.Add(signal.Scale(k.Octave().Amplitude)))
	next := signal.Scale(gain)
	weight.Set(next.Select(next.Value.Less(k.Float(1)), k.Float(1).Flat()))
}
