package generator1

import "github.com/planet/planet/noise"

// mars lays out cratered highlands above smooth lowlands, a volcanic rise with shields, and a canyon system.
func (b *builder) mars() {
	plates := b.drift(2100*km, 260*km, 200*km)
	crust := b.pattern("dichotomy", 8000*km, 130*km, 0.52, plates).Add(b.Up()[2].Times(-0.22))
	b.height = b.hypsometry(crust,
		noise.Knot{X: -1, Y: -5200}, noise.Knot{X: -0.3, Y: -3600}, noise.Knot{X: 0, Y: 0},
		noise.Knot{X: 0.25, Y: 900}, noise.Knot{X: 1, Y: 2600})
	highlands := b.height.Step(-3500*b.heightScale, 300*b.heightScale)
	escarpment := highlands.Mul(highlands.Not()).Times(4)

	great := b.impacts()
	b.raise(great.basin(0, 0.3, 5500).Add(great.basin(0, 0.16, 4000)).Add(great.basin(0, 0.11, 3000)))

	rise := b.pattern("volcanic rise", 4200*km, 2100*km, 0.4, nil).Step(0.08, 0.4)
	shields, lava := b.Cones(noise.Scatter{
		Octaves: b.largest(noise.Octaves{
			Name: "shields", Longest: 1040 * km * b.mapScale, Shortest: 520 * km * b.mapScale,
			Amplitude: 16 * km * b.heightScale, Gain: 0.45, Mask: rise,
		}),
		Density: 0.55, Wobble: b.pattern("shield outlines", 260*km, 65*km, 0.4, nil).Times(1.2),
	})
	b.raise(rise.Times(2500 * b.heightScale).Add(shields.Height))

	rifted := b.pattern("canyon lands", 4200*km, 2100*km, 0.4, nil).Step(0.05, 0.25).Mul(highlands)
	course := b.pattern("canyons", 4200*km, 1000*km, 0.4, nil).
		Add(b.pattern("canyon walls", 130*km, 8*km, 0.6, nil).Times(0.018))
	canyon := course.Fold(0.002).Step(0.025, 0.012).Mul(rifted)
	b.raise(canyon.Times(-5500 * b.heightScale))

	walls := line(course, 0.04).Mul(rifted)
	uplands := b.pattern("uplands", 520*km, 65*km, 0.6, nil).Step(-0.1, 0.5).Mul(highlands).Mul(rise.Not())
	b.mountainous = clamped(uplands.Times(0.15).Add(escarpment.Times(0.22)).Add(walls.Times(0.7)).Plus(0.04))
	b.cratered = highlands.Between(0.25, 1).Mul(rise.Between(1, 0.15)).Mul(canyon.Not())
	b.volcanic, b.faulted, b.stony = rise, either(rise, rifted), b.Constant(0.8)
	sands := b.pattern("dark sands", 2100*km, 16*km, 0.68, plates).
		Add(highlands.Times(0.15)).Add(b.Up()[2].Plus(0.3).Square().Times(-0.2))
	b.tone = sands.Step(-0.12, 0.55).Mul(clamped(lava.Add(rise)).Between(1, 0.2))
	b.swept = b.tone.Between(0.6, 0.1)
}
