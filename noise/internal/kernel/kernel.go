// Package kernel runs the operations that noise graphs are made of, on rows of samples. The operations are
// defined once, in ../gen, which writes their Go, assembly and GLSL here.
package kernel

import (
	"embed"
	"io/fs"
	"math"
	"unsafe"
)

//go:generate go run ../gen

// Lanes is the number of samples in a row.
const Lanes = 64

// A Row holds one 32-bit word for each sample.
type Row [Lanes]int32

// An argument is the number of its first row.
type (
	// A Field is a gradient (three rows) and a value.
	Field int32
	// A Vector is three fields.
	Vector int32
	// A Point is a position in fixed point: three high words, then three low ones.
	Point int32
)

// The rows that each type of argument spans.
const (
	FieldRows  = 4
	PointRows  = 6
	VectorRows = 12
)

// A Set is a family of instructions.
type Set int

// The instruction sets, slowest first.
const (
	Scalar Set = iota
	AVX2
	AVX512
	setCount
)

// Round returns the number of lanes that the set computes when asked for count.
func (s Set) Round(count int) int {
	width := [setCount]int{1, 8, 16}[s]
	return (count + width - 1) & -width
}

// A Kernel describes an operation.
type Kernel struct {
	Name       string
	Writes     []bool // for each argument, whether it is written
	Params     []Param
	Size       int // in operations on a lane
	UsesOctave bool
	index      int // among the entries of the assembly
	scalar     func(rows []Row, call *Call, octave *Octave, count int)
	values     *Kernel // the same without gradients, which has only its code
}

// A Param describes a parameter: one word, or an array of them.
type Param struct {
	Integer bool
	Words   int
}

//go:embed glsl
var sources embed.FS

// GLSL returns the source of the kernel's function.
func (k *Kernel) GLSL() string {
	paths, _ := fs.Glob(sources, "glsl/*/"+k.Name+".glsl") // the pattern is well formed
	source, err := sources.ReadFile(paths[0])
	if err != nil {
		panic(err) // the kernel and its file are generated together
	}
	return string(source)
}

const (
	maxArgs   = 8
	maxParams = 16
)

// A Call is a kernel with its arguments.
type Call struct {
	Kernel *Kernel
	Args   [maxArgs]int32
	Params [maxParams]int32
	Table  *[256]int32
	Data   []int32 // of any length but 0, which a GPU holds in a texture
}

// Once stands for the octaves of calls that are not in a loop.
var Once = make([]Octave, 1)

// Run makes some calls in order, once for each octave, on at least the first count lanes. The set must be supported
// and the arguments must lie within rows.
func (s Set) Run(rows []Row, calls []Call, octaves []Octave, count int) {
	if s != Scalar && len(calls) > 0 && len(octaves) > 0 {
		s.runVector(rows, calls, octaves, count)
		return
	}
	for o := range octaves {
		for c := range calls {
			calls[c].Kernel.scalar(rows, &calls[c], &octaves[o], count)
		}
	}
}

// Positive returns a bit for each lane of a row of floats, set where the float is above 0.
func (s Set) Positive(row *Row) (lanes uint64) {
	if s != Scalar {
		return positiveVector(row)
	}
	for lane, bits := range row {
		lanes |= uint64(uint32(-bits&^bits)>>31) << lane // a float is positive when its bits are, as an integer
	}
	return lanes
}

// WithoutGradients returns the call that gives the same values, and neither reads nor writes the rows of gradients.
// It is only fit to be run.
func (c Call) WithoutGradients() Call {
	c.Kernel = c.Kernel.values
	return c
}

// Move makes c, which must be from [Shuffle], fill four rows from four others, and runs it.
func (c *Call) Move(set Set, rows []Row, from, to int32, count int) {
	c.Args[1], c.Table = to, (*[FieldRows * Lanes]int32)(unsafe.Pointer((*[FieldRows]Row)(rows[from:])))
	set.Run(rows, unsafe.Slice(c, 1), Once, count)
}

// An Octave holds what changes between the turns of a loop.
type Octave struct {
	amplitude, step, fade     float32 // fade is only below 1 on the GPU, for octaves finer than a pixel
	seed, down, up, mantissa  int32
	offsetX, offsetY, offsetZ int32
}

// The range of an octave's step: the cells in one unit of a lattice position's high word.
const (
	MinStep = 1.0 / (1 << 31)
	MaxStep = 1.0 / 2
)

// NewOctave derives an octave as its GLSL counterpart, noiseOctave, does. Kernels ignore the mantissa of the step,
// so one that is not a power of two needs Rescale.
func NewOctave(amplitude, step float32, seed int32) Octave {
	down := 127 - bits(step)>>23
	offset := func(multiplier uint32) int32 { return int32(uint32(seed) * multiplier >> 8) }
	return Octave{
		amplitude, step, 1, seed, down, 32 - down, bits(step) << 9,
		offset(0x2c1b3c6d), offset(0x297a2d39), offset(0x68e31da5),
	}
}

// Origin returns the arguments of [NewOctave], from which the GPU derives the octave too.
func (o Octave) Origin() (amplitude, step float32, seed int32) { return o.amplitude, o.step, o.seed }

// Float returns a lane of a row of floats.
func (r *Row) Float(lane int) float32 { return fromBits(r[lane]) }

func bits(x float32) int32     { return int32(math.Float32bits(x)) }
func fromBits(i int32) float32 { return math.Float32frombits(uint32(i)) }
func floor(x float32) float32  { return float32(math.Floor(float64(x))) }

func less(a, b float32) int32 {
	if a < b {
		return -1
	}
	return 0
}

// smaller and larger treat signed zeros as the vector instructions do, which the built-in min and max do not.
func smaller(a, b float32) float32 { //nolint:unparam // its callers are generated
	if a < b {
		return a
	}
	return b
}

func larger(a, b float32) float32 { //nolint:unparam // likewise
	if a > b {
		return a
	}
	return b
}
