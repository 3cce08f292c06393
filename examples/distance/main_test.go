package main

import (
	"image"
	"slices"
	"testing"

	"github.com/planet/planet/bench"
	"github.com/planet/planet/conformance"
	"github.com/planet/planet/gpu"
)

func TestConformance(t *testing.T) {
	if err := conformance.Check(registration); err != nil {
		t.Error(err)
	}
}

// At a loose target, the eye can be close over a triangle whose edges are all far away.
func TestALooseTargetIsKept(t *testing.T) {
	rows, err := bench.Run(t.Context(), bench.Experiment{
		Extra: []gpu.Registration{registration}, Methods: []string{registration.Name}, Flights: []string{"descent"},
		Errors: []float64{8}, Size: image.Pt(96, 54), Frames: 2, PopFrames: 1, QualityOnly: true, Folder: t.TempDir(),
	})
	if err != nil || len(rows) != 1 || slices.Contains(rows[0].Faults, "misses its target") {
		t.Errorf("got %+v: %v", rows, err)
	}
}
