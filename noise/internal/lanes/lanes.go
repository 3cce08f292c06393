// Package lanes compiles straight-line arithmetic, written once, to scalar Go, AVX2, AVX-512 and GLSL.
//
// A kernel is a Go function that is run to record its operations. The operations are those that every target
// rounds alike: there is no division, square root or fused multiply-add. So all targets give the same bits.
package lanes

import (
	"fmt"
	"math"
	"slices"
)

type op uint8

const (
	opConstant op = iota // bits holds the value
	opParam              // bits is the parameter's number
	opOctave             // name is a field of the octave
	opLength             // of the call's data
	opLoad               // bits is argument number << 8 | row
	opAdd
	opSub
	opMul
	opMin
	opMax
	opPositive
	opFloor
	opLess
	opIntAdd
	opIntSub
	opIntMul
	opIntMin
	opIntMax
	opUnsignedMin
	opAnd
	opAndNot
	opOr
	opXor
	opShiftLeft
	opShiftRight
	opShiftSigned
	opToFloat
	opToInt
	opBits
	opFromBits
	opLookup
	opFetch
)

// A node is one operation on one 32-bit value a lane.
type node struct {
	op      op
	integer bool
	a, b    *node
	bits    uint32
	name    string
}

func (n *node) leaf() bool { return n.op <= opLoad }

// A shape is the layout of a kernel's argument.
type shape struct {
	goType, glslType string
	rows             []string // how GLSL selects each row
	integer          bool
}

func (s shape) isGradient(row int) bool { return !s.integer && row%4 < 3 }

var (
	fieldShape  = shape{"Field", "vec4", []string{".x", ".y", ".z", ".w"}, false}
	pointShape  = shape{"Point", "NoisePoint", []string{".hi.x", ".hi.y", ".hi.z", ".lo.x", ".lo.y", ".lo.z"}, true}
	vectorShape = shape{"Vector", "mat3x4", []string{
		"[0].x", "[0].y", "[0].z", "[0].w", "[1].x", "[1].y", "[1].z", "[1].w", "[2].x", "[2].y", "[2].z", "[2].w",
	}, false}
)

type argument struct {
	name    string
	shape   shape
	results []*node // by row, with nil for one that is left alone; nil if the argument is only read
}

// stored yields the rows that are written, and their values.
func (a *argument) stored(yield func(row int, value *node) bool) {
	for row, n := range a.results {
		if n != nil && !yield(row, n) {
			return
		}
	}
}

// A Kernel records the operations of one function.
type Kernel struct {
	name, doc  string
	args       []*argument
	params     []param
	paramWords uint32
	nodes      []*node
	known      map[node]*node
}

// Define runs body to record the kernel name. The doc continues a sentence that begins with the name.
func Define(name, doc string, body func(*Kernel)) *Kernel {
	k := &Kernel{name: name, doc: doc, known: map[node]*node{}}
	body(k)
	k.prune()
	return k
}

// withoutGradients returns the kernel that computes the same values, and neither reads nor writes a gradient.
func (k *Kernel) withoutGradients() *Kernel {
	values := *k
	values.name, values.nodes, values.args = k.name+"Values", slices.Clone(k.nodes), nil
	for _, arg := range k.args {
		kept := argument{arg.name, arg.shape, slices.Clone(arg.results)}
		for row := range kept.results {
			if arg.shape.isGradient(row) {
				kept.results[row] = nil
			}
		}
		values.args = append(values.args, &kept)
	}
	values.prune()
	for _, n := range values.nodes {
		if n.op == opLoad && k.args[n.bits>>8].shape.isGradient(int(n.bits&255)) {
			panic("lanes: a value of " + k.name + " depends on a gradient")
		}
	}
	return &values
}

// prune drops the operations that no result needs.
func (k *Kernel) prune() {
	live := map[*node]bool{}
	for _, arg := range k.args {
		for _, n := range arg.results {
			live[n] = true
		}
	}
	for _, n := range slices.Backward(k.nodes) {
		if live[n] {
			live[n.a], live[n.b] = true, true
		}
	}
	k.nodes = slices.DeleteFunc(k.nodes, func(n *node) bool { return !live[n] })
}

// record returns the node equal to n, which it adds if it is new.
func (k *Kernel) record(n node) *node {
	if known, ok := k.known[n]; ok {
		return known
	}
	k.known[n] = &n
	k.nodes = append(k.nodes, &n)
	return &n
}

// Float returns a constant.
func (k *Kernel) Float(value float32) Float {
	return Float{k, k.record(node{op: opConstant, bits: math.Float32bits(value)})}
}

