package main

import (
	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/noise/internal/lanes"
)

// These kernels cut the valleys of a drainage.Network, whose package explains it. Their data is a part of that.
var valleyKernels = []*lanes.Kernel{
	lanes.Define("geodesic", "sets triangle, u and v to where a point lies. Its data is Grid.Faces.", geodesic),
	lanes.Define("envelope", "sets summits and floors. Its data is Envelopes.", envelope),
	lanes.Define("regions", "sets four shares. Its data is Regions.", regions),
	lanes.Define("lakes", "sets lake to how far a lake may reach, its level, and its salt. Its data is Cells.", lakes),
	lanes.Define("nextCell", "sets cell for a turn. Its data is Cells.", nextCell),
	lanes.Define("chartCell", "sets at for that cell, ends the turn, and sets more if another is needed.", chartCell),
	lanes.Define("addRelief", "adds a row of one level to relief. Its data is Atlas.", addRelief(false)),
	lanes.Define("addCoarserRelief", "is addRelief for the next level.", addRelief(true)),
	lanes.Define("addSegment", "adds one of a brook to sums and nearest. Its data is Atlas.", addSegment),
	lanes.Define("brooks", "cuts them into relief, and adds to water.", brooks),
	lanes.Define("trunkOffsets", "sets distances from the greater and lesser river. Its data is Atlas.", trunkOffsets),
	lanes.Define("trunks", "cuts them into relief and open, and adds to water. Its data is Cells.", trunks),
	lanes.Define("catchment", "sets one of grounds, and adds to marks. Its data is Cells.", catchment),
	lanes.Define("addSlope", "adds a row to that of the rise along each axis. Its data is Atlas.", addSlope),
	lanes.Define("tileAxes", "sets uphill from that. Its data is Cells.", tileAxes),
	lanes.Define("overlaps", "sets beyond to how far the point is outside the two farther cells.", overlaps),
	lanes.Define("divide", "sets surface from the three grounds, and depths from the water on it.", divide),
}

// lakes keeps a lake clear of the tiles of all other cells, so that none can cut its rim.
func lakes(k *lanes.Kernel) {
	const shelf = 0.1 // as a difference of weights: the width over which a lake comes to its depth
	t, margin := triangleOf(k), k.Field("margin").Value
	wet, dry, level, salt := k.Float(0).Flat(), k.Float(0).Flat(), k.Float(0), k.Int(0)
	for corner, weight := range t.weights() {
		cell := t.slotAt(cornerSteps[corner]).Times(drainage.CellWords)
		style := cell.Plus(drainage.StyleWord).Fetch()
		plain := hasBottom(k, style, drainage.FloodPlain).Or(hasBottom(k, style, drainage.Volcano))
		nearer := wet.Value.Less(weight.Value).AndNot(plain)
		level = cell.Plus(drainage.OutletWord).Fetch().AsFloat().Select(nearer, level)
		salt = hasBottom(k, style, drainage.SaltPan).Select(nearer, salt)
		wet, dry = weight.Select(nearer, wet), dry.Max(weight.Where(plain))
	}
	reach := ease(wet.Sub(dry).Sub(margin).Plus(-overlap).Times(1 / shelf))
	k.Vector("lake").Set(lanes.Vector{reach, level.Flat(), reach.Where(salt)})
}

// terraced turns a slope from 0 to 1 into benches and cliffs, which thicken upward.
func terraced(x lanes.Dual) lanes.Dual {
	const (
		beds        = 3
		bench, wall = 0.6, 0.2 // where in a bed its cliff starts, and the share of the slope that it takes
		cliff       = 0.55     // its share of the bed's height
	)
	bed := x.Mul(x.Times(0.6).From(1.6)).Times(beds)
	within := bed.Shift(bed.Value.Floor().From(0))
	return x.Add(ease(within.Plus(-bench).Times(1 / wall)).Sub(within).Times(cliff / beds / 1.6))
}

// shaped maps a tile's rise to a share of the relief, by a function that never falls. So what drains in the tile drains
// on the planet.
func shaped(k *lanes.Kernel, v visit, rise lanes.Dual, fill lanes.Float) lanes.Dual {
	const (
		tilt  = 0.11 // the share of the relief that a flood plain keeps
		apron = 0.4  // the rise over which that sets in
		foot  = 0.09 // the most rise over which the plain's edge is rounded
	)
	width := fill.Times(0.6).Plus(0.01).Min(foot)
	share := ramp(rise.Shift(fill.From(0)).Scale(fill.From(1).Reciprocal()), width, width.Reciprocal())
	share = share.Mix(share.From(1).Square().Square().From(1), v.styleShare(drainage.PlateauBit, 8).Flat())
	share = share.Mix(terraced(share), v.styleShare(drainage.StrataBit, 7).Flat())
	fan := rise.Mul(ease(rise.Times(1 / apron))) // which steepens faster than the envelope can change
	share = share.Mix(fan, k.Float(tilt).Where(hasBottom(k, v.style, drainage.FloodPlain)).Flat())
	// Beyond its cell a river climbs out of the way, or it would draw down the next one where that winds across it.
	return share.Max(ease(v.beyond.Plus(-0.2).Times(2)).Times(0.12))
}

