// Package tess refines a planet with the GPU's tessellator. That cuts an edge into 64 at most, and a planet needs a
// billion, so the CPU keeps a coarse mesh of patches by longest-edge bisection. The GPU holds only the patches'
// corners, and displaces every vertex each time that it draws.
//
// The patches are cut in one of two ways: see [New] and [NewFractional].
package tess

import (
	"cmp"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/internal/methods/gridsize"
	"github.com/planet/planet/lod"
)

// The cells along a patch's edge.
const minSide, maxSide = 2, 8

// enough is the number of patches that reach from the horizon to one's feet.
const enough = 2000

// BaseTriangles is the size of the coarsest mesh.
const BaseTriangles = bisection.RootCount * minSide * minSide

// A spacing is a way to have the tessellator cut patches.
type spacing interface {
	// cut lists the instances for some patches of a tree. It returns how many triangles they give, and whether a budget
	// of those let it cut as finely as it would.
	cut(t *tree, patches []*patch, budget int) (triangles int, fits bool)
	Draw()
	Capture() ([]lod.Face, error)
	gpu.Resource
}

type method struct {
	spacing
	instances *instances
	morphs    bool // a patch's halves can be born on its surface
	scene     *gpu.Scene
	tree      *tree
	patches   []*patch

	view   lod.View
	target lod.Target
	stats  lod.Stats
	failed error
}

func (m *method) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	if err := cmp.Or(view.Check(), target.Check()); err != nil {
		return lod.Stats{Refused: err}, err
	}
	target.NoMorph = target.NoMorph || !m.morphs
	if m.failed != nil || view == m.view && target == m.target && !m.stats.Unsettled {
		return lod.Stats{
			Triangles: m.stats.Triangles, OverBudget: m.stats.OverBudget, GPUBytes: m.stats.GPUBytes,
		}, m.failed
	}
	start, budget := time.Now(), max(target.Limit(), BaseTriangles)
	side := gridsize.Side(budget, enough, minSide, maxSide)
	if m.tree == nil || m.tree.lattice.side != side {
		m.tree = newTree(m.scene.Terrain, side, m.morphs)
	}
	m.view, m.target, m.stats = view, target, m.tree.update(view, target, budget/(side*side))
	m.patches = m.patches[:0]
	for i := range m.tree.roots {
		m.patches = m.tree.list(m.patches, &m.tree.roots[i], !target.NoCull)
	}
	triangles, fits := m.cut(m.tree, m.patches, budget)
	m.stats.Triangles, m.stats.OverBudget = triangles, m.stats.OverBudget || !fits
	m.stats.Topology = time.Since(start)
	m.stats.UploadedBytes, m.stats.GPUBytes = m.instances.upload(), m.instances.buffer.Bytes()
	m.stats.Upload = time.Since(start) - m.stats.Topology
	if m.failed = m.scene.Err(); m.failed != nil {
		m.instances.list, m.stats = nil, lod.Stats{}
	}
	return m.stats, m.failed
}

func (m *method) Draw() {
	if len(m.instances.list) > 0 {
		m.spacing.Draw()
	}
}

func (m *method) Capture() ([]lod.Face, error) {
	if len(m.instances.list) == 0 {
		return nil, m.failed
	}
	return m.spacing.Capture()
}
