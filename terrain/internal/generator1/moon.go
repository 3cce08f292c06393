package generator1

import "github.com/planet/planet/noise"

// moon lays out rolling highlands and giant basins, the lowest of them flooded by dark lava.
func (b *builder) moon() {
	basins, _ := b.Craters(noise.Scatter{
		Octaves: b.largest(noise.Octaves{
			Name: "basins", Longest: 868 * km * b.mapScale, Shortest: 868 * km * b.mapScale,
			Amplitude: 8 * km * b.heightScale, Gain: 1,
		}),
		Density: 0.9,
	}, 0.6)
	b.height = b.pattern("highlands", 1050*km, 4*km, 0.62, nil).Times(2800 * b.heightScale).Add(basins)
	great := b.impacts()
	for _, radius := range []float64{0.34, 0.27, 0.22, 0.2, 0.18, 0.16, 0.14, 0.12} {
		b.raise(great.basin(0.9, radius, 2800))
	}

	// Lava is a level floor under the ground, through which the older peaks still stand.
	aboveLava := b.height.Plus(-b.survey(b.height).quantile(0.16)).Tunable()
	maria := aboveLava.Step(250*b.heightScale, -100*b.heightScale)
	wrinkles := line(b.pattern("wrinkle ridges", 260*km, 16*km, 0.5, nil), 0.03).
		Mul(maria).Mul(b.Resolved(2 * km * b.mapScale))
	b.height = aboveLava.Ramp(200 * b.heightScale).Add(wrinkles.Times(120 * b.heightScale))
	rays := b.Constant(0)
	for _, radius := range []float64{0.03, 0.024, 0.016} {
		crater, brightness := great.rayed(radius)
		b.raise(crater)
		rays = either(rays, brightness)
	}
	b.level()

	b.mountainous = maria.Between(0.3, 0.01)
	b.cratered, b.stony = maria.Between(1, 0.1), b.Constant(0.5)
	b.volcanic, b.faulted = maria, maria
	// Sunlight darkens all soil with time, and lava is darkest.
	weathering := b.pattern("weathering", 520*km, 16*km, 0.75, nil).Step(-0.7, 0.7)
	b.tone = weathering.Between(0.48, 0.74).Mix(weathering.Between(0.88, 1),
		aboveLava.Step(350*b.heightScale, -500*b.heightScale))
	b.tone = b.tone.Mul(rays.Mul(weathering.Step(0.1, 0.9).Between(1, 0.3)).Not())
}
