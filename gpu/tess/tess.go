// Package tess refines a planet with the GPU's tessellator. That cuts an edge into 64 at most, and a planet needs a
// billion, so its patches are the triangles of a coarse mesh that package roam keeps on the CPU.
//
// Each update tessellates and displaces all patches in sight, and records the triangles in a buffer. So their number
// is known before they are drawn, and can be held to a budget.
package tess

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/feedback"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/roam"
)

const (
	leastPerPatch = 6 // triangles, at the lowest factor of 2
	// BaseTriangles is the size of the coarsest mesh.
	BaseTriangles = leastPerPatch * roam.BaseTriangles
	// patchError is the error of the bare patches, over the target's. Coarser ones hide boulders from the probes.
	patchError = 3
	probeSteps = 6 // along each edge of a patch
)

type method struct {
	*feedback.Builder
	program *gpu.Program
	coarse  *roam.Refiner
	faces   []lod.Face
	patches *feedback.Queue[lod.Face]
}

// New returns the method for a scene.
func New(scene *gpu.Scene) (gpu.Method, error) {
	builder, err := feedback.NewBuilder(scene, BaseTriangles)
	if err != nil {
		return nil, err
	}
	m := &method{Builder: builder, coarse: roam.New(scene.Terrain)}
	m.Build = m.build
	err = scene.NewPrograms(&m.Resources, map[**gpu.Program]gpu.Stages{
		&m.program: {Files: []string{"tess.vert", "tess.tesc", "tess.tese"}, Feedback: []string{"vertex"}},
	})
	if err != nil {
		return nil, err
	}
	// Each patch is an instance, whose three vertices all see the whole of it. That also avoids a fault of llvmpipe,
	// which corrupts an instance of more than 65,536 vertices.
	m.patches = feedback.NewQueue[lod.Face](&m.Resources)
	m.patches.Whole.Bind()
	for location := range uint32(3 * gpu.VertexVectors) {
		gl.VertexAttribDivisor(location, 1)
	}
	return m, nil
}

func (m *method) build(view lod.View, target lod.Target) (lod.Stats, bool) {
	coarser := target
	coarser.Error, coarser.Budget = target.Error*patchError, target.Budget/leastPerPatch
	// Only the places of the patches' corners are drawn, so there is no sense in waiting for their heights to morph.
	mesh, stats := m.coarse.Refine(view, coarser)
	if stats.OverBudget {
		return stats, false
	}
	for more, left := stats, 10*lod.SettleFrames; more.Unsettled && left > 0; left-- {
		mesh, more = m.coarse.Refine(view, coarser)
		stats.Splits, stats.Merges = stats.Splits+more.Splits, stats.Merges+more.Merges
	}
	stats = lod.Stats{Splits: stats.Splits, Merges: stats.Merges}
	m.faces = m.faces[:0]
	for _, t := range mesh.Triangles {
		m.faces = append(m.faces, lod.Face{mesh.Vertices[t[0]], mesh.Vertices[t[1]], mesh.Vertices[t[2]]})
	}
	stats.UploadedBytes, stats.GPUBytes = m.patches.Set(m.faces), m.patches.Bytes()

	m.program.Use()
	m.program.SetBool("cull", !target.NoCull)
	m.program.SetInt("steps", probeSteps)
	for room := 0; ; {
		m.Finished.Count = 0
		m.Finished.Append(0, room)
		room = m.Counters.Count(1, m.tessellate)[0]
		if room > target.Budget {
			return stats, false
		}
		if room <= m.Finished.Cap() {
			m.Finished.Count = room
			return stats, true
		}
	}
}

func (m *method) tessellate() {
	m.patches.Whole.Bind()
	gl.PatchParameteri(gl.PATCH_VERTICES, 3)
	gl.Enable(gl.RASTERIZER_DISCARD)
	gl.BeginTransformFeedback(gl.TRIANGLES)
	gl.DrawArraysInstanced(gl.PATCHES, 0, 3, int32(m.patches.Count))
	gl.EndTransformFeedback()
	gl.Disable(gl.RASTERIZER_DISCARD)
}
