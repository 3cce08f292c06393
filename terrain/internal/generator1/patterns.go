package generator1

import "github.com/planet/planet/noise"

// octaves returns a series with no wavelength below the terrain's detail.
func (b *builder) octaves(name string, longest, shortest, amplitude, gain float64) noise.Octaves {
	return noise.Octaves{
		Name: name, Longest: longest, Shortest: max(shortest, b.Layers.Detail), Amplitude: amplitude, Gain: gain,
	}
}

// where returns the same octaves, masked.
func where(mask noise.Field, o noise.Octaves) noise.Octaves {
	o.Mask = mask
	return o
}

// tunable returns the same octaves, for a layer that one of the viewer's sliders turns.
func tunable(o noise.Octaves) noise.Octaves {
	o.Tunable = true
	return o
}

// pattern returns noise on the scale of the planet's map, mostly within ±0.5.
func (b *builder) pattern(name string, longest, shortest, gain float64, domain *noise.Domain) noise.Field {
	return b.Sum(noise.Fractal{Octaves: b.mapOctaves(name, longest, shortest, gain), Domain: domain})
}

func (b *builder) mapOctaves(name string, longest, shortest, gain float64) noise.Octaves {
	return noise.Octaves{
		Name: name, Longest: longest * b.mapScale, Shortest: shortest * b.mapScale, Amplitude: 1, Gain: gain,
	}
}

// drift returns a domain that bends patterns by about a distance, as moving plates would.
func (b *builder) drift(longest, shortest, distance float64) *noise.Domain {
	limit := b.Params.Radius / 6.5
	var offset noise.Vector
	for axis, name := range []string{"drift x", "drift y", "drift z"} {
		offset[axis] = b.pattern(name, longest, shortest, 0.5, nil).
			Times(4*distance*b.mapScale).Limit(-limit, limit, limit/2)
	}
	return b.Warp(offset)
}

// line returns 1 along the curves where f is 0, falling to 0 where it reaches ±width.
func line(f noise.Field, width float64) noise.Field { return f.Fold(width/8).Step(width, 0) }

// either returns the union of two masks.
func either(a, b noise.Field) noise.Field { return a.Mix(a.Affine(0, 1), b) }

// clamped bends f into the range from 0 to 1.
func clamped(f noise.Field) noise.Field { return f.Limit(0, 1, 0.02) }
