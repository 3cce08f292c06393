package experiment

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/planet/planet/lod"
)

// A Number is a measurement. One that could not be made is NaN, and null in JSON.
type Number float64

// None is the measurement that could not be made.
func None() Number { return Number(math.NaN()) }

// Known reports whether the measurement was made.
func (n Number) Known() bool { return !math.IsNaN(float64(n)) && !math.IsInf(float64(n), 0) }

// MarshalJSON writes a whole number in full, and any other to the precision of float32.
func (n Number) MarshalJSON() ([]byte, error) {
	switch x := float64(n); {
	case !n.Known():
		return []byte("null"), nil
	case x == math.Trunc(x):
		return json.Marshal(x)
	default:
		return json.Marshal(float32(x))
	}
}

// UnmarshalJSON reads null, or a number of a size that can be measured, and so plotted.
func (n *Number) UnmarshalJSON(text []byte) error {
	*n = None()
	err := json.Unmarshal(text, (*float64)(n))
	if size := math.Abs(float64(*n)); size > 1e15 {
		return fmt.Errorf("%s is no measurement", text)
	} else if size < 1e-15 {
		*n = 0
	}
	return err
}

func milliseconds(d time.Duration) Number { return Number(d) / Number(time.Millisecond) }

// A Record is the outcome of a job. It has a failure, a timing or a metering.
type Record struct {
	// Plan is the hash of the plan that it belongs to. It is empty in the records of release 1.
	Plan     string    `json:"plan,omitempty"`
	Failure  string    `json:"failure,omitempty"`
	Timing   *Timing   `json:"timing,omitempty"`
	Metering *Metering `json:"metering,omitempty"`
	Pictures Pictures  `json:"-"` // of a metering, which the store keeps in files of their own
}

// fits reports whether a record that was read back has what its job gives.
func (r *Record) fits(job Job) bool {
	switch {
	case r.Failure != "":
		return true
	case job.Run == 0:
		return r.Metering != nil && len(r.Metering.Frames) > 0
	}
	return r.Timing != nil && len(r.Timing.Frames) > 0 &&
		!slices.ContainsFunc(r.Timing.Frames, func(f TimedFrame) bool { return !(f.Update >= 0 && f.Total >= 0) })
}

// A Timing is what a timed run cost.
type Timing struct {
	ColdStart      Number       `json:"cold_start_ms"` // from nothing to the first settled picture, with shaders cached
	CPUBytes       int64        `json:"cpu_bytes"`     // the most that the Go heap held for the method after a stretch
	Allocations    uint64       `json:"allocations"`   // this and the next three are totals over the frames
	AllocatedBytes uint64       `json:"allocated_bytes"`
	Collections    uint32       `json:"gc_cycles"`
	Paused         Number       `json:"gc_pause_ms"`
	Calls          *Calls       `json:"calls,omitempty"` // nil in the records of release 1
	Silent         Silence      `json:"never_reported,omitzero"`
	Frames         []TimedFrame `json:"frames"`
}

// A Silence says which counts a method left at 0 in every update of a run, even while it built its mesh.
type Silence struct {
	Triangles     bool `json:"triangles,omitempty"`
	Splits        bool `json:"splits,omitempty"`
	Merges        bool `json:"merges,omitempty"`
	UploadedBytes bool `json:"uploaded_bytes,omitempty"`
}

func (s *Silence) hear(stats lod.Stats) {
	*s = Silence{
		s.Triangles && stats.Triangles == 0, s.Splits && stats.Splits == 0, s.Merges && stats.Merges == 0,
		s.UploadedBytes && stats.UploadedBytes == 0,
	}
}

// Reported returns a count, or none if the method is silent on it.
func Reported(count int, silent bool) Number {
	if silent {
		return None()
	}
	return Number(count)
}

// Calls are the totals of gpu.Calls over a run's frames, in updating and in drawing.
type Calls struct {
	Waits   int `json:"gpu_waits"`
	Uploads int `json:"upload_calls"`
}

// A TimedFrame is the cost of one frame. Times are in milliseconds.
type TimedFrame struct {
	Number   int    `json:"frame"`
	Update   Number `json:"update_ms"`           // with the time of worker threads added
	Total    Number `json:"frame_ms"`            // as it passed on the clock
	Spans    []Span `json:"spans"`               // the update, and then each pass
	CPUBytes int64  `json:"cpu_bytes,omitempty"` // of the Go heap, for the method, at the end of the frame's stretch

	// As the method reports them.
	Topology      Number `json:"topology_ms"`
	Displacement  Number `json:"displacement_ms"`
	Upload        Number `json:"upload_ms"`
	Background    Number `json:"background_ms"`
	Triangles     int    `json:"triangles"`
	Splits        int    `json:"splits"`
	Merges        int    `json:"merges"`
	UploadedBytes int    `json:"uploaded_bytes"`
	GPUBytes      int    `json:"gpu_bytes"`
}

// A Span is a part of a frame, with its milliseconds on each side. See [Timer] for what they mean.
type Span struct {
	Name string `json:"name"`
	CPU  Number `json:"cpu_ms"`
	GPU  Number `json:"gpu_ms"`
}

// A Metering is the quality of what a case drew.
type Metering struct {
	Target       float64        `json:"error_target,omitempty"` // that was found for the case's AtError
	Passes       int            `json:"passes,omitempty"`       // that this took, with the last
	Error        Spread         `json:"error_px"`               // over the pixels of all frames that are not settling
	Angles       Angles         `json:"smallest_angle_deg"`
	SettleFrames Number         `json:"settle_frames"`
	Frames       []MeteredFrame `json:"frames"`
	Watched      []WatchedFrame `json:"watched,omitzero"`
	Picture      []byte         `json:"picture,omitempty"`   // JPEG
	ErrorMap     []byte         `json:"error_map,omitempty"` // PNG
}

// A MeteredFrame is the quality of one frame.
type MeteredFrame struct {
	Number       int    `json:"frame"`
	Triangles    int    `json:"triangles"`
	Error        Spread `json:"error_px"`
	Pop          Number `json:"pop_px"`
	Cracks       int    `json:"crack_pixels"`
	Coverage     Number `json:"coverage"`     // see meter.Picture.Coverage
	Disagreement Number `json:"disagreement"` // see meter.Picture.Against
	OverBudget   bool   `json:"over_budget"`
	Settling     bool   `json:"settling"` // the method is still catching up with a cut, as it may

	// Only the last frame of a stretch is compared with a reference.
	Image          *Likeness `json:"image,omitempty"`
	ReferenceError *Number   `json:"reference_error_px,omitempty"`
}

// A Spread is the median, the 99th percentile and the greatest of some values.
type Spread struct {
	P50 Number `json:"p50"`
	P99 Number `json:"p99"`
	Max Number `json:"max"`
}

// Angles describe the smallest angles of triangles, in degrees.
type Angles struct {
	Min Number `json:"min"`
	P1  Number `json:"p1"`
	P50 Number `json:"p50"`
}
