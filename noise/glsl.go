package noise

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planet/planet/noise/internal/kernel"
)

//go:embed prelude.glsl
var prelude string

//go:embed data.glsl
var dataPrelude string

// A Shader is a program for the GPU, which does the same arithmetic.
type Shader struct {
	// Source is GLSL 4.10 that defines
	//
	//	void noiseEval(ivec3 hi, ivec3 lo, float footprint, out vec4 fields[N])
	//
	// N is also the macro NOISE_OUTPUTS.
	// The point is hi·2²⁴ + lo, with lo from 0 to 2²⁴ − 1. Each output is its gradient along the surface,
	// per radius, then its value. Octaves too fine for the footprint, in metres, fade out; 0 keeps them all. The source
	// does not depend on the seed, nor on numbers that are marked by [Field.Tunable].
	Source string
	// Words is the content of the std140 uniform block NoiseWords.
	Words *[4096]int32
	// Data is the content of the isampler2DArray noiseData, which Source only has if the program reads rasters. Its
	// layers are [DataSide] texels square, with one word in each. Each slice starts on a new row. It is nil without
	// rasters, and a pointer so that a Shader is comparable.
	Data *[][]int32
}

// DataSide is the width and height of the texture that holds [Shader.Data].
const DataSide = 1024

// Shader returns the program for the GPU. It panics where [Program.CheckShader] gives an error.
func (p *Program) Shader() Shader {
	shader, err := p.shader()
	if err != nil {
		panic("noise: " + err.Error())
	}
	return shader
}

// CheckShader returns an error if the program is too large for the GPU.
func (p *Program) CheckShader() error {
	_, err := p.shader()
	return err
}

func (p *Program) shader() (Shader, error) {
	w := shaderWriter{program: p, declared: map[int32]bool{0: true}, defined: map[*kernel.Kernel]bool{}}
	for _, s := range p.steps {
		for _, call := range s.calls {
			if call.Table != nil {
				w.words = append(w.words[:0], call.Table[:]...)
			}
		}
	}
	steps := p.scheduled()
	w.recomputer = newRecomputer(p, steps)
	for i, s := range steps {
		w.step(i, s)
	}
	for i, id := range p.outputs {
		w.restore(int32(id))
		w.line("fields[%d] = v%d;", i, id)
	}
	shader, head := Shader{Words: new([4096]int32)}, prelude
	if w.data != nil {
		shader.Data = &w.data
	}
	if copy(shader.Words[:], w.words) < len(w.words) {
		return Shader{}, fmt.Errorf("too many octaves for the GPU: about %d, where %d fit",
			len(w.words)/4, len(shader.Words)/4)
	}
	head += fmt.Sprintf("\n#define NOISE_OUTPUTS %d\n", len(p.outputs))
	if len(w.data) > 0 {
		head += fmt.Sprintf("\nconst int NOISE_DATA_SIDE = %d;\n%s", DataSide, dataPrelude)
	}
	shader.Source = fmt.Sprintf("%s\n%svoid noiseEval(ivec3 hi, ivec3 lo, float footprint, out vec4 fields[%d]) {\n"+
		"    NoisePoint point = NoisePoint(hi, lo), v0 = point;\n    int index;\n"+
		"    precise float amplitude, step;\n%s}\n",
		head, &w.functions, len(p.outputs), &w.body)
	return shader, nil
}

// A shaderWriter puts numbers in the source where it can. Read from the block, they took half of a fragment
// shader's time on Mesa 22's llvmpipe, which loads a uniform once for each pixel.
type shaderWriter struct {
	program         *Program
	functions, body strings.Builder
	words           []int32
	data            [][]int32
	declared        map[int32]bool
	defined         map[*kernel.Kernel]bool
	recomputer      *recomputer
}

func (w *shaderWriter) line(format string, args ...any) {
	fmt.Fprintf(&w.body, "    "+format+"\n", args...)
}

// integer returns an expression for a word.
func (w *shaderWriter) integer(word int32, tunable bool) string {
	if !tunable {
		return fmt.Sprintf("int(%#xu)", uint32(word))
	}
	w.words = append(w.words, word)
	return fmt.Sprintf("noiseWord(%d)", len(w.words)-1)
}

// float returns an expression for a number's very bits, which a driver's reading of decimals might not give.
func (w *shaderWriter) float(x float32, tunable bool) string {
	return "intBitsToFloat(" + w.integer(int32(math.Float32bits(x)), tunable) + ")"
}

