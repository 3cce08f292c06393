// Package methods lists the methods of level of detail that come with planet.
package methods

import (
	"fmt"
	"slices"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/cbt"
	"github.com/planet/planet/gpu/clipmap"
	"github.com/planet/planet/gpu/stream"
	"github.com/planet/planet/gpu/tess"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/patch"
	"github.com/planet/planet/roam"
	"github.com/planet/planet/soar"
	"github.com/planet/planet/terrain"
)

var grid = gpu.Choice[int]{
	Name: "grid", Summary: "cells along a patch's edge", Default: patch.DefaultGrid, Values: []int{4, 8, 16, 32},
}

var spacing = gpu.Choice[string]{
	Name: "spacing", Summary: "one factor for all edges, which morphs, or one for each, as in most engines",
	Default: "equal", Values: []string{"equal", "fractional"},
}

func newTess(s *gpu.Scene, o gpu.Options) (gpu.Method, error) {
	if spacing.In(o) == "fractional" {
		return tess.NewFractional(s)
	}
	return tess.New(s)
}

var isotropic = gpu.Choice[bool]{
	Name: "isotropic", Summary: "whether errors are projected by their distance alone", Values: []bool{false, true},
}

func newSOAR(t *terrain.Terrain, o gpu.Options) lod.Refiner {
	if isotropic.In(o) {
		return soar.NewIsotropic(t)
	}
	return soar.New(t)
}

var transition = gpu.Range[float64]{
	Name: "transition", Summary: "the share of a ring's radius over which it blends into the next",
	Default: clipmap.DefaultTransition, Min: clipmap.MinTransition, Max: clipmap.MaxTransition,
}

func newClipmap(s *gpu.Scene, o gpu.Options) (gpu.Method, error) {
	return clipmap.New(s, transition.In(o))
}

// Adaptive returns the methods that keep the promise of lod.Target. The first is the default.
func Adaptive() []gpu.Registration {
	return []gpu.Registration{
		{
			Name: "patch", Summary: "a quadtree of cached grids that morph", BaseTriangles: patch.BaseTriangles,
			Parameters: []gpu.Parameter{grid},
			NewRefiner: func(t *terrain.Terrain, o gpu.Options) lod.Refiner { return patch.NewWithGrid(t, grid.In(o)) },
		},
		{
			Name: "roam", Summary: "split and merge queues on the CPU", BaseTriangles: roam.BaseTriangles,
			NewRefiner: func(t *terrain.Terrain, _ gpu.Options) lod.Refiner { return roam.New(t) },
		},
		{
			Name: "stream", Summary: "geometry-shader subdivision with transform feedback",
			BaseTriangles: stream.BaseTriangles,
			NewMethod:     func(s *gpu.Scene, _ gpu.Options) (gpu.Method, error) { return stream.New(s) },
		},
		{
			Name: "stream-rebuild", Summary: "the same, but from the icosahedron in every frame",
			BaseTriangles: stream.RebuildBaseTriangles,
			NewMethod:     func(s *gpu.Scene, _ gpu.Options) (gpu.Method, error) { return stream.NewRebuild(s) },
		},
		{
			Name: "cbt", Summary: "bisection in compute shaders; needs OpenGL 4.3", BaseTriangles: cbt.BaseTriangles,
			NewMethod: func(s *gpu.Scene, _ gpu.Options) (gpu.Method, error) { return cbt.New(s) },
		},
		{
			Name: "tess", Summary: "hardware tessellation of adaptive patches", BaseTriangles: tess.BaseTriangles,
			Parameters: []gpu.Parameter{spacing}, NewMethod: newTess,
		},
		{
			Name: "clipmap", Summary: "nested regular grids around the eye", BaseTriangles: clipmap.BaseTriangles,
			Parameters: []gpu.Parameter{transition}, NewMethod: newClipmap,
		},
		{
			Name: "soar", Summary: "top-down bisection in every frame, with nested errors",
			BaseTriangles: soar.BaseTriangles, Parameters: []gpu.Parameter{isotropic}, NewRefiner: newSOAR,
		},
	}
}

// All returns the adaptive methods, and then uniform.
func All() []gpu.Registration {
	return append(Adaptive(), gpu.Registration{
		Name: "uniform", Summary: "the icosahedron at one --level everywhere", BaseTriangles: uniform.BaseTriangles,
		NewRefiner: func(t *terrain.Terrain, o gpu.Options) lod.Refiner { return uniform.New(t, o.Level) },
	})
}

// Check returns an error if a method is not properly registered, or if two have one name.
func Check(methods []gpu.Registration) error {
	for i, m := range methods {
		if err := m.Check(); err != nil {
			return err
		}
		if slices.ContainsFunc(methods[:i], func(earlier gpu.Registration) bool { return earlier.Name == m.Name }) {
			return fmt.Errorf("two methods have the name %s", m.Name)
		}
	}
	return nil
}

// IsAdaptive reports whether a method heeds a target error.
func IsAdaptive(m gpu.Registration) bool { return m.Name != "uniform" }

// Names returns the name of each method.
func Names(methods []gpu.Registration) []string {
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.Name
	}
	return names
}
