package experiment

import "slices"

// Silent returns the counts that the row's method does not report.
func (r *Row) Silent() Silence {
	if len(r.Timings) == 0 {
		return Silence{true, true, true, true}
	}
	return r.Timings[0].Silent
}

func (r *Row) sumCost() {
	var frames []TimedFrame
	for _, t := range r.Timings {
		frames = append(frames, t.Frames...)
	}
	times := func(value func(TimedFrame) Number) Times {
		all := known(each(frames, value))
		runs := each(r.Timings, func(t *Timing) Number { return mean(t.Frames, value) })
		return Times{
			estimate(runs), percentile(all, 0.5), percentile(all, 0.95), percentile(all, 0.99), percentile(all, 1),
		}
	}
	r.Update = times(func(f TimedFrame) Number { return f.Update })
	r.Frame = times(func(f TimedFrame) Number { return f.Total })
	r.ColdStart = estimate(each(r.Timings, func(t *Timing) Number { return t.ColdStart }))

	reported := func(n Number) Number { // a method gives 0 for what it does not measure
		if n == 0 {
			return None()
		}
		return n
	}
	r.Topology = reported(mean(frames, func(f TimedFrame) Number { return f.Topology }))
	r.Displacement = reported(mean(frames, func(f TimedFrame) Number { return f.Displacement }))
	r.Upload = reported(mean(frames, func(f TimedFrame) Number { return f.Upload }))
	r.Background = reported(mean(frames, func(f TimedFrame) Number { return f.Background }))
	r.GPUBytes = reported(most(frames, func(f TimedFrame) Number { return Number(f.GPUBytes) }))
	silent := r.Silent()
	r.Splits = mean(frames, func(f TimedFrame) Number { return Reported(f.Splits, silent.Splits) })
	r.Merges = mean(frames, func(f TimedFrame) Number { return Reported(f.Merges, silent.Merges) })
	r.UploadedBytes = mean(frames, func(f TimedFrame) Number { return Reported(f.UploadedBytes, silent.UploadedBytes) })

	perFrame := func(total func(*Timing) Number) Number {
		return mean(r.Timings, func(t *Timing) Number { return total(t) / Number(len(t.Frames)) })
	}
	r.CPUBytes = most(r.Timings, func(t *Timing) Number { return Number(t.CPUBytes) })
	r.Allocations = perFrame(func(t *Timing) Number { return Number(t.Allocations) })
	r.AllocatedBytes = perFrame(func(t *Timing) Number { return Number(t.AllocatedBytes) })
	r.Collections = perFrame(func(t *Timing) Number { return Number(t.Collections) })
	r.Paused = perFrame(func(t *Timing) Number { return t.Paused })
	r.Waits, r.UploadCalls = None(), None()
	if !slices.ContainsFunc(r.Timings, func(t *Timing) bool { return t.Calls == nil }) {
		r.Waits = perFrame(func(t *Timing) Number { return Number(t.Calls.Waits) })
		r.UploadCalls = perFrame(func(t *Timing) Number { return Number(t.Calls.Uploads) })
	}

	r.Spans = []Span{}
	for _, f := range frames {
		for _, s := range f.Spans {
			if !slices.ContainsFunc(r.Spans, func(known Span) bool { return known.Name == s.Name }) {
				r.Spans = append(r.Spans, Span{
					s.Name, mean(frames, func(f TimedFrame) Number { return Total(f.Spans, s.Name).CPU }),
					mean(frames, func(f TimedFrame) Number { return Total(f.Spans, s.Name).GPU }),
				})
			}
		}
	}
}

// Total adds up the spans that have a name. A frame may have none, if it had no need of that pass.
func Total(spans []Span, name string) Span {
	sum := Span{Name: name}
	for _, s := range spans {
		if s.Name == name {
			sum.CPU, sum.GPU = sum.CPU+s.CPU, sum.GPU+s.GPU
		}
	}
	return sum
}
