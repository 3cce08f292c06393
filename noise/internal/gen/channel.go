package main

import (
	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/noise/internal/lanes"
)

// Lengths here are in texels, and gradients along the tile's axes.
const (
	metre     = 1 / drainage.Texel
	halfWidth = drainage.HalfWidth * metre
	seepage   = drainage.Seepage * metre
	// farFromWater is the least inset.
	farFromWater = -1
)

// A channel is a stream, as seen from a point.
type channel struct {
	inset           lanes.Dual // from the point to the nearer bank; positive in the water
	half, discharge lanes.Float
}

// waters gather the channels of all cells.
type waters struct {
	footprint        lanes.Float
	water            lanes.Arg[lanes.Vector]
	discharge        lanes.Arg[lanes.Dual]
	inset            lanes.Dual
	cover, riparian  lanes.Float
	nearestDischarge lanes.Float
}

// watersOf declares their arguments.
func watersOf(k *lanes.Kernel) *waters {
	w := &waters{footprint: k.Field("footprint").Value.Value, water: k.Vector("water"), discharge: k.Field("discharge")}
	w.inset, w.cover, w.riparian = w.water.Value[0], w.water.Value[1].Value, w.water.Value[2].Value
	w.nearestDischarge = w.discharge.Value.Value
	return w
}

// covered returns the share of a span that a strip covers, given the distance between their middles.
func covered(distance, half, span lanes.Float) lanes.Float {
	rate := span.Max(1e-6).InverseRoot().Square()
	return half.Sub(distance).Mul(rate).Plus(0.5).Saturate().Sub(half.Add(distance).Mul(rate).From(0.5).Saturate())
}

// add takes in a channel, whose banks are green over some width, and which counts by a weight in what is filtered.
func (w *waters) add(v visit, c channel, green, weight lanes.Float) {
	within := v.beyond.From(1)
	inset := v.at.onSphere(c.inset).Plus(-farFromWater).Mul(within).Plus(farFromWater)
	w.nearestDischarge = c.discharge.Select(w.inset.Value.Less(inset.Value), w.nearestDischarge)
	w.inset = w.inset.Max(inset)

	distance, half := c.half.Sub(c.inset.Value), c.half.Positive()
	weight = weight.Mul(within.Value)
	w.cover = w.cover.Larger(covered(distance, half, w.footprint).Mul(weight))
	green = green.Add(half)
	w.riparian = w.riparian.Larger(
		covered(distance, green.Times(0.5), green.Add(w.footprint)).Mul(half.Times(1 / metre).Min(1)).Mul(weight))
	w.water.Set(lanes.Vector{w.inset, w.cover.Flat(), w.riparian.Flat()})
	w.discharge.Set(w.nearestDischarge.Flat())
}

// A vertex of a brook, with its position counted from the point.
type vertex struct {
	x, y, rise, size lanes.Float
	mouth            lanes.Int // a mask
}

func (v visit) vertex(first lanes.Int) vertex {
	const shift = texelBits - 7 // drainage.VertexSteps is 2⁷
	position, marks := first.Fetch(), first.Plus(1).Fetch()
	from := func(steps lanes.Int, axis int) lanes.Float {
		return steps.Left(shift).Sub(v.exact[axis]).Float().Times(1.0 / (1 << texelBits))
	}
	return vertex{
		from(position.Right(16), 0), from(position.Low(16), 1), marks.Right(16).Float().Times(1.0 / 65535),
		marks.Low(16).Float().Times(1.0 / 65535), marks.Left(31).Negative(),
	}
}