// locate returns an expression for where some data lies in the texture, and adds it there if it is new.
func (w *shaderWriter) locate(data []int32) string {
	index := slices.IndexFunc(w.data, func(known []int32) bool { return &known[0] == &data[0] })
	if index < 0 {
		index, w.data = len(w.data), append(w.data, data)
	}
	origin := 0
	for _, earlier := range w.data[:index] {
		origin += (len(earlier) + DataSide - 1) / DataSide * DataSide
	}
	return fmt.Sprintf("NoiseData(%d, %d)", origin, len(data))
}

var glslDeclarations = map[int]string{
	kernel.FieldRows:  "vec4 v%d = vec4(0.0);",
	kernel.PointRows:  "NoisePoint v%d = v0;",
	kernel.VectorRows: "mat3x4 v%d = mat3x4(0.0);",
}

func (w *shaderWriter) declare(id int32) {
	if !w.declared[id] {
		w.declared[id] = true
		w.line(glslDeclarations[w.program.values[id].rows], id)
	}
}

func (w *shaderWriter) step(index int, s step) {
	large := len(s.octaves) > 0 && s.more.graph == nil && (s.size() >= largeLoop || w.recomputer.crowded(index))
	s.eachValue(func(id int32, _ bool) {
		// What lives for only one turn is declared within it, or NOISE_APART would carry it to the next.
		if !s.apart || w.recomputer.first[id] < index || w.recomputer.last[id] > index {
			w.declare(id)
		}
		if !large || !w.recomputer.isPosition(id) {
			w.restore(id)
		}
	})
	switch {
	case !s.loop:
		w.plainStep(&s)
	case s.more.graph != nil:
		w.hold(w.recomputer.drop(index))
		end := w.loop(s, func() { w.hideInputs(&s) })
		w.line("NOISE_AGAIN(v0 = noiseOpaque(point, noiseWords[%d].z));", end-1)
		w.recomputer.dropPositions()
	case large:
		w.hold(w.recomputer.drop(index))
		end := w.loop(s, func() { // a position is done with early in each turn
			w.line("    NOISE_AGAIN(v0 = noiseOpaque(point, noiseWords[index].z));")
			s.eachValue(func(id int32, _ bool) {
				if w.recomputer.isPosition(id) {
					w.restore(id)
				}
			})
		})
		w.line("NOISE_AGAIN(v0 = noiseOpaque(point, noiseWords[%d].z));", end-1)
		w.recomputer.dropPositions()
	case len(s.octaves) > 0:
		w.loop(s, func() {})
	}
}

// hideInputs makes what a loop only reads seem to change in each turn. Else the compiler would work out all that
// follows from it ahead of the loop, and keep that.
func (w *shaderWriter) hideInputs(s *step) {
	seen := map[int32]bool{}
	s.eachValue(func(id int32, written bool) { seen[id] = seen[id] || written })
	s.eachValue(func(id int32, _ bool) {
		recipe := w.recomputer.recipes[id]
		if constant := recipe != nil && len(recipe.calls[0].Kernel.Writes) == 1; !seen[id] && !constant {
			seen[id] = true
			w.line("    NOISE_AGAIN(v%[1]d = noiseOpaque(v%[1]d, noiseWords[index].z));", id)
		}
	})
}

// hold hides from the compiler that values stay the same. Else it would see that what is made again from them is what
// it had before, and keep that.
func (w *shaderWriter) hold(values []int32) {
	zero := w.integer(0, true)
	var statements strings.Builder
	for _, id := range values {
		fmt.Fprintf(&statements, " v%[1]d = noiseOpaque(v%[1]d, %s);", id, zero)
	}
	w.line("NOISE_HOLD(%d,%s);", len(w.words)-1, &statements)
}

var lift, footprint = kernel.Lift(0, 0, 0).Kernel, kernel.Footprint(0).Kernel

func (w *shaderWriter) plainStep(s *step) {
	for _, call := range s.calls {
		if call.Kernel == lift {
			w.line("v%d.z = 0.0;", call.Args[0]) // the part along the vertical, which then need not be computed
		}
		w.line("%s", w.call(call, w.isTunable(s)))
	}
}

