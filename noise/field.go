package noise

import (
	"math"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise/internal/kernel"
)

// A Field is a number, with its gradient, at every point of the sphere. Its methods record new fields in its graph.
type Field struct {
	graph *Graph
	id    kernel.Field
}

// An Interval holds every value of a field, up to float32 rounding.
type Interval struct{ Min, Max float64 }

func (i Interval) add(j Interval) Interval { return Interval{i.Min + j.Min, i.Max + j.Max} }

func (i Interval) mul(j Interval) Interval {
	a, b, c, d := float64(i.Min*j.Min), float64(i.Min*j.Max), float64(i.Max*j.Min), float64(i.Max*j.Max)
	return Interval{min(a, b, c, d), max(a, b, c, d)}
}

func (i Interval) scale(s float64) Interval { return i.mul(Interval{s, s}) }

// Bounds returns an interval that holds f everywhere. It is safe rather than tight.
func (f Field) Bounds() Interval { return f.graph.values[f.id].bounds }

func (f Field) bounded(bounds Interval) Field {
	f.graph.values[f.id].bounds = bounds
	return f
}

// Tunable returns f, and marks the numbers of the operation that made it as ones that differ between seeds, or
// that users turn. A [Shader] reads those from its block, so that it need not be compiled again. It changes no value.
func (f Field) Tunable() Field {
	f.graph.values[f.id].tunable = true
	return f
}

// derive records the call that fills a new field.
func (g *Graph) derive(bounds Interval, call func(result kernel.Field) kernel.Call) Field {
	result := g.newField(bounds)
	g.do(call(result.id))
	return result
}

// Constant returns the field that is c everywhere.
func (g *Graph) Constant(c float64) Field {
	return g.derive(Interval{c, c}, func(r kernel.Field) kernel.Call { return kernel.Constant(r, float32(c)) })
}

// Add returns f + e.
func (f Field) Add(e Field) Field {
	return f.graph.derive(f.Bounds().add(e.Bounds()), func(r kernel.Field) kernel.Call {
		return kernel.Add(f.id, e.id, r)
	})
}

// Sub returns f − e.
func (f Field) Sub(e Field) Field {
	return f.graph.derive(f.Bounds().add(e.Bounds().scale(-1)), func(r kernel.Field) kernel.Call {
		return kernel.Subtract(f.id, e.id, r)
	})
}

// Mul returns f·e.
func (f Field) Mul(e Field) Field {
	bounds := f.Bounds().mul(e.Bounds())
	if f == e {
		bounds.Min = max(bounds.Min, 0)
	}
	return f.graph.derive(bounds, func(r kernel.Field) kernel.Call { return kernel.Multiply(f.id, e.id, r) })
}

// Square returns f².
func (f Field) Square() Field { return f.Mul(f) }

// Affine returns scale·f + shift.
func (f Field) Affine(scale, shift float64) Field {
	return f.graph.derive(f.Bounds().scale(scale).add(Interval{shift, shift}), func(r kernel.Field) kernel.Call {
		return kernel.Affine(f.id, r, float32(scale), float32(shift))
	})
}

// Times returns c·f.
func (f Field) Times(c float64) Field { return f.Affine(c, 0) }

// Plus returns f + c.
func (f Field) Plus(c float64) Field { return f.Affine(1, c) }

// Not returns 1 − f.
func (f Field) Not() Field { return f.Affine(-1, 1) }

// Between returns a where f is 0 and b where it is 1.
func (f Field) Between(a, b float64) Field { return f.Affine(float64(b)-float64(a), a) }

// Mix returns f where t is 0 and e where it is 1. The weight t must lie between those.
func (f Field) Mix(e, t Field) Field {
	a, b := f.Bounds(), e.Bounds()
	return f.graph.derive(Interval{min(a.Min, b.Min), max(a.Max, b.Max)}, func(r kernel.Field) kernel.Call {
		return kernel.Mix(f.id, e.id, t.id, r)
	})
}

