package main

import (
	"fmt"

	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/noise/internal/lanes"
)

// texelBits is the precision of a position in a tile.
const texelBits = 20

// overlap is how far a tile reaches beyond its cell, as a difference between the weights of two corners.
const overlap = 2.0 * drainage.Overlap / drainage.Spacing

// A visit is a point as one of the three cells around it sees it.
type visit struct {
	exact      [2]lanes.Int // its position in the tile
	tile, cell lanes.Int    // their first words
	style      lanes.Int
	discharges lanes.Int
	at         planeChart // in texels
	beyond     lanes.Dual // from 0 within the cell to 1 where its tile ends
}

func (v visit) pack() lanes.Point {
	return lanes.Point{
		Hi: [3]lanes.Int{v.exact[0], v.exact[1], v.tile}, Lo: [3]lanes.Int{v.cell, v.style, v.discharges},
	}
}

// cellOf declares the argument that holds the integers of one.
func cellOf(k *lanes.Kernel) visit {
	p := k.Point("cell").Value
	return visit{
		exact: [2]lanes.Int{p.Hi[0], p.Hi[1]}, tile: p.Hi[2], cell: p.Lo[0], style: p.Lo[1], discharges: p.Lo[2],
	}
}

// visitOf declares the arguments that hold all of one.
func visitOf(k *lanes.Kernel) visit {
	v, at := cellOf(k), k.Vector("at").Value
	v.at, v.beyond = planeChart{at[0], at[1]}, at[2]
	return v
}

func upperFloat(word lanes.Int) lanes.Float { return word.Right(16).Left(16).AsFloat() }

func (v visit) runoff() lanes.Float { return v.discharges.Left(16).AsFloat() }

// styleShare returns a part of the cell's style, from 0 to 1.
func (v visit) styleShare(bit int64, width int) lanes.Float {
	return v.style.Right(bit).Low(width).Float().Times(1 / float32(int(1)<<width-1))
}

func isZero(i lanes.Int) lanes.Int { return i.Plus(-1).AndNot(i).Negative() }

func hasBottom(k *lanes.Kernel, style lanes.Int, bottom drainage.Bottom) lanes.Int {
	return isZero(style.Right(drainage.BottomBit).Low(2).Xor(k.Int(int64(bottom))))
}

// overlaps sets the first two of beyond for the second and the third turn. A margin brings the end of a tile closer, so
// that it is not straight. The last eases to 0 at the edge of a cell.
func overlaps(k *lanes.Kernel) {
	w, haste := triangleOf(k).weights(), k.Field("margin").Value.Times(5).Plus(1).Times(1/overlap)
	high, low := w[0].Max(w[1]), w[0].Min(w[1])
	greatest := high.Max(w[2])
	toSecond, toThird := greatest.Sub(high.Min(w[2]).Max(low)), greatest.Sub(low.Min(w[2]))
	k.Vector("beyond").Set(lanes.Vector{
		ease(toSecond.Mul(haste)), ease(toThird.Mul(haste)), ease(toSecond.Times(3 / overlap)),
	})
}

// ranked returns masks for whether the second or the third corner has a rank, counted from 0 for the nearest.
func (t triangle) ranked(k *lanes.Kernel, rank lanes.Int) [2]lanes.Int {
	// Of each pair of corners, a mask for whether the earlier is at least as near.
	first := k.Int(1 << weightBits).Sub(t.exact[0]).Sub(t.exact[1])
	over01, over02 := t.exact[0].Sub(first).Plus(-1).Negative(), t.exact[1].Sub(first).Plus(-1).Negative()
	over12 := t.exact[1].Sub(t.exact[0]).Plus(-1).Negative()
	return [2]lanes.Int{isZero(over12.Sub(over01).Plus(1).Xor(rank)), isZero(over02.Add(over12).Add(rank))}
}

