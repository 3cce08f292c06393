package gpu_test

import (
	"slices"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/shaders"
)

// lifting has a pipeline that ends in each kind of stage. All raise the vertices of a buffer by a uniform.
var lifting = shaders.Library{Text: map[string]string{
	"lift.glsl": `#include "surface.glsl"
		uniform float lift;
		void emitLifted(ivec4 first, ivec4 second) {
			Vertex v = unpackVertex(first, second);
			emitSurface(Vertex(v.point, v.height + lift, v.level));
		}`,
	"lift.vert": `#include "lift.glsl"
		layout(location = 0) in ivec4 first;
		layout(location = 1) in ivec4 second;
		void main() { emitLifted(first, second); }`,
	"pass.vert": `
		layout(location = 0) in ivec4 first;
		layout(location = 1) in ivec4 second;
		out ivec4 firsts, seconds;
		void main() { firsts = first, seconds = second; }`,
	"lift.geom": `#include "lift.glsl"
		layout(triangles) in;
		layout(triangle_strip, max_vertices = 3) out;
		in ivec4 firsts[], seconds[];
		void main() { for (int i = 0; i < 3; i++) { emitLifted(firsts[i], seconds[i]); EmitVertex(); } }`,
	"lift.tese": `#include "lift.glsl"
		layout(triangles) in;
		in ivec4 firsts[], seconds[];
		void main() { int i = int(gl_TessCoord.y + 2.0 * gl_TessCoord.z); emitLifted(firsts[i], seconds[i]); }`,
}}

func TestAShaderMeshCapturesWhatItsLastStageMakes(t *testing.T) {
	const lift = 7
	var faces, want []lod.Face
	points := icosphere.Spiral(3 * 5000)
	for i := 0; i < len(points); i += 3 {
		face := func(height float32) lod.Face {
			return lod.Face{{Point: points[i], Height: height, Level: 3}, {Point: points[i+1], Height: height},
				{Point: points[i+2], Height: height}}
		}
		faces, want = append(faces, face(float32(i))), append(want, face(float32(i)+lift))
	}
	faces = slices.Insert(faces, 9, lod.Face{faces[0][0], faces[0][1], faces[0][0]}) // which draws nothing
	// The tessellator may start a triangle at any corner.
	same := func(a, b lod.Face) bool {
		return a == b || a == lod.Face{b[1], b[2], b[0]} || a == lod.Face{b[2], b[0], b[1]}
	}

	scene := gputest.Scene(t, testworld.New(t, "sphere").Terrain)
	for _, pipeline := range []struct {
		mode  uint32
		files []string
	}{
		{gl.TRIANGLES, []string{"lift.vert"}},
		{gl.TRIANGLES, []string{"pass.vert", "lift.geom"}},
		{gl.PATCHES, []string{"pass.vert", "lift.tese"}},
	} {
		drawn := 0
		mesh := gputest.Kept(scene.NewShaderMesh(gpu.Stages{Files: pipeline.files, Library: lifting},
			func(p *gpu.Program) {
				p.SetFloat("lift", lift)
				gl.DrawArrays(pipeline.mode, 0, int32(3*(drawn/2)))
				gl.DrawArrays(pipeline.mode, int32(3*(drawn/2)), int32(3*(drawn-drawn/2)))
			}))(t)
		buffer := gpu.Keep(&mesh.Resources, gpu.NewBuffer[lod.Face]())
		buffer.Replace(faces)
		gpu.Keep(&mesh.Resources, gpu.NewVertexArray(buffer.ID(), gpu.VertexVectors))
		for count, want := range map[int][]lod.Face{0: nil, 1: want[:1], len(faces): want} {
			drawn = count
			if got, err := mesh.Capture(); err != nil || !slices.EqualFunc(got, want, same) {
				t.Errorf("%v: got %d faces, not the %d wanted: %v", pipeline.files, len(got), len(want), err)
			}
		}
	}
}
