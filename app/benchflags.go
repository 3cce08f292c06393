package app

import (
	"path/filepath"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

// planFlags describe an experiment. What they leave out depends on the driver.
type planFlags struct {
	LOD          []string         `name:"lod" placeholder:"A,B" help:"Any of ${methods}. The default is all that work here but uniform. Name one twice to compare it with itself."`
	Flight       []string         `placeholder:"A,B" help:"Any of ${flights}, all, or flight files. The default is descent,skim, or descent on a software renderer."`
	Error        []float64        `placeholder:"PX,PX" help:"The targets of pixel error (default 1,2,4, or 2,4,8 on a software renderer). It takes two or more to compare at equal measured error."`
	AtError      []float64        `placeholder:"PX,PX" help:"Measured errors (the 99th percentile) to compare at. For each, it finds the target of every method. --error then has no default."`
	MaxTriangles []int            `placeholder:"N,N" help:"Budgets. The default is none."`
	Criterion    []lod.Criterion  `placeholder:"A,B" help:"What decides where to refine: error (the default), edge, or both."`
	Shading      []render.Shading `placeholder:"A,B" help:"How pixels get their normals: analytic, finite-difference or cached. The default is the quality's own."`
	Presets      []string         `placeholder:"A,B" help:"Presets to sweep in place of --preset."`
	Seeds        []string         `placeholder:"A,B" help:"Seeds to sweep in place of --seed. Write a comma in a seed as \\,."`
	Worlds       []string         `placeholder:"FILE,FILE" help:"World files to sweep in place of --world."`

	Size       *pictureSize        `placeholder:"WxH" help:"Size of the picture (default 1280x720, or 320x180 on a software renderer). A side is at most ${frameSide}."`
	Frames     *int                `placeholder:"N" help:"Frames to measure of each flight, in up to four stretches (default 120, or 12 on a software renderer)."`
	MeterEvery *int                `placeholder:"N" help:"Meter the quality of every Nth frame only. The default is all of --frames, or without that flag about 12."`
	PopFrames  *int                `placeholder:"N" help:"Watch for pops until the surface has moved in this many frames (default 80). As many as the flight has watch all of it."`
	Metrics    []experiment.Metric `placeholder:"A,B" help:"Compare pictures with those of a fine mesh, by any of psnr, ssim and flip."`
	Runs       *int                `placeholder:"N" help:"Timed runs of each case (default 5, or 4 on a software renderer). Intervals need two or more, and 0 measures quality alone."`
	Show       *render.Show        `placeholder:"MODE" help:"What to draw (default shaded, or mask on a software renderer). mask times the geometry alone."`
	Quality    *render.Quality     `placeholder:"Q" help:"Of the shading (default high, or low on a software renderer)."`
	Level      *int                `placeholder:"N" help:"Subdivisions for the method uniform (default 6)."`
	NoCull     bool                `help:"Keep what lies outside the view."`
	Plants     bool                `help:"Draw the plants and loose rocks too, which adds to the time of shaded frames. They are never metered."`
	NoPictures bool                `help:"Draw no pictures, wireframes or error maps."`
}

// plan returns the experiment, with the defaults of a GPU or else a software renderer for what the flags leave out.
func (f *planFlags) plan(s *session, worlds []experiment.World, software bool) (experiment.Plan, error) {
	p := experiment.DefaultPlan(s.methods, software)
	if p.Plants = f.Plants; f.Shading != nil || f.Plants {
		p.Show = render.Shaded
	}
	if f.Frames != nil {
		p.MeterEvery = 1
	}
	if p.AtErrors, p.Metrics = f.AtError, f.Metrics; f.AtError != nil {
		p.Errors = []float64{}
	}
	size := given(f.Size, pictureSize(p.Size()))
	p.Worlds, p.Width, p.Height, p.NoCull, p.NoPictures = worlds, size.X, size.Y, f.NoCull, f.NoPictures
	p.Methods, p.Criteria = listed(f.LOD, p.Methods...), listed(f.Criterion, p.Criteria...)
	p.Errors, p.Budgets = listed(f.Error, p.Errors...), listed(f.MaxTriangles, p.Budgets...)
	p.Shadings, p.Show, p.Quality = listed(f.Shading, p.Shadings...), given(f.Show, p.Show), given(f.Quality, p.Quality)
	p.Frames, p.MeterEvery = given(f.Frames, p.Frames), given(f.MeterEvery, p.MeterEvery)
	p.Level, p.Runs, p.PopFrames = given(f.Level, p.Level), given(f.Runs, p.Runs), given(f.PopFrames, p.PopFrames)
	if f.Flight != nil {
		if err := p.SetFlights(f.Flight); err != nil {
			return p, err
		}
	}
	return p, p.Check(s.methods)
}

// worldSpecs returns every preset or file with every seed, and the other world flags applied. It builds none.
func (f *planFlags) worldSpecs(s *session) (specs []recipe, named []experiment.World, err error) {
	flags := *s.world
	if f.Presets != nil && (flags.File != nil || flags.Preset != nil) || f.Seeds != nil && flags.Seed != nil {
		return nil, nil, badinput.Errorf("--presets cannot go with --preset or --world, nor --seeds with --seed")
	}
	if f.Worlds != nil && (flags.File != nil || flags.Preset != nil) {
		return nil, nil, badinput.Errorf("--worlds cannot go with --preset or --world")
	}
	if n := max(len(f.Presets)+len(f.Worlds), 1) * max(len(f.Seeds), 1); n > maxListItems {
		return nil, nil, badinput.Errorf(
			"--presets, --worlds and --seeds make %d worlds, but a sweep may have at most %d", n, maxListItems)
	}
	seeds := []*string{flags.Seed}
	if f.Seeds != nil {
		seeds = nil
		for i := range f.Seeds {
			seeds = append(seeds, &f.Seeds[i])
		}
	}
	for _, flags := range f.sources(flags) {
		if f.Worlds != nil {
			s.stored = nil // it holds one file
		}
		for _, flags.Seed = range seeds {
			r, err := flags.read(s)
			if err != nil {
				return nil, nil, err
			}
			specs = append(specs, r)
			name := filepath.Base(given(flags.File, flags.preset()))
			if len(flags.DEM) > 0 {
				name += " with " + filepath.Base(flags.DEM[len(flags.DEM)-1])
			}
			named = append(named, experiment.World{Name: name, Seed: r.Seed})
		}
	}
	return specs, named, nil
}

// sources returns the world flags with each preset, and then each file, of the sweep.
func (f *planFlags) sources(flags worldFlags) (all []worldFlags) {
	for i := range f.Presets {
		all = append(all, flags)
		all[len(all)-1].Preset = &f.Presets[i]
	}
	for i := range f.Worlds {
		all = append(all, flags)
		all[len(all)-1].File = &f.Worlds[i]
	}
	return listed(all, flags)
}