// turning returns an entry of the matrix from a triangle's edges to the steps of a cell's tile.
func (t triangle) turning(style lanes.Int, row, column int64) lanes.Int {
	return style.Left(30 - drainage.TurnBit - 4*row - 2*column).SignedRight(30).Mul(t.sense)
}

// nextCell visits the triangle's corners from the nearest to the farthest.
func nextCell(k *lanes.Kernel) {
	t := triangleOf(k)
	is := t.ranked(k, k.Field("turn").Value.Value.Int())
	var v visit
	v.cell = t.slot.Add(t.step.And(is[0])).Add(t.rowStep.And(is[1])).Times(drainage.CellWords)
	v.style, v.discharges = v.cell.Plus(drainage.StyleWord).Fetch(), v.cell.Plus(drainage.DischargeWord).Fetch()
	v.tile = v.style.Low(drainage.BottomBit).Plus(-1).Times(drainage.TileWords)
	var steps [2]lanes.Int
	for row := range int64(2) {
		along := func(edge int64) lanes.Int {
			return t.exact[edge].Add(is[edge].Left(weightBits)).Mul(t.turning(v.style, row, edge))
		}
		steps[row] = along(0).Add(along(1))
	}
	v.exact[0] = steps[0].Add(steps[1].SignedRight(1)).Plus(drainage.TileWidth / 2 << texelBits)
	v.exact[1] = steps[1].Sub(steps[1].SignedRight(3)).Plus(drainage.TileHeight / 2 << texelBits)
	k.Point("cell").Set(v.pack())
}

// chartCell is apart from nextCell, so that a GPU need not hold its results while it reads the tile.
func chartCell(k *lanes.Kernel) {
	t, style, turn := triangleOf(k), k.Point("cell").Value.Lo[1], k.Field("turn")
	weights, rank := t.weights(), turn.Value.Value.Int()
	weightOf := func(rank lanes.Int) lanes.Dual {
		is := t.ranked(k, rank)
		return t.u.Select(is[0], t.v.Select(is[1], weights[0]))
	}
	var steps [2]lanes.Dual
	for row := range int64(2) {
		steps[row] = t.u.Scale(t.turning(style, row, 0).Float()).Add(t.v.Scale(t.turning(style, row, 1).Float()))
	}
	nearest, noTile := weights[0].Max(t.u).Max(t.v), isZero(style.Low(drainage.BottomBit))
	turn.Set(turn.Value.Value.Plus(1).Flat())
	k.Vector("at").Set(lanes.Vector{
		steps[0].Add(steps[1].Times(0.5)).Times(drainage.Spacing), steps[1].Times(drainage.RowSpacing),
		k.Float(1).Flat().Select(noTile, ease(nearest.Sub(weightOf(rank)).Times(1/overlap))),
	})
	k.Field("more").Set(nearest.Value.Sub(weightOf(rank.Plus(1)).Value).From(overlap).Flat())
}

// texel returns the texel of a level whose centre is the last before the point, after that is moved on by some halves
// of a texel, and the share of the way from there to the next.
func (v visit) texel(axis int, level lanes.Int, halves int64) (index lanes.Int, t lanes.Float) {
	position := v.exact[axis].SignedRightBy(level).Plus((halves - 1) << (texelBits - 1))
	return position.SignedRight(texelBits), position.Low(texelBits).Float().Times(1.0 / (1 << texelBits))
}

