package terrain

import "github.com/planet/planet/noise"

// moon lays out rolling highlands and giant basins, the lowest of them flooded by dark lava.
func (b *builder) moon() {
	basins, _ := b.Craters(noise.Scatter{
		Octaves: b.largest(noise.Octaves{Name: "basins", Longest: 868 * km * b.wide, Shortest: 868 * km * b.wide, Amplitude: 8 * km * b.tall, Gain: 1}),
		Density: 0.9,
	}, 0.6)
	b.height = b.pattern("highlands", 2100*km, 4*km, 0.6, nil).Times(5200 * b.tall).Add(basins)

	// Lava is a level floor under the ground, through which the older peaks still stand.
	aboveLava := b.height.Plus(-b.survey(b.height).quantile(0.24))
	maria := aboveLava.Step(250*b.tall, -100*b.tall)
	wrinkles := line(b.pattern("wrinkle ridges", 260*km, 16*km, 0.5, nil), 0.03).Mul(maria).Mul(b.Resolved(2 * km * b.wide))
	b.height = aboveLava.Ramp(200 * b.tall).Add(wrinkles.Times(120 * b.tall))
	b.level()

	b.mountainous = maria.Between(0.3, 0.01)
	b.cratered, b.stony = maria.Between(1, 0.06), b.Constant(0.5)
	b.volcanic, b.faulted, b.tone = maria, maria, aboveLava.Step(600*b.tall, -900*b.tall)
}
