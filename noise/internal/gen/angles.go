package main

import (
	"github.com/planet/planet/internal/raster"
	"github.com/planet/planet/noise/internal/lanes"
)

// An angle is in the units of package raster. The rest makes it good to a millimetre on the Earth.
type angle struct {
	whole lanes.Int
	rest  lanes.Float
}

// reflected returns about − a under the mask, and a elsewhere.
func (a angle) reflected(mask, about lanes.Int) angle {
	return angle{about.Sub(a.whole).Select(mask, a.whole), a.rest.From(0).Select(mask, a.rest)}
}

// A place is what the kernel angles keeps in the six words of a point.
type place struct {
	longitude, latitude angle
	secant              lanes.Float // of the latitude
}

func (p place) pack(k *lanes.Kernel) lanes.Point {
	return lanes.Point{
		Hi: [3]lanes.Int{p.longitude.whole, p.latitude.whole, p.secant.Bits()},
		Lo: [3]lanes.Int{p.longitude.rest.Bits(), p.latitude.rest.Bits(), k.Int(0)},
	}
}

func unpackPlace(p lanes.Point) place {
	return place{angle{p.Hi[0], p.Lo[0].AsFloat()}, angle{p.Hi[1], p.Lo[1].AsFloat()}, p.Hi[2].AsFloat()}
}

// A magnitude is a coordinate of a point without its sign.
type magnitude struct {
	hi, lo lanes.Int
	radii  lanes.Float
}

func (m magnitude) choose(mask lanes.Int, other magnitude) magnitude {
	return magnitude{m.hi.Select(mask, other.hi), m.lo.Select(mask, other.lo), m.radii.Select(mask, other.radii)}
}

// angles looks up a direction near the point's in a table, and takes the difference in integers. What is left is so
// small an angle that float32 holds it well, and that it equals its tangent.
func angles(k *lanes.Kernel) {
	p := k.Point("point").Value
	var m [3]magnitude
	var negative [3]lanes.Int
	for axis := range m {
		negative[axis] = p.Hi[axis].Negative()
		hi, lo := p.Hi[axis].Xor(negative[axis]), p.Lo[axis].Xor(negative[axis]).Low(limbBits)
		m[axis] = magnitude{hi, lo, hi.Float().Add(lo.Float().Times(1.0 / limbOne)).Times(1.0 / limbOne)}
	}
	steep, zero := m[0].radii.Less(m[1].radii), k.Int(0)
	longitude := inOctant(m[1].choose(steep, m[0]), m[0].choose(steep, m[1])).
		reflected(steep, k.Int(raster.Turn/4)).reflected(negative[0], k.Int(raster.Turn/2)).reflected(negative[1], zero)

	squared := m[0].radii.Square().Add(m[1].radii.Square()).Plus(1e-20)
	secant := squared.InverseRoot()
	secant = secant.Mul(squared.Times(0.5).Mul(secant).Mul(secant).From(1.5))
	latitude := inQuadrant(k, m[2], squared.Mul(secant)).reflected(negative[2], zero)
	k.Point("place").Set(place{carried(longitude), carried(latitude), secant}.pack(k))
}

// carried brings the rest between 0 and 1.
func carried(a angle) angle {
	carry := a.rest.Floor()
	return angle{a.whole.Add(carry.Int()), a.rest.Sub(carry)}
}

// fromTable returns the angle that an entry begins with, plus some radians.
func fromTable(entry lanes.Int, radians lanes.Float) angle {
	const most = 1e-3 // only passed within microns of a pole
	return angle{entry.Fetch(), entry.Plus(1).Fetch().AsFloat().Add(radians.Max(-most).Min(most).Times(raster.Radian))}
}

// inOctant returns the angle whose tangent is opposite/adjacent, which must be at most 1.
func inOctant(adjacent, opposite magnitude) angle {
	const steps, dropped = raster.LongitudeSteps, 6 // low bits, so that the products fit
	run := adjacent.radii.Max(1e-15)
	nearest := opposite.radii.Mul(run.Reciprocal()).Times(steps).Plus(0.5).Floor()
	n := nearest.Int()
	// The products of the high words overflow, but their difference does not.
	hi := opposite.hi.Times(steps).Sub(adjacent.hi.Mul(n))
	lo := opposite.lo.Right(dropped).Times(steps).Sub(adjacent.lo.Right(dropped).Mul(n))
	cross := hi.Float().Add(lo.Float().Times(1.0 / (limbOne >> dropped))).Times(1.0 / limbOne)
	return fromTable(n.Times(raster.LongitudeWords),
		cross.Mul(run.Times(steps).Add(opposite.radii.Mul(nearest)).Reciprocal()))
}

// inQuadrant returns the angle with a sine and a cosine. The tangent of half the difference of two angles is the
// difference of their sines over the sum of their cosines, so the cosine need not be exact.
func inQuadrant(k *lanes.Kernel, sine magnitude, cosine lanes.Float) angle {
	const steps = raster.LatitudeSteps
	n := sine.radii.Mul(cosine.Plus(1).Reciprocal()).Times(steps).Int().Clamp(k.Int(steps - 1))
	entry := n.Times(raster.LatitudeWords).Plus(raster.LatitudesStart)
	hi, lo := sine.hi.Sub(entry.Plus(2).Fetch()), sine.lo.Sub(entry.Plus(3).Fetch())
	rise := hi.Float().Add(lo.Float().Times(1.0 / limbOne)).Times(2.0 / limbOne)
	return fromTable(entry, rise.Mul(cosine.Add(entry.Plus(4).Fetch().AsFloat()).Reciprocal()))
}
