package generator2

import "github.com/planet/planet/noise"

// Each of these adds to the height through a mask that is 0 at the edge of a stream or a lake, and seldom takes from
// it. So water meets its banks, and lies below them. They share few fields, since a GPU must hold those across their
// loops.

// addBeaches steepens gentle shores a little, as surf does, and marks their sand.
func (b *builder) addBeaches() {
	if !b.Sea || b.Ground == 0 {
		return
	}
	berm, gentle := min(1.5, 30*b.heightScale), b.hilly.Step(0.3, 0.1)
	b.sand = b.surface.Step(0.6*berm, 0.3*berm).Mul(gentle).Mul(b.Resolved(100 * berm))
	b.raise(b.surface.Limit(-berm/3, berm/3, berm/3).Mul(gentle).Mul(b.dry).Times(3))
}

// addDunes heaps sand in dry lowlands: long ridges across the wind with smaller dunes on their backs, and ripples.
func (b *builder) addDunes() (sand noise.Field) {
	if b.Dunes == 0 {
		return b.Constant(0)
	}
	w, h := b.widthScale, b.heightScale
	lowlands := b.regions[moistureRegion].Step(0.16, 0.06).Mul(b.hilly.Step(0.14, 0.07)).Mul(b.height.Step(0, 20*h))
	lowlands = lowlands.Mul(b.dry)
	ergs := b.FBM(where(lowlands, b.octaves("sand seas", 490*km*w, 30*km*w, 1, 0.6))).Step(-0.12, 0.12).Mul(lowlands)

	up := b.Up()
	veer := b.FBM(where(ergs, b.octaves("wind", 122*km*w, 122*km*w, 2, 0.5)))
	wind := noise.Vector{up[1].Times(-1), up[0], veer.Plus(0.4)}
	dunes := func(name string, longest, shortest, height float64) {
		o := where(ergs, b.octaves(name, longest, shortest, 1, 0.42))
		cos, sin := b.Stripes(noise.Stripes{Octaves: o, PerCell: 1.4, Disorder: 1}, wind)
		// A sharp brink wherever the waves cross zero, with the slip face steeper than the windward one.
		b.raise(ergs.Times(1.2).Sub(cos.Fold(0.03)).Add(sin.Mul(cos).Times(0.22)).Times(height * b.Dunes))
	}
	dunes("dunes", 960*w, 240*w, 20*h)
	dunes("ripples", 0.48, 0.48, 0.007)
	b.roughen(ergs.Times(0.1 * b.Dunes))
	return ergs.Step(0, 0.5)
}

// addGround adds what a walker sees: dunes, uneven ground, crags and stones.
func (b *builder) addGround() {
	firm := b.dry.Mul(b.sand.Between(1, 0.04))
	if b.Sea { // mud lies smooth below the reach of waves and light
		firm = firm.Mul(b.height.Step(-120, -60))
	}
	steep := b.hillside.Mul(b.hilly.Between(0.1, 1)).Mul(b.valleys.Rise.Limit(-1, 0.7, 0.2).Between(0.55, 1.3))
	dunes := b.addDunes()
	firm, b.sand = firm.Mul(dunes.Between(1, 0.04)), either(b.sand, dunes)

	stony, longest := steep, max(120*b.heightScale, 8)
	if b.Ground > 0 {
		bumps := b.octaves("bumps", longest, 0, 0.1*longest*b.Ground, 0.53)
		bumps.Knee, bumps.FineGain, bumps.Mask = 1, 0.58, steep.Between(0.06, 0.8).Mul(firm)
		b.raise(b.FBM(bumps).Add(bumps.Mask.Times(0.6 * bumps.Amplitude)))

		stony = steep.Add(b.FBM(where(firm, b.octaves("outcrops", 8*longest, longest, 1.05, 0.8))))
		craggy := stony.Step(0.55, 1.1).Mul(firm).Mul(steep.Step(0, 0.15))
		crags := where(craggy, b.octaves("crags", longest/2, 0.4, 0.075*longest*b.Ground, 0.5))
		b.raise(b.Ridged(noise.Fractal{Octaves: crags}, noise.Ridges{Offset: 0.8, Feedback: 2, Rounding: 0.03}))
		b.roughen(craggy.Times(0.15 * b.Ground).Add(firm.Times(0.015 * b.Ground)))
		b.stone = craggy.Step(0.4, 0.9)
	}
	if b.Params.Stones > 0 {
		o := where(stony.Step(0.2, 0.5).Mul(firm.Step(0.1, 1)), b.octaves("stones", 3.8, 0.2, 0.55, 0.5))
		wobble := b.FBM(noise.Octaves{
			Name: "stone outlines", Longest: 1.9, Shortest: 0.4, Amplitude: 1.5, Gain: 0.6, Mask: o.Mask,
		})
		stones, footprint := b.Graph.Stones(noise.Scatter{Octaves: o, Density: 0.3 * b.Params.Stones, Wobble: wobble})
		b.raise(stones)
		b.roughen(o.Mask.Times(0.09))
		b.stone = either(b.stone, footprint.Limit(0, 1, 0.02))
	}
}