// nearest returns the share of the way along a segment to its nearest point, and the square of the distance from there.
func nearest(k *lanes.Kernel, a, b vertex) (along, squared lanes.Dual) {
	const core = 0.03 * metre // rounds the distance's crease
	x, y := localCoordinates(k, a.x.From(0), a.y.From(0))
	dx, dy := b.x.Sub(a.x), b.y.Sub(a.y)
	along = x.Scale(dx).Add(y.Scale(dy)).Scale(dx.Square().Add(dy.Square()).Plus(1e-6).Reciprocal()).Saturate()
	across := lanes.Vec{x.Value.Sub(dx.Mul(along.Value)), y.Value.Sub(dy.Mul(along.Value)), k.Float(0)}
	return along, lanes.Dual{Value: across.Dot(across).Plus(core * core), Gradient: across.Add(across)}
}

// brookHalf returns half the width of a brook of some size.
func (v visit) brookHalf(size lanes.Dual) lanes.Dual {
	return size.Plus(-drainage.Spring).Scale(v.runoff().Max(1e-9).Flat().Root().Value.Times(halfWidth)).Plus(-seepage)
}

// addSegment takes in one of the four that a texel lists. The sums are of its weight, and of that times its rise and
// its course. The nearest are how strongly any draws the ground to itself, the greatest inset, and that one's size.
func addSegment(k *lanes.Kernel) {
	const leastFlow = 14 // beds are as wide as if the cell gave at least so many m³/s
	v, relief, sums, nearestOf := cellOf(k), k.Vector("relief").Value, k.Vector("sums"), k.Vector("nearest")
	column, _ := v.texel(0, k.Int(0), 1)
	row, _ := v.texel(1, k.Int(0), 1)
	index := row.Times(drainage.TileWidth).Add(column).Add(v.tile).Plus(drainage.BrookIndexAt).Fetch()
	number := index.RightBy(k.IntParam("shift")).Low(16).Add(k.IntParam("segment"))
	first := number.Times(drainage.VertexWords).Add(v.tile).Plus(drainage.VerticesAt)
	a, b := v.vertex(first), v.vertex(first.Plus(drainage.VertexWords))

	along, squared := nearest(k, a, b)
	inverse := squared.InverseRoot()
	distance, size := squared.Mul(inverse), along.Scale(b.size.Sub(a.size)).Shift(a.size)
	bed := size.Scale(v.runoff().Max(leastFlow).Flat().Root().Value.Times(halfWidth))
	near := distance.From(drainage.BrookReach).Mul(bed.From(drainage.BrookReach - 0.2*metre).Reciprocal()).Saturate()
	pull := k.Float(0).Flat().Select(a.mouth, size.Times(1/drainage.Spring).Saturate().Mul(near.Square()))

	// These count from the relief, which keeps their gradients exact where the weights are huge.
	weight := pull.Mul(inverse.Square().Square())
	rise := along.Scale(b.rise.Sub(a.rise)).Shift(a.rise.Sub(relief[0].Value))
	course := first.Plus(2).Fetch().Float().Times(1.0 / 65535).Sub(relief[1].Value)
	sums.Set(sums.Value.Add(lanes.Vector{weight, weight.Mul(rise), weight.Scale(course)}))
	best, inset := nearestOf.Value, v.brookHalf(size).Sub(distance)
	better := best[1].Value.Less(inset.Value).AndNot(a.mouth)
	nearestOf.Set(lanes.Vector{
		best[0].Max(pull), inset.Select(better, best[1]), size.Value.Select(better, best[2].Value).Flat(),
	})
}

// brooks draws the relief to the segments nearby, so that a brook's bed has exactly the heights of its vertices. The
// first of nearest then holds how clear of streams the ground is.
func brooks(k *lanes.Kernel) {
	v, relief, sums, nearest, w := visitOf(k), k.Vector("relief"), k.Vector("sums").Value, k.Vector("nearest"),
		watersOf(k)
	resolved := w.footprint.Times(1 / (2 * drainage.BrookReach)).From(1.25).Saturate()
	pull, pulled, size := nearest.Value[0].Scale(resolved), relief.Value, nearest.Value[2].Value
	for i, sum := range sums[1:] {
		pulled[i] = pulled[i].Mix(sum.Mul(sums[0].Plus(1e-6).Reciprocal()).Shift(pulled[i].Value), pull)
	}
	relief.Set(pulled)
	nearest.Set(lanes.Vector{pull.From(1), k.Float(0).Flat(), k.Float(0).Flat()})
	half := v.brookHalf(size.Flat()).Value
	w.add(v, channel{nearest.Value[1], half, size.Square().Mul(v.runoff())}, half.Times(4).Plus(0.3).Min(0.6), resolved)
}

