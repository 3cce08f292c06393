package app

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

var qualities = []render.Quality{render.Low, render.Medium, render.High}

// planFlags describe an experiment. What they leave out depends on the driver.
type planFlags struct {
	LOD          []string         `name:"lod" placeholder:"A,B" help:"The methods. The default is all that work here but uniform. Name one twice to compare it with itself."`
	Flight       []string         `placeholder:"A,B" help:"Any of ${flights}, all, or flight files. The default is descent,skim, or descent on a software renderer."`
	Error        []float64        `placeholder:"PX,PX" help:"The targets of pixel error (default 1,2,4, or 2,4,8 on a software renderer). It takes two or more to compare at equal measured error."`
	MaxTriangles []int            `placeholder:"N,N" help:"Budgets. The default is none."`
	Criterion    []lod.Criterion  `placeholder:"A,B" help:"What decides where to refine: error (the default), edge, or both."`
	Shading      []render.Shading `placeholder:"A,B" help:"How pixels get their normals: analytic, finite-difference or cached. The default is the quality's own."`
	Presets      []string         `placeholder:"A,B" help:"Presets to sweep in place of --preset."`
	Seeds        []string         `placeholder:"A,B" help:"Seeds to sweep in place of --seed. Write a comma in a seed as \\,."`

	Size       *pictureSize    `placeholder:"WxH" help:"Size of the picture (default 1280x720, or 320x180 on a software renderer). A side is at most ${frameSide}."`
	Frames     *int            `placeholder:"N" help:"Frames to measure of each flight, in up to four stretches (default 120, or 12 on a software renderer)."`
	MeterEvery *int            `placeholder:"N" help:"Meter the quality of every Nth frame only. The default is all of --frames, or without that flag about 12."`
	Runs       *int            `placeholder:"N" help:"Timed runs of each case (default 5, or 4 on a software renderer). Intervals need two or more."`
	Show       *render.Show    `placeholder:"MODE" help:"What to draw (default shaded, or mask on a software renderer). mask times the geometry alone."`
	Quality    *render.Quality `placeholder:"Q" help:"Of the shading (default high, or low on a software renderer)."`
	Level      *int            `placeholder:"N" help:"Subdivisions for the method uniform (default 6)."`
	NoCull     bool            `help:"Keep what lies outside the view."`
	NoPictures bool            `help:"Leave the pictures and error maps out of the report."`
}

// plan returns the experiment, at sizes that a GPU or else a software renderer gets through in minutes.
func (f *planFlags) plan(s *session, worlds []experiment.World, software bool) (p experiment.Plan, err error) {
	size, frames, show, quality, flights := pictureSize{1280, 720}, 120, render.Shaded, render.High, []string{flight.Descent, flight.Skim}
	errors, runs := []float64{1, 2, 4}, 5
	if software {
		errors, runs = []float64{2, 4, 8}, 4
		size, frames, show, quality, flights = pictureSize{320, 180}, 12, render.Mask, render.Low, flights[:1]
	}
	if f.Shading != nil {
		show = render.Shaded
	}
	every := 1
	if f.Frames == nil {
		every = frames / 12
	}
	size = given(f.Size, size)
	var adaptive []string
	for _, m := range s.methods {
		if isAdaptive(m) {
			adaptive = append(adaptive, m.Name)
		}
	}
	p = experiment.Plan{
		Methods: listed(f.LOD, adaptive...), Criteria: listed(f.Criterion, lod.ByError), Shadings: listed(f.Shading, ""),
		Errors: listed(f.Error, errors...), Budgets: listed(f.MaxTriangles, 0),
		Level: given(f.Level, 6), NoCull: f.NoCull, NoPictures: f.NoPictures, Width: size.X, Height: size.Y, Show: given(f.Show, show), Quality: given(f.Quality, quality),
		Frames: given(f.Frames, frames), MeterEvery: given(f.MeterEvery, every), Runs: given(f.Runs, runs), Worlds: worlds,
	}
	if flights = listed(f.Flight, flights...); slices.Equal(flights, []string{"all"}) {
		flights = flight.Names()
	}
	p.Flights = make([]experiment.Flight, len(flights))
	for i, name := range flights {
		if p.Flights[i], err = findFlight(name); err != nil {
			return p, err
		}
	}
	return p, s.checkPlan(&p)
}

// isAdaptive reports whether a method heeds a target error.
func isAdaptive(m gpu.Registration) bool { return m.Name != "uniform" }

// worlds returns every preset with every seed, each with the other world flags applied.
func (f *planFlags) worlds(s *session) (worlds []experiment.World, err error) {
	flags := *s.world
	if f.Presets != nil && (flags.File != nil || flags.Preset != nil) || f.Seeds != nil && flags.Seed != nil {
		return nil, badinput.Errorf("--presets cannot go with --preset or --world, nor --seeds with --seed")
	}
	if n := max(len(f.Presets), 1) * max(len(f.Seeds), 1); n > maxListItems {
		return nil, badinput.Errorf("--presets and --seeds make %d worlds, but a sweep may have at most %d", n, maxListItems)
	}
	seeds := []*string{flags.Seed}
	if f.Seeds != nil {
		seeds = nil
		for i := range f.Seeds {
			seeds = append(seeds, &f.Seeds[i])
		}
	}
	each := *s
	each.world = &flags
	for _, preset := range listed(f.Presets, flags.preset()) {
		flags.Preset = &preset
		for _, flags.Seed = range seeds {
			w, err := each.openWorld()
			if err != nil {
				return nil, err
			}
			worlds = append(worlds, experiment.WorldOf(filepath.Base(given(flags.File, preset)), w.World))
		}
	}
	return worlds, nil
}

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

// checkPlan serves plans from flags and from manifests alike.
func (s *session) checkPlan(p *experiment.Plan) error {
	err := cmp.Or(
		distinct("lod", slices.Compact(slices.Sorted(slices.Values(p.Methods))), itself),
		distinct("criterion", p.Criteria, itself), distinct("shading", p.Shadings, itself),
		distinct("error", p.Errors, itself), distinct("max-triangles", p.Budgets, itself),
		distinct("flight", p.Flights, func(f experiment.Flight) string { return f.Name }),
		distinct("seeds or --presets", p.Worlds, func(w experiment.World) string { return w.Name + " with the seed " + string(w.Seed) }),
		checkFrame(p.Size()), oneOf("show", p.Show, render.Shows()), oneOf("quality", p.Quality, qualities),
		within("level", p.Level), within("frames", p.Frames), within("meter-every", p.MeterEvery), within("runs", p.Runs),
	)
	for _, shading := range p.Shadings {
		err = cmp.Or(err, oneOf("shading", cmp.Or(shading, render.Cached), render.Shadings()))
	}
	for _, pixels := range p.Errors {
		err = cmp.Or(err, within("error", pixels))
	}
	for _, name := range p.Methods {
		index, missing := s.findMethod(name)
		err = cmp.Or(err, missing)
		for _, budget := range p.Budgets {
			err = cmp.Or(err, checkBudget(s.methods[index], budget))
		}
	}
	if err == nil && p.CountJobs() > experiment.MaxJobs {
		return badinput.Errorf("the sweep has %.0f runs, but may have at most %d", p.CountJobs(), experiment.MaxJobs)
	}
	return cmp.Or(err, afford("size", p.Width*p.Height, 2*meterBytes)) // popping takes two pictures
}