// readRow returns the rise and the course along one of the four rows of a level that are around the point, as
// B-splines, and the B-spline of that row's weight. Reading a row at a time keeps a GPU from starting all sixteen reads
// at once.
func readRow(k *lanes.Kernel, v visit, level lanes.Int) (rise, course, weight [3]lanes.Float) {
	const thirds = 1 << (2 * (drainage.TileLevels - 1)) / 3 // in binary, 0101…01
	const smallest = drainage.TileWidth * drainage.TileHeight >> (2 * (drainage.TileLevels - 1))
	start := k.Int(thirds).Sub(k.Int(thirds).RightBy(level.Left(1))).Times(4 * smallest).Add(v.tile)
	width, height := k.Int(drainage.TileWidth).RightBy(level), k.Int(drainage.TileHeight).RightBy(level)
	column, s := v.texel(0, level, 0)
	row, t := v.texel(1, level, 0)
	first := row.Add(k.IntParam("row")).Clamp(height.Plus(-1)).Mul(width).Add(start).Plus(drainage.ReliefAt)
	var rises, courses [4]lanes.Float
	var basis cubic
	for i := range int64(4) {
		word := first.Add(column.Plus(i - 1).Clamp(width.Plus(-1))).Fetch()
		rises[i], courses[i] = word.Right(16).Float(), word.Low(16).Float()
		basis[i] = k.FloatParam(fmt.Sprint("c", i))
	}
	rise[0], rise[1], rise[2] = bSpline(rises).at(s)
	course[0], course[1], course[2] = bSpline(courses).at(s)
	weight[0], weight[1], weight[2] = basis.at(t)
	for i := range weight {
		weight[i] = weight[i].Times(1.0 / 65535)
	}
	return rise, course, weight
}

// addRelief adds a row to the rise, the course and how convex the rise is. Their gradients are along the tile's axes.
func addRelief(coarser bool) func(*lanes.Kernel) {
	return func(k *lanes.Kernel) {
		v, level, share := cellOf(k), k.Field("level").Value.Value.Int().Low(3), k.Field("share").Value.Value
		if coarser {
			level = level.Plus(1).Clamp(k.Int(drainage.TileLevels - 1))
		} else {
			share = share.From(1)
		}
		rise, course, weight := readRow(k, v, level)
		rate, relief := halved(k, level), k.Vector("relief")
		product := func(f [3]lanes.Float) lanes.Dual {
			gradient := lanes.Vec{f[1].Mul(weight[0]), f[0].Mul(weight[1]), k.Float(0)}.Scale(rate)
			return lanes.Dual{Value: f[0].Mul(weight[0]), Gradient: gradient}.Scale(share)
		}
		bend := rise[2].Mul(weight[0]).Add(rise[0].Mul(weight[2])).Mul(rate).Mul(share)
		sums := relief.Value
		relief.Set(lanes.Vector{
			sums[0].Add(product(rise)), sums[1].Add(product(course)), sums[2].Value.Sub(bend).Flat(),
		})
	}
}

func addSlope(k *lanes.Kernel) {
	v, slope := cellOf(k), k.Vector("slope")
	rise, _, weight := readRow(k, v, k.Int(0))
	sums := slope.Value
	for axis, order := range [2][2]int{{1, 0}, {0, 1}} {
		term := func(x, y int) lanes.Float { return rise[order[0]+x].Mul(weight[order[1]+y]) }
		sums[axis] = sums[axis].Add(lanes.Dual{
			Value: term(0, 0), Gradient: lanes.Vec{term(1, 0), term(0, 1), k.Float(0)},
		})
	}
	slope.Set(sums)
}

// tileAxes takes a slope to the planet's frame. It leaves out how the planet is bent, which turns it a little.
func tileAxes(k *lanes.Kernel) {
	v, up, slope := visitOf(k), k.Vector("up").Value.Value(), k.Vector("slope").Value
	word, alongX, alongY := v.cell.Plus(drainage.AxisWord).Fetch(), v.at.onSphere(slope[0]), v.at.onSphere(slope[1])
	var x lanes.Vec
	for axis := range x {
		x[axis] = word.Left(int64(22 - 10*axis)).SignedRight(22).Float().Times(1.0 / 511)
	}
	y := up.Cross(x).Scale(word.Negative().Or(k.Int(1)).Float())
	x = x.Sub(up.Scale(up.Dot(x)))
	var uphill lanes.Vector
	for axis := range uphill {
		uphill[axis] = alongX.Scale(x[axis]).Add(alongY.Scale(y[axis]))
	}
	k.Vector("uphill").Set(uphill)
}
