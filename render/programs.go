package render

import (
	"image"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// A variant is the names, separated by spaces, that a shader is compiled with defined.
type variant string

const plain variant = ""

// A pipeline is the stages of a program that draws something other than the whole screen.
type pipeline struct {
	files       string // separated by spaces
	feedback    string // the output that is recorded, if any
	depthTested bool   // as in gpu.Stages
}

type programKey struct {
	pipeline
	variant variant
	effort  effort
}

// programs builds programs as they are needed. After an error it does nothing more.
type programs struct {
	gpu.Resources
	scene   *gpu.Scene
	palette []string // the defines of materials.glsl and cover.glsl
	built   map[programKey]*gpu.Program
	effort  effort // of the frame being drawn
	err     error
}

// A need is what a full-screen shader is compiled for, besides its variant. The fewer it has, the more often the
// driver's cache holds it.
type need int

const (
	rivers    need = 1 << iota // it writes or reads the texture of waters
	palette                    // it has the materials
	anyEffort                  // it is the same at every quality
)

var needs = map[string]need{
	"fields/fields.frag": rivers | anyEffort, "fields/patches.frag": anyEffort, "frame/sort.frag": rivers,
	"ground/ground.frag": rivers | palette, "display/inspect.frag": palette,
	"formations/sample.frag": anyEffort, "formations/merge.frag": anyEffort,
	"plants/place.frag": rivers | palette | anyEffort, "fields/appearance.frag": palette | anyEffort,
	"layers/ground.frag": rivers | palette,
}

// use makes the program of a full-screen fragment shader current, or returns nil after an error.
func (ps *programs) use(fragment string, v variant) *gpu.Program {
	key, need := programKey{pipeline{files: fragment}, v, ps.effort}, needs[fragment]
	if need&anyEffort != 0 {
		key.effort = effort{}
	}
	return ps.build(key, func(stages *gpu.Stages) {
		stages.Files = []string{"screen.vert", fragment}
		if strings.HasPrefix(ps.scene.Renderer, "llvmpipe") {
			stages.Files[0], stages.Defines = "frame/relay.vert", append(stages.Defines, "RELAY")
		}
		if ps.scene.Terrain.HasRivers() && need&rivers != 0 {
			stages.Defines = append(stages.Defines, "RIVERS")
		}
		if need&palette != 0 {
			stages.Defines = append(stages.Defines, ps.palette...)
		}
	})
}

// usePipeline is like use. A pipeline is the same at every quality.
func (ps *programs) usePipeline(p pipeline, v variant) *gpu.Program {
	return ps.build(programKey{pipeline: p, variant: v}, func(stages *gpu.Stages) {
		stages.Files, stages.Feedback = strings.Fields(p.files), strings.Fields(p.feedback)
		stages.DepthTested = p.depthTested
	})
}

func (ps *programs) build(key programKey, complete func(*gpu.Stages)) *gpu.Program {
	if ps.built[key] == nil && ps.err == nil {
		stages := gpu.Stages{
			Defines: append(key.effort.defines(), strings.Fields(string(key.variant))...), Library: shaderLibrary,
		}
		complete(&stages)
		if ps.built[key], ps.err = ps.scene.NewProgram(stages); ps.err == nil {
			gpu.Keep(&ps.Resources, ps.built[key])
		}
	}
	if ps.err != nil {
		return nil
	}
	ps.built[key].Use()
	return ps.built[key]
}

// run fills a framebuffer by a fragment shader, whose uniforms set gives.
func (ps *programs) run(target *gpu.Framebuffer, fragment string, v variant, set func(*gpu.Program)) {
	if p := ps.use(fragment, v); p != nil {
		target.Bind()
		set(p)
		ps.scene.Fill()
	}
}

// runIn is like run, for some parts of the framebuffer. If none has a pixel, it does not even build the program.
func (ps *programs) runIn(
	target *gpu.Framebuffer, parts []image.Rectangle, fragment string, v variant, set func(*gpu.Program),
) {
	if !slices.ContainsFunc(parts, func(part image.Rectangle) bool { return !part.Empty() }) {
		return
	}
	if p := ps.use(fragment, v); p != nil {
		target.Bind()
		set(p)
		gl.Enable(gl.SCISSOR_TEST)
		for _, part := range parts {
			gl.Scissor(int32(part.Min.X), int32(part.Min.Y), int32(part.Dx()), int32(part.Dy()))
			ps.scene.Fill()
		}
		gl.Disable(gl.SCISSOR_TEST)
	}
}

func only(part image.Rectangle) []image.Rectangle { return []image.Rectangle{part} }
