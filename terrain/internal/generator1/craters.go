package generator1

import "github.com/planet/planet/noise"

// addCraters digs craters of every size. Up to 15 km across, fresh ones are a fifth as deep as they are wide.
// Larger ones slump to shallow floors with central peaks, and only old regions have them.
func (b *builder) addCraters() {
	density := b.Layers.Craters
	if density == 0 {
		return
	}
	const depthPerCell = 0.2 * 0.4 // the widest rim is 0.4 cells across
	transition := min(33*km*b.heightScale, b.Params.Radius/8)

	large := where(b.cratered,
		b.largest(b.octaves("large craters", 16*transition, 2*transition, 2.4*depthPerCell*transition, 0.8)))
	wobble := b.FBM(b.octaves("crater outlines", transition, transition/8, 1.1, 0.7))
	slumped, rays := b.Craters(noise.Scatter{Octaves: tunable(large), Density: density, Wobble: wobble}, 1)

	// Small craters wear away sooner: under air much sooner, which the dunes stand for.
	small := b.octaves("small craters", transition, 4, depthPerCell*transition, 0.485)
	small.Mask = b.cratered.Between(0.55, 1)
	if b.Layers.Dunes > 0 {
		small.Shortest, small.Gain = max(small.Shortest, 100*b.heightScale), 0.45
	}
	simple, ejecta := b.Craters(noise.Scatter{Octaves: tunable(small), Density: 0.7 * density}, 0)

	b.raise(slumped.Add(simple))
	if density > 0.5 {
		// One candidate a cell cannot saturate the ground, so an older, worn generation lies under those.
		worn := where(b.cratered,
			b.largest(b.octaves("worn craters", 8*transition, transition/64, 2*depthPerCell*transition, 0.62)))
		hollows, _ := b.Craters(noise.Scatter{Octaves: tunable(worn), Density: 2*density - 1, Wobble: wobble}, 0.25)
		b.raise(hollows)
	}
	b.roughen(b.cratered.Between(0.15, 0.3), 1)
	fresh := clamped(rays.Add(ejecta.Times(0.7)))
	b.stony = either(b.stony, fresh)
	b.ejecta = fresh
}
