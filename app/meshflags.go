package app

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/fault"
	"github.com/planet/planet/internal/setting"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
)

// The range of --error, in pixels.
const minError, maxError = 0.1, 1000.0

type meshFlags struct {
	LOD          string        `name:"lod" default:"${method}" placeholder:"METHOD" help:"The method of level of detail: ${methods}. The default is ${method}."`
	Error        float64       `default:"2" placeholder:"PX" help:"The pixel error to stay under, from 0.1 to 1000 (default 2)."`
	Criterion    lod.Criterion `default:"error" placeholder:"RULE" help:"What decides where to refine: error (the default), or edge, which makes edges 4 times --error long on screen and promises nothing."`
	MaxTriangles *int          `placeholder:"N" help:"A budget. When it binds, the mesh is coarser but whole."`
	Level        int           `default:"6" placeholder:"N" help:"Subdivisions of the icosahedron for the method uniform, from 0 to 9 (default 6)."`
	NoCull       bool          `help:"Keep what lies outside the view, coarse, so that the mesh is closed."`
}

// A meshing is a method with what it is asked for.
type meshing struct {
	gpu.Registration
	options gpu.Options
	target  lod.Target
}

// findMethod returns the index of the method that --lod names.
func (s *session) findMethod(name string) (int, error) {
	known := make([]string, len(s.methods))
	for i, m := range s.methods {
		known[i] = m.Name
	}
	index := slices.Index(known, name)
	if index < 0 {
		return 0, fault.Input("--lod is %q, but must be one of %s%s", name, strings.Join(known, ", "), setting.Suggest(name, known))
	}
	return index, nil
}

func (f *meshFlags) meshing(s *session) (meshing, error) {
	index, err := s.findMethod(f.LOD)
	if err := cmp.Or(err, within("error", f.Error, minError, maxError), within("level", f.Level, 0, uniform.MaxLevel)); err != nil {
		return meshing{}, err
	}
	m := meshing{s.methods[index], gpu.Options{Level: f.Level}, lod.Target{Error: f.Error, NoCull: f.NoCull, Criterion: f.Criterion}}
	if f.MaxTriangles == nil {
		return m, nil
	}
	m.target.Budget = *f.MaxTriangles
	return m, within("max-triangles", m.target.Budget, max(m.BaseTriangles, 1), lod.MaxTriangles)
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
		s.note("the budget binds at %d triangles, so the mesh is whole but coarser than asked; raise --max-triangles or --error", stats.Triangles)
	}
}
