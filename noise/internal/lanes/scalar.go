package lanes

import "math"

// A Float is a float32 in each lane.
type Float struct {
	k *Kernel
	n *node
}

// An Int is a 32-bit integer in each lane. Its arithmetic wraps. As a mask it is all ones or all zeros.
type Int struct {
	k *Kernel
	n *node
}

// float works out arithmetic on two constants itself, since Go and GLSL might do that more exactly than float32.
func (k *Kernel) float(o op, a, b *node) Float {
	if o >= opAdd && o <= opMul && a.op == opConstant && b.op == opConstant {
		x, y := math.Float32frombits(a.bits), math.Float32frombits(b.bits)
		return k.Float([...]float32{x + y, x - y, x * y}[o-opAdd])
	}
	return Float{k, k.record(node{op: o, a: a, b: b})}
}

func (k *Kernel) integer(o op, a, b *node) Int {
	return Int{k, k.record(node{op: o, integer: true, a: a, b: b})}
}

func (x Float) is(value float32) bool {
	return x.n.op == opConstant && math.Float32frombits(x.n.bits) == value
}

// Add returns x + y. Like Sub and Mul it drops work on constant 0 and 1, of which gradients have many.
func (x Float) Add(y Float) Float {
	switch {
	case x.is(0):
		return y
	case y.is(0):
		return x
	}
	return x.k.float(opAdd, x.n, y.n)
}

// Sub returns x − y.
func (x Float) Sub(y Float) Float {
	if y.is(0) {
		return x
	}
	return x.k.float(opSub, x.n, y.n)
}

// Mul returns x·y.
func (x Float) Mul(y Float) Float {
	switch {
	case x.is(0) || y.is(1):
		return x
	case y.is(0) || x.is(1):
		return y
	}
	return x.k.float(opMul, x.n, y.n)
}

// Plus returns x + c.
func (x Float) Plus(c float32) Float { return x.Add(x.k.Float(c)) }

// Times returns c·x.
func (x Float) Times(c float32) Float { return x.Mul(x.k.Float(c)) }

// From returns c − x.
func (x Float) From(c float32) Float { return x.k.Float(c).Sub(x) }

// Square returns x².
func (x Float) Square() Float { return x.Mul(x) }

// Min returns the smaller of x and c.
func (x Float) Min(c float32) Float { return x.k.float(opMin, x.n, x.k.Float(c).n) }

// Max returns the larger of x and c.
func (x Float) Max(c float32) Float { return x.k.float(opMax, x.n, x.k.Float(c).n) }

// Larger returns the larger of x and y.
func (x Float) Larger(y Float) Float { return x.k.float(opMax, x.n, y.n) }

// Positive returns the larger of x and 0, without a branch in scalar code.
func (x Float) Positive() Float { return x.k.float(opPositive, x.n, x.k.Int(0).n) }

// Saturate clamps x between 0 and 1.
func (x Float) Saturate() Float { return x.Positive().Min(1) }

// Floor rounds toward minus infinity.
func (x Float) Floor() Float { return x.k.float(opFloor, x.n, nil) }

// Less returns the mask of the lanes where x < y.
func (x Float) Less(y Float) Int { return x.k.integer(opLess, x.n, y.n) }

// Int rounds toward zero. The result must fit.
func (x Float) Int() Int { return x.k.integer(opToInt, x.n, nil) }

// Bits returns the integer with the same bits.
func (x Float) Bits() Int { return x.k.integer(opBits, x.n, nil) }

// Where returns x under the mask and 0 elsewhere.
func (x Float) Where(mask Int) Float {
	if x.is(0) {
		return x
	}
	return mask.And(x.Bits()).AsFloat()
}

// Select returns x under the mask and y elsewhere.
func (x Float) Select(mask Int, y Float) Float {
	return mask.And(x.Bits()).Or(y.Bits().AndNot(mask)).AsFloat()
}

// InverseRoot returns 1/√x for x > 0, within five parts in a million: the exponent halved as an integer,
// then two Newton steps. GPUs round their own square roots differently from each other.
func (x Float) InverseRoot() Float {
	y := x.k.Int(0x5f375a86).Sub(x.Bits().Right(1)).AsFloat()
	half := x.Times(0.5)
	for range 2 {
		y = y.Mul(half.Mul(y).Mul(y).From(1.5))
	}
	return y
}

