package render

import (
	"strings"

	"github.com/planet/planet/gpu"
)

// A variant is the names, separated by spaces, that a shader is compiled with defined.
type variant string

const plain variant = ""

type programKey struct {
	fragment string
	variant  variant
	effort   effort
}

// programs builds the programs of full-screen passes as they are needed. After an error it does nothing more.
type programs struct {
	gpu.Resources
	scene   *gpu.Scene
	palette string // the define of materials.glsl
	built   map[programKey]*gpu.Program
	effort  effort // of the frame being drawn
	err     error
}

// usesFields holds the shaders that write or read the texture of waters. The others are the same with rivers and
// without.
var usesFields = map[string]bool{"fields/fields.frag": true, "ground/ground.frag": true, "frame/sort.frag": true}

// use makes a fragment shader's program current, or returns nil after an error.
func (ps *programs) use(fragment string, v variant) *gpu.Program {
	key := programKey{fragment, v, ps.effort}
	if fragment == "fields/fields.frag" { // it takes seconds to compile, and is the same at any effort
		key.effort = effort{}
	}
	if ps.built[key] == nil && ps.err == nil {
		stages := gpu.Stages{
			Files:   []string{"screen.vert", fragment},
			Defines: append(key.effort.defines(), strings.Fields(string(v))...),
			Library: shaderLibrary,
		}
		if strings.HasPrefix(ps.scene.Renderer, "llvmpipe") {
			stages.Files[0], stages.Defines = "frame/relay.vert", append(stages.Defines, "RELAY")
		}
		if ps.scene.Terrain.HasRivers() && usesFields[fragment] {
			stages.Defines = append(stages.Defines, "RIVERS")
		}
		// In the other shaders the palette would only defeat the driver's cache.
		if fragment == "ground/ground.frag" || fragment == "display/inspect.frag" {
			stages.Defines = append(stages.Defines, ps.palette)
		}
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
