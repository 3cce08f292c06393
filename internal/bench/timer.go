package bench

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// A Timer is a way to time the spans of a frame. With either, a span's CPU time is how long its calls took to return.
type Timer string

// The timers.
const (
	// Query reads the GPU's own clock some frames later, so the CPU and the GPU overlap as they do in a game. A span's
	// GPU time runs from when the GPU reached its start to when it reached its end, and a frame costs what the busier
	// side took.
	Query Timer = "query"
	// Finish waits for the driver after each span. That wait is the span's GPU time, and a frame costs the sum.
	Finish Timer = "finish"
)

// ChooseTimer returns [Query] if the driver's clock agrees with the wall's about a piece of work. That of a software
// renderer may do so for this work and still miss the drawing, so it is never trusted.
func ChooseTimer(c *gpu.Context) Timer {
	if c.Software {
		return Finish
	}
	const bytes, copies = 32 << 20, 200
	var held gpu.Resources
	defer held.Release()
	a, b := gpu.Keep(&held, gpu.NewBuffer[byte]()), gpu.Keep(&held, gpu.NewBuffer[byte]())
	a.Reserve(bytes)
	b.Reserve(bytes)
	a.Copy(b, bytes)
	c.Finish()

	frames, watch := make([]TimedFrame, 1), gpu.Keep(&held, newStopwatch(Query))
	start := time.Now()
	watch.begin(&frames[0])
	for range copies / 2 {
		b.Copy(a, bytes)
		a.Copy(b, bytes)
	}
	watch.mark("")
	watch.drain()
	if share := frames[0].Spans[0].GPU / milliseconds(time.Since(start)); c.Err() != nil || share < 0.5 || share > 1.2 {
		return Finish
	}
	return Query
}

// updateSpan names the first span of a frame.
const updateSpan = "update"

// A stopwatch fills in the spans and times of frames.
type stopwatch struct {
	timer   Timer
	flying  [3]lap // as many frames as a swap chain lets the CPU run ahead
	count   int
	current *lap
	started time.Time
}

// A lap is a frame that the GPU may not have finished, and a timestamp query for each border of its spans.
type lap struct {
	frame   *TimedFrame
	queries []uint32
}

func newStopwatch(timer Timer) *stopwatch { return &stopwatch{timer: timer} }

// begin starts a frame with its update. The frame is complete three frames later, or after drain.
func (s *stopwatch) begin(frame *TimedFrame) {
	s.current = &s.flying[s.count%len(s.flying)]
	s.count++
	s.collect(s.current)
	s.current.frame = frame
	s.mark(updateSpan)
}

// mark ends the span under way, if any, and starts another unless the name is empty.
func (s *stopwatch) mark(name string) {
	l, now := s.current, time.Now()
	spans := l.frame.Spans
	if len(spans) > 0 {
		spans[len(spans)-1].CPU = milliseconds(now.Sub(s.started))
	}
	if s.timer == Query {
		if len(l.queries) == len(spans) {
			l.queries = append(l.queries, 0)
			gl.GenQueries(1, &l.queries[len(spans)])
		}
		gl.QueryCounter(l.queries[len(spans)], gl.TIMESTAMP)
		if name == "" {
			gl.Flush() // in place of a swap
		}
	} else if gl.Finish(); len(spans) > 0 {
		spans[len(spans)-1].GPU = milliseconds(time.Since(now))
	}
	if name != "" {
		l.frame.Spans = append(l.frame.Spans, Span{Name: name})
	}
	s.started = time.Now()
}

func (s *stopwatch) collect(l *lap) {
	f := l.frame
	if l.frame = nil; f == nil {
		return
	}
	cost := func(cpu, gpu Number) Number { return cpu + gpu }
	if s.timer == Query {
		cost = func(cpu, gpu Number) Number { return max(cpu, gpu) }
		var before, after uint64
		gl.GetQueryObjectui64v(l.queries[0], gl.QUERY_RESULT, &before)
		for i := range f.Spans {
			gl.GetQueryObjectui64v(l.queries[i+1], gl.QUERY_RESULT, &after)
			f.Spans[i].GPU, before = milliseconds(time.Duration(max(after, before)-before)), after
		}
	}
	var sum Span
	for _, span := range f.Spans {
		sum.CPU, sum.GPU = sum.CPU+span.CPU, sum.GPU+span.GPU
	}
	f.Update, f.Total = cost(f.Spans[0].CPU, f.Spans[0].GPU)+f.Background, cost(sum.CPU, sum.GPU)
}

// drain waits for every frame.
func (s *stopwatch) drain() {
	for i := range s.flying {
		s.collect(&s.flying[i])
	}
}

func (s *stopwatch) Release() {
	for _, l := range s.flying {
		for i := range l.queries {
			gl.DeleteQueries(1, &l.queries[i])
		}
	}
}
