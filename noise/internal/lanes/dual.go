package lanes

// A Vec is a vector of three floats.
type Vec [3]Float

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v[0].Add(w[0]), v[1].Add(w[1]), v[2].Add(w[2])} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v[0].Sub(w[0]), v[1].Sub(w[1]), v[2].Sub(w[2])} }

// Scale returns s·v.
func (v Vec) Scale(s Float) Vec { return Vec{v[0].Mul(s), v[1].Mul(s), v[2].Mul(s)} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) Float { return v[0].Mul(w[0]).Add(v[1].Mul(w[1])).Add(v[2].Mul(w[2])) }

// Cross returns the vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{
		v[1].Mul(w[2]).Sub(v[2].Mul(w[1])), v[2].Mul(w[0]).Sub(v[0].Mul(w[2])), v[0].Mul(w[1]).Sub(v[1].Mul(w[0])),
	}
}

// Vec returns a constant vector.
func (k *Kernel) Vec(x, y, z float32) Vec { return Vec{k.Float(x), k.Float(y), k.Float(z)} }

// A Matrix is three rows.
type Matrix [3]Vec

// Apply returns m·v.
func (m Matrix) Apply(v Vec) Vec { return Vec{m[0].Dot(v), m[1].Dot(v), m[2].Dot(v)} }

// A Dual is a value with its gradient, which its methods carry along by the rules of differentiation.
type Dual struct {
	Value    Float
	Gradient Vec
}

// Flat returns x with no gradient.
func (x Float) Flat() Dual { return Dual{x, x.k.Vec(0, 0, 0)} }

// Chain returns f(d), given f and its derivative at d's value.
func (d Dual) Chain(f, derivative Float) Dual { return Dual{f, d.Gradient.Scale(derivative)} }

// Add returns d + e.
func (d Dual) Add(e Dual) Dual { return Dual{d.Value.Add(e.Value), d.Gradient.Add(e.Gradient)} }

// Sub returns d − e.
func (d Dual) Sub(e Dual) Dual { return Dual{d.Value.Sub(e.Value), d.Gradient.Sub(e.Gradient)} }

// Mul returns d·e.
func (d Dual) Mul(e Dual) Dual {
	return Dual{d.Value.Mul(e.Value), d.Gradient.Scale(e.Value).Add(e.Gradient.Scale(d.Value))}
}

// Scale returns s·d, for an s that does not vary with position.
func (d Dual) Scale(s Float) Dual { return d.Chain(d.Value.Mul(s), s) }

// Shift returns d + s, for an s that does not vary with position.
func (d Dual) Shift(s Float) Dual { return Dual{d.Value.Add(s), d.Gradient} }

// Times returns c·d.
func (d Dual) Times(c float32) Dual { return d.Scale(d.Value.k.Float(c)) }

// Plus returns d + c.
func (d Dual) Plus(c float32) Dual { return d.Shift(d.Value.k.Float(c)) }

// Square returns d².
func (d Dual) Square() Dual { return d.Chain(d.Value.Square(), d.Value.Add(d.Value)) }

// Mix returns d where t is 0 and e where it is 1.
func (d Dual) Mix(e, t Dual) Dual { return d.Add(e.Sub(d).Mul(t)) }

// InverseRoot returns 1/√d for d > 0.
func (d Dual) InverseRoot() Dual {
	y := d.Value.InverseRoot()
	return d.Chain(y, y.Square().Mul(y).Times(-0.5))
}

// Reciprocal returns 1/d for d > 0.
func (d Dual) Reciprocal() Dual {
	y := d.Value.Reciprocal()
	return d.Chain(y, y.Square().From(0))
}

// Root returns √d for d > 0.
func (d Dual) Root() Dual {
	y := d.Value.InverseRoot()
	return d.Chain(d.Value.Mul(y), y.Times(0.5))
}

// From returns c − d.
func (d Dual) From(c float32) Dual { return d.Times(-1).Plus(c) }

// Min returns the smaller of d and e.
func (d Dual) Min(e Dual) Dual { return d.Select(d.Value.Less(e.Value), e) }

// Max returns the larger of d and e.
func (d Dual) Max(e Dual) Dual { return e.Select(d.Value.Less(e.Value), d) }

// Positive returns the larger of d and 0.
func (d Dual) Positive() Dual { return d.Where(d.Value.k.Float(0).Less(d.Value)) }

// Saturate clamps d between 0 and 1.
func (d Dual) Saturate() Dual {
	k := d.Value.k
	within := k.Float(0).Less(d.Value).And(d.Value.Less(k.Float(1)))
	return Dual{d.Value.Saturate(), d.Where(within).Gradient}
}

// Where returns d under the mask and 0 elsewhere.
func (d Dual) Where(mask Int) Dual {
	g := d.Gradient
	return Dual{d.Value.Where(mask), Vec{g[0].Where(mask), g[1].Where(mask), g[2].Where(mask)}}
}

// Select returns d under the mask and e elsewhere.
func (d Dual) Select(mask Int, e Dual) Dual {
	for axis := range d.Gradient {
		d.Gradient[axis] = d.Gradient[axis].Select(mask, e.Gradient[axis])
	}
	return Dual{d.Value.Select(mask, e.Value), d.Gradient}
}

// A Vector is a vector whose components have gradients.
type Vector [3]Dual

// Value returns v without its gradients.
func (v Vector) Value() Vec { return Vec{v[0].Value, v[1].Value, v[2].Value} }

// Add returns v + w.
func (v Vector) Add(w Vector) Vector { return Vector{v[0].Add(w[0]), v[1].Add(w[1]), v[2].Add(w[2])} }

// Mul returns d·v.
func (v Vector) Mul(d Dual) Vector { return Vector{v[0].Mul(d), v[1].Mul(d), v[2].Mul(d)} }

// Dot returns the scalar product.
func (v Vector) Dot(w Vector) Dual { return v[0].Mul(w[0]).Add(v[1].Mul(w[1])).Add(v[2].Mul(w[2])) }

// Norm2 returns the squared length.
func (v Vector) Norm2() Dual { return v[0].Square().Add(v[1].Square()).Add(v[2].Square()) }

// Cross returns the vector product.
func (v Vector) Cross(w Vector) Vector {
	return Vector{
		v[1].Mul(w[2]).Sub(v[2].Mul(w[1])),
		v[2].Mul(w[0]).Sub(v[0].Mul(w[2])),
		v[0].Mul(w[1]).Sub(v[1].Mul(w[0])),
	}
}
