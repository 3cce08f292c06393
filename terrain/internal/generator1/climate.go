package generator1

import "github.com/planet/planet/noise"

// wanderingLatitude returns the sine of the latitude, north or south, wandering as climate zones do.
func (b *builder) wanderingLatitude() noise.Field {
	r := b.Params.Radius
	wander := b.FBM(noise.Octaves{
		Name: "climate zones", Longest: 0.6 * r, Shortest: 0.3 * r, Amplitude: 0.16, Gain: 0.55,
	})
	sin := b.Up()[2]
	return sin.Add(wander.Mul(sin.Square().Between(1, 0.3))).Fold(0.02)
}

// addRain sets the broad pattern of moisture: wet tropics, deserts near 25°, a wet temperate belt, and dry interiors.
func (b *builder) addRain() {
	r := b.Params.Radius
	b.latitude = b.wanderingLatitude()
	zones := b.latitude.Curve(
		noise.Knot{X: 0.05, Y: 0.85}, noise.Knot{X: 0.24, Y: 0.52}, noise.Knot{X: 0.42, Y: 0.24},
		noise.Knot{X: 0.62, Y: 0.52}, noise.Knot{X: 0.78, Y: 0.72}, noise.Knot{X: 1, Y: 0.5})
	weather := b.FBM(noise.Octaves{Name: "rain", Longest: 0.6 * r, Shortest: 0.08 * r, Amplitude: 0.6, Gain: 0.6})
	b.moisture = zones.Add(weather).Add(b.inland.Between(0.1, -0.1)).Plus(2.4 * (b.Climate.Moisture - 0.5)).Tunable()
}

// arid is 1 in deserts.
func (b *builder) arid() noise.Field { return b.moisture.Step(0.3, 0.14) }

// addClimate finishes the fields that materials follow, now that the heights are known.
func (b *builder) addClimate() {
	// The share of the way from equator to pole, fitted to Earth's zonal means.
	polar := b.latitude.Curve(
		noise.Knot{X: 0, Y: 0}, noise.Knot{X: 0.34, Y: 0.05}, noise.Knot{X: 0.64, Y: 0.26},
		noise.Knot{X: 0.87, Y: 0.57}, noise.Knot{X: 0.96, Y: 0.8}, noise.Knot{X: 1, Y: 1})
	cooling := b.height.Ramp(b.layerScale).Times(-b.Climate.Lapse / km / b.layerScale)
	b.temperature = polar.Between(b.Climate.Equator, b.Climate.Poles).Add(cooling)
	// Valleys are wetter than crests, and ranges catch rain.
	b.moisture = clamped(b.moisture.Add(b.ridges.Times(-0.3)).Add(b.rainCatch.Affine(0.3, -0.03)))
	blend := b.octaves("blend", 490*km*b.layerScale, 1.5, 1.05, 0.95)
	blend.Sparse = true
	b.blend = b.FBM(blend)
}
