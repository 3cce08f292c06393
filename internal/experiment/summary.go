package experiment

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// A Summary is the content of summary.json.
type Summary struct {
	Version  int   `json:"version"`
	Software bool  `json:"software"`
	Rows     []Row `json:"rows"`
}

// A Key tells the rows of an experiment apart, and matches them with another's.
type Key struct {
	World       string         `json:"world"`
	Seed        world.Seed     `json:"seed"`
	Flight      string         `json:"flight"`
	Series      string         `json:"series"` // the method with its options, as tables name it
	Method      string         `json:"method"`
	Criterion   lod.Criterion  `json:"criterion"`
	Shading     render.Shading `json:"shading,omitempty"`
	ErrorTarget float64        `json:"error_target"` // as given, or as found for AtError
	AtError     float64        `json:"at_error,omitempty"`
	Budget      int            `json:"max_triangles,omitempty"`
}

// Asked returns the key without the target that a search found, and so as the plan gave it.
func (k Key) Asked() Key {
	if k.AtError > 0 {
		k.ErrorTarget = 0
	}
	return k
}

// A Row sums up a case. Counts are means for a frame, unless they say otherwise.
type Row struct {
	Key
	Faults  []Fault `json:"faults"`
	Failure string  `json:"failure,omitempty"`

	Triangles    Number    `json:"triangles"`
	Error        Spread    `json:"error_px"`
	Kept         Number    `json:"promise_kept"` // the share of frames, of those that the promise covers
	OverBudget   Number    `json:"over_budget"`  // the share of frames
	Cracks       Number    `json:"crack_pixels"` // in all metered frames together
	Pop          Spread    `json:"pop_px"`
	PopFrames    PopFrames `json:"pop_frames"`
	Angles       Angles    `json:"smallest_angle_deg"`
	SettleFrames Number    `json:"settle_frames"`
	Passes       int       `json:"quality_passes,omitempty"` // that AtError took

	Image          *Likeness `json:"image,omitempty"`
	ReferenceError *Number   `json:"reference_error_px,omitempty"` // the worst p99 of the reference's own frames

	Update       Times    `json:"update_ms"`
	Frame        Times    `json:"frame_ms"`
	ColdStart    Estimate `json:"cold_start_ms"`
	Topology     Number   `json:"topology_ms"`
	Displacement Number   `json:"displacement_ms"`
	Upload       Number   `json:"upload_ms"`
	Background   Number   `json:"background_ms"`
	Spans        []Span   `json:"spans"`

	Splits         Number `json:"splits"`
	Merges         Number `json:"merges"`
	UploadedBytes  Number `json:"uploaded_bytes"`
	CPUBytes       Number `json:"cpu_bytes"` // at most
	GPUBytes       Number `json:"gpu_bytes"` // at most
	Allocations    Number `json:"allocations"`
	AllocatedBytes Number `json:"allocated_bytes"`
	Collections    Number `json:"gc_cycles"`
	Paused         Number `json:"gc_pause_ms"`
	Waits          Number `json:"gpu_waits"`
	UploadCalls    Number `json:"upload_calls"`

	// What the row was made from. A summary that was read back lacks them.
	Case     int       `json:"-"` // its index in the plan
	Timings  []*Timing `json:"-"`
	Metering *Metering `json:"-"`
}

// UnmarshalJSON leaves unknown what a row of release 1 lacks.
func (r *Row) UnmarshalJSON(text []byte) error {
	type fields Row
	r.Waits, r.UploadCalls, r.PopFrames = None(), None(), PopFrames{None(), None(), None()}
	return json.Unmarshal(text, (*fields)(r))
}

// Times are the mean over runs, and percentiles over the frames of all runs, in milliseconds.
type Times struct {
	Estimate
	P50 Number `json:"p50"`
	P95 Number `json:"p95"`
	P99 Number `json:"p99"`
	Max Number `json:"max"`
}

// A Fault is something wrong with what a case drew.
type Fault string

// The faults. The first three put a row out of the running.
const (
	Failed   Fault = "failed"
	Empty    Fault = "draws nothing"
	Misdrawn Fault = "draws other triangles than it captures"
	Cracked  Fault = "cracks"
	Coarse   Fault = "misses its target"
	Pops     Fault = "pops"
	Unmet    Fault = "no target gives that error"
)

