package noise

import (
	_ "embed"
	"fmt"
	"math"
	"strings"

	"github.com/planet/planet/noise/internal/kernel"
)

//go:embed prelude.glsl
var prelude string

// A Shader is a program for the GPU, which does the same arithmetic in the same order.
type Shader struct {
	// Source is GLSL 4.10 that defines
	//
	//	void noiseEval(ivec3 hi, ivec3 lo, float footprint, out vec4 fields[N])
	//
	// The point is hi·2²⁴ + lo, with lo from 0 to 2²⁴ − 1. Each output is its gradient per radius, then its
	// value. Octaves too fine for the footprint, in metres, fade out; 0 keeps them all. The source depends on
	// which operations the graph has, but not on their numbers or the seed.
	Source string
	// Words is the content of the std140 uniform block NoiseWords.
	Words *[4096]int32
}

// Shader returns the program for the GPU. It panics if the program's numbers do not fit the block.
func (p *Program) Shader() Shader {
	w := shaderWriter{program: p, declared: map[int32]bool{0: true}, defined: map[*kernel.Kernel]bool{}}
	for _, s := range p.steps {
		for _, call := range s.calls {
			if call.Table != nil {
				w.words = append(w.words[:0], call.Table[:]...)
			}
		}
	}
	for _, s := range p.steps {
		w.step(s)
	}
	for i, id := range p.outputs {
		w.line("fields[%d] = v%d;", i, id)
	}
	// Octaves go last, because their number varies and the source must not.
	w.words = append(w.words, make([]int32, -len(w.words)&3)...)
	for _, loop := range w.loops {
		w.words[loop.word] = int32(len(w.words) / 4)
		for _, octave := range loop.octaves {
			words := octave.Words()
			w.words = append(w.words, words[:]...)
		}
		w.words[loop.word+1] = int32(len(w.words) / 4)
	}
	shader := Shader{Words: new([4096]int32)}
	if copy(shader.Words[:], w.words) < len(w.words) {
		panic("noise: the program is too large for the GPU")
	}
	shader.Source = fmt.Sprintf("%s\n%svoid noiseEval(ivec3 hi, ivec3 lo, float footprint, out vec4 fields[%d]) {\n"+
		"    NoisePoint v0 = NoisePoint(hi, lo);\n    int index, end;\n    float blur;\n%s}\n", prelude, &w.functions, len(p.outputs), &w.body)
	return shader
}

type shaderWriter struct {
	program         *Program
	functions, body strings.Builder
	words           []int32
	loops           []shaderLoop
	declared        map[int32]bool
	defined         map[*kernel.Kernel]bool
}

// A shaderLoop waits for its octaves to be placed. Their range goes in two words.
type shaderLoop struct {
	word    int
	octaves []kernel.Octave
}

func (w *shaderWriter) line(format string, args ...any) {
	fmt.Fprintf(&w.body, "    "+format+"\n", args...)
}

// word stores a number and returns the expression that reads it.
func (w *shaderWriter) word(bits int32, integer bool) string {
	w.words = append(w.words, bits)
	if integer {
		return fmt.Sprintf("noiseInt(%d)", len(w.words)-1)
	}
	return fmt.Sprintf("noiseFloat(%d)", len(w.words)-1)
}

var glslDeclarations = map[int]string{
	kernel.FieldRows:  "vec4 v%d = vec4(0.0);",
	kernel.PointRows:  "NoisePoint v%d = v0;",
	kernel.VectorRows: "mat3x4 v%d = mat3x4(0.0);",
}

func (w *shaderWriter) step(s step) {
	s.eachValue(func(id int32, _ bool) {
		if !w.declared[id] {
			w.declared[id] = true
			w.line(glslDeclarations[w.program.values[id].rows], id)
		}
	})
	if !s.loop {
		for _, call := range s.calls {
			w.line("%s", w.call(call, "noiseNoOctave"))
		}
		return
	}
	w.loops = append(w.loops, shaderLoop{len(w.words), s.octaves})
	first, end := w.word(0, true), w.word(0, true)
	wanted := ""
	if s.gate.graph != nil {
		wanted = fmt.Sprintf("v%d.w > 0.0 && ", s.gate.id)
	}
	// The loop's odd shape is for llvmpipe. That runs a body once more, masked, after a test at the top fails, so
	// the test is at the bottom. And its compile time is exponential in the number of loops in a row, unless each
	// is inside another that it cannot count; the outer loop runs once.
	w.line("index = %s, end = %s, blur = footprint * %s;", first, end, w.word(int32(math.Float32bits(s.blur)), false))
	w.line("if (%sindex < end) do do {", wanted)
	w.line("    NoiseOctave octave = noiseOctave(noiseWords[index].xyz, blur);")
	for _, call := range s.calls {
		w.line("    %s", w.call(call, "octave"))
	}
	w.line("    index = octave.fade == 1.0 ? index + 1 : end;")
	w.line("} while (index < end); while (index < 0);")
}

func (w *shaderWriter) call(call kernel.Call, octave string) string {
	k := call.Kernel
	if !w.defined[k] {
		w.defined[k] = true
		w.functions.WriteString(k.GLSL() + "\n")
	}
	args := []string{octave}
	for i := range k.Writes {
		args = append(args, fmt.Sprint("v", call.Args[i]))
	}
	params := call.Params[:]
	for _, param := range k.Params {
		words := make([]string, param.Words)
		for i := range words {
			words[i], params = w.word(params[0], param.Integer), params[1:]
		}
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
