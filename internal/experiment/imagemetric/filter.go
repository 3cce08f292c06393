package imagemetric

import "math"

// A kernel is the weights of a filter along one axis. The middle one is the pixel's own.
type kernel []float64

// gaussian returns a Gaussian that sums to 1. Its standard deviation and its radius are in pixels.
func gaussian(sigma float64, radius int) kernel {
	k := make(kernel, 2*radius+1)
	for i := range k {
		k[i] = math.Exp(-square(float64(i-radius)/sigma) / 2)
	}
	total := sum(k)
	for i := range k {
		k[i] /= total
	}
	return k
}

func (k kernel) radius() int { return len(k) / 2 }

// filter applies a separable filter. Beyond the plane's border, the pixels of that border repeat.
func (p plane) filter(across, down kernel) plane {
	filtered, margin := newPlane(p.size), across.radius()
	eachRow(p.size.Y, func(y int) {
		padded := make([]float64, p.size.X+2*margin)
		inner := padded[margin:][:p.size.X]
		for i, weight := range down {
			addScaled(inner, p.row(min(max(y+i-down.radius(), 0), p.size.Y-1)), weight)
		}
		for i := range margin {
			padded[i], padded[len(padded)-1-i] = inner[0], inner[len(inner)-1]
		}
		for i, weight := range across {
			addScaled(filtered.row(y), padded[i:], weight)
		}
	})
	return filtered
}

// blur applies the same kernel along both axes.
func (p plane) blur(k kernel) plane { return p.filter(k, k) }

func addScaled(to, from []float64, weight float64) {
	for i, v := range from[:len(to)] {
		to[i] += weight * v
	}
}
