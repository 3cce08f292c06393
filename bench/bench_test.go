package bench_test

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/bench"
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/testutil/faulty"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

func TestAnExperimentStopsResumesAndIsReadBack(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var reported []int
	e := bench.Experiment{
		Worlds:  []*world.World{testworld.New(t, "tiny"), testworld.New(t, "tiny", "terrain.relief=2")},
		Methods: []string{"roam", "empty"}, Extra: []gpu.Registration{faulty.Empty()}, Flights: []string{"orbit"},
		Errors: []float64{4}, Size: image.Pt(64, 36), Frames: 2, Runs: 2, Show: render.Mask, Folder: t.TempDir(),
		Progress: func(done, total int) {
			reported = append(reported, total-done)
			cancel()
		},
	}
	if _, err := bench.Run(ctx, e); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	rows, err := bench.Run(t.Context(), e)
	if err != nil || len(rows) != 4 || !slices.Equal(reported, []int{11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}) {
		t.Fatalf("%d rows, after runs that left %v to do: %v", len(rows), reported, err)
	}
	roam, empty := rows[2], rows[3]
	if roam.World != "tiny#2" || roam.Triangles <= rows[0].Triangles || !(roam.Frame.Low <= roam.Frame.Mean) ||
		!slices.Contains(empty.Faults, "draws nothing") || !math.IsNaN(empty.Error.P99) {
		t.Errorf("the rows are %+v", rows)
	}
	read, err := bench.Read(e.Folder)
	if err != nil || read[2].Triangles != roam.Triangles || math.Abs(read[2].Frame.Mean/roam.Frame.Mean-1) > 1e-6 {
		t.Errorf("read back as %+v: %v", read, err)
	}
}

func TestABadExperimentIsRefused(t *testing.T) {
	for want, e := range map[string]bench.Experiment{
		`did you mean "roam"`: {Methods: []string{"raom"}}, "--error is NaN": {Errors: []float64{math.NaN()}},
		"--runs is -1": {Runs: -1}, "--size is 5x0": {Size: image.Pt(5, 0)}, "--flight": {Flights: []string{"nowhere"}},
	} {
		if _, err := bench.Run(t.Context(), e); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestRowsOfRelease1LackOnlyWhatItDidNotMeasure(t *testing.T) {
	rows, err := bench.Read("../app/testdata/version1/bench")
	if err != nil || len(rows) == 0 || !(rows[0].Triangles > 0 && rows[0].Frame.Mean > 0) ||
		!math.IsNaN(rows[0].GPUWaits) {
		t.Errorf("%+v: %v", rows, err)
	}
}
