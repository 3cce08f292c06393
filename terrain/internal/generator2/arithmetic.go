package generator2

import (
	"cmp"
	"math"
	"slices"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
)

// These convert their products, so that none is fused with a later sum.

type vector struct{ x, y, z float64 }

func (v vector) add(w vector) vector { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) sub(w vector) vector { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) unit() vector        { return v.times(1 / math.Sqrt(v.dot(v))) }

func (v vector) times(s float64) vector {
	return vector{float64(v.x * s), float64(v.y * s), float64(v.z * s)}
}

func (v vector) dot(w vector) float64 { return float64(v.x*w.x) + float64(v.y*w.y) + float64(v.z*w.z) }

func (v vector) cross(w vector) vector {
	minor := func(a, b, c, d float64) float64 { return float64(a*b) - float64(c*d) }
	return vector{minor(v.y, w.z, v.z, w.y), minor(v.z, w.x, v.x, w.z), minor(v.x, w.y, v.y, w.x)}
}

func mix(a, b, t float64) float64 { return portable.MulAdd(float64(b)-float64(a), t, float64(a)) }

// clamp is quicker than min and max, which must allow for NaN.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// step eases from 0 to 1 as x goes from start to end.
func step(x, start, end float64) float64 {
	t := clamp((float64(x)-float64(start))/(float64(end)-float64(start)), 0, 1)
	return float64(t * t * (3 - t - t))
}

// bump is 1 at a centre, and eases to 0 at a distance from it.
func bump(x, centre, reach float64) float64 { return step(math.Abs(x-centre), reach, 0) }

// A curve is straight between its knots, and level beyond them.
type curve []noise.Knot

func (c curve) at(x float64) float64 {
	low, high := 0, len(c)-1
	for high-low > 1 {
		if middle := (low + high) / 2; c[middle].X <= x {
			low = middle
		} else {
			high = middle
		}
	}
	return mix(c[low].Y, c[high].Y, clamp((x-c[low].X)/(c[high].X-c[low].X+1e-12), 0, 1))
}

// distribution returns the curve from a value to the share of the planet's area that has less.
func (p *planet) distribution(values []float32) (shares curve) {
	const samples = 1 << 14
	shares = make(curve, 0, 2*samples)
	for node := 0; node < len(values); node += len(values)/samples | 1 {
		shares = append(shares, noise.Knot{X: float64(values[node]), Y: float64(p.areas[node])})
	}
	slices.SortFunc(shares, func(a, b noise.Knot) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	total := 0.0
	for i := range shares {
		total += shares[i].Y
		shares[i].Y = total
	}
	// Few knots keep the curve smooth. They are closer toward its ends.
	var kept curve
	for i, next := 0, 0; i < len(shares); i++ {
		if i == next || i == len(shares)-1 {
			kept = append(kept, noise.Knot{X: shares[i].X, Y: shares[i].Y / total})
			next += min(max(min(i, len(shares)-i)/2, 4), len(shares)/100)
		}
	}
	return kept
}

func (c curve) inverse() (inverse curve) {
	for _, k := range c {
		inverse = append(inverse, noise.Knot{X: k.Y, Y: k.X})
	}
	return inverse
}
