package main

import (
	"github.com/planet/planet/internal/raster"
	"github.com/planet/planet/noise/internal/lanes"
)

// These kernels find a point in a grid of cells, and interpolate there. Package raster lays out the data that they
// read. A position is a cell, in integers, and two fields that count on from its top left corner.
var rasterKernels = []*lanes.Kernel{
	lanes.Define("angles", "sets place to the point's longitude and latitude. Its data is raster.Angles.", angles),
	lanes.Define("chart", "sets cell, x and y to the position of a place. Its data is a raster.Chart.", chart),
	lanes.Define("offset", "sets right and down to how far a position is from the corner of another cell.",
		func(k *lanes.Kernel) {
			c, x, y := position(k)
			k.Field("right").Set(x.Shift(c.index[0].Sub(k.IntParam("column")).Float()))
			k.Field("down").Set(y.Shift(c.index[1].Sub(k.IntParam("row")).Float()))
		}),
	lanes.Define("level", "sets fine to the level whose cells are at most so wide, and share to that of the next.",
		level),
	lanes.Define("bicubic", "sets height and its slopes from one level. Its data is a raster.Pyramid.", bicubic),
	lanes.Define("survey", "sets roughness and convexity. Its data is a raster.Survey.", survey),
}

// A cell is what the kernel chart keeps in the six words of a point.
type cell struct {
	index       [2]lanes.Int   // the column and the row
	east, north [2]lanes.Float // the columns and the rows in one radius that way
}

func (c cell) pack() lanes.Point {
	return lanes.Point{
		Hi: [3]lanes.Int{c.index[0], c.east[0].Bits(), c.north[0].Bits()},
		Lo: [3]lanes.Int{c.index[1], c.east[1].Bits(), c.north[1].Bits()},
	}
}

// position declares the arguments that hold one.
func position(k *lanes.Kernel) (c cell, x, y lanes.Dual) {
	p := k.Point("cell").Value
	for axis, words := range [2][3]lanes.Int{p.Hi, p.Lo} {
		c.index[axis], c.east[axis], c.north[axis] = words[0], words[1].AsFloat(), words[2].AsFloat()
	}
	return c, k.Field("x").Value, k.Field("y").Value
}

// halved returns 2⁻ⁿ.
func halved(k *lanes.Kernel, n lanes.Int) lanes.Float { return k.Int(127).Sub(n).Left(23).AsFloat() }

// divided returns the patch that an angle lies in, the share of the way across it, and the patches in a radian.
func divided(k *lanes.Kernel, a angle, start, shift lanes.Int) (patch lanes.Int, share, rate lanes.Float) {
	units, scale := a.whole.Sub(start), halved(k, shift)
	patch = units.RightBy(shift)
	return patch, units.Sub(patch.LeftBy(shift)).Float().Add(a.rest).Mul(scale), scale.Times(raster.Radian)
}

func chart(k *lanes.Kernel) {
	p := unpackPlace(k.Point("place").Value)
	up, plane := upOf(k)
	column, s, sRate := divided(k, p.longitude, k.IntParam("west"), k.IntParam("columnShift"))
	row, t, tRate := divided(k, p.latitude, k.IntParam("south"), k.IntParam("rowShift"))
	columns, rows := k.IntParam("columns"), k.IntParam("rows")
	within := column.Sub(columns).And(row.Sub(rows)).Negative()
	word := row.Mul(columns).Add(column).Plus(1).And(within).Times(raster.PatchWords)
	next := func() (w lanes.Int) {
		w, word = word.Fetch(), word.Plus(1)
		return w
	}
	quadratic := func(c [3]lanes.Float, x lanes.Float) (value, slope lanes.Float) {
		inner := c[2].Mul(x).Add(c[1])
		return inner.Mul(x).Add(c[0]), inner.Add(c[2].Mul(x))
	}
	east := lanes.Vec{up[1].From(0), up[0], k.Float(0)}.Scale(p.secant)
	eastward, northward := plane.project(east), plane.project(up.Cross(east))

	var c cell
	var rests [2]lanes.Dual
	for axis := range rests {
		first := next()
		var values, slopes [3]lanes.Float
		for power := range values {
			values[power], slopes[power] = quadratic(
				[3]lanes.Float{next().AsFloat(), next().AsFloat(), next().AsFloat()}, s)
		}
		value, byT := quadratic(values, t)
		byS, _ := quadratic(slopes, t)
		c.index[axis] = first.Add(value.Floor().Int())
		c.east[axis], c.north[axis] = byS.Mul(sRate).Mul(p.secant), byT.Mul(tRate)
		rests[axis] = lanes.Dual{
			Value: value.Sub(value.Floor()), Gradient: eastward.Scale(c.east[axis]).Add(northward.Scale(c.north[axis])),
		}
	}
	k.Point("cell").Set(c.pack())
	k.Field("x").Set(rests[0])
	k.Field("y").Set(rests[1])
}

