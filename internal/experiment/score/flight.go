package score

import (
	"image"
	"maps"
	"path/filepath"
	"slices"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
)

// FlightFigures sum up the meshes of a flight, under the keys of a row of the benchmark. What was not measured is nil.
type FlightFigures struct {
	Triangles float64        `json:"triangles"`       // the mean
	Cracks    int            `json:"crack_pixels"`    // the sum
	Error     Spread         `json:"error_px"`        // over the pixels of all frames
	Pixels    int            `json:"measured_pixels"` // the sum
	Pop       Spread         `json:"pop_px"`          // over the watched frames; nil if none moved
	PopFrames PopFrames      `json:"pop_frames"`
	Frames    []FrameFigures `json:"frames"`
}

// PopFrames says how many frames the pops rest on.
type PopFrames struct {
	Watched int  `json:"watched"`      // that have a pop
	Moved   int  `json:"moved"`        // in which it is above 0
	Popped  *int `json:"over_half_px"` // nil if none moved
}

// FrameFigures are those of one mesh of a flight.
type FrameFigures struct {
	Number int    `json:"frame"`
	File   string `json:"file"`
	Figures
	// Pop is nil unless there is a mesh for the frame before, no cut since, and dry ground in view.
	Pop *float64 `json:"pop_px"`
}

// Flight measures each mesh from the camera of its frame, and reports how many are done.
func (s *Scorer) Flight(
	meshes Meshes, poses flight.Flight, size image.Point, report func(done int),
) (*FlightFigures, error) {
	var (
		f      FlightFigures
		errors = new(histogram)
		last   []lod.Face
		seen   bool
	)
	for done, number := range slices.Sorted(maps.Keys(meshes)) {
		still, err := s.measure(meshes[number], poses[number].View(size))
		if err != nil {
			return nil, err
		}
		frame := FrameFigures{Number: number, File: filepath.Base(meshes[number]), Figures: still.Figures}
		if meshes[number-1] != "" && !poses[number].Cut && still.Pixels > 0 {
			frame.Pop = new(still.picture.Pop(s.Terrain, last))
		}
		errors.add(still.errors)
		f.Frames, last, seen = append(f.Frames, frame), still.faces, seen || still.seen()
		f.Triangles, f.Cracks = f.Triangles+float64(still.Triangles), f.Cracks+len(still.cracks)
		report(done + 1)
	}
	if !seen {
		return nil, badinput.Errorf("no camera of the flight sees its mesh, nor need it see any ground")
	}
	f.Triangles /= float64(len(f.Frames))
	f.Error, f.Pixels = spreadOf(errors.reading()), errors.count
	if f.sumUpPops(); f.PopFrames.Moved == 0 {
		s.Warn("popping is not measured, since no visible ground moved between two frames in a row")
	}
	return &f, nil
}

// sumUpPops leaves the pops unknown if the surface never moved, which says nothing of what a change would do.
func (f *FlightFigures) sumUpPops() {
	var pops []float32
	popped := 0
	for _, frame := range f.Frames {
		if frame.Pop == nil {
			continue
		}
		if pops = append(pops, float32(*frame.Pop)); *frame.Pop > 0 {
			f.PopFrames.Moved++
		}
		if *frame.Pop > experiment.MaxPop {
			popped++
		}
	}
	if f.PopFrames.Watched = len(pops); f.PopFrames.Moved > 0 {
		f.Pop, f.PopFrames.Popped = spreadOf(meter.Read(pops)), &popped
	}
}
