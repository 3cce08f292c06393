package gpu

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/lod"
)

// A ShaderMesh is triangles whose vertices are made in shaders. It draws and captures them by the same calls, so a
// [Method] that embeds one needs only an Update of its own.
type ShaderMesh struct {
	// Resources are released with the mesh. A method may [Keep] its buffers among them.
	Resources
	scene   *Scene
	program *Program
	draw    func(*Program)
}

// NewShaderMesh builds a mesh from its vertex stages, the last of which must call emitSurface of surface.glsl. It adds
// surface.frag and the feedback itself.
//
// The function draw is called with the program in use. It sets uniforms, binds vertex arrays, and makes any number of
// draw calls that yield triangles. It must use no other program, and draw the same until the method's next update.
func (s *Scene) NewShaderMesh(stages Stages, draw func(*Program)) (*ShaderMesh, error) {
	stages.Files = append(slices.Clip(stages.Files), "surface.frag")
	stages.Defines = append(slices.Clip(stages.Defines), "SHADER_MESH")
	stages.Feedback = []string{"surfaceVertex"}
	program, err := s.NewProgram(stages)
	if err != nil {
		return nil, err
	}
	return &ShaderMesh{Resources: Resources{program}, scene: s, program: program, draw: draw}, nil
}

// Draw is [Method.Draw].
func (m *ShaderMesh) Draw() { m.using(func() { m.draw(m.program) }) }

func (m *ShaderMesh) using(work func()) {
	m.program.Use()
	work()
	// Otherwise Mesa keeps the next program in the place of a geometry or tessellation stage, even once it is deleted.
	gl.UseProgram(0)
}

// Capture is [Method.Capture], by transform feedback. It leaves out triangles with two corners alike, which draw
// nothing. It draws twice, first to count, and waits for the GPU.
func (m *ShaderMesh) Capture() ([]lod.Face, error) {
	recorded := NewBuffer[lod.Face]()
	defer recorded.Release()
	recorded.Resize(1, 0)
	count := m.record(recorded)
	if count == 0 {
		return nil, m.scene.Err()
	}
	recorded.Resize(count, 0)
	if err := m.scene.Err(); err != nil {
		return nil, err
	}
	m.record(recorded)
	faces := make([]lod.Face, count)
	recorded.Read(0, faces)
	return slices.DeleteFunc(faces, collapsed), m.scene.Err()
}

// record writes as many triangles as a buffer has room for, and returns how many there are in all.
func (m *ShaderMesh) record(into *Buffer[lod.Face]) int {
	var query, count uint32
	gl.GenQueries(1, &query)
	defer gl.DeleteQueries(1, &query)
	m.scene.Prepare()
	into.Receive(0, 0)
	m.using(func() {
		gl.Enable(gl.RASTERIZER_DISCARD)
		gl.BeginQuery(gl.PRIMITIVES_GENERATED, query)
		gl.BeginTransformFeedback(gl.TRIANGLES)
		m.draw(m.program)
		gl.EndTransformFeedback()
		gl.EndQuery(gl.PRIMITIVES_GENERATED)
		gl.Disable(gl.RASTERIZER_DISCARD)
	})
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &count)
	return int(count)
}

func collapsed(f lod.Face) bool {
	alike := func(a, b lod.Vertex) bool { return a.Point == b.Point && a.Height == b.Height }
	return alike(f[0], f[1]) || alike(f[1], f[2]) || alike(f[2], f[0])
}