// level takes a float's exponent for its logarithm, and eases its mantissa.
func level(k *lanes.Kernel) {
	cells := k.Field("cells").Value
	clamped := cells.Value.Max(1).Bits().Clamp(k.IntParam("top").Plus(127).Left(23))
	fine := clamped.Right(23).Plus(-127)
	k.Field("fine").Set(fine.Float().Flat())
	scale := halved(k, fine)
	k.Field("share").Set(ease(cells.Chain(clamped.AsFloat().Mul(scale).Plus(-1), scale)))
}

// An axis is the columns or the rows of a level.
type axis struct {
	cells, wraps lanes.Int // wraps is a mask
	stretch      lanes.Float
}

// locate takes a position at level 0 to another. It returns a cell, how far the position is beyond that cell's
// corner once it is shifted back, and the cells of this level in one of level 0.
func (a axis) locate(
	k *lanes.Kernel, whole lanes.Int, rest lanes.Float, level lanes.Int, back float32,
) (index lanes.Int, t, rate lanes.Float) {
	index, scale := whole.SignedRightBy(level), halved(k, level)
	t = whole.Sub(index.LeftBy(level)).Float().Add(rest).Mul(scale)
	t = t.Add(index.Float().Add(t).Mul(a.stretch)).Plus(-back)
	return index.Add(t.Floor().Int()), t.Sub(t.Floor()), scale.Mul(a.stretch.Plus(1))
}

// inside brings an index from just beyond the ends round to the other one, or else to the nearest.
func (a axis) inside(i lanes.Int) lanes.Int {
	period := a.cells.And(a.wraps)
	i = i.Add(period.And(i.Negative()))
	return i.Sub(period.AndNot(i.Sub(a.cells).Negative())).Clamp(a.cells.Plus(-1))
}

// A cubic holds the coefficients of t⁰ to t³.
type cubic [4]lanes.Float

// catmullRom passes through the middle two of four values.
func catmullRom(v [4]lanes.Float) cubic {
	slope, third := v[2].Sub(v[0]).Times(0.5), v[3].Sub(v[0]).Times(0.5).Add(v[1].Sub(v[2]).Times(1.5))
	return cubic{v[1], slope, v[2].Sub(v[1]).Sub(slope).Sub(third), third}
}

// bSpline passes near them, and has a second derivative.
func bSpline(v [4]lanes.Float) cubic {
	c, bend := catmullRom(v), v[0].Add(v[2]).Times(0.5).Sub(v[1])
	return cubic{v[1].Add(bend.Times(1.0 / 3)), c[1], bend, c[3].Times(1.0 / 3)}
}

func (c cubic) at(t lanes.Float) (value, slope, bend lanes.Float) {
	third := c[3].Mul(t)
	return third.Add(c[2]).Mul(t).Add(c[1]).Mul(t).Add(c[0]), third.Times(3).Add(c[2].Times(2)).Mul(t).Add(c[1]),
		third.Times(6).Add(c[2].Times(2))
}