// catchment stretches the tile between its river and the envelope. The marks are how clear of streams the ground is, a
// volcano or a lake, and the share of the relief. The last of the envelope gathers the convexity.
func catchment(k *lanes.Kernel) {
	const (
		deepestSag = 0.13 // of the floors below the river, as a share of the relief
		seaBed     = -30  // metres: below this a river's cell may follow the floors all the way down
		lakeDepth  = 0.6  // as a share of the depth of the valleys that it floods
	)
	v := visitOf(k)
	relief, open := k.Vector("relief").Value, v.at.onSphere(k.Vector("open").Value[0])
	relief[0], relief[1] = v.at.onSphere(relief[0]), v.at.onSphere(relief[1])
	envelope, turn := k.Vector("envelope"), k.Field("turn").Value.Value
	grounds, marks := k.Vector("grounds"), k.Vector("marks")
	summits, floors := envelope.Value[0], envelope.Value[1]
	word := func(n int64) lanes.Int { return v.cell.Plus(n).Fetch() }
	outlet := word(drainage.OutletWord).AsFloat()
	climb := relief[1].Scale(word(drainage.InletWord).AsFloat().Sub(outlet))
	volcano := hasBottom(k, v.style, drainage.Volcano)
	water := k.Float(0).Flat().Select(volcano, climb).Shift(outlet)

	fill := word(drainage.GreaterWord).Low(drainage.FillBits).Float().Times(1.0 / (1 << drainage.FillBits))
	share := shaped(k, v, relief[0], fill)

	// Away from the river the ground follows the envelope, as that of the next cell does, so the two meet at about the
	// same height. The envelope must slope gently beside its own depth, or it could turn a brook uphill.
	rest, depth := share.From(1), summits.Sub(floors)
	rise := floors.Sub(water).Max(depth.Times(-deepestSag).Sub(water.From(seaBed).Positive().Times(8))).
		Mul(rest.Square().Mul(rest).From(1)).Add(depth.Mul(share))
	within := v.beyond.Value.Less(k.Float(1))
	ground, all := water.Add(rise).Select(within, summits), grounds.Value
	for i := range all {
		all[i] = ground.Select(isZero(turn.Int().Plus(int64(-1-i))), all[i])
	}
	grounds.Set(all)
	one := k.Float(1).Flat()
	least := func(i int, x lanes.Dual) lanes.Dual {
		return marks.Value[i].Min(x.Mix(one, v.beyond).Select(within, one))
	}
	// A cone is positive, and the depth of a lake negative. Both fade before a tile ends, and only one can be there.
	flood := relief[0].From(0).Shift(fill).Positive().Mul(depth).Times(-lakeDepth).
		Where(hasBottom(k, v.style, drainage.Lake))
	heap := climb.Select(volcano, flood).Mul(v.beyond.From(1)).Where(within)
	heap = heap.Select(marks.Value[1].Value.Square().Less(heap.Value.Square()), marks.Value[1])
	marks.Set(lanes.Vector{least(0, open), heap, least(2, share)})
	convexity := envelope.Value[2].Value
	convexity = convexity.Add(relief[2].Value.Sub(convexity).Mul(v.beyond.Value.From(1)).
		Mul(turn.InverseRoot().Square()).Where(within))
	envelope.Set(lanes.Vector{summits, floors, convexity.Flat()})
}

// divide takes the lowest ground. Beyond its cell each one rises to meet the highest, so none ends in a step. The crest
// where two meet is rounded, except at the water. Channels are cut below that surface and filled up to it, so water
// always meets its banks. Surface and depths hold the fields of noise.Valleys.
func divide(k *lanes.Kernel) {
	const (
		rounding = 0.07 // of the depth of the valleys
		beach    = 8    // metres above a lake
		shelving = 0.6  // the slope of a bed at its bank
	)
	grounds, beyond, marks := k.Vector("grounds").Value, k.Vector("beyond").Value, k.Vector("marks").Value
	envelope := k.Vector("envelope").Value
	depth := envelope[0].Sub(envelope[1]).Positive()
	inset, lake := k.Vector("water").Value[0].Positive().Times(drainage.Texel), k.Vector("lake").Value
	width := depth.Mul(marks[2].Positive()).Mul(marks[0]).Times(rounding).Plus(1e-3)
	ceiling := grounds[0]
	for i, other := range grounds[1:] {
		// Each sinks out of this by degrees, and at last below any other.
		last := beyond[i].Square().Square().Square().Square().Times(2 * drainage.MaxHeight)
		ceiling = ceiling.Max(other.Sub(beyond[i].Mul(depth)).Sub(last))
	}
	first, second := grounds[0], ceiling.Add(width)
	for i, other := range grounds[1:] {
		other = other.Mix(ceiling.Add(width), beyond[i]).Select(beyond[i].Value.Less(k.Float(1)), ceiling.Add(width))
		first, second = first.Min(other), second.Min(first.Max(other))
	}
	ground := first.Sub(first.Sub(second).Add(width).Positive().Square().Mul(width.Reciprocal()).Times(0.25))
	own := ease(ground.Sub(grounds[0]).Times(0.03).Plus(1)).Mul(beyond[2])
	ground = ground.Sub(marks[1].From(0).Positive().Mul(ease(lake[0].Plus(-0.1).Times(1 / 0.9))))
	flooded := k.Float(0.1).Less(lake[0].Value).And(lake[2].Value.Less(k.Float(1e-30)))
	lakeDepth := lake[1].Sub(ground).Plus(-1e-3).Positive().Where(flooded)
	k.Vector("surface").Set(lanes.Vector{ground.Add(lakeDepth), marks[1].Positive(), own})
	// Around a lake or a pan, this falls to 0 with the height above it.
	shore := ease(lake[0].Times(10)).Mul(ease(lake[1].Sub(ground).Times(1.0 / beach).Plus(1))).From(1)
	k.Vector("depths").Set(lanes.Vector{
		lakeDepth, inset.Mul(inset.Times(1.4).Plus(1).InverseRoot()).Times(shelving), shore,
	})
}
