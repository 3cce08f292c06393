package generator1

import "github.com/planet/planet/noise"

// tiny lays out a toy: a few lakes and seas, meadows, and mountains that stand far above its horizon.
func (b *builder) tiny() {
	plates := b.drift(1200, 600, 60)
	b.height = b.hypsometry(b.pattern("continents", 2400, 80, 0.47, plates),
		noise.Knot{X: -1, Y: -70}, noise.Knot{X: -0.3, Y: -9}, noise.Knot{X: 0, Y: 0},
		noise.Knot{X: 0.3, Y: 7}, noise.Knot{X: 1, Y: 50})
	b.inland = b.height.Step(0, 26*b.heightScale)
	ranges := line(b.pattern("ranges", 2400, 600, 0.4, plates), 0.3).Mul(b.inland)
	b.raise(ranges.Square().Times(55 * b.heightScale * b.Layers.Mountains).Tunable())
	b.mountainous = ranges.Times(0.85).Add(b.inland.Times(0.12)).Plus(0.03)
	b.volcanic, b.faulted = b.inland, b.inland
	b.tone = b.pattern("provinces", 1200, 80, 0.7, nil).Step(-0.45, 0.45)
}
