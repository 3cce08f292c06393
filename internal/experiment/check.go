package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/render"
)

// MeterBytes is about the memory that metering takes for each pixel.
const MeterBytes = 40

// distinct refuses a list that is empty, or that has two items of one identity.
func distinct[T any, I comparable](flag string, items []T, identity func(T) I) error {
	if len(items) == 0 {
		return badinput.Errorf("--%s is empty", flag)
	}
	seen := map[I]bool{}
	for _, item := range items {
		if seen[identity(item)] {
			return badinput.Errorf("--%s has %v twice", flag, identity(item))
		}
		seen[identity(item)] = true
	}
	return nil
}

func itself[T any](value T) T { return value }

// Check refuses a plan that cannot be run with the methods on offer. Its errors name flags of planet bench.
func (p *Plan) Check(offered []gpu.Registration) error {
	err := cmp.Or(
		distinct("lod", slices.Compact(slices.Sorted(slices.Values(p.Methods))), itself),
		distinct("criterion", p.Criteria, itself), distinct("shading", p.Shadings, itself),
		distinct("max-triangles", p.Budgets, itself),
		distinct("flight", p.Flights, func(f flight.Source) string { return f.Name }),
		distinct("seeds, --presets or --worlds", p.Worlds, func(w World) string {
			return w.Name + " with the seed " + string(w.Seed)
		}),
		limits.Frame(p.Size()), limits.OneOf("show", p.Show, render.Shows()),
		limits.OneOf("quality", p.Quality, render.Qualities()),
		limits.Within("level", p.Level), limits.Within("frames", p.Frames), limits.Within("meter-every", p.MeterEvery),
		limits.Within("runs", p.Runs), limits.Within("pop-frames", p.PopFrames),
	)
	if len(p.Errors) > 0 || len(p.AtErrors) == 0 {
		err = cmp.Or(err, distinct("error", p.Errors, itself))
	}
	for _, pixels := range p.AtErrors {
		err = cmp.Or(err, distinct("at-error", p.AtErrors, itself), limits.Within("at-error", pixels))
	}
	for _, metric := range p.Metrics {
		err = cmp.Or(err, distinct("metrics", p.Metrics, itself), limits.OneOf("metrics", metric, Metrics()))
	}
	for _, shading := range p.Shadings {
		err = cmp.Or(err, limits.OneOf("shading", cmp.Or(shading, render.Cached), render.Shadings()))
	}
	for _, pixels := range p.Errors {
		err = cmp.Or(err, limits.Within("error", pixels))
	}
	for _, name := range p.Methods {
		method, missing := limits.Method(offered, name)
		err = cmp.Or(err, missing)
		for _, budget := range p.Budgets {
			err = cmp.Or(err, limits.Budget(method, budget))
		}
	}
	if err == nil && p.CountJobs() > MaxJobs {
		return badinput.Errorf("the sweep has %.0f runs, but may have at most %d", p.CountJobs(), MaxJobs)
	}
	return cmp.Or(err, limits.Memory("size", p.Width*p.Height, 2*MeterBytes)) // popping takes two pictures
}

// KeepAvailable opens each of the plan's methods once. One that cannot be opened is an error, unless there is a
// function to tell that it is left out, and another method remains.
func (p *Plan) KeepAvailable(
	context *gpu.Context, offered []gpu.Registration, leftOut func(name string, why error),
) error {
	w, err := p.Worlds[0].Build()
	if err != nil {
		return err
	}
	scene := context.NewScene(w.Terrain)
	defer scene.Release()
	for _, name := range slices.Compact(slices.Sorted(slices.Values(p.Methods))) {
		r, err := limits.Method(offered, name)
		if err != nil {
			return err
		}
		err = Recovering(context, func() error {
			method, err := r.Open(scene, gpu.Options{})
			if err == nil {
				method.Release()
			}
			return err
		})
		switch {
		case err == nil || errors.Is(err, errPanic): // its rows will say so
		case leftOut != nil && len(p.Methods) > 1:
			leftOut(r.Name, err)
			p.Methods = slices.DeleteFunc(p.Methods, func(name string) bool { return name == r.Name })
		default:
			return fmt.Errorf("--lod %s: %w", r.Name, err)
		}
	}
	return nil
}
