package dem

import (
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/fields"
)

// addClimate sets the fields that materials follow. Data has real latitudes, so its zones wander only a little.
func (b *builder) addClimate(f *fields.Set) {
	r := b.Radius()
	regions := func(name string, longest, shortest, amplitude, gain float64) noise.Field {
		return b.FBM(noise.Octaves{
			Name: name, Longest: longest * r, Shortest: shortest * r, Amplitude: amplitude, Gain: gain,
		})
	}
	sine := b.Up()[2]
	latitude := sine.Add(regions("data zones", 0.3, 0.15, 0.04, 0.6).Mul(sine.Square().Between(1, 0.3))).Fold(0.02)

	// The share of the way from equator to pole, fitted to Earth's zonal means.
	polar := latitude.Curve(
		noise.Knot{X: 0, Y: 0}, noise.Knot{X: 0.34, Y: 0.04}, noise.Knot{X: 0.68, Y: 0.24},
		noise.Knot{X: 0.87, Y: 0.55}, noise.Knot{X: 0.96, Y: 0.8}, noise.Knot{X: 1, Y: 1})
	land := b.level.Ramp(1)
	// High ground that is as broad as a cell warms its own air, or Tibet would lie under snow.
	lifted := land.Sub(b.height.Plus(-1500).Ramp(500).Times(0.32))
	f.Temperature = polar.Between(b.Equator, b.Poles).Add(lifted.Times(-b.Lapse / 1000))

	// Wet tropics, deserts near 25° and a wet temperate belt. Ranges catch rain, and high plateaus are dry.
	zones := latitude.Curve(
		noise.Knot{X: 0.05, Y: 0.85}, noise.Knot{X: 0.24, Y: 0.5}, noise.Knot{X: 0.42, Y: 0.22},
		noise.Knot{X: 0.6, Y: 0.55}, noise.Knot{X: 0.78, Y: 0.7}, noise.Knot{X: 1, Y: 0.5})
	relief := b.hilly.Step(0, 0.7).Times(0.2).Add(land.Step(1500, 4500).Times(-0.3)).Add(f.Ridges.Times(-0.25))
	f.Moisture = zones.Add(regions("data rain", 0.3, 0.04, 0.25, 0.7)).Add(relief).Plus(2.4*(b.Moisture-0.5)).Tunable().
		Limit(0, 1, 0.02)

	f.Sand = b.Constant(0)
	if b.Sea {
		f.Sand = b.level.Step(2.7, 1.8).Mul(b.hilly.Step(0.45, 0.15)).Mul(b.Resolved(150))
	}
	f.Tone = regions("data provinces", 0.3, 0.005, 1, 0.75).Step(-0.7, 0.8)
	if b.Lunar {
		lava := b.level.Step(-300, -1600).Mul(b.hilly.Step(0.34, 0.03))
		f.Tone = f.Tone.Between(0.5, 0.7).Mix(f.Tone.Between(0.88, 1), lava)
	}
	f.Blend = b.FBM(noise.Octaves{
		Name: "data blend", Longest: min(490e3, r), Shortest: max(1.5, b.Finest), Amplitude: 1.05, Gain: 0.95,
		Sparse: true,
	})
}
