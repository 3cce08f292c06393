package generator1

import "github.com/planet/planet/noise"

// earth lays out continents with Earth's two levels, and belts that are mountains on land and island arcs at sea.
func (b *builder) earth() {
	plates := b.drift(4000*km, 1000*km, 440*km)
	crust := b.pattern("continents", 7800*km, 240*km, 0.56, plates)
	// Some coasts are drowned and intricate, others long and smooth.
	ragged := b.pattern("ragged coasts", 1000*km, 1000*km, 0.5, nil).Step(-0.15, 0.3)
	crust = crust.Add(b.pattern("coasts", 120*km, 4*km, 0.55, nil).Mul(ragged.Between(0.012, 0.045)))
	b.height = b.hypsometry(crust,
		noise.Knot{X: -1, Y: -6300}, noise.Knot{X: -0.8, Y: -5000}, noise.Knot{X: -0.47, Y: -4050},
		noise.Knot{X: -0.24, Y: -3000}, noise.Knot{X: -0.075, Y: -170}, noise.Knot{X: 0, Y: 0},
		noise.Knot{X: 0.15, Y: 80}, noise.Knot{X: 0.6, Y: 300}, noise.Knot{X: 1, Y: 650})
	shore := b.height.Step(-260*b.heightScale, 130*b.heightScale)
	b.inland = b.height.Step(0, 420*b.heightScale)

	suture := b.pattern("sutures", 3900*km, 500*km, 0.42, plates)
	active := b.pattern("active belts", 3900*km, 1000*km, 0.55, nil).Step(-0.16, 0.22)
	belts, foothills := line(suture, 0.085).Mul(active), line(suture, 0.2).Mul(active)
	continental := func(name string, longest, shortest, gain float64) noise.Field {
		return b.Sum(noise.Fractal{Octaves: where(shore, b.mapOctaves(name, longest, shortest, gain)), Domain: plates})
	}
	// Uplands are worn ranges: long crests, with basins between them.
	crests := line(continental("ranges", 1000*km, 120*km, 0.45), 0.2)
	uplands := continental("uplands", 2000*km, 500*km, 0.7).Step(-0.2, 0.45).Mul(crests.Between(0.3, 1))
	plateaus := continental("plateaus", 2000*km, 500*km, 0.55).Step(0.16, 0.36).Mul(b.inland)

	uplift := belts.Times(1500).Add(foothills.Square().Times(700)).Add(plateaus.Mul(foothills.Between(900, 1700)))
	b.raise(uplift.Mul(shore.Square().Square()).Times(b.heightScale * b.Layers.Mountains).Tunable())
	// Arcs rise most of the way from the sea floor, and their volcanoes do the rest.
	arcs := line(suture, 0.05).Mul(active)
	b.raise(b.height.Times(-1).Ramp(300 * b.heightScale).Mul(arcs).Times(0.8))

	hills := uplands.Between(0.045, 0.5).Add(foothills.Times(0.18)).Add(belts.Mul(crests.Between(0.62, 0.85)))
	b.mountainous = hills.Limit(0, 1, 0.3).Mul(either(shore, arcs)) // sediment smooths the sea floor
	// Low coasts are plains, or hills would bury them.
	b.mountainous = b.mountainous.Mul(either(b.inland, either(ragged.Times(0.6), foothills)).Between(0.3, 1))
	b.volcanic = arcs.Mul(b.inland.Not()).Step(0.15, 0.4)
	b.faulted = b.pattern("rifting", 3900*km, 3900*km, 0.5, nil).Step(0.05, 0.3).Mul(b.inland)
	b.tone = continental("provinces", 1000*km, 120*km, 0.8).Step(-0.45, 0.45)
}
