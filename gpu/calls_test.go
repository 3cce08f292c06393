package gpu_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
)

func TestCallsAreCountedWhoeverMakesThem(t *testing.T) {
	context := gputest.Context(t)
	buffer, words := gputest.Kept(gpu.NewBuffer[uint32](), nil)(t), make([]uint32, 4)
	buffer.Reserve(len(words))
	warned := 0
	context.OnWait(func() {
		warned++
		gl.Finish() // which is not counted
	})
	for name, c := range map[string]struct {
		work func()
		want gpu.Calls
	}{
		"a write":         {func() { buffer.Write(0, words) }, gpu.Calls{Uploads: 1}},
		"a replacement":   {func() { buffer.Replace(words) }, gpu.Calls{Uploads: 1}},
		"a read":          {func() { buffer.Read(0, words) }, gpu.Calls{Waits: 1}},
		"OpenGL's finish": {gl.Finish, gpu.Calls{Waits: 1}},
		"two reads after a poll": {func() {
			fence := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
			defer gl.DeleteSync(fence)
			for gl.ClientWaitSync(fence, gl.SYNC_FLUSH_COMMANDS_BIT, 0) == gl.TIMEOUT_EXPIRED {
			}
			buffer.Read(0, words)
			buffer.Read(0, words)
		}, gpu.Calls{Waits: 1}},
	} {
		before := context.Calls()
		warned = 0
		if c.work(); context.Calls().Sub(before) != c.want || warned != c.want.Waits {
			t.Errorf("%s counts as %+v, with %d warnings", name, context.Calls().Sub(before), warned)
		}
	}
}

// A scribbler changes some single vertices and triangles of its mesh in each update.
type scribbler struct {
	mesh    *lod.Mesh
	random  *rand.Rand
	changes int
}

func (s *scribbler) Refine(lod.View, lod.Target) (*lod.Mesh, lod.Stats) {
	m := s.mesh
	m.ChangedVertices, m.ChangedTriangles = nil, nil
	for range s.changes {
		v, f := s.random.IntN(len(m.Vertices)), s.random.IntN(len(m.Triangles)-40)
		m.Vertices[v].Height++
		m.ChangedVertices = append(m.ChangedVertices, lod.Range{From: v, To: v + 1})
		triangles := lod.Range{From: f, To: f + s.random.IntN(2)*s.random.IntN(40)}
		for i, c := range m.Triangles[triangles.From:triangles.To] {
			m.Triangles[f+i] = icosphere.Triangle{c[1], c[2], c[0]}
		}
		m.ChangedTriangles = append(m.ChangedTriangles, triangles)
	}
	return m, lod.Stats{}
}

func TestScatteredChangesArriveInAFewCalls(t *testing.T) {
	ground := testworld.New(t, "sphere").Terrain
	for _, minor := range []int{1, 3} { // of OpenGL 4: with copies, and with a compute shader
		t.Run("", func(t *testing.T) {
			scene := gputest.Scene(t, ground)
			scene.Minor = min(scene.Minor, minor)
			s := &scribbler{mesh: uniform.Build(ground, 5), random: rand.New(rand.NewPCG(1, 2))}
			method := gputest.Kept(scene.Adapt(s))(t)
			for _, s.changes = range []int{0, 1, 12, 13, 40, 500, 30_000, 0} {
				before := scene.Calls()
				_, err := method.Update(lod.View{}, lod.Target{})
				calls := scene.Calls().Sub(before)
				faces, _ := method.Capture()
				if err != nil || calls.Waits > 0 || calls.Uploads > 26 || !slices.Equal(faces, s.mesh.Faces()) {
					t.Errorf("%d changes took %+v, or did not all arrive: %v", s.changes, calls, err)
				}
			}
		})
	}
}
