package main

import (
	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/noise/internal/lanes"
)

// weightBits is the precision of a point's weights on the corners of its triangle.
const weightBits = 28

// A triangle is three nodes of a drainage.Grid, and a point between them. Its corners are the first, and one step from
// there along each of two edges.
type triangle struct {
	slot, step, rowStep lanes.Int // the first corner's slot, and the slots to the other two
	sense               lanes.Int // 1, or −1 if the edges run against those of the face
	exact               [2]lanes.Int
	u, v                lanes.Dual // the weights of the second and third corner, which exact has in fixed point
}

func (t triangle) pack() lanes.Point {
	return lanes.Point{Hi: [3]lanes.Int{t.slot, t.step, t.rowStep}, Lo: [3]lanes.Int{t.sense, t.exact[0], t.exact[1]}}
}

// triangleOf declares the arguments that hold one.
func triangleOf(k *lanes.Kernel) triangle {
	p := k.Point("triangle").Value
	weight := func(name string, exact lanes.Int) lanes.Dual { // whose value then takes no register
		return lanes.Dual{Value: exact.Float().Times(1.0 / (1 << weightBits)), Gradient: k.Field(name).Value.Gradient}
	}
	return triangle{
		p.Hi[0], p.Hi[1], p.Hi[2], p.Lo[0], [2]lanes.Int{p.Lo[1], p.Lo[2]}, weight("u", p.Lo[1]), weight("v", p.Lo[2]),
	}
}

// slotAt returns the slot that lies some steps along each edge.
func (t triangle) slotAt(steps [2]int) lanes.Int {
	slot := t.slot
	for axis, step := range [2]lanes.Int{t.step, t.rowStep} {
		for range steps[axis] {
			slot = slot.Add(step)
		}
		for range -steps[axis] {
			slot = slot.Sub(step)
		}
	}
	return slot
}

var cornerSteps = [3][2]int{{0, 0}, {1, 0}, {0, 1}}

func (t triangle) weights() [3]lanes.Dual { return [3]lanes.Dual{t.u.Add(t.v).From(1), t.u, t.v} }

// A wide number is hi + lo/2²⁴, with lo from 0 to 2²⁴ − 1.
type wide struct{ hi, lo lanes.Int }

func wideOf(hi, lo lanes.Int) wide { return wide{hi.Add(lo.SignedRight(limbBits)), lo.Low(limbBits)} }

func exactDot(row [3]lanes.Int, p lanes.Point) wide {
	dot := func(v [3]lanes.Int) lanes.Int { return row[0].Mul(v[0]).Add(row[1].Mul(v[1])).Add(row[2].Mul(v[2])) }
	return wideOf(dot(p.Hi), dot(p.Lo))
}

// faceOf returns the first of the words in drainage.Grid.Faces for a point.
func faceOf(k *lanes.Kernel, p lanes.Point) lanes.Int {
	part := k.Int(3)
	var folded lanes.Point
	for axis := range 3 {
		negative := p.Hi[axis].Negative()
		folded.Hi[axis], folded.Lo[axis] = p.Hi[axis].Xor(negative).Sub(negative), p.Lo[axis].Xor(negative).
			Sub(negative)
		part = part.Or(negative.And(k.Int(4 << axis)))
	}
	for c := range 3 {
		var row [3]lanes.Int
		for axis, x := range drainage.Cross(drainage.OctantCorners[(c+1)%3], drainage.OctantCorners[(c+2)%3]) {
			row[axis] = k.Int(int64(x))
		}
		part = part.AndNot(exactDot(row, folded).hi.Negative().And(k.Int(int64(3 - c))))
	}
	return part.Times(drainage.FaceWords)
}

// geodesic projects from the centre onto a face. That takes a division with more bits than a float has, so it finds
// sixteenths of an edge first, and then divides the exact remainder.
func geodesic(k *lanes.Kernel) {
	const roughBits, restBits = 4, weightBits - 4
	p, offset := k.Point("point").Value, k.Vector("offset").Value
	_, plane := upOf(k)
	divisions, face := k.IntParam("divisions"), faceOf(k, p)
	var rows [3][3]lanes.Int
	for c := range rows {
		for axis := range rows[c] {
			rows[c][axis] = face.Plus(int64(c)).Fetch().Left(int64(24 - 8*axis)).SignedRight(24)
		}
	}
	var normal [3]lanes.Int
	for axis := range normal {
		normal[axis] = rows[0][axis].Add(rows[1][axis]).Add(rows[2][axis])
	}
	total, parts := exactDot(normal, p), divisions.Left(roughBits)
	inverse := total.hi.Float().Reciprocal()

	var whole, within [2]lanes.Int
	var gradients [2]lanes.Vec
	for edge, row := range rows[1:] {
		weight := exactDot(row, p)
		share := weight.hi.Float().Mul(inverse)
		rough := share.Mul(parts.Float()).Plus(0.5).Floor().Int()
		remainder := weight.hi.Mul(parts).Sub(total.hi.Mul(rough)).
			Add(weight.lo.Right(12).Mul(parts).Sub(total.lo.Right(12).Mul(rough)).SignedRight(12))
		rest := rough.Low(roughBits).Left(restBits).Add(remainder.Float().Mul(inverse).Times(1 << restBits).Int())
		whole[edge], within[edge] = rough.SignedRight(roughBits).Add(rest.SignedRight(weightBits)), rest.Low(weightBits)
		for axis := range row {
			gradients[edge][axis] = row[axis].Float().Sub(normal[axis].Float().Mul(share))
		}
	}

	far := k.Int(1 << weightBits).Sub(within[0]).Sub(within[1]).Negative() // the second triangle of a rhombus
	first, stride := face.Plus(3).Fetch(), k.IntParam("stride")
	way := first.Negative().Or(k.Int(1))
	t := triangle{sense: far.Or(k.Int(1))}
	t.slot = first.Add(whole[0].Sub(far)).Add(whole[1].Sub(far).Mul(stride)).Mul(way)
	t.step = way.Mul(t.sense)
	t.rowStep = t.step.Mul(stride)
	rate := inverse.Mul(divisions.Mul(t.sense).Float()).Times(limbOne)
	var weights [2]lanes.Dual
	for edge := range weights {
		t.exact[edge] = k.Int(1<<weightBits).Sub(within[edge]).Select(far, within[edge])
		weights[edge] = lanes.Dual{
			Value:    t.exact[edge].Float().Times(1.0 / (1 << weightBits)),
			Gradient: unwarp(gradients[edge].Scale(rate), offset, plane),
		}
	}
	k.Point("triangle").Set(t.pack())
	k.Field("u").Set(weights[0])
	k.Field("v").Set(weights[1])
}

