package generator1

// addFaults breaks faulted regions along long curves: rifts with raised shoulders, and scarps of tilted blocks.
func (b *builder) addFaults() {
	if b.Layers.Faults == 0 {
		return
	}
	throw := b.Layers.Faults * b.layerScale
	region := b.faulted.Step(0, 0.02)
	jagged := b.FBM(where(region, b.octaves("fault traces", 15*km*b.layerScale, 1.9*km*b.layerScale, 0.004, 0.55)))

	rift := b.FBM(where(region,
		b.octaves("rifts", 1960*km*b.layerScale, 245*km*b.layerScale, 1, 0.4))).Add(jagged.Times(0.5))
	trough := rift.Fold(0.001).Step(0.016, 0.012)
	shoulders := line(rift, 0.09)

	scarp := b.FBM(where(region,
		b.octaves("scarps", 490*km*b.layerScale, 122*km*b.layerScale, 1, 0.35))).Add(jagged.Times(2))
	block := scarp.Step(-0.003, 0.003).Mul(scarp.Step(0.25, 0)).Mul(b.Resolved(3 * km * b.layerScale))

	b.raise(shoulders.Times(600).Sub(trough.Times(850)).Add(block.Times(320)).Mul(b.faulted.Step(0.02, 1)).Times(throw))
	b.roughen(line(rift, 0.04).Add(line(scarp, 0.02)).Mul(b.faulted), 0.2*b.Layers.Faults)
}