// bicubic takes the height from a Catmull-Rom spline, which passes through the cells' values. It takes the slopes to
// the east and the north from a B-spline, so that they have gradients without steps.
func bicubic(k *lanes.Kernel) {
	c, x, y := position(k)
	level := k.Field("level").Value.Value.Int().Low(5)
	height, east, north := k.Field("height"), k.Field("east"), k.Field("north")
	head := level.Times(raster.LevelWords)
	across := axis{head.Plus(1).Fetch(), k.IntParam("wraps"), head.Plus(2).Fetch().AsFloat()}
	down := axis{head.Plus(3).Fetch(), k.Int(0), head.Plus(4).Fetch().AsFloat()}
	column, s, sRate := across.locate(k, c.index[0], x.Value, level, 0.5)
	row, t, tRate := down.locate(k, c.index[1], y.Value, level, 0.5)

	narrow := k.IntParam("narrow") // 1 if a word holds two cells, else 0
	number := func(i, j int64) lanes.Int {
		n := head.Fetch().Add(down.inside(row.Plus(j - 1)).Mul(across.cells)).Add(across.inside(column.Plus(i - 1)))
		return n.RightBy(narrow).Fetch().LeftBy(narrow.AndNot(n).Left(4)).SignedRightBy(narrow.Left(4))
	}
	centre := number(1, 1) // the others count from this, which keeps their differences exact
	var values, slopes, smooth, smoothSlopes, smoothBends [4]lanes.Float
	for j := range values {
		var cells [4]lanes.Float
		for i := range cells {
			cells[i] = number(int64(i), int64(j)).Sub(centre).Float()
		}
		values[j], slopes[j], _ = catmullRom(cells).at(s)
		smooth[j], smoothSlopes[j], smoothBends[j] = bSpline(cells).at(s)
	}
	moving := func(value, byS, byT lanes.Float) lanes.Dual {
		gradient := x.Gradient.Scale(byS.Mul(sRate)).Add(y.Gradient.Scale(byT.Mul(tRate)))
		return lanes.Dual{Value: value, Gradient: gradient}
	}
	value, byT, _ := catmullRom(values).at(t)
	byS, _, _ := catmullRom(slopes).at(t)
	scale, offset := k.FloatParam("scale"), k.FloatParam("offset")
	height.Set(moving(value, byS, byT).Scale(scale).Shift(centre.Float().Mul(scale).Add(offset)))

	_, byT, byTT := bSpline(smooth).at(t)
	byS, byST, _ := bSpline(smoothSlopes).at(t)
	bySS, _, _ := bSpline(smoothBends).at(t)
	perRadius := k.FloatParam("perRadius") // the scale, over the radius
	right := moving(byS, bySS, byST).Scale(sRate.Mul(perRadius))
	lower := moving(byT, byST, byTT).Scale(tRate.Mul(perRadius))
	east.Set(right.Scale(c.east[0]).Add(lower.Scale(c.east[1])))
	north.Set(right.Scale(c.north[0]).Add(lower.Scale(c.north[1])))
}

// quadraticSpline is the B-spline of three values, which never overshoots.
func quadraticSpline(v [3]lanes.Float, t lanes.Float) (value, slope lanes.Float) {
	rise := v[1].Sub(v[0])
	slope = v[2].Sub(v[1]).Sub(rise).Mul(t).Add(rise)
	return slope.Add(rise).Mul(t).Add(v[0]).Add(v[1]).Times(0.5), slope
}

func survey(k *lanes.Kernel) {
	c, x, y := position(k)
	results := [2]lanes.Arg[lanes.Dual]{k.Field("roughness"), k.Field("convexity")}
	across := axis{k.IntParam("columns"), k.IntParam("wraps"), k.FloatParam("columnStretch")}
	down := axis{k.IntParam("rows"), k.Int(0), k.FloatParam("rowStretch")}
	column, s, sRate := across.locate(k, c.index[0], x.Value, k.Int(1), 0)
	row, t, tRate := down.locate(k, c.index[1], y.Value, k.Int(1), 0)
	for half, result := range results {
		var values, slopes [3]lanes.Float
		for j := range int64(3) {
			var cells [3]lanes.Float
			for i := range int64(3) {
				word := down.inside(row.Plus(j - 1)).Mul(across.cells).Add(across.inside(column.Plus(i - 1))).Fetch()
				cells[i] = [2]lanes.Float{word.Right(16).Left(16).AsFloat(), word.Left(16).Float().Times(0x1p-31)}[half]
			}
			values[j], slopes[j] = quadraticSpline(cells, s)
		}
		value, byT := quadraticSpline(values, t)
		byS, _ := quadraticSpline(slopes, t)
		result.Set(lanes.Dual{
			Value: value, Gradient: x.Gradient.Scale(byS.Mul(sRate)).Add(y.Gradient.Scale(byT.Mul(tRate))),
		})
	}
}