func (w *shaderWriter) isTunable(s *step) bool {
	tunable := s.tunable
	s.eachValue(func(id int32, written bool) { tunable = tunable || written && w.program.values[id].tunable })
	return tunable
}

// restore makes a value again if it was dropped.
func (w *shaderWriter) restore(id int32) {
	w.recomputer.restore(id, func(s *step) {
		w.line("NOISE_AGAIN(%s);", strings.TrimSuffix(w.call(s.calls[0], w.isTunable(s)), ";"))
	})
}

// loop writes a step that has octaves. An octave has a vector of the block to itself: its seed, whether another
// follows, and two zeros. Begin writes the start of a turn.
func (w *shaderWriter) loop(s step, begin func()) (end int) {
	w.words = append(w.words, make([]int32, -len(w.words)&3)...)
	first := len(w.words) / 4
	for _, octave := range s.octaves {
		_, _, seed := octave.Origin()
		w.words = append(w.words, seed, 1, 0, 0)
	}
	w.words[len(w.words)-3] = 0
	amplitude, step, _ := s.octaves[0].Origin()
	tunable := w.isTunable(&s)
	// All threads that are still in the loop are at the same octave, so a GPU keeps its numbers only once.
	// The loop ends on a word of the block, or compilers would write it out. Its odd shape is for llvmpipe.
	// That runs a body once more, masked, after a test at the top fails, so the test is at the bottom. And
	// its compile time is exponential in the number of loops in a row, unless each is inside another that
	// it cannot count; the outer loop runs once.
	for _, gate := range []Field{s.guard, s.gate} {
		if gate.graph != nil {
			w.line("if (v%d.w > 0.0)", gate.id)
		}
	}
	w.line("do { index = %d, amplitude = %s, step = %s; do {", first, w.float(amplitude, tunable), w.float(step, false))
	w.line("    NoiseOctave octave = noiseOctave(amplitude, step, noiseWords[index].x, footprint * %s);",
		w.float(s.blur, false))
	begin()
	for _, call := range s.calls {
		if !s.apart {
			w.line("    %s", w.call(call, tunable))
			continue
		}
		for _, id := range call.Args[:len(call.Kernel.Writes)] {
			w.declare(id)
		}
		w.line("    NOISE_APART(%s, %s);", w.integer(0, true), strings.TrimSuffix(w.call(call, tunable), ";"))
	}
	gain := w.float(s.gain, false)
	if s.knee > 0 {
		gain = fmt.Sprintf("step >= %s ? %s : %s", w.float(s.knee, false), w.float(s.fineGain, false), gain)
	}
	w.line("    amplitude *= %s;", gain)
	w.line("    step *= %s;", w.float(s.ratio, false))
	if s.more.graph != nil {
		w.line("    if (v%d.w <= 0.0) break;", s.more.id)
	}
	w.line("    if (octave.fade < 1.0 || noiseWords[index].y == 0) break;")
	w.line("    index++;")
	w.line("} while (true); } while (noiseWords[%d].w != 0);", first)
	return first + len(s.octaves)
}

func (w *shaderWriter) call(call kernel.Call, tunable bool) string {
	k := call.Kernel
	if k == footprint {
		return fmt.Sprintf("v%d.w = footprint;", call.Args[0])
	}
	if !w.defined[k] {
		w.defined[k] = true
		w.functions.WriteString(k.GLSL() + "\n")
	}
	var args []string
	if k.UsesOctave {
		args = append(args, "octave")
	}
	if call.Data != nil {
		args = append(args, w.locate(call.Data))
	}
	for i := range k.Writes {
		args = append(args, fmt.Sprint("v", call.Args[i]))
	}
	params := call.Params[:]
	for _, param := range k.Params {
		words := make([]string, param.Words)
		for i := range words {
			// Arrays are the matrices of lattices, which nothing tunes.
			if words[i] = w.integer(params[i], tunable && param.Words == 1); !param.Integer {
				words[i] = "intBitsToFloat(" + words[i] + ")"
			}
		}
		params = params[param.Words:]
		switch list := strings.Join(words, ", "); {
		case param.Words == 1:
			args = append(args, list)
		case param.Integer:
			args = append(args, "int[]("+list+")")
		default:
			args = append(args, "float[]("+list+")")
		}
	}
	return fmt.Sprintf("noise%s%s(%s);", strings.ToUpper(k.Name[:1]), k.Name[1:], strings.Join(args, ", "))
}