// A planeChart is two coordinates. Work on them is cheaper with gradients along those, which onSphere then converts.
type planeChart [2]lanes.Dual

func localCoordinates(k *lanes.Kernel, x, y lanes.Float) (lanes.Dual, lanes.Dual) {
	return lanes.Dual{Value: x, Gradient: k.Vec(1, 0, 0)}, lanes.Dual{Value: y, Gradient: k.Vec(0, 1, 0)}
}

func (c planeChart) onSphere(d lanes.Dual) lanes.Dual {
	gradient := c[0].Gradient.Scale(d.Gradient[0]).Add(c[1].Gradient.Scale(d.Gradient[1]))
	return lanes.Dual{Value: d.Value, Gradient: gradient}
}

// boxSpline interpolates the numbers in the words of the twelve nearest nodes, by the quartic that Loop's subdivision
// tends to (Stam 1998). It has two derivatives, and never overshoots.
func boxSpline(k *lanes.Kernel, t triangle, unpack func(word lanes.Int) []lanes.Int) []lanes.Dual {
	u, v := localCoordinates(k, t.u.Value, t.v.Value)
	weights := triangle{u: u, v: v}.weights()
	base := unpack(t.slot.Fetch()) // the others count from this, so a level field stays exactly level
	sums := make([]lanes.Dual, len(base))
	for i := range sums {
		sums[i] = k.Float(0).Flat()
	}
	add := func(counts [3]int, first int, weight lanes.Dual) {
		var steps [2]int
		for c, count := range counts {
			steps[0] += count * cornerSteps[(first+c)%3][0]
			steps[1] += count * cornerSteps[(first+c)%3][1]
		}
		if steps == [2]int{} {
			return
		}
		for i, number := range unpack(t.slotAt(steps).Fetch()) {
			sums[i] = sums[i].Add(weight.Scale(number.Sub(base[i]).Float()))
		}
	}
	for first := range 3 {
		a, b, c := weights[first], weights[(first+1)%3], weights[(first+2)%3]
		cube, rest, product := a.Square().Mul(a), b.Add(c), b.Mul(c)
		// The weight of the node across from a is (b + c)³·(1 + a) + (b + c)²·2bc + 2b²c², and so on.
		opposite := rest.Square().Mul(rest.Mul(a.Plus(1)).Add(product.Times(2))).Add(product.Square().Times(2))
		own := a.Mul(a.Mul(a.Mul(a.Times(6).Add(rest.Times(24))).Add(rest.Square().Times(24)).Add(product.Times(12))).
			Add(rest.Mul(rest.Square().Times(6).Add(product.Times(12)))))
		add([3]int{1, 0, 0}, first, own.Add(opposite))
		add([3]int{-1, 1, 1}, first, opposite)
		add([3]int{2, -1, 0}, first, cube.Mul(a.Add(c.Times(2))))
		add([3]int{2, 0, -1}, first, cube.Mul(a.Add(b.Times(2))))
	}
	for i, sum := range sums {
		sums[i] = planeChart{t.u, t.v}.onSphere(sum.Times(1.0 / 12).Shift(base[i].Float()))
	}
	return sums
}

func envelope(k *lanes.Kernel) {
	heights := boxSpline(k, triangleOf(k), func(word lanes.Int) []lanes.Int {
		return []lanes.Int{word.SignedRight(16), word.Left(16).SignedRight(16)}
	})
	k.Field("summits").Set(heights[0].Times(drainage.HeightStep))
	k.Field("floors").Set(heights[1].Times(drainage.HeightStep))
}

func regions(k *lanes.Kernel) {
	shares := boxSpline(k, triangleOf(k), func(word lanes.Int) []lanes.Int {
		return []lanes.Int{word.Low(8), word.Right(8).Low(8), word.Right(16).Low(8), word.Right(24)}
	})
	for i, name := range []string{"first", "second", "third", "fourth"} {
		k.Field(name).Set(shares[i].Times(1.0 / 255))
	}
}
