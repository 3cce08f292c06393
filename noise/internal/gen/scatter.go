package main

import "github.com/planet/planet/noise/internal/lanes"

// These kernels scatter round features. Each lattice point near the sphere is a candidate, moved at random.
// A feature must end within √½ of its lattice point: jitter·√3 + √(slab² + widest²) < √½, all in cells.
const (
	jitter = 0.14
	slab   = 0.2 // how far from the sphere a candidate may lie
	widest = 0.41
)

var scatterKernels = []*lanes.Kernel{
	lanes.Define("craters", "adds an octave of craters to sum, and their fresh ejecta to mark.", craters),
	lanes.Define("cones",
		"adds an octave of volcanoes to sum, their footprint to mark, and their slope to uphill.", cones),
	lanes.Define("stones", "adds an octave of boulders to sum, and their footprint to mark.", stones),
}

// A feature is a candidate as the sample sees it.
type feature struct {
	offset   lanes.Vector // from its centre, in cells
	distance lanes.Dual   // squared: 0 at the centre, and 1 at the outer edge and beyond
	presence lanes.Float  // 0 for candidates that were not chosen, up to 1
	height   lanes.Float  // the octave's amplitude, in proportion to its width and presence
	age      lanes.Float  // random, from 0 to 1
	tilt     lanes.Vec    // random, from −1 to 1
}

// scatter declares the arguments that all of these kernels share, and adds up a profile over the candidates.
// The profile's height and mark must vanish with their gradients at distance 1.
func scatter(k *lanes.Kernel, profile func(feature) (height, mark lanes.Dual)) {
	corners, frequency := movingCorners(k, k.Point("lattice").Value)
	up, plane := upOf(k)
	squeeze := k.Field("wobble").Value.Square().Plus(1)
	sum, mark := k.Field("sum"), k.Field("mark")
	density := k.FloatParam("density")
	bend := frequency.Square().InverseRoot().Times(0.5)
	total, marked := sum.Value, mark.Value
	for c := range corners {
		offset := c.offset.Sub(hashVector(c.hash).Scale(k.Float(jitter / hashRange)))
		// The centre's altitude, from |p − offset|², is the same for every sample. So it has no gradient.
		lift := offset.Dot(offset).Mul(bend).Sub(offset.Dot(up))
		altitude := lift.Sub(lift.Square().Mul(bend))
		dice := hashVector(hash(c.hash))
		uniform := func(i int) lanes.Float { return dice[i].Times(0.5 / hashRange).Plus(0.5) }
		narrowing := uniform(1).Times(3).Plus(1) // (widest/width)², so that widths span an octave
		moving := plane.moving(offset, frequency)
		distance := moving.Norm2().Shift(altitude.Square().From(0)).
			Scale(narrowing.Times(1 / (widest * widest))).Mul(squeeze)
		distance = distance.Select(distance.Value.Less(k.Float(1)), k.Float(1).Flat())
		presence := altitude.Square().Times(-3 / (slab * slab)).Plus(3).Saturate().Where(uniform(0).Less(density))
		height := k.Octave().Amplitude.Mul(narrowing.InverseRoot()).Mul(presence)
		h, m := profile(feature{
			moving, distance, presence, height, uniform(2), hashVector(c.hash.Left(5)).Scale(k.Float(1.0 / hashRange)),
		})
		total, marked = total.Add(h.Scale(height)), marked.Add(m.Scale(presence.Mul(k.Octave().Fade)))
	}
	sum.Set(total)
	mark.Set(marked)
}

// inside is 1 at a feature's centre and 0 at its outer edge.
func (f feature) inside() lanes.Dual { return f.distance.Times(-1).Plus(1) }

// craters have their rim at half the outer radius. A fresh one is 1 deep from its rim.
func craters(k *lanes.Kernel) {
	complexity := k.FloatParam("complexity") // 0 for a bowl; 1 for a flat floor with a central peak
	scatter(k, func(f feature) (height, mark lanes.Dual) {
		const rim = 0.22
		blanket := f.inside().Times(4.0 / 3).Square().Square() // 1 at the rim
		ejecta := blanket.Mul(f.inside()).Times(rim * 4 / 3)

		floor := complexity.Times(0.55)
		wall := ramp(f.distance.Times(4).Shift(floor.From(0)), k.Float(0.1), k.Float(10))
		peak := ease(f.distance.Times(-90).Plus(1)).Scale(complexity.Times(0.5))
		bowl := wall.Scale(complexity.Times(1.4).Plus(1.05)).Add(peak).Plus(rim - 1)

		youth := f.age.From(1)
		sharpness := youth.Square().Times(6).Plus(1)
		overlap := ramp(ejecta.Sub(bowl).Shift(sharpness.Square().InverseRoot().Times(0.5)),
			sharpness.Square().InverseRoot(), sharpness)
		fresh := youth.Square().Square()
		return ejecta.Sub(overlap).Scale(youth.Square().Times(0.8).Plus(0.2)), f.inside().Square().Scale(fresh.Square())
	})
}

// cones are concave, as deposits are, with a caldera at the top. They are at most 1 high.
func cones(k *lanes.Kernel) {
	uphill, gain := k.Vector("uphill"), k.FloatParam("gain")
	slope := uphill.Value
	scatter(k, func(f feature) (height, mark lanes.Dual) {
		const summit = 0.002 // rounds the tip
		rounded := f.distance.Times(1 - summit).Plus(summit)
		flank := rounded.Mul(rounded.InverseRoot()).Times(-1).Plus(1).Mul(f.inside())
		caldera := ease(f.distance.Scale(f.age.Times(-150).Plus(-60)).Plus(1)).Times(0.2)
		footprint := f.inside().Square()
		slope = slope.Add(f.offset.Mul(footprint.Scale(f.height.Mul(k.Octave().Step).Mul(gain))))
		return flank.Mul(flank.Times(0.6).Plus(0.4)).Sub(caldera), footprint
	})
	uphill.Set(slope)
}

// stones have steep sides and a tilted top. They are at most 2 high.
func stones(k *lanes.Kernel) {
	scatter(k, func(f feature) (height, mark lanes.Dual) {
		top := f.offset[0].Scale(f.tilt[0]).Add(f.offset[1].Scale(f.tilt[1])).Add(f.offset[2].Scale(f.tilt[2]))
		return ease(f.inside()).Mul(top.Times(1.2).Plus(1)), ease(f.inside().Times(3))
	})
}
