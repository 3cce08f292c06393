package generator2

import (
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/fields"
)

// addClimate sets the fields that materials follow.
func (b *builder) addClimate(f *fields.Set) {
	r, v := b.Params.Radius, b.valleys
	wander := b.FBM(noise.Octaves{
		Name: "climate zones", Longest: 0.6 * r, Shortest: 0.3 * r, Amplitude: 0.13, Gain: 0.55,
	})
	sin := b.Up()[2]
	// The share of the way from equator to pole, fitted to Earth's zonal means.
	polar := sin.Add(wander.Mul(sin.Square().Between(1, 0.3))).Fold(0.02).Curve(
		noise.Knot{X: 0, Y: 0}, noise.Knot{X: 0.34, Y: 0.05}, noise.Knot{X: 0.64, Y: 0.26},
		noise.Knot{X: 0.87, Y: 0.57}, noise.Knot{X: 0.96, Y: 0.8}, noise.Knot{X: 1, Y: 1})
	cooling := b.surface.Ramp(b.heightScale).Times(-b.Lapse / km / b.heightScale)
	f.Temperature = polar.Between(b.Equator, b.Poles).Add(cooling)

	blend := b.octaves("blend", 490*km*b.widthScale, 1.5, 1.05, 0.95)
	blend.Sparse = true
	f.Blend = b.FBM(blend)
	provinces := b.FBM(b.octaves("provinces", 980*km*b.widthScale, 122*km*b.widthScale, 1, 0.8))
	f.Tone = provinces.Step(-0.45, 0.45).Mul(v.Cones.Step(400, 0))

	crests := v.Convexity.Times(22).Add(v.Rise.Between(-0.3, 0.5)).Mul(b.hilly.Step(0, 0.25).Between(0.22, 1))
	f.Ridges = crests.Mul(b.near).Limit(-1, 1, 0.4)
	// Valleys are wetter than crests, and banks wetter still. A bed is gravel, whether or not it has water.
	moisture := b.regions[moistureRegion].Add(f.Ridges.Times(-0.22)).Limit(0, 1, 0.02)
	f.Moisture = either(moisture, v.Riparian.Mul(b.near).Times(0.62))
	f.Sand = either(f.Sand.Mul(v.Riparian.Step(0.5, 0.1)), v.Open.Step(0.1, 0.02).Mul(b.arid.Between(0.45, 1)))
}