// Reciprocal returns 1/x for x > 0, within two parts in ten million.
func (x Float) Reciprocal() Float {
	y := x.InverseRoot().Square()
	return y.Mul(x.Mul(y).From(2))
}

// Add returns i + j.
func (i Int) Add(j Int) Int { return i.k.integer(opIntAdd, i.n, j.n) }

// Sub returns i − j.
func (i Int) Sub(j Int) Int { return i.k.integer(opIntSub, i.n, j.n) }

// Mul returns i·j.
func (i Int) Mul(j Int) Int { return i.k.integer(opIntMul, i.n, j.n) }

// Plus returns i + c.
func (i Int) Plus(c int64) Int {
	if c == 0 {
		return i
	}
	return i.Add(i.k.Int(c))
}

// Times returns c·i.
func (i Int) Times(c int64) Int { return i.Mul(i.k.Int(c)) }

// Clamp returns i, but at least 0 and at most last.
func (i Int) Clamp(last Int) Int {
	return i.k.integer(opIntMin, i.k.integer(opIntMax, i.n, i.k.Int(0).n).n, last.n)
}

// Select returns i under the mask and j elsewhere.
func (i Int) Select(mask, j Int) Int { return mask.And(i).Or(j.AndNot(mask)) }

// And returns i & j.
func (i Int) And(j Int) Int { return i.k.integer(opAnd, i.n, j.n) }

// AndNot returns i &^ j.
func (i Int) AndNot(j Int) Int { return i.k.integer(opAndNot, j.n, i.n) }

// Or returns i | j.
func (i Int) Or(j Int) Int { return i.k.integer(opOr, i.n, j.n) }

// Xor returns i ^ j.
func (i Int) Xor(j Int) Int { return i.k.integer(opXor, i.n, j.n) }

// Low returns the lowest n bits.
func (i Int) Low(n int) Int { return i.And(i.k.Int(1<<n - 1)) }

// LeftBy shifts left by 0 to 31 bits.
func (i Int) LeftBy(n Int) Int { return i.k.integer(opShiftLeft, i.n, n.n) }

// RightBy shifts right by 0 to 31 bits, bringing in zeros.
func (i Int) RightBy(n Int) Int { return i.k.integer(opShiftRight, i.n, n.n) }

// SignedRightBy shifts right by 0 to 31 bits, keeping the sign.
func (i Int) SignedRightBy(n Int) Int { return i.k.integer(opShiftSigned, i.n, n.n) }

// Left is LeftBy with a constant.
func (i Int) Left(n int64) Int { return i.LeftBy(i.k.Int(n)) }

// Right is RightBy with a constant.
func (i Int) Right(n int64) Int { return i.RightBy(i.k.Int(n)) }

// SignedRight is SignedRightBy with a constant.
func (i Int) SignedRight(n int64) Int { return i.SignedRightBy(i.k.Int(n)) }

// Negative returns the mask of the lanes where i < 0.
func (i Int) Negative() Int { return i.SignedRight(31) }

// MulHigh returns the upper word of the unsigned product.
func (i Int) MulHigh(j Int) Int {
	lower := i.Right(16).Mul(j.Low(16)).Add(i.Low(16).Mul(j.Low(16)).Right(16))
	upper := i.Low(16).Mul(j.Right(16)).Add(lower.Low(16))
	return i.Right(16).Mul(j.Right(16)).Add(lower.Right(16)).Add(upper.Right(16))
}

// AddCarry returns i + j and the carry of that unsigned sum, 0 or 1.
func (i Int) AddCarry(j Int) (sum, carry Int) {
	sum = i.Add(j)
	return sum, i.And(j).Or(i.Or(j).AndNot(sum)).Right(31)
}

// Float converts a signed integer, rounding to the nearest.
func (i Int) Float() Float { return i.k.float(opToFloat, i.n, nil) }

// AsFloat returns the float with the same bits.
func (i Int) AsFloat() Float { return i.k.float(opFromBits, i.n, nil) }

// Lookup returns the entry of the call's table at i modulo 256.
func (i Int) Lookup() Int { return i.k.integer(opLookup, i.Low(8).n, nil) }

// Fetch returns the word of the call's data at i, or its last if there is none. So a lane that holds rubbish, as one
// that is masked out may, reads nothing else.
func (i Int) Fetch() Int {
	last := Int{i.k, i.k.record(node{op: opLength, integer: true})}.Plus(-1)
	return i.k.integer(opFetch, i.k.integer(opUnsignedMin, i.n, last.n).n, nil)
}
