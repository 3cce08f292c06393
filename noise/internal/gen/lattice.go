package main

import (
	"iter"

	"github.com/planet/planet/noise/internal/lanes"
)

// A position on the sphere is hi·2²⁴ + lo on each axis, with the radius at 2⁴⁸. A lattice position is that
// times a small integer matrix and 2¹⁰, as a 64-bit integer in two words. Each octave takes its cell and its
// place in the cell from there by shifts, so float32 only ever sees distances within one cell.
const (
	limbBits = 24
	limbOne  = 1 << limbBits
	// cellsPerStep times an octave's step is its cells per radius, in a frame whose matrix has scale 13.
	cellsPerStep = 13 << 26
)

var latticeKernels = []*lanes.Kernel{
	lanes.Define("direction", "sets up to the point as a unit vector.", func(k *lanes.Kernel) {
		p := k.Point("point").Value
		var up lanes.Vec
		for axis := range up {
			up[axis] = p.Hi[axis].Float().Add(p.Lo[axis].Float().Times(1.0 / limbOne)).Times(1.0 / limbOne)
		}
		k.Vector("up").Set(tangentPlaneAt(k, up).moving(up, k.Float(1)))
	}),
	lanes.Define("frame", "sets lattice to an integer matrix times the point.", frame),
	lanes.Define("rescale", "sets scaled to the lattice position times the mantissa of the octave's step.", rescale),
	lanes.Define("turn", "sets result to x, with its gradient taken from a lattice's axes to the surface.",
		func(k *lanes.Kernel) {
			x := k.Field("x").Value
			_, plane := upOf(k)
			k.Field("result").Set(lanes.Dual{
				Value: x.Value, Gradient: plane.project(k.MatrixParam("toPlanet").Apply(x.Gradient)),
			})
		}),
	lanes.Define("lift", "sets result to x, with its gradient in the planet's axes.", func(k *lanes.Kernel) {
		x := k.Field("x").Value
		_, plane := upOf(k)
		k.Field("result").Set(lanes.Dual{Value: x.Value, Gradient: plane.project(x.Gradient)})
	}),
	lanes.Define("warp", "sets moved to the point plus an offset in radii.", warp),
	lanes.Define("unwarp", "is turn for a field x that was sampled at the point plus an offset.",
		func(k *lanes.Kernel) {
			x, offset := k.Field("x").Value, k.Vector("offset").Value
			_, plane := upOf(k)
			turned := k.MatrixParam("toPlanet").Apply(x.Gradient)
			k.Field("result").Set(lanes.Dual{Value: x.Value, Gradient: unwarp(turned, offset, plane)})
		}),
}

// unwarp takes a gradient at the point plus an offset, in the planet's axes, to the plane at the point.
func unwarp(moved lanes.Vec, offset lanes.Vector, plane tangentPlane) lanes.Vec {
	gradient := plane.project(moved)
	for axis := range offset {
		gradient = gradient.Add(offset[axis].Gradient.Scale(moved[axis]))
	}
	return gradient
}

func frame(k *lanes.Kernel) {
	p := k.Point("point").Value
	var lattice lanes.Point
	for axis, m := range k.IntMatrixParam("matrix") {
		row := func(limbs [3]lanes.Int) lanes.Int {
			return limbs[0].Mul(m[0]).Add(limbs[1].Mul(m[1])).Add(limbs[2].Mul(m[2]))
		}
		hi, lo := row(p.Hi), row(p.Lo)
		lattice.Hi[axis] = hi.Left(2).Add(lo.SignedRight(22))
		lattice.Lo[axis] = lo.Left(10)
	}
	k.Point("lattice").Set(lattice)
}

func rescale(k *lanes.Kernel) {
	p, mantissa := k.Point("lattice").Value, k.Octave().Mantissa // the factor is 1 + mantissa/2³²
	var scaled lanes.Point
	for axis := range 3 {
		hi, lo := p.Hi[axis], p.Lo[axis]
		partial, carry1 := lo.AddCarry(hi.Mul(mantissa))
		sum, carry2 := partial.AddCarry(lo.MulHigh(mantissa))
		signedHigh := hi.MulHigh(mantissa).Sub(hi.Negative().And(mantissa))
		scaled.Hi[axis], scaled.Lo[axis] = hi.Add(signedHigh).Add(carry1).Add(carry2), sum
	}
	k.Point("scaled").Set(scaled)
}

