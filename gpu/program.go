package gpu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/system/memory"
	"github.com/planet/planet/shaders"
)

// Stages say how to build a program.
type Stages struct {
	// Files are its entry points. Each one's stage is its ending: .vert, .tesc, .tese, .geom, .frag or .comp.
	Files    []string
	Defines  []string // each the rest of a #define line
	Feedback []string // the outputs that transform feedback records, interleaved
	Library  shaders.Library
	// DepthTested is for a program that draws among the terrain's triangles, with a fragment shader other than
	// surface.frag. Like that one, it must write the depth itself unless CLIP_CONTROL is defined.
	DepthTested bool
}

var stageKinds = map[string]uint32{
	"vert": gl.VERTEX_SHADER, "tesc": gl.TESS_CONTROL_SHADER, "tese": gl.TESS_EVALUATION_SHADER,
	"geom": gl.GEOMETRY_SHADER, "frag": gl.FRAGMENT_SHADER, "comp": gl.COMPUTE_SHADER,
}

// A Program is linked shaders. Its setters need it to be in use, and ignore names that the compiler dropped.
type Program struct {
	context   *Context
	id        uint32
	zeroToOne bool // it needs clip control
	locations map[string]int32
	units     map[string]uint32 // the texture unit of each sampler
}

// NewProgram compiles and links a program. An error gives the file, the line and the driver's log.
func (c *Context) NewProgram(stages Stages) (*Program, error) {
	const compilerBytes = 64 << 20 // Mesa's compiler crashes if an allocation fails
	if memory.Check(compilerBytes) != nil {
		return nil, ErrMemory
	}
	c.announce(stages)
	p := &Program{context: c, id: gl.CreateProgram(), locations: map[string]int32{}, units: map[string]uint32{}}
	p.zeroToOne = c.clipControl && (stages.DepthTested || slices.Contains(stages.Files, "surface.frag"))
	if p.zeroToOne {
		stages.Defines = append(slices.Clone(stages.Defines), "CLIP_CONTROL")
	}
	if err := p.link(stages); err != nil {
		p.Release()
		return nil, fmt.Errorf("%s on %s: %w", strings.Join(stages.Files, " with "), c.Renderer, err)
	}
	var blocks int32
	gl.GetProgramiv(p.id, gl.ACTIVE_UNIFORM_BLOCKS, &blocks)
	for i := range uint32(blocks) {
		name := readText(func(size int32, length *int32, text *uint8) {
			gl.GetActiveUniformBlockName(p.id, i, size, length, text)
		})
		gl.UniformBlockBinding(p.id, i, c.blockBinding(name))
	}
	return p, nil
}

func readText(get func(size int32, length *int32, text *uint8)) string {
	var length int32
	text := make([]byte, 8192)
	get(int32(len(text)), &length, &text[0])
	return strings.TrimSpace(string(text[:length]))
}

func (p *Program) link(stages Stages) error {
	for _, file := range stages.Files {
		source, err := stages.Library.Assemble(file, stages.Defines...)
		if err != nil {
			return err
		}
		if err := p.attach(file, source); err != nil {
			return err
		}
	}
	if len(stages.Feedback) > 0 {
		terminated := make([]string, len(stages.Feedback))
		for i, name := range stages.Feedback {
			terminated[i] = name + "\x00"
		}
		names, free := gl.Strs(terminated...)
		defer free()
		gl.TransformFeedbackVaryings(p.id, int32(len(terminated)), names, gl.INTERLEAVED_ATTRIBS)
	}
	var linked int32
	gl.LinkProgram(p.id)
	if gl.GetProgramiv(p.id, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		log := readText(func(size int32, length *int32, text *uint8) { gl.GetProgramInfoLog(p.id, size, length, text) })
		log, _, _ = strings.Cut(log, "-- internal assembly text --") // NVIDIA's, which is thousands of lines
		return fmt.Errorf("linking failed:\n%s", log)
	}
	return nil
}

func (p *Program) attach(file string, source shaders.Source) error {
	kind, ok := stageKinds[file[strings.LastIndex(file, ".")+1:]]
	if !ok {
		return fmt.Errorf("%s is not named after a shader stage", file)
	}
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader) // it lives on while it is attached
	text, free := gl.Strs(source.Text + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	var compiled int32
	if gl.GetShaderiv(shader, gl.COMPILE_STATUS, &compiled); compiled == gl.FALSE {
		log := readText(func(size int32, length *int32, text *uint8) {
			gl.GetShaderInfoLog(shader, size, length, text)
		})
		return fmt.Errorf("compiling failed:\n%s", source.Explain(log))
	}
	gl.AttachShader(p.id, shader)
	return nil
}

// Use makes the program the one that draws. Where the driver has clip control, it also sets the range of clip space's
// z: from 0 to 1 for a program with surface.frag or [Stages.DepthTested], and from −1 to 1 for any other.
func (p *Program) Use() {
	p.context.setDepthRange(p.zeroToOne)
	gl.UseProgram(p.id)
}

// Release frees the program.
func (p *Program) Release() { gl.DeleteProgram(p.id) }

func (p *Program) location(name string) int32 {
	location, ok := p.locations[name]
	if !ok {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}

// SetInt sets an int uniform.
func (p *Program) SetInt(name string, value int) { gl.Uniform1i(p.location(name), int32(value)) }

// SetBool sets a bool uniform.
func (p *Program) SetBool(name string, value bool) { gl.Uniform1i(p.location(name), Bool(value)) }

// SetFloat sets a float uniform.
func (p *Program) SetFloat(name string, value float64) {
	gl.Uniform1f(p.location(name), float32(value))
}

// SetVec2 sets a vec2 uniform.
func (p *Program) SetVec2(name string, v mgl64.Vec2) {
	gl.Uniform2f(p.location(name), float32(v[0]), float32(v[1]))
}

// SetVec3 sets a vec3 uniform.
func (p *Program) SetVec3(name string, v mgl64.Vec3) {
	gl.Uniform3f(p.location(name), float32(v[0]), float32(v[1]), float32(v[2]))
}

// SetTexture binds a texture to a sampler, until another program binds its own.
func (p *Program) SetTexture(name string, t *Texture) {
	unit, ok := p.units[name]
	if !ok {
		unit = uint32(len(p.units)) + 1 // unit 0 is for making and filling textures
		p.units[name] = unit
		p.SetInt(name, int(unit))
	}
	t.bind(unit)
}

// Bool returns a bool as a uniform block holds it.
func Bool(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// Mat3 returns a matrix as a uniform block holds it.
func Mat3(m mgl64.Mat3) (columns [3][4]float32) {
	for i, x := range m {
		columns[i/3][i%3] = float32(x)
	}
	return columns
}

// Vec3 returns a vector as a uniform block holds it.
func Vec3(v [3]float64) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
