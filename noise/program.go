package noise

import (
	"math"
	"slices"
	"sync"

	"github.com/planet/planet/noise/internal/kernel"
)

// A Kernel is the family of processor instructions that a program runs on. All give the same bits.
type Kernel int

// The kernels, slowest first.
const (
	Scalar = Kernel(kernel.Scalar)
	AVX2   = Kernel(kernel.AVX2)
	AVX512 = Kernel(kernel.AVX512)
)

// String returns "scalar", "avx2" or "avx512".
func (k Kernel) String() string { return [...]string{"scalar", "avx2", "avx512"}[k] }

// Kernels returns those that this processor can run, slowest first.
func Kernels() []Kernel {
	return slices.DeleteFunc([]Kernel{Scalar, AVX2, AVX512}, func(k Kernel) bool { return !kernel.Set(k).Supported() })
}

// Batch is the number of points at which evaluation reaches full speed.
const Batch = kernel.Lanes

// A Program evaluates some fields of a graph. It is safe for concurrent use.
type Program struct {
	graph     *Graph
	values    []value
	steps     []step // as the graph recorded them, less those that no output needs
	outputs   []kernel.Field
	sloped    int     // how many of the outputs, from the first, get their gradients
	placed    []step  // the steps, with rows in place of values
	rowOf     []int32 // by value
	perMetre  float32
	footprint float64
	set       kernel.Set
	scratch   *sync.Pool
}

// Compile returns the program for some fields, on the fastest kernel. The graph can go on being extended.
func (g *Graph) Compile(outputs ...Field) *Program {
	p := &Program{graph: g, perMetre: float32(1 / g.radius), set: kernel.Set(slices.Max(Kernels()))}
	needed := map[int32]bool{}
	for _, f := range outputs {
		lifted := g.derive(f.Bounds(), func(r kernel.Field) kernel.Call { return kernel.Lift(f.id, g.up, r) })
		p.outputs, needed[int32(lifted.id)] = append(p.outputs, lifted.id), true
	}
	p.values = slices.Clone(g.values)
	for _, s := range slices.Backward(g.steps) {
		wanted := false
		s.eachValue(func(id int32, written bool) { wanted = wanted || written && needed[id] })
		if wanted {
			s.eachValue(func(id int32, _ bool) { needed[id] = true })
			p.steps = append(p.steps, s)
		}
	}
	slices.Reverse(p.steps)
	p.guardSteps()
	return p.WithGradients(len(outputs))
}

// WithGradients returns the same program, except that [Program.Eval] gives gradients only for its first n outputs.
// The others' are 0. Values keep their bits, and come about twice as fast without gradients.
// Its shader still has every gradient, but is ordered to need few registers if only those are used.
func (p *Program) WithGradients(n int) *Program {
	other := *p
	other.sloped = n
	rows := other.place()
	other.scratch = &sync.Pool{New: func() any { return newScratch(rows) }}
	return &other
}

// Without returns the same program, less the octaves whose wavelength is below some metres.
func (p *Program) Without(wavelength float64) *Program {
	other := *p
	other.steps = slices.Clone(p.steps)
	for i := range other.steps {
		s := &other.steps[i]
		if fine := slices.IndexFunc(s.octaves, func(o kernel.Octave) bool {
			_, step, _ := o.Origin()
			return wavelength*float64(p.perMetre*step)*s.frame.cellsPerStep() > 1
		}); fine >= 0 && !s.patternless {
			s.octaves = s.octaves[:fine]
		}
	}
	return other.WithGradients(p.sloped)
}

// Filtered returns the same program as shading would run it for a footprint in metres, except that octaves are left out
// whole rather than faded.
func (p *Program) Filtered(footprint float64) *Program {
	other := *p
	other.footprint = footprint
	return other.Without(fractalPixels * footprint / math.Sqrt2)
}

// needGradients reports, by step, whether it must compute gradients for the first n outputs to have theirs.
func (p *Program) needGradients(n int) []bool {
	steps, values := make([]bool, len(p.steps)), make([]bool, len(p.values))
	for _, id := range p.outputs[:n] {
		values[id] = true
	}
	for i, s := range slices.Backward(p.steps) {
		s.eachValue(func(id int32, written bool) { steps[i] = steps[i] || written && values[id] })
		s.eachValue(func(id int32, _ bool) { values[id] = values[id] || steps[i] })
	}
	return steps
}

func (s *step) eachValue(visit func(id int32, written bool)) {
	if s.gate.graph != nil {
		visit(int32(s.gate.id), false)
	}
	if s.guard.graph != nil {
		visit(int32(s.guard.id), false)
	}
	for _, call := range s.calls {
		for i, written := range call.Kernel.Writes {
			visit(call.Args[i], written)
		}
	}
}

// Using returns the same program on another of [Kernels]. It panics if this processor lacks that kernel.
func (p *Program) Using(k Kernel) *Program {
	if !kernel.Set(k).Supported() {
		panic("noise: this processor cannot run the kernel")
	}
	other := *p
	other.set = kernel.Set(k)
	return &other
}