func warp(k *lanes.Kernel) {
	p, offset := k.Point("point").Value, k.Vector("offset").Value
	for axis := range offset {
		steps := offset[axis].Value.Times(limbOne)
		whole := steps.Int()
		lo := p.Lo[axis].Add(steps.Sub(whole.Float()).Times(limbOne).Int())
		p.Hi[axis], p.Lo[axis] = p.Hi[axis].Add(whole).Add(lo.SignedRight(limbBits)), lo.Low(limbBits)
	}
	k.Point("moved").Set(p)
}

// locate returns the octave's cell around a lattice position, and the position within it in 24 bits an axis.
func locate(p lanes.Point, octave lanes.Octave, offset ...lanes.Int) (cell, within [3]lanes.Int) {
	for axis := range 3 {
		cell[axis] = p.Hi[axis].SignedRightBy(octave.Down)
		within[axis] = p.Hi[axis].LeftBy(octave.Up).Or(p.Lo[axis].RightBy(octave.Down)).Right(32 - limbBits)
		if offset != nil {
			moved := within[axis].Add(offset[axis])
			cell[axis], within[axis] = cell[axis].Add(moved.Right(limbBits)), moved.Low(limbBits)
		}
	}
	return cell, within
}

// Odd multipliers that spread a cell's coordinates over 32 bits.
var cellKeys = [3]int64{0x8da6b343, 0xd8163841, 0xcb1ab31f}

// cellKey locates a lattice position, with the offset that keeps the octaves' lattices from coinciding.
func cellKey(p lanes.Point, octave lanes.Octave) (key lanes.Int, within [3]lanes.Int) {
	cell, within := locate(p, octave, octave.OffsetX, octave.OffsetY, octave.OffsetZ)
	key = octave.Seed
	for axis := range cell {
		key = key.Add(cell[axis].Times(cellKeys[axis]))
	}
	return key, within
}

// hash scrambles a key. With one round only, the noise has spikes in its spectrum.
func hash(key lanes.Int) lanes.Int {
	key = key.Xor(key.Right(16)).Times(0x7feb352d)
	return key.Xor(key.Right(15)).Times(0x846ca68b)
}

// hashRange bounds each component of hashVector.
const hashRange = 1 << 31

// hashVector returns a vector spread evenly over a cube, from three parts of a hash.
func hashVector(h lanes.Int) lanes.Vec {
	return lanes.Vec{h.Float(), h.Left(10).Float(), h.Left(20).Float()}
}

// A corner is a lattice point near the sample.
type corner struct {
	hash   lanes.Int
	offset lanes.Vec // from the lattice point to the sample, in cells
}

// tetrahedron yields the four points of the body-centred cubic lattice around a sample. No other is nearer than
// √½. The lattice coordinates (u, v, w) = (y+z, x+z, x+y) make the skew of simplex noise exact in integers.
// Each corner is worked out only when it is asked for, so that the last one's registers are free by then.
func tetrahedron(k *lanes.Kernel, p lanes.Point) iter.Seq[corner] {
	key, within := cellKey(p, k.Octave())
	u, v, w := within[0], within[1], within[2]
	uOverV, vOverW, wOverU := v.Sub(u).Negative(), w.Sub(v).Negative(), u.Sub(w).Plus(-1).Negative()
	over := [3]lanes.Int{uOverV, vOverW, wOverU} // whether an axis is larger than the next
	halfSum := u.Add(v).Add(w).Right(1)
	var first lanes.Vec
	for axis := range first {
		first[axis] = halfSum.Sub(within[axis]).Float().Times(1.0 / limbOne)
	}
	// The path from the cell's first corner to its last steps along the axes from the largest to the smallest.
	return func(yield func(corner) bool) {
		for step := range 4 {
			key, offset := key, first
			if step >= 2 {
				key = key.Plus(cellKeys[0] + cellKeys[1] + cellKeys[2])
			}
			for axis := range offset {
				switch step {
				case 1:
					largest := over[axis].AndNot(over[(axis+2)%3])
					key = key.Add(largest.And(k.Int(cellKeys[axis])))
					offset[axis] = first[axis].Plus(-0.5).Add(k.Float(1).Where(largest))
				case 2:
					smallest := over[(axis+2)%3].AndNot(over[axis])
					key = key.Sub(smallest.And(k.Int(cellKeys[axis])))
					offset[axis] = first[axis].Sub(k.Float(1).Where(smallest))
				case 3:
					offset[axis] = first[axis].Plus(-0.5)
				}
			}
			if !yield(corner{hash(key), offset}) {
				return
			}
		}
	}
}

// reach is ½ − |offset|² down to 0: the weight that a lattice point has at the sample.
func reach(offset lanes.Vec) lanes.Float { return offset.Dot(offset).From(0.5).Positive() }
