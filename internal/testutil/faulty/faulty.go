// Package faulty has methods with one known fault each, to test what should catch them.
package faulty

import (
	"slices"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/patch"
	"github.com/planet/planet/roam"
	"github.com/planet/planet/terrain"
)

type refineFunc func(lod.View, lod.Target) (*lod.Mesh, lod.Stats)

func (f refineFunc) Refine(view lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
	return f(view, target)
}

// Spoilt returns ROAM with a change made to a copy of each mesh. Updates are counted from 0.
func Spoilt(name string, spoil func(t *terrain.Terrain, mesh *lod.Mesh, update int)) gpu.Registration {
	return gpu.Registration{Name: name, BaseTriangles: roam.BaseTriangles,
		NewRefiner: func(t *terrain.Terrain, _ gpu.Options) lod.Refiner {
			sound, update := roam.New(t), 0
			return refineFunc(func(view lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
				mesh, stats := sound.Refine(view, target)
				mesh = lod.Weld(mesh.Faces())
				spoil(t, mesh, update)
				update++
				mesh.MarkAllChanged()
				return mesh, stats
			})
		}}
}

// Gaps splits some triangles without their neighbours, which leaves T-junctions.
func Gaps() gpu.Registration {
	return Spoilt("gaps", func(t *terrain.Terrain, mesh *lod.Mesh, _ int) {
		for i, c := range slices.Clone(mesh.Triangles) {
			if a, b := mesh.Vertices[c[0]].Point, mesh.Vertices[c[1]].Point; a[0] < b[0] {
				p, m := icosphere.Midpoint(a, b), uint32(len(mesh.Vertices))
				mesh.Vertices = append(mesh.Vertices, lod.Vertex{Point: p, Height: float32(t.Height(p))})
				mesh.Triangles[i][1], mesh.Triangles = m, append(mesh.Triangles, icosphere.Triangle{m, c[1], c[2]})
			}
		}
	})
}

// Popping lowers the whole surface by some metres in every other update.
func Popping(metres float32) gpu.Registration {
	return Spoilt("popping", func(_ *terrain.Terrain, mesh *lod.Mesh, update int) {
		for i := range mesh.Vertices {
			mesh.Vertices[i].Height -= metres * float32(update%2)
		}
	})
}

// Chunked switches large grids with no morph, and only once the eye has moved by a third of its height above the
// ground. It reports no statistics.
func Chunked() gpu.Registration {
	return gpu.Registration{Name: "chunked", BaseTriangles: patch.BaseTriangles,
		NewRefiner: func(t *terrain.Terrain, _ gpu.Options) lod.Refiner {
			chunks, mesh, chosen := patch.NewWithGrid(t, 16), &lod.Mesh{}, lod.View{}
			return refineFunc(func(view lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
				mesh.ChangedVertices, mesh.ChangedTriangles = nil, nil
				if view.Eye(t.Radius()).Sub(chosen.Eye(t.Radius())).Len() > (view.Height-t.Floor(view.Over))/3 {
					target.NoMorph, target.NoCull, chosen = true, true, view
					mesh, _ = chunks.Refine(view, target)
				}
				return mesh, lod.Stats{}
			})
		}}
}

// Empty has no triangles.
func Empty() gpu.Registration {
	return Spoilt("empty", func(_ *terrain.Terrain, mesh *lod.Mesh, _ int) { mesh.Triangles = nil })
}

// A Hooked method is ROAM with its update and its drawing passed through functions.
type Hooked struct {
	gpu.Method
	OnUpdate func(view lod.View, update func() (lod.Stats, error)) (lod.Stats, error)
	OnDraw   func(draw func())
}

// Update calls OnUpdate, if it is set.
func (h Hooked) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	update := func() (lod.Stats, error) { return h.Method.Update(view, target) }
	if h.OnUpdate == nil {
		return update()
	}
	return h.OnUpdate(view, update)
}

// Draw calls OnDraw, if it is set.
func (h Hooked) Draw() {
	if h.OnDraw == nil {
		h.Method.Draw()
	} else {
		h.OnDraw(h.Method.Draw)
	}
}

// Named registers the method.
func (h Hooked) Named(name string) gpu.Registration {
	return gpu.Registration{Name: name, BaseTriangles: roam.BaseTriangles,
		NewMethod: func(s *gpu.Scene, _ gpu.Options) (_ gpu.Method, err error) {
			h.Method, err = s.Adapt(roam.New(s.Terrain))
			return h, err
		}}
}

// Invisible has a sound mesh, but never draws it.
func Invisible() gpu.Registration { return Hooked{OnDraw: func(func()) {}}.Named("invisible") }

// Slower keeps the processor busy for a time in each update.
func Slower(name string, extra time.Duration) gpu.Registration {
	return Hooked{OnUpdate: func(_ lod.View, update func() (lod.Stats, error)) (lod.Stats, error) {
		for start := time.Now(); time.Since(start) < extra; {
			continue
		}
		return update()
	}}.Named(name)
}
