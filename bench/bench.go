// Package bench runs the benchmark from a Go program, and reads its results. It does what "planet bench" does, and
// docs/benchmark.md says what each figure means.
package bench

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"slices"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/experiment/report"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// An Experiment is every combination of its lists. A field that is left empty has the default of its flag, which
// may depend on whether the renderer is a GPU.
type Experiment struct {
	Worlds  []*world.World // each goes by the name of its preset, with "#2" added to a second of the same seed
	Methods []string       // --lod
	Flights []string       // --flight: names or files
	Errors  []float64      // --error: targets in pixels
	// AtErrors are measured errors, for which each method's target is found: --at-error. Errors then has no default.
	AtErrors []float64
	Budgets  []int // --max-triangles

	Size         image.Point // --size
	Frames, Runs int         // --frames and --runs
	QualityOnly  bool        // --runs 0
	PopFrames    int         // --pop-frames
	ImageMetrics bool        // --metrics psnr,ssim,flip
	Show         render.Show
	Quality      render.Quality
	Plants       bool   // --plants
	Device       string // --device

	// Extra are methods of your own, which Methods may name.
	Extra []gpu.Registration
	// Folder, if set, gets the files and the report of "planet bench -o". Given again, it resumes, and with
	// longer lists it runs only what is new.
	Folder string
	// Progress, if set, is called after each run.
	Progress func(done, total int)
}

// Run does an experiment, and returns a row for each combination. A method that fails is no error: its rows say so.
// Cancelling ctx stops it after the run under way.
//
// It opens an OpenGL context of its own, so the calling goroutine must have none. On macOS it must be the main one.
func Run(ctx context.Context, e Experiment) ([]Row, error) {
	offered := slices.Concat(methods.All(), e.Extra)
	if err := cmp.Or(methods.Check(offered), ctx.Err()); err != nil {
		return nil, err
	}
	device, err := gpu.HeadlessOn(e.Device)
	if err != nil {
		return nil, err
	}
	defer device.Release()
	plan, err := e.plan(device, offered)
	if err != nil {
		return nil, err
	}
	folder := e.Folder
	if folder == "" {
		if folder, err = os.MkdirTemp("", "planet-bench-"); err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(folder) }()
	}
	manifest := experiment.NewManifest(device, experiment.ChooseTimer(device), plan)
	sweep, err := experiment.Begin(folder, manifest, resume.Shard{}, false)
	if err != nil {
		return nil, err
	}
	defer sweep.End()
	err = sweep.Run(device, offered, func(done int) error {
		if e.Progress != nil {
			e.Progress(sweep.Kept+done, sweep.Kept+len(sweep.Remaining))
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	summary, err := experiment.Summarise(sweep.Store)
	if err == nil && e.Folder != "" {
		err = (&report.Report{Manifest: sweep.Manifest, Summary: summary}).Write(sweep.Store)
	}
	return rowsOf(summary), err
}

func (e *Experiment) plan(device *gpu.Context, offered []gpu.Registration) (p experiment.Plan, err error) {
	p = experiment.DefaultPlan(offered, device.Software)
	if p.AtErrors = e.AtErrors; len(e.AtErrors) > 0 {
		p.Errors = []float64{}
	}
	p.Methods, p.Errors, p.Budgets = or(e.Methods, p.Methods), or(e.Errors, p.Errors), or(e.Budgets, p.Budgets)
	p.Show, p.Quality, p.Runs = cmp.Or(e.Show, p.Show), cmp.Or(e.Quality, p.Quality), cmp.Or(e.Runs, p.Runs)
	if p.Plants = e.Plants; e.Plants {
		p.Show = cmp.Or(e.Show, render.Shaded)
	}
	if p.PopFrames = cmp.Or(e.PopFrames, p.PopFrames); e.QualityOnly {
		p.Runs = 0
	}
	if e.ImageMetrics {
		p.Metrics = experiment.Metrics()
	}
	size := cmp.Or(e.Size, p.Size())
	p.Width, p.Height, p.NoPictures = size.X, size.Y, e.Folder == ""
	if e.Frames != 0 {
		p.Frames, p.MeterEvery = e.Frames, 1
	}
	if p.Worlds, err = describe(e.Worlds); err == nil && len(e.Flights) > 0 {
		err = p.SetFlights(e.Flights)
	}
	if err == nil {
		err = p.Check(offered)
	}
	if err != nil {
		return p, err
	}
	var leftOut func(string, error)
	if len(e.Methods) == 0 {
		leftOut = func(string, error) {} // the default is those that the driver runs
	}
	err = p.KeepAvailable(device, offered, leftOut)
	return p, err
}

func or[T any](given, otherwise []T) []T {
	if len(given) > 0 {
		return given
	}
	return otherwise
}

// describe names the worlds, or the default one if there are none.
func describe(worlds []*world.World) (described []experiment.World, err error) {
	if len(worlds) == 0 {
		spec, _ := world.Preset(world.Presets()[0]) // it is one of the presets
		earth, err := world.Build(spec)
		if err != nil {
			return nil, err
		}
		worlds = []*world.World{earth}
	}
	counts := map[[2]string]int{}
	for _, w := range worlds {
		name := w.Spec.Preset()
		key := [2]string{name, string(w.Spec.Seed)}
		if counts[key]++; counts[key] > 1 {
			name += fmt.Sprint("#", counts[key])
		}
		described = append(described, experiment.WorldOf(name, w))
	}
	return described, nil
}
