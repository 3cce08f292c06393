package stream

import (
	"math"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/gpu/internal/feedback"
	"github.com/planet/planet/lod"
)

// RebuildBaseTriangles is the size of the coarsest mesh of [NewRebuild]: every edge of the roots is split.
const RebuildBaseTriangles = 4 * bisection.RootCount

// A pendingTriangle waits to be cut. Its corners are those of rebuild.glsl.
type pendingTriangle [3]struct {
	hi     [3]int32
	height float32
	lo     [3]int32
	drawn  float32
}

type rebuild struct {
	*feedback.Builder
	cut     *gpu.Program
	roots   *feedback.Queue[pendingTriangle]
	pending [2]*feedback.Queue[pendingTriangle]
}

// NewRebuild returns the method that starts from the icosahedron in every update. A pass cuts the triangles that
// have an edge to split, and writes the pieces to one of two streams: those to cut again, and those that are
// finished. The two buffers of the first swap roles until it is empty. See rebuild.vert for why it has no cracks.
func NewRebuild(scene *gpu.Scene) (gpu.Method, error) {
	builder, err := feedback.NewBuilder(scene, RebuildBaseTriangles)
	if err != nil {
		return nil, err
	}
	m := &rebuild{Builder: builder}
	m.Build = m.build
	err = scene.NewPrograms(&m.Resources, map[**gpu.Program]gpu.Stages{
		&m.cut: {Files: []string{"rebuild.vert", "rebuild.geom"}, Feedback: []string{"pending", "gl_NextBuffer", "finished"}},
	})
	if err != nil {
		return nil, err
	}
	for _, q := range []**feedback.Queue[pendingTriangle]{&m.roots, &m.pending[0], &m.pending[1]} {
		*q = feedback.NewQueue[pendingTriangle](&m.Resources)
	}

	roots := make([]pendingTriangle, bisection.RootCount)
	for t, root := range bisection.Roots(scene.Terrain) {
		for i, from := range root {
			to := &roots[t][i]
			to.hi, to.lo = from.Limbs()
			to.height, to.drawn = from.Height, from.Height
			to.lo[0] |= -1 << 24 // a full weight
			to.lo[1] |= int32(min(max(from.Ruggedness, 0), 1)*255) << 24
		}
	}
	m.roots.Set(roots)
	return m, nil
}

// nominalSpan returns the length in radii of the longer bases at a depth. It halves with every second depth.
func nominalSpan(depth int) float64 {
	return math.Ldexp([2]float64{1.2, 0.76}[depth%2], -depth/2)
}

// build runs passes until no triangle is left to cut, or there are too many.
func (m *rebuild) build(_ lod.View, target lod.Target) (stats lod.Stats, fits bool) {
	m.cut.Use()
	m.cut.SetBool("cull", !target.NoCull)
	m.Finished.Count = 0
	for depth, from := 0, m.roots; from.Count > 0; depth++ {
		m.cut.SetFloat("baseSpan", nominalSpan(depth)*m.Scene.Terrain.Radius())
		m.cut.SetFloat("level", float64(depth/2+1))
		to := m.pending[depth%2]
		to.Count = 0
		to.Append(0, min(2*from.Count, target.Budget))
		m.Finished.Append(1, min(3*from.Count, target.Budget-m.Finished.Count))
		stats.Splits += from.Count
		sent := m.Counters.Count(2, from.Feed)
		if m.Finished.Count+sent[0]+sent[1] > target.Budget {
			return stats, false
		}
		from, to.Count, m.Finished.Count = to, sent[0], m.Finished.Count+sent[1]
	}
	stats.GPUBytes = m.roots.Bytes() + m.pending[0].Bytes() + m.pending[1].Bytes()
	return stats, true
}
