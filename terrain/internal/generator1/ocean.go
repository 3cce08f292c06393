package generator1

import "github.com/planet/planet/noise"

// ocean lays out a water world: ridges that break the surface as archipelagos, wide banks, and atolls.
func (b *builder) ocean() {
	plates := b.drift(4000*km, 1000*km, 440*km)
	chains := line(b.pattern("chains", 3900*km, 1000*km, 0.4, plates), 0.16)
	crust := b.pattern("swells", 3900*km, 1000*km, 0.6, plates).Times(0.5).Add(chains.Times(0.22))
	crust = crust.Add(b.pattern("islands", 490*km, 2*km, 0.6, nil).Times(0.42))
	b.height = b.hypsometry(crust,
		noise.Knot{X: -1, Y: -6000}, noise.Knot{X: -0.3, Y: -3500}, noise.Knot{X: -0.075, Y: -45},
		noise.Knot{X: -0.02, Y: -9}, noise.Knot{X: 0, Y: 0}, noise.Knot{X: 0.3, Y: 60}, noise.Knot{X: 1, Y: 700})
	b.inland = b.height.Step(0, 500*b.heightScale)
	islands := b.height.Step(-8*b.heightScale, 110*b.heightScale)

	// A drowned volcano is a bank whose rim of coral has kept pace with the sea.
	_, seamounts := b.Cones(noise.Scatter{
		Octaves: b.largest(noise.Octaves{
			Name: "atolls", Longest: 240 * km * b.mapScale, Shortest: 120 * km * b.mapScale, Amplitude: 1,
			Gain: 1, Mask: chains.Step(0, 0.3),
		}),
		Density: 0.3, Wobble: b.pattern("atoll outlines", 60*km, 4*km, 0.55, nil).Times(2.5),
	})
	reef := line(seamounts.Plus(-0.72), 0.05).Mul(b.pattern("passes", 15*km, 2*km, 0.6, nil).Between(1, 1.25))
	b.height = b.height.Mix(reef.Between(-24*b.heightScale, 1*b.heightScale),
		seamounts.Step(0.05, 0.68).Mul(islands.Not()))

	b.mountainous = islands.Times(0.85)
	b.volcanic, b.faulted = islands, b.inland
	b.tone = b.pattern("provinces", 490*km, 30*km, 0.7, nil).Step(-0.45, 0.45)
}
