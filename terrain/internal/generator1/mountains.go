package generator1

import "github.com/planet/planet/noise"

// addMountains lays one eroded landscape over the planet, and scales it by region: from the faint valleys of a
// plain to the ranges of a belt. In dry uplands it is cut into mesas. Volcanoes have buried some of its valleys.
func (b *builder) addMountains(buried noise.Field) {
	if b.Layers.Mountains == 0 {
		return
	}
	scale := b.mountainous.Times(b.Layers.Mountains).Tunable()
	land := scale.Step(0, 1e-3) // only there to skip the work where it would come to nothing
	// Valleys need a slope to follow, so massifs must fit on the planet.
	breadth := min(490*km*b.layerScale, 1.25*b.Params.Radius)
	massifs := b.Hills(where(land, b.octaves("massifs", breadth, breadth/2, 3000*b.layerScale, 0.75)))
	level := massifs.Height.Step(-1800*b.layerScale, 1800*b.layerScale).Between(-1, 1)
	relief := massifs.Height.Times(0.3)
	b.ridges = level.Times(0.3)
	if b.Layers.Erosion > 0 {
		o := tunable(where(land,
			b.octaves("valleys", 122*km*b.layerScale, 240*b.layerScale, 495*b.layerScale*b.Layers.Erosion, 1.5)))
		o.Knee, o.FineGain = 30*km*b.layerScale, 0.525 // the longest are the broad, shallow basins of great rivers
		meander := b.FBM(where(land, b.octaves("meanders", 7.6*km*b.layerScale, 960*b.layerScale, 0.07, 0.5)))
		valleys, ridges := b.Erode(massifs, noise.Gullies{
			Stripes: noise.Stripes{Octaves: o, PerCell: 1.6, Disorder: 0.55, Meander: meander},
			Level:   level, Flat: 0.007, Rounding: 0.06, Branching: 1,
		})
		relief, b.ridges = relief.Add(valleys.Mul(buried.Not())), ridges.Mul(buried.Not()).Times(0.27).Limit(-1, 1, 0.3)

		// Frost breaks the smooth crests of the gullies into summits and spurs.
		spurs := b.octaves("spurs", 3.8*km*b.layerScale, 120*b.layerScale, 460*b.layerScale, 0.51)
		spurs.Mask = relief.Step(-1300*b.layerScale, 1000*b.layerScale).Mul(buried.Not()).Mul(land)
		broken := b.Ridged(noise.Fractal{Octaves: spurs}, noise.Ridges{Offset: 0.8, Feedback: 2.2, Rounding: 0.02})
		relief = relief.Add(broken).Add(spurs.Mask.Times(-240 * b.layerScale))
	}

	// Sediment fills the deepest valleys, leaving them nearly flat floors.
	floor := 1450 * b.layerScale
	aboveFloor := relief.Plus(floor)
	filled := aboveFloor.Ramp(700*b.layerScale).Mix(aboveFloor, b.Constant(0.06))
	exposed := aboveFloor.Step(0, 700*b.layerScale)

	mesas := b.arid().Mul(buried.Not()).Mul(scale.Step(0.08, 0.16)).Mul(scale.Step(0.55, 0.35))
	if b.Layers.Erosion > 0 {
		// Cliffs follow a contour, so this breaks them into buttresses and bays.
		bays := where(mesas, b.octaves("buttresses", 120*b.layerScale, 3.7*b.layerScale, 50*b.layerScale, 0.5))
		jagged := filled.Add(b.Ridged(noise.Fractal{Octaves: bays},
			noise.Ridges{Offset: 0.7, Feedback: 4, Rounding: 0.02}))
		filled = filled.Mix(b.terraces(jagged), mesas.Mul(b.Resolved(300*b.layerScale)))
		b.cliffs = mesas.Step(0, 0.3)
	}
	b.raise(filled.Add(level.Affine(350*b.layerScale, 250*b.layerScale)).Mul(scale))
	b.ridges = b.ridges.Mul(scale.Step(0.03, 0.3).Between(0.3, 1))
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
		knots[i] = noise.Knot{X: float64(k.X * b.layerScale), Y: float64(k.Y * b.layerScale)}
	}
	return height.Curve(knots...)
}