// trunkDistances interpolates those from the tile's two rivers, by a quadratic B-spline.
func trunkDistances(k *lanes.Kernel, v visit) (distances [2]lanes.Dual) {
	const width = drainage.TileWidth / 2
	column, s := v.texel(0, k.Int(1), 1)
	row, t := v.texel(1, k.Int(1), 1)
	middle := row.Times(width).Add(column).Add(v.tile).Plus(drainage.TrunksAt)
	for river := range int64(2) {
		var values, slopes [3]lanes.Float
		for j := range int64(3) {
			var cells [3]lanes.Float
			for i := range int64(3) {
				cells[i] = middle.Plus((j-1)*width + i - 1).Fetch().Left(16 * river).SignedRight(16).Float()
			}
			values[j], slopes[j] = quadraticSpline(cells, s)
		}
		value, byT := quadraticSpline(values, t)
		byS, _ := quadraticSpline(slopes, t)
		signed := lanes.Dual{Value: value, Gradient: lanes.Vec{byS.Times(0.5), byT.Times(0.5), k.Float(0)}}
		distances[river] = signed.Max(signed.From(0)).Times(1.0 / drainage.TrunkSteps)
	}
	return distances
}

// trunks levels the relief across each river. Its width follows its discharge, which grows along its course.
func trunks(k *lanes.Kernel) {
	const (
		confluence = 0.01 // the course over which the lesser river adds its water
		leastFlow  = 5    // m³/s: beds are as wide as if they had this much more
	)
	v, distances := visitOf(k), k.Vector("distances").Value
	relief, open, w := k.Vector("relief"), k.Vector("open"), watersOf(k)
	course, lesser := relief.Value[1], upperFloat(v.discharges)
	below := func(start float32) lanes.Dual { return ease(course.From(start).Times(1 / confluence)) }
	discharges := [2]lanes.Dual{
		course.From(1).Scale(v.runoff()).Add(below(0.5 + confluence).Scale(lesser)).
			Shift(v.cell.Plus(drainage.GreaterWord).Fetch().AsFloat()),
		below(0.5 - 4*confluence).From(1).Scale(lesser),
	}
	left := k.Float(1).Flat()
	for river, discharge := range discharges {
		discharge = discharge.Positive().Plus(1e-6)
		bed := discharge.Plus(leastFlow).Root().Times(halfWidth)
		bank := bed.Times(0.7).Plus(0.6)
		near := distances[river].Sub(bed).Mul(bank.Reciprocal()).Saturate().From(1)
		resolved := w.footprint.Mul(bank.Value.Reciprocal()).Times(0.3).From(1.25).Saturate()
		left = left.Mul(near.Square().Scale(resolved).From(1))
		half := discharge.Root().Times(halfWidth).Plus(-seepage)
		w.add(v, channel{half.Sub(distances[river]), half.Value, discharge.Value}, half.Value.Times(4).Plus(2),
			k.Float(1))
	}
	relief.Set(lanes.Vector{relief.Value[0].Mul(left), course, relief.Value[2]})
	open.Set(lanes.Vector{open.Value[0].Mul(left), open.Value[1], open.Value[2]})
}

func trunkOffsets(k *lanes.Kernel) {
	v := cellOf(k)
	d, swapped := trunkDistances(k, v), v.style.Negative()
	k.Vector("distances").Set(lanes.Vector{d[1].Select(swapped, d[0]), d[0].Select(swapped, d[1]), k.Float(0).Flat()})
}
