package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/experiment/report"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/internal/output/resume"
)

type benchCommands struct {
	Run     benchCommand   `cmd:"" default:"withargs" help:"Compare methods of level of detail at equal measured error. The word run may be left out."`
	Compare compareCommand `cmd:"" help:"Show what changed between two benchmarks."`
	Merge   mergeCommand   `cmd:"" help:"Join the shards of a benchmark, and write its report."`
	Noise   noiseCommand   `cmd:"" help:"Time the noise kernels. It needs no OpenGL."`
}

type benchCommand struct {
	Output    string       `short:"o" required:"" placeholder:"DIR" help:"The folder for the results. Given again, it resumes; with longer lists, it runs only what is new."`
	Plan      planFlags    `embed:"" group:"The experiment: every combination of the lists"`
	Manifest  *string      `placeholder:"FILE" help:"Repeat the experiment of a manifest.json, with its worlds."`
	Shard     resume.Shard `placeholder:"I/N" help:"Do only the Ith of N parts, from 1, for \"planet bench merge\". N is at most ${shards}."`
	Overwrite bool         `help:"Discard the runs and the report that the folder holds."`
	Timer     string       `enum:"auto,query,finish" default:"auto" placeholder:"HOW" help:"query reads the GPU's clock, and finish waits for the driver. The default, auto, takes query where it proves true."`

	Device deviceFlag `embed:""`
}

func (*benchCommand) Help() string {
	return "It prints tables and a verdict, and writes report.html, summary.json, frames.csv, manifest.json, " +
		"benchstat.txt, table.tex, plots and pictures.\n\n" +
		"See also \"planet bench compare\", \"planet bench merge\" and \"planet bench noise\"."
}

// planner checks the flags, and returns what makes the plan once the kind of driver is known.
func (c *benchCommand) planner(s *session) (func(software bool) (experiment.Plan, error), error) {
	if c.Manifest == nil {
		specs, worlds, err := c.Plan.worldSpecs(s)
		// A thousand worlds take minutes to build, so the plan is checked first, with the smaller defaults.
		if err == nil {
			_, err = c.Plan.plan(s, worlds, true)
		}
		for i := 0; i < len(specs) && err == nil; i++ {
			var w choice
			if w, err = s.build(specs[i]); err == nil {
				worlds[i] = experiment.WorldOf(worlds[i].Name, w.World)
			}
		}
		return func(software bool) (experiment.Plan, error) { return c.Plan.plan(s, worlds, software) }, err
	}
	if !reflect.ValueOf(c.Plan).IsZero() || !reflect.ValueOf(*s.world).IsZero() {
		return nil, badinput.Errorf(
			"--manifest gives the whole experiment, so it cannot go with flags that choose a world or a part of one")
	}
	old, err := experiment.Open(*c.Manifest)
	if err != nil {
		return nil, fmt.Errorf("--manifest: %w", err)
	}
	if err := old.Plan.Check(s.methods); err != nil {
		return nil, badinput.Errorf("%s: %w", *c.Manifest, err)
	}
	for i, stored := range old.Plan.Worlds {
		w, failure := stored.Build()
		if failure != nil {
			return nil, badinput.Errorf("%s: %w", *c.Manifest, failure)
		}
		if old.Plan.Worlds[i] = experiment.WorldOf(stored.Name, w); w.Fingerprint() != stored.Fingerprint {
			s.note("warning: the world %s now has other heights than when %s was written", stored.Name, *c.Manifest)
		}
		for _, f := range old.Plan.Flights {
			_, failure := f.Over(w.Terrain)
			err = errors.Join(err, failure)
		}
	}
	if err != nil {
		return nil, badinput.Errorf("%s: %w", *c.Manifest, err)
	}
	return func(bool) (experiment.Plan, error) { return old.Plan, nil }, nil
}

func (c *benchCommand) Run(s *session) error {
	inTheWay := experiment.OwnFiles(c.Output)
	if err := cmp.Or(
		outfile.CheckFolder(c.Output), s.spareWorld(otherFile, inTheWay...), spare("--flight", c.Plan.Flight, inTheWay),
		spare("--worlds", c.Plan.Worlds, inTheWay),
	); err != nil {
		return err
	}
	planner, err := c.planner(s)
	if err != nil {
		return err
	}
	context, err := c.Device.open(s)
	if err != nil {
		return err
	}
	defer context.Release()
	plan, err := planner(context.Software)
	if err != nil {
		return err
	}
	var leftOut func(name string, why error)
	if c.Plan.LOD == nil && c.Manifest == nil {
		leftOut = func(name string, why error) { s.note("leaving out %s: %v", name, why) }
	}
	if err := plan.KeepAvailable(context, s.methods, leftOut); err != nil {
		return err
	}
	timer := experiment.Timer(c.Timer)
	if c.Timer == "auto" {
		timer = experiment.ChooseTimer(context)
	} else if timer == experiment.Query && !context.Timestamps {
		return badinput.Errorf("--timer is query, but %s has no clock for that", context.Renderer)
	}
	sweep, err := experiment.Begin(c.Output, experiment.NewManifest(context, timer, plan), c.Shard, c.Overwrite)
	if err != nil {
		return err
	}
	defer sweep.End()
	if sweep.Kept > 0 {
		s.note("%s already holds %d of the %d runs; --overwrite would measure those again",
			c.Output, sweep.Kept, sweep.Kept+len(sweep.Remaining))
	}
	bar := progress.New(s.stderr, len(sweep.Remaining), "runs")
	err = sweep.Run(context, s.methods, func(done int) error {
		bar.Set(done)
		return nil
	})
	if bar.Close(); err != nil {
		return err
	}
	if c.Shard.Of > 1 {
		s.note("shard %d of %d is done; when all are, join their folders with \"planet bench merge\"",
			c.Shard.Number, c.Shard.Of)
		return nil
	}
	return s.report(sweep.Store)
}

// report writes and prints the results. It fails after that if a method did.
func (s *session) report(store *experiment.Store) error {
	summary, err := experiment.Summarise(store)
	if err != nil {
		return err
	}
	r := report.Report{Manifest: store.Manifest, Summary: summary}
	if _, err := io.WriteString(s.stdout, r.Text()); err != nil {
		return err
	}
	if err := r.Write(store); err != nil {
		return err
	}
	s.note("the report is %s", filepath.Join(store.Folder, report.Page))
	if i := slices.IndexFunc(summary.Rows, func(r experiment.Row) bool { return r.Failure != "" }); i >= 0 {
		return fmt.Errorf("%s failed: %s", summary.Rows[i].Series, summary.Rows[i].Failure)
	}
	return nil
}