// Int returns a constant, modulo 2³².
func (k *Kernel) Int(value int64) Int {
	return Int{k, k.record(node{op: opConstant, integer: true, bits: uint32(value)})}
}

// A param is one word, or an array of them.
type param struct {
	name  string
	words []*node
}

func (k *Kernel) param(name string, integer bool, count int) []*node {
	p := param{name: name}
	for i := range count {
		if count > 1 {
			name = fmt.Sprintf("%s[%d]", p.name, i)
		}
		p.words = append(p.words, k.record(node{op: opParam, integer: integer, bits: k.paramWords, name: name}))
		k.paramWords++
	}
	k.params = append(k.params, p)
	return p.words
}

// FloatParam declares a parameter that is the same in every lane.
func (k *Kernel) FloatParam(name string) Float { return Float{k, k.param(name, false, 1)[0]} }

// IntParam declares an integer that is the same in every lane.
func (k *Kernel) IntParam(name string) Int { return Int{k, k.param(name, true, 1)[0]} }

// MatrixParam declares a parameter of nine floats, row by row.
func (k *Kernel) MatrixParam(name string) (m Matrix) {
	for i, word := range k.param(name, false, 9) {
		m[i/3][i%3] = Float{k, word}
	}
	return m
}

// IntMatrixParam declares a parameter of nine integers, row by row.
func (k *Kernel) IntMatrixParam(name string) (m [3][3]Int) {
	for i, word := range k.param(name, true, 9) {
		m[i/3][i%3] = Int{k, word}
	}
	return m
}

// An Octave holds what varies from one turn of a loop to the next. It mirrors kernel.Octave.
type Octave struct {
	Amplitude, Step, Fade     Float
	Seed, Down, Up, Mantissa  Int
	OffsetX, OffsetY, OffsetZ Int
}

// Octave returns the octave of the loop that calls the kernel.
func (k *Kernel) Octave() Octave {
	float := func(name string) Float { return Float{k, k.record(node{op: opOctave, name: name})} }
	integer := func(name string) Int { return Int{k, k.record(node{op: opOctave, integer: true, name: name})} }
	return Octave{
		float("amplitude"), float("step"), float("fade"),
		integer("seed"), integer("down"), integer("up"), integer("mantissa"),
		integer("offsetX"), integer("offsetY"), integer("offsetZ"),
	}
}

// An Arg is an argument of a kernel: Value is what it held at the call, and Set stores its result.
type Arg[T Dual | Vector | Point] struct {
	Value T
	Set   func(T)
}

func (k *Kernel) argument(name string, layout shape) (*argument, []*node) {
	rows := make([]*node, len(layout.rows))
	for row := range rows {
		rows[row] = k.record(node{op: opLoad, integer: layout.integer, bits: uint32(len(k.args)<<8 | row)})
	}
	arg := &argument{name: name, shape: layout}
	k.args = append(k.args, arg)
	return arg, rows
}

func (k *Kernel) dualOf(rows []*node) Dual {
	return Dual{Float{k, rows[3]}, Vec{{k, rows[0]}, {k, rows[1]}, {k, rows[2]}}}
}

func (d Dual) rows() []*node {
	return []*node{d.Gradient[0].n, d.Gradient[1].n, d.Gradient[2].n, d.Value.n}
}

// Field declares an argument of four rows: a gradient, then a value.
func (k *Kernel) Field(name string) Arg[Dual] {
	arg, rows := k.argument(name, fieldShape)
	return Arg[Dual]{k.dualOf(rows), func(d Dual) { arg.results = d.rows() }}
}

// Vector declares an argument of three fields.
func (k *Kernel) Vector(name string) Arg[Vector] {
	arg, rows := k.argument(name, vectorShape)
	return Arg[Vector]{
		Vector{k.dualOf(rows), k.dualOf(rows[4:]), k.dualOf(rows[8:])},
		func(v Vector) { arg.results = slices.Concat(v[0].rows(), v[1].rows(), v[2].rows()) },
	}
}

// A Point is a position in fixed point, with a high and a low word on each axis.
type Point struct{ Hi, Lo [3]Int }

// Point declares an argument of six rows: the high words, then the low ones.
func (k *Kernel) Point(name string) Arg[Point] {
	arg, rows := k.argument(name, pointShape)
	var p Point
	for axis := range 3 {
		p.Hi[axis], p.Lo[axis] = Int{k, rows[axis]}, Int{k, rows[3+axis]}
	}
	return Arg[Point]{p, func(p Point) {
		arg.results = []*node{p.Hi[0].n, p.Hi[1].n, p.Hi[2].n, p.Lo[0].n, p.Lo[1].n, p.Lo[2].n}
	}}
}