// The limits beyond which there is a fault.
const (
	MaxPop          = 0.5 // pixels in a frame
	MinCoverage     = 0.5
	MaxDisagreement = 0.1
)

// Sound reports whether the row's times are those of drawing a planet.
func (r *Row) Sound() bool {
	return !slices.ContainsFunc(r.Faults, func(f Fault) bool { return f == Failed || f == Empty || f == Misdrawn })
}

// Meets reports whether the row was sought at a measured error, and came within [Tolerance] of it.
func (r *Row) Meets(pixels Number) bool {
	return Number(r.AtError) == pixels && math.Abs(float64(r.Error.P99/pixels-1)) <= Tolerance
}

// Summarise reads the records of an experiment, which must be finished.
func Summarise(s *Store) (Summary, error) {
	summary, p := Summary{Version: Version, Software: s.Software()}, &s.Plan
	for i, c := range p.Cases() {
		row := Row{Case: i, Key: Key{
			World: p.Worlds[c.World].Name, Seed: p.Worlds[c.World].Seed, Flight: p.Flights[c.Flight].Name,
			Series: p.series(c), Method: p.Methods[c.Method], Criterion: c.Target.Criterion, Shading: c.Shading,
			ErrorTarget: cmp.Or(c.AtError, c.Target.Error), AtError: c.AtError, Budget: c.Target.Budget,
		}}
		unmetered := Spread{None(), None(), None()}
		row.Metering = &Metering{Error: unmetered, Angles: Angles{None(), None(), None()}, SettleFrames: None()}
		for run := range p.Runs + 1 {
			switch record, err := s.Load(Job{i, run}); {
			case err != nil:
				return summary, err
			case record.Failure != "":
				row.Failure = record.Failure
			case run == 0:
				row.Metering = record.Metering
			case len(row.Timings) > 0 && len(record.Timing.Frames) != len(row.Timings[0].Frames):
				return summary, badinput.Errorf(
					"%s has other frames than the runs before it; delete them, and run the benchmark again",
					s.path(Job{i, run}))
			default:
				row.Timings = append(row.Timings, record.Timing)
			}
		}
		row.ErrorTarget, row.Passes = cmp.Or(row.Metering.Target, row.ErrorTarget), row.Metering.Passes
		row.sumQuality()
		if row.sumCost(); len(p.Metrics) > 0 {
			row.sumImages()
		}
		summary.Rows = append(summary.Rows, row)
	}
	return summary, nil
}

func share(yes bool) Number {
	if yes {
		return 1
	}
	return 0
}

func (r *Row) sumQuality() {
	m := r.Metering
	r.Error, r.Angles, r.SettleFrames = m.Error, m.Angles, m.SettleFrames
	triangles := mean(m.Frames, func(f MeteredFrame) Number { return Number(f.Triangles) })
	r.Triangles = Number(math.Round(float64(triangles)))
	cracks := mean(m.Frames, func(f MeteredFrame) Number { return Number(f.Cracks) })
	r.Cracks = Number(math.Round(float64(len(m.Frames)) * float64(cracks)))
	r.OverBudget = mean(m.Frames, func(f MeteredFrame) Number { return share(f.OverBudget) })
	r.Kept = mean(m.Frames, func(f MeteredFrame) Number {
		if f.OverBudget || f.Settling || !f.Error.Max.Known() || r.Criterion != lod.ByError {
			return None()
		}
		return share(meter.Reading{P99: float64(f.Error.P99), Max: float64(f.Error.Max)}.Keeps(r.ErrorTarget))
	})
	r.sumPops()

	r.Faults = []Fault{}
	note := func(fault Fault, found bool) {
		if found {
			r.Faults = append(r.Faults, fault)
		}
	}
	note(Failed, r.Failure != "")
	note(Empty, slices.ContainsFunc(m.Frames, func(f MeteredFrame) bool {
		return !f.Settling && f.Coverage < MinCoverage
	}))
	note(Misdrawn, slices.ContainsFunc(m.Frames, func(f MeteredFrame) bool { return f.Disagreement > MaxDisagreement }))
	note(Cracked, r.Cracks > 0)
	note(Coarse, r.Kept < 1)
	note(Pops, r.Pop.Max > MaxPop)
	note(Unmet, r.AtError > 0 && r.Sound() && !r.Meets(Number(r.AtError)))
}
