package generator1

import "github.com/planet/planet/noise"

// addDunes heaps sand in dry lowlands: long ridges across the wind with smaller dunes on their backs, and ripples.
func (b *builder) addDunes() {
	if b.Layers.Dunes == 0 {
		return
	}
	lowlands := b.arid().Mul(b.mountainous.Step(0.22, 0.12)).Mul(b.ashore(0, 20*b.layerScale))
	patches := b.FBM(where(lowlands, b.octaves("sand seas", 490*km*b.layerScale, 30*km*b.layerScale, 1, 0.6)))
	ergs := patches.Sub(b.swept).Step(-0.12, 0.12).Mul(lowlands)

	up := b.Up()
	veer := b.FBM(where(lowlands, b.octaves("wind", 122*km*b.layerScale, 122*km*b.layerScale, 2, 0.5)))
	wind := noise.Vector{up[1].Times(-1), up[0], veer.Plus(0.4)}
	dunes := func(name string, longest, shortest, height float64) noise.Field {
		o := where(ergs, b.octaves(name, longest, shortest, 1, 0.42))
		cos, sin := b.Stripes(noise.Stripes{Octaves: o, PerCell: 1.4, Disorder: 1}, wind)
		// A sharp brink wherever the waves cross zero, with the slip face steeper than the windward one.
		return ergs.Sub(cos.Fold(0.03)).Add(sin.Mul(cos).Times(0.22)).Times(height * b.Layers.Dunes)
	}
	b.raise(dunes("dunes", 960*b.layerScale, 240*b.layerScale, 20*b.layerScale).
		Add(dunes("ripples", 0.48, 0.48, 0.007)))
	b.sand = ergs.Step(0, 0.5)
	b.roughen(ergs, 0.15*b.Layers.Dunes)
}

// ashore rises from 0 at one height to 1 at another. With no sea it is 1 everywhere.
func (b *builder) ashore(from, to float64) noise.Field {
	if !b.Layers.Sea {
		return b.Constant(1)
	}
	return b.height.Step(from, to)
}
