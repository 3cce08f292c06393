package main

import "github.com/planet/planet/noise/internal/lanes"

var arithmeticKernels = []*lanes.Kernel{
	lanes.Define("constant", "sets result to a value.", func(k *lanes.Kernel) {
		k.Field("result").Set(k.FloatParam("value").Flat())
	}),
	lanes.Define("add", "sets result to a + b.", func(k *lanes.Kernel) {
		a, b := k.Field("a").Value, k.Field("b").Value
		k.Field("result").Set(a.Add(b))
	}),
	lanes.Define("subtract", "sets result to a − b.", func(k *lanes.Kernel) {
		a, b := k.Field("a").Value, k.Field("b").Value
		k.Field("result").Set(a.Sub(b))
	}),
	lanes.Define("mix", "sets result to a + t·(b − a).", func(k *lanes.Kernel) {
		a, b, t := k.Field("a").Value, k.Field("b").Value, k.Field("t").Value
		k.Field("result").Set(a.Mix(b, t))
	}),
	lanes.Define("limit", "bends x level, over a width above high and below low. The rate is 1/width.",
		func(k *lanes.Kernel) {
			x := k.Field("x").Value
			low, high := k.FloatParam("low"), k.FloatParam("high")
			width, rate := k.FloatParam("width"), k.FloatParam("rate")
			above, below := ramp(x.Value.Sub(high).Flat(), width, rate), ramp(low.Sub(x.Value).Flat(), width, rate)
			slope := x.Value.Sub(high).Mul(rate).Saturate().Add(low.Sub(x.Value).Mul(rate).Saturate()).From(1)
			k.Field("result").Set(x.Chain(x.Value.Sub(above.Value).Add(below.Value), slope))
		}),
	lanes.Define("multiply", "sets result to a·b.", func(k *lanes.Kernel) {
		a, b := k.Field("a").Value, k.Field("b").Value
		k.Field("result").Set(a.Mul(b))
	}),
	lanes.Define("affine", "sets result to scale·x + shift.", func(k *lanes.Kernel) {
		x := k.Field("x").Value
		k.Field("result").Set(x.Scale(k.FloatParam("scale")).Shift(k.FloatParam("shift")))
	}),
	lanes.Define("mask", "sets result to gate·x, and to +0 where the gate is 0, whatever x holds there.",
		func(k *lanes.Kernel) {
			gate, x := k.Field("gate").Value, k.Field("x").Value
			k.Field("result").Set(gate.Mul(x).Where(k.Float(0).Less(gate.Value)))
		}),
	lanes.Define("smoothStep", "eases result from 0 to 1 as rate·(x − start) goes from 0 to 1.", func(k *lanes.Kernel) {
		x := k.Field("x").Value
		start, rate := k.FloatParam("start"), k.FloatParam("rate")
		k.Field("result").Set(ease(x.Shift(start.From(0)).Scale(rate)))
	}),
	lanes.Define("fold", "sets result to |x|, rounded where |x| < width. The rate is 1/width.", func(k *lanes.Kernel) {
		x := k.Field("x").Value
		k.Field("result").Set(fold(x, k.FloatParam("width"), k.FloatParam("rate")))
	}),
	lanes.Define("ramp", "sets result to max(x, 0), rounded where 0 < x < width. The rate is 1/width.",
		func(k *lanes.Kernel) {
			x := k.Field("x").Value
			k.Field("result").Set(ramp(x, k.FloatParam("width"), k.FloatParam("rate")))
		}),
	lanes.Define("inverseRoot", "sets result to 1/√x, for x > 0.", func(k *lanes.Kernel) {
		x := k.Field("x").Value
		k.Field("result").Set(x.InverseRoot())
	}),
	lanes.Define("footprint", "sets result to 0. A shader then puts its footprint there.", func(k *lanes.Kernel) {
		k.Field("result").Set(k.Float(0).Flat())
	}),
	lanes.Define("segment", "replaces result, from start on, by a cubic in t = min(rate·(x − start), 1).", segment),
	lanes.Define("shuffle",
		"fills four rows from those that are the call's table. The first row of order says from which lanes.",
		func(k *lanes.Kernel) {
			lane := k.Point("order").Value.Hi[0]
			row := func(n int64) lanes.Float { return lane.Plus(64 * n).Lookup().AsFloat() }
			k.Field("result").Set(lanes.Dual{Gradient: lanes.Vec{row(0), row(1), row(2)}, Value: row(3)})
		}),
	lanes.Define("join", "makes a vector of three fields.", func(k *lanes.Kernel) {
		v := lanes.Vector{k.Field("x").Value, k.Field("y").Value, k.Field("z").Value}
		k.Vector("result").Set(v)
	}),
	lanes.Define("split", "makes three fields of a vector.", func(k *lanes.Kernel) {
		v := k.Vector("v").Value
		for axis, name := range []string{"x", "y", "z"} {
			k.Field(name).Set(v[axis])
		}
	}),
}

// ease is the smoothstep of t, clamped between 0 and 1.
func ease(t lanes.Dual) lanes.Dual {
	s := t.Value.Saturate()
	return t.Chain(s.Square().Mul(s.Add(s).From(3)), s.Mul(s.From(1)).Times(6))
}

// fold is |x| with a parabola for its corner, lowered to pass through 0.
func fold(x lanes.Dual, width, rate lanes.Float) lanes.Dual {
	return hinge(x, x.Value.Mul(rate).Max(-1).Min(1), width)
}

// ramp is the positive half of fold.
func ramp(x lanes.Dual, width, rate lanes.Float) lanes.Dual {
	return hinge(x, x.Value.Mul(rate).Saturate(), width)
}

// hinge integrates a slope that is x/width until it is clamped.
func hinge(x lanes.Dual, slope, width lanes.Float) lanes.Dual {
	return x.Chain(slope.Mul(x.Value.Sub(slope.Mul(width.Times(0.5)))), slope)
}

func segment(k *lanes.Kernel) {
	x, result := k.Field("x").Value, k.Field("result")
	start, rate := k.FloatParam("start"), k.FloatParam("rate")
	c0, c1, c2, c3 := k.FloatParam("c0"), k.FloatParam("c1"), k.FloatParam("c2"), k.FloatParam("c3")
	t := x.Value.Sub(start).Mul(rate).Saturate()
	value := c3.Mul(t).Add(c2).Mul(t).Add(c1).Mul(t).Add(c0)
	slope := c3.Times(3).Mul(t).Add(c2.Times(2)).Mul(t).Add(c1).Mul(rate)
	result.Set(result.Value.Select(x.Value.Less(start), x.Chain(value, slope)))
}
