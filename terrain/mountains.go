package terrain

import "github.com/planet/planet/noise"

// addMountains lays one eroded landscape over the planet, and scales it by region: from the faint valleys of a
// plain to the ranges of a belt. In dry uplands it is cut into mesas.
func (b *builder) addMountains(v *volcanoes) {
	if b.Layers.Mountains == 0 {
		return
	}
	scale := b.mountainous.Times(b.Layers.Mountains)
	massifs := b.Hills(b.octaves("massifs", 61*km*b.size, 15*km*b.size, 2700*b.size, 0.6))
	if v != nil {
		exposed := v.footprint.Not()
		massifs = noise.Relief{Height: massifs.Height.Mul(exposed), Uphill: massifs.Uphill.Mul(exposed).Add(v.Uphill)}
		scale = scale.Mix(b.Constant(0.3), v.footprint)
	}
	level := massifs.Height.Step(-1300*b.size, 1300*b.size).Between(-1, 1)
	relief := massifs.Height
	b.ridges = level.Times(0.3)
	if b.Layers.Erosion > 0 {
		o := b.octaves("valleys", 15*km*b.size, 120*b.size, 400*b.size*b.Layers.Erosion, 0.6)
		o.Knee, o.FineGain = 3.8*km*b.size, 0.47
		valleys, ridges := b.Erode(massifs, noise.Gullies{
			Stripes: noise.Stripes{Octaves: o, PerCell: 0.85, Disorder: 0.35},
			Level:   level, Flat: 0.06, Rounding: 0.25, Branching: 1,
		})
		relief, b.ridges = relief.Add(valleys), ridges.Times(0.2).Limit(-1, 1, 0.3)
	}

	// Sediment fills the deepest valleys, leaving them nearly flat floors.
	floor := 800 * b.size
	aboveFloor := relief.Plus(floor)
	filled := aboveFloor.Ramp(200*b.size).Mix(aboveFloor, b.Constant(0.06))
	exposed := aboveFloor.Step(-100*b.size, 300*b.size)

	mesas := b.arid().Mul(scale.Step(0.08, 0.16)).Mul(scale.Step(0.55, 0.35))
	if b.Layers.Erosion > 0 {
		filled = filled.Mix(b.terraces(filled), mesas)
		b.roughen(mesas, 0.25)
	}
	b.raise(filled.Plus(-0.12 * floor).Mul(scale))
	b.mountainous = scale.Mul(exposed.Between(0.25, 1))
	b.roughen(scale, 0.7)
}

// terraces turns slopes into cliffs and benches, as hard and soft strata do.
func (b *builder) terraces(height noise.Field) noise.Field {
	knots := []noise.Knot{
		{X: -500, Y: -500}, {X: 0, Y: 0}, {X: 420, Y: 130}, {X: 520, Y: 330}, {X: 560, Y: 640}, {X: 1000, Y: 720},
		{X: 1090, Y: 900}, {X: 1130, Y: 1330}, {X: 1700, Y: 1400}, {X: 1780, Y: 1800}, {X: 4000, Y: 2100},
	}
	for i, k := range knots {
		knots[i] = noise.Knot{X: float64(k.X * b.size), Y: float64(k.Y * b.size)}
	}
	return height.Curve(knots...)
}
