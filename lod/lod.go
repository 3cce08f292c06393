// Package lod holds what all methods of level of detail share: the view, the promise they keep, meshes and
// their checks, and the interface of a method that runs on the CPU.
package lod

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Limits that are part of the promise.
const (
	// Negligible is the distance in metres below which an error does not count and an edge is not split.
	Negligible = 0.01
	// MaxTriangles is the largest budget.
	MaxTriangles = 1 << 23
	// SettleFrames is the number of updates after a jump of the camera by which a method keeps the promise again.
	SettleFrames = 60
)

// A Target is what a method is asked for.
type Target struct {
	// Error is the promise, in pixels, and must be above 0. Move the point drawn at each pixel of dry terrain along its
	// radius to the full-detail surface, and project both: 99% of these moves are within Error, and none is above
	// 4·Error.
	Error float64
	// Budget is the most triangles to use, or 0 for [MaxTriangles]. When it binds, the mesh is coarser than
	// Error asks, but whole.
	Budget int
	// NoCull keeps what lies outside the view, coarse, so that the mesh is closed.
	NoCull bool
	// NoMorph asks a method that morphs to make every change at once, which shows the popping.
	NoMorph bool
	// Criterion says what decides where to refine. Only the default keeps the promise.
	Criterion Criterion
	// Time is how long an update may take, or 0 for as long as it needs. A method that heeds it leaves the rest
	// for later updates and reports that it is unsettled. Its meshes then depend on the machine's speed.
	Time time.Duration
}

// A Criterion is a rule for where to refine.
type Criterion int

// The criteria.
const (
	// ByError refines where the ground would be drawn too far from where it is.
	ByError Criterion = iota
	// ByEdge is the baseline of most engines. It splits any edge that is longer on screen than [EdgePerError] times
	// the target's Error, whatever the ground does.
	ByEdge
)

// EdgePerError is the length of an edge under [ByEdge], in pixels for each pixel of a target's Error.
const EdgePerError = 4

var criterionNames = [...]string{"error", "edge"}

// String returns "error" or "edge".
func (c Criterion) String() string { return criterionNames[c] }

// MarshalText returns the criterion's name.
func (c Criterion) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a criterion's name.
func (c *Criterion) UnmarshalText(text []byte) error {
	i := slices.Index(criterionNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("%q is not error or edge", text)
	}
	*c = Criterion(i)
	return nil
}

// Check returns an error unless the target can be aimed at.
func (t Target) Check() error {
	switch {
	case !(t.Error > 0):
		return fmt.Errorf("the target's Error is %v, but must be above 0", t.Error)
	case t.Criterion != ByError && t.Criterion != ByEdge:
		return fmt.Errorf("the target's Criterion is %d, but must be ByError or ByEdge", t.Criterion)
	}
	return nil
}

// Limit returns the budget in force, in triangles.
func (t Target) Limit() int {
	if t.Budget <= 0 {
		return MaxTriangles
	}
	return min(t.Budget, MaxTriangles)
}

// Stats describe a method's latest update.
type Stats struct {
	Triangles      int  // that are drawn
	Splits, Merges int  // in the method's own units, such as diamonds
	Unsettled      bool // another update from the same view would still change the mesh
	OverBudget     bool // the budget or a buffer kept the mesh coarser than the target

	// Processor time spent on each stage, summed over threads. What a method does not time apart is 0.
	Topology, Displacement, Upload time.Duration
	// Background is the time of other threads than the caller's, which the stages above include.
	Background time.Duration

	UploadedBytes int // sent to the GPU
	GPUBytes      int // held in buffers

	// Refused is why the method did nothing: its view or target failed its Check. The mesh is then as it was.
	Refused error
}

// Settle repeats an update from one view until the mesh stops changing, and returns the last statistics.
// A refusal counts as an error.
func Settle(update func() (Stats, error)) (Stats, error) {
	const patience = 10 * SettleFrames
	for range patience {
		stats, err := update()
		if err = cmp.Or(err, stats.Refused); err != nil || !stats.Unsettled {
			return stats, err
		}
	}
	return Stats{}, fmt.Errorf("the mesh still changes after %d updates from one view", patience)
}

// A Refiner is a method that runs on the CPU. The package gpu makes any refiner drawable.
type Refiner interface {
	// Refine returns the mesh for a view. The refiner owns it, and may change it in the next call.
	Refine(View, Target) (*Mesh, Stats)
}
