package generator1

import "github.com/planet/planet/noise"

// addGround adds what a walker sees: beaches, uneven ground, crags on the ridges, and stones.
func (b *builder) addGround() {
	b.addBeaches()
	// Sand lies smooth, and so does the mud below the reach of waves and light.
	awash := b.ashore(-120, -60)
	firm := b.sand.Between(1, 0.04).Mul(awash)
	longest := max(120*b.layerScale, 8)
	if dial := b.Layers.Ground; dial > 0 {
		bumps := b.octaves("bumps", longest, 0, 0.1*longest*dial, 0.5)
		bumps.Knee, bumps.FineGain = 1, 0.58
		bumps.Mask = b.mountainous.Limit(-1, 1, 0.1).Between(0.2, 0.8).Mul(firm)
		b.raise(b.FBM(bumps))

		outcrops := b.FBM(where(awash, b.octaves("outcrops", 8*longest, longest, 1.05, 0.8)))
		craggy := outcrops.Add(b.ridges.Times(0.35)).Add(b.mountainous.Times(0.6)).Step(0.45, 1).Mul(firm)
		crags := where(craggy, b.octaves("crags", longest/2, 0.4, 0.075*longest*dial, 0.5))
		b.raise(b.Ridged(noise.Fractal{Octaves: crags}, noise.Ridges{Offset: 0.8, Feedback: 2, Rounding: 0.03}))
		b.roughen(craggy, 0.5*dial)
		b.roughen(firm, 0.02*dial)
		b.stone = craggy.Step(0.4, 0.9)
		b.stony = either(b.stony, outcrops.Add(b.mountainous.Times(0.6)).Add(b.arid().Times(0.3)).Step(0.1, 0.6))
	}
	if b.Layers.Stones > 0 {
		o := b.octaves("stones", 3.8, 0.2, 0.55, 0.5)
		o.Mask = b.stony.Mul(b.sand.Not()).Mul(awash).Step(0.2, 0.6)
		wobble := b.FBM(noise.Octaves{
			Name: "stone outlines", Longest: 1.9, Shortest: 0.4, Amplitude: 1.5, Gain: 0.6, Mask: o.Mask,
		})
		stones, footprint := b.Stones(noise.Scatter{Octaves: o, Density: 0.3 * b.Layers.Stones, Wobble: wobble})
		b.raise(stones)
		b.roughen(o.Mask, 0.12)
		b.stone = either(b.stone, clamped(footprint))
	}
}

// addBeaches steepens gentle shores a little, as surf does, and marks their sand.
func (b *builder) addBeaches() {
	if !b.Layers.Sea || b.Layers.Ground == 0 {
		return
	}
	berm := min(1.5, 30*b.layerScale)
	gentle := b.mountainous.Step(0.45, 0.15)
	b.raise(b.height.Limit(-berm/3, berm/3, berm/3).Mul(gentle).Times(3))
	b.sand = either(b.sand, b.height.Step(1.8*berm, 1.2*berm).Mul(gentle).Mul(b.Resolved(100*berm)))
}
