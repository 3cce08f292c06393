package experiment

import (
	"fmt"
	"runtime"
	"time"

	"github.com/planet/planet/lod"
)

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
		before, flown := collect(), left[:s.To-s.From]
		if err := t.fly(flown, timing.Calls); err != nil {
			return nil, err
		}
		left = left[len(flown):]
		var after runtime.MemStats
		runtime.ReadMemStats(&after)
		timing.Allocations += after.Mallocs - before.Mallocs
		timing.AllocatedBytes += after.TotalAlloc - before.TotalAlloc
		timing.Collections += after.NumGC - before.NumGC
		timing.Paused += milliseconds(time.Duration(after.PauseTotalNs - before.PauseTotalNs))
		held := int64(collect().HeapAlloc) - int64(empty.HeapAlloc)
		for i := range flown {
			flown[i].CPUBytes = held
		}
		timing.CPUBytes = max(timing.CPUBytes, held)
	}
	timing.Silent = t.silent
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
		stats, err := t.update(f.Number)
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
