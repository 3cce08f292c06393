package tiles

import (
	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/internal/portable"
)

// heapVolcano returns a cone from 0 to 1, with a crater and gullies down its flanks, and buries the rise under it.
func heapVolcano(a *arena, rise []float32, seed uint64) []float32 {
	const (
		radius = drainage.Spacing/2 - drainage.Overlap - 4 // texels
		crater = 0.05                                      // its share of that
		buried = 0.45                                      // the rise that the cone stands on
	)
	cone, bends := a.raster(1), a.raster(1)
	bends.addNoise(seed, 16, 1)
	bends.addNoise(seed, 4, 0.3)
	for i, p := range cone.centres {
		offset := p.sub(Centre)
		if offset.length() >= radius {
			continue
		}
		turn := float32(portable.Atan2(float64(offset.Y), float64(offset.X))/360) + 0.5 // from 0 to 1
		around := func(salt uint64, bumps, shift float32) float32 {
			x := float32(turn*bumps) + shift + 9
			return mix(wobble(seed+salt, x+bumps), wobble(seed+salt, x), ease(20*turn)) // with no seam
		}
		r := float32(offset.length() / radius * (1.12 + float32(0.1*around(1, 7, 0))))
		t := max(1-r, 0)
		height := float32(t * t * (0.45 + float32(0.55*t*t)))
		for n, bumps := range []float32{17, 37, 79} {
			gully := 1 - min(float32(2*abs(around(2+uint64(n), bumps, bends.values[i]*bumps/70))), 1)
			height -= float32(gully * 2.6 / bumps * t * t * ease((r-crater)*400/bumps))
		}
		cone.values[i] = max(height-float32(0.22*(1-ease(r/crater))), 0)
		rise[i] = mix(rise[i], buried, ease(2.2*t))
	}
	return cone.values
}