// Step eases from 0 to 1 as f goes from start to end, which may be below start but not equal to it.
func (f Field) Step(start, end float64) Field {
	return f.graph.derive(Interval{0, 1}, func(r kernel.Field) kernel.Call {
		return kernel.SmoothStep(f.id, r, float32(start), float32(1/(end-start)))
	})
}

// Fold returns |f|, with its corner rounded where |f| < width and so lowered by width/2 elsewhere.
func (f Field) Fold(width float64) Field {
	return f.graph.derive(Interval{0, max(-f.Bounds().Min, f.Bounds().Max)}, func(r kernel.Field) kernel.Call {
		return kernel.Fold(f.id, r, float32(width), float32(1/width))
	})
}

// Ramp returns 0 where f is negative, and the same as [Field.Fold] elsewhere.
func (f Field) Ramp(width float64) Field {
	return f.graph.derive(Interval{0, max(0, f.Bounds().Max)}, func(r kernel.Field) kernel.Call {
		return kernel.Ramp(f.id, r, float32(width), float32(1/width))
	})
}

// Limit bends f so that it stays between low and high. Farther than margin from both, it is unchanged.
func (f Field) Limit(low, high, margin float64) Field {
	bounds := Interval{max(low, min(f.Bounds().Min, high-margin)), min(high, max(f.Bounds().Max, low+margin))}
	return f.graph.derive(bounds, func(r kernel.Field) kernel.Call {
		return kernel.Limit(f.id, r, float32(low+margin), float32(high-margin), float32(2*margin), float32(0.5/margin))
	})
}

// InverseRoot returns 1/√f, within five parts in a million. The bounds of f must be positive.
func (f Field) InverseRoot() Field {
	b := f.Bounds()
	if !(b.Min > 0) {
		panic("noise: the inverse root of a field that may not be positive")
	}
	return f.graph.derive(Interval{1 / math.Sqrt(b.Max), 1 / math.Sqrt(b.Min)}, func(r kernel.Field) kernel.Call {
		return kernel.InverseRoot(f.id, r)
	})
}

// A Knot is a point that a curve passes through.
type Knot struct{ X, Y float64 }

// Curve maps f through a smooth curve that never overshoots its knots, and is level beyond the first and last.
// There must be two or more knots, in strictly rising order of X.
func (f Field) Curve(knots ...Knot) Field {
	// The tangent at a knot is the harmonic mean of the secants on its two sides (Fritsch and Butland 1984).
	secant := func(i int) float64 { return (knots[i+1].Y - knots[i].Y) / (knots[i+1].X - knots[i].X) }
	tangent := func(i int) float64 {
		if i == 0 || i == len(knots)-1 || secant(i-1)*secant(i) <= 0 {
			return 0
		}
		return 2 / (1/secant(i-1) + 1/secant(i))
	}
	result := f.graph.Constant(knots[0].Y)
	bounds := result.Bounds()
	for i, next := range knots[1:] {
		width, rise := next.X-knots[i].X, next.Y-knots[i].Y
		if !(width > 0) {
			panic("noise: a curve's knots are not in rising order")
		}
		out, in := float64(tangent(i)*width), float64(tangent(i+1)*width)
		f.graph.do(kernel.Segment(f.id, result.id, float32(knots[i].X), float32(1/width), float32(knots[i].Y),
			float32(out), float32(portable.MulAdd(3, rise, -out-out-in)), float32(out+in-rise-rise)))
		bounds = Interval{min(bounds.Min, next.Y), max(bounds.Max, next.Y)}
	}
	return result.bounded(bounds)
}

// gated returns gate·f, or f if the gate is not set. A loop's results pass through it, because the loop may
// have been skipped where its gate is 0.
func (f Field) gated(gate Field) Field {
	if gate.graph == nil {
		return f
	}
	bounds := f.Bounds().mul(Interval{0, math.Max(0, gate.Bounds().Max)})
	return f.graph.derive(bounds, func(r kernel.Field) kernel.Call { return kernel.Mask(gate.id, f.id, r) })
}
