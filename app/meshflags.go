package app

import (
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/lod"
)

type meshFlags struct {
	LOD          string        `name:"lod" default:"${method}" placeholder:"METHOD" help:"The method of level of detail: ${methods}. The default is ${method}."`
	Error        float64       `default:"2" placeholder:"PX" help:"The pixel error to stay under (default 2)."`
	Criterion    lod.Criterion `default:"error" placeholder:"RULE" help:"What decides where to refine: error (the default), or edge, which makes edges 4 times --error long on screen and promises nothing."`
	MaxTriangles *int          `placeholder:"N" help:"A budget, no smaller than the method's coarsest mesh. When it binds, the mesh is coarser but whole."`
	Level        int           `default:"6" placeholder:"N" help:"Subdivisions of the icosahedron for the method uniform (default 6)."`
	NoCull       bool          `help:"Keep what lies outside the view, coarse, so that the mesh is closed."`
}

// A meshing is a method with what it is asked for.
type meshing struct {
	gpu.Registration
	options gpu.Options
	target  lod.Target
}

func (f *meshFlags) meshing(s *session) (meshing, error) {
	method, err := limits.Method(s.methods, f.LOD)
	if err != nil {
		return meshing{}, err
	}
	m := meshing{
		method, gpu.Options{Level: f.Level},
		lod.Target{Error: f.Error, NoCull: f.NoCull, Criterion: f.Criterion},
	}
	m.target.Budget = given(f.MaxTriangles, 0)
	if !methods.IsAdaptive(m.Registration) && f.MaxTriangles == nil {
		return m, affordLevel(f.Level)
	}
	return m, limits.Budget(m.Registration, m.target.Budget)
}

// settled opens the method on a scene, and refines it for a view.
func (s *session) settled(m meshing, scene *gpu.Scene, view lod.View) (gpu.Method, error) {
	method, err := m.Open(scene, m.options)
	if err != nil {
		return nil, err
	}
	stats, err := gpu.Settle(method, view, m.target)
	s.noteBudget(stats)
	return method, err
}

func (s *session) noteBudget(stats lod.Stats) {
	if stats.OverBudget {
		s.note("the budget binds at %d triangles, so the mesh is whole but coarser than asked; raise "+
			"--max-triangles or --error", stats.Triangles)
	}
}
