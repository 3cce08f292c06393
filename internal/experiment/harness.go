package experiment

import (
	"fmt"
	"runtime"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

// A Harness does the jobs of a plan. It holds one world at a time.
type Harness struct {
	context *gpu.Context
	plan    *Plan
	cases   []Case
	methods []gpu.Registration
	timer   Timer

	world    int
	renderer *render.Renderer
	flights  []flight.Flight
	warm     map[string]bool // the series whose shaders have run on this world
}

// NewHarness returns a harness. The plan must have passed its Check with the methods offered.
func NewHarness(c *gpu.Context, plan *Plan, offered []gpu.Registration, timer Timer) *Harness {
	h := &Harness{context: c, plan: plan, cases: plan.Cases(), timer: timer}
	for _, name := range plan.Methods {
		method, _ := limits.Method(offered, name)
		h.methods = append(h.methods, method)
	}
	return h
}

// Release frees the world that the harness holds.
func (h *Harness) Release() {
	if h.renderer != nil {
		h.renderer.Release()
		h.renderer = nil
	}
}

func (h *Harness) enter(index int) error {
	if h.renderer != nil && h.world == index {
		return nil
	}
	h.Release()
	w, err := h.plan.Worlds[index].Build()
	if err != nil {
		return err
	}
	h.world, h.flights, h.warm = index, make([]flight.Flight, len(h.plan.Flights)), map[string]bool{}
	for i, f := range h.plan.Flights {
		if h.flights[i], err = f.Over(w.Terrain); err != nil {
			return err
		}
	}
	h.renderer, err = render.New(h.context, w)
	return err
}

// Do does a job. A method's error or panic is recorded, so that the sweep can go on; any other is returned.
func (h *Harness) Do(job Job) (record Record, err error) {
	c := h.cases[job.Case]
	if err := h.enter(c.World); err != nil {
		return record, err
	}
	t := &trial{Harness: h, Case: c, flight: h.flights[c.Flight]}
	t.stretches = t.flight.Stretches(h.plan.Frames)
	err = Recovering(h.context, func() (err error) {
		if job.Run == 0 {
			record.Metering, err = t.meter()
			return err
		}
		if series := h.plan.series(c); !h.warm[series] {
			h.warm[series] = true
			if _, err := t.time(t.stretches[:1]); err != nil {
				return err
			}
		}
		record.Timing, err = t.time(t.stretches)
		return err
	})
	if err != nil {
		record = Record{Failure: err.Error()}
	}
	return record, nil
}

// A trial is a job under way. Each has a new instance of its method.
type trial struct {
	*Harness
	Case
	flight    flight.Flight
	stretches []lod.Range
	method    gpu.Method
}

func (t *trial) open() (err error) {
	t.method, err = t.methods[t.Method].Open(t.renderer.Scene(), gpu.Options{Level: t.plan.Level})
	return err
}

func (t *trial) view(frame int) lod.View { return t.flight[max(frame, 0)].View(t.plan.Size()) }

func (t *trial) settle(frame int) error {
	if _, err := gpu.Settle(t.method, t.view(frame), t.Target); err != nil {
		return fmt.Errorf("frame %d: %w", max(frame, 0), err)
	}
	return nil
}

func (t *trial) draw(frame int, show render.Show) error {
	pose := t.flight[max(frame, 0)]
	return t.renderer.Draw(t.method, render.Frame{
		View: t.view(frame), Sun: pose.Sun, Time: pose.Time, Show: show, Quality: t.plan.Quality, Shading: t.Shading,
		NoPlants: !t.plan.Plants,
	})
}

// collect frees what it can of the heap, so that no frame pays for garbage from before.
func collect() (stats runtime.MemStats) {
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats
}

func (t *trial) time(stretches []lod.Range) (*Timing, error) {
	const usualSpans = 16
	timing := &Timing{Calls: &Calls{}}
	for _, s := range stretches {
		for frame := s.From; frame < s.To; frame++ {
			timing.Frames = append(timing.Frames, TimedFrame{Number: frame, Spans: make([]Span, 0, usualSpans)})
		}
	}
	runtime.GC() // pools are emptied only by a second cycle
	empty, start := collect(), time.Now()
	if err := t.open(); err != nil {
		return nil, err
	}
	defer t.method.Release()
	left := timing.Frames
	for i, s := range stretches {
		if err := t.settle(s.From - 1); err != nil {
			return nil, err
		}
		if err := t.draw(s.From-1, t.plan.Show); err != nil {
			return nil, err
		}
		if t.context.Finish(); i == 0 {
			timing.ColdStart = milliseconds(time.Since(start))
		}
		before := collect()
		if err := t.fly(left[:s.To-s.From], timing.Calls); err != nil {
			return nil, err
		}
		left = left[s.To-s.From:]
		var after runtime.MemStats
		runtime.ReadMemStats(&after)
		timing.Allocations += after.Mallocs - before.Mallocs
		timing.AllocatedBytes += after.TotalAlloc - before.TotalAlloc
		timing.Collections += after.NumGC - before.NumGC
		timing.Paused += milliseconds(time.Duration(after.PauseTotalNs - before.PauseTotalNs))
		timing.CPUBytes = max(timing.CPUBytes, int64(collect().HeapAlloc)-int64(empty.HeapAlloc))
	}
	return timing, nil
}

// fly times some frames, and adds their calls to a total.
func (t *trial) fly(frames []TimedFrame, calls *Calls) error {
	watch := newStopwatch(t.context, t.timer)
	defer watch.Release()
	t.renderer.OnPass = watch.mark
	defer func() { t.renderer.OnPass = nil }()
	for i := range frames {
		f := &frames[i]
		watch.begin(f)
		stats, err := t.method.Update(t.view(f.Number), t.Target)
		if err == nil {
			err = t.draw(f.Number, t.plan.Show)
		}
		if err != nil {
			return fmt.Errorf("frame %d: %w", f.Number, err)
		}
		f.Topology, f.Displacement = milliseconds(stats.Topology), milliseconds(stats.Displacement)
		f.Upload, f.Background = milliseconds(stats.Upload), milliseconds(stats.Background)
		f.Triangles, f.Splits, f.Merges = stats.Triangles, stats.Splits, stats.Merges
		f.UploadedBytes, f.GPUBytes = stats.UploadedBytes, stats.GPUBytes
	}
	watch.drain()
	calls.Waits, calls.Uploads = calls.Waits+watch.calls.Waits, calls.Uploads+watch.calls.Uploads
	return nil
}
