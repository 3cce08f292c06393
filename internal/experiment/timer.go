package experiment

import (
	"image"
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
	// side took. If an update waits for the GPU, the time in which that is still drawing earlier frames counts toward
	// the frame, but not toward the update.
	Query Timer = "query"
	// Finish waits for the driver after each span. That wait is the span's GPU time, and a frame costs the sum.
	Finish Timer = "finish"
)

// ChooseTimer returns [Query] if the driver's clock agrees with the wall's about how long some drawing took. A software
// renderer has no GPU to overlap with, so it gets [Finish].
func ChooseTimer(c *gpu.Context) Timer {
	if !c.Software && c.Timestamps && clockIsTrue(c) {
		return Query
	}
	return Finish
}

func clockIsTrue(c *gpu.Context) bool {
	const enough, mostDraws = 30, 1 << 14 // milliseconds, which dwarf the cost of asking
	program, err := c.NewProgram(gpu.Stages{Files: []string{"screen.vert", "busy.frag"}, Library: shaderLibrary})
	if err != nil {
		return false
	}
	var held gpu.Resources
	defer held.Release()
	gpu.Keep(&held, program).Use()
	gpu.Keep(&held, gpu.NewFramebuffer(gpu.Keep(&held, gpu.NewTexture(gpu.RGBA8, image.Pt(512, 512))))).Bind()
	watch := gpu.Keep(&held, newStopwatch(c, Query))
	c.Fill() // which may compile the program
	c.Finish()
	for draws := 1; draws <= mostDraws; draws *= 2 {
		frame, start := &TimedFrame{}, time.Now()
		watch.begin(frame)
		for range draws {
			c.Fill()
		}
		watch.mark("")
		watch.drain()
		c.Finish()
		if wall := milliseconds(time.Since(start)); wall > enough {
			return c.Err() == nil && frame.Spans[0].GPU > wall/2 && frame.Spans[0].GPU < 1.2*wall
		}
	}
	return false
}

// updateSpan names the first span of a frame.
const updateSpan = "update"

// A stopwatch fills in the spans and times of frames.
type stopwatch struct {
	context *gpu.Context
	timer   Timer
	flying  [3]lap // as many frames as a swap chain lets the CPU run ahead
	count   int
	current *lap
	started time.Time
	before  gpu.Calls // when the span under way started
	calls   gpu.Calls // within all spans
	timing  bool      // a span is under way
}

// A lap is a frame that the GPU may not have finished, and a timestamp query for each border of its spans.
type lap struct {
	frame   *TimedFrame
	queries []uint32
	backlog Number // milliseconds for which its update waited on earlier frames
}

func newStopwatch(c *gpu.Context, timer Timer) *stopwatch {
	s := &stopwatch{context: c, timer: timer}
	if timer == Query {
		c.OnWait(s.awaitBacklog)
	}
	return s
}

// awaitBacklog runs before a method waits for the GPU. It waits for the frame before, and notes how long that took.
func (s *stopwatch) awaitBacklog() {
	last := &s.flying[(s.count+len(s.flying)-2)%len(s.flying)]
	if !s.timing || len(s.current.frame.Spans) != 1 || last.frame == nil {
		return
	}
	var end uint64
	start := now()
	gl.GetQueryObjectui64v(last.queries[len(last.frame.Spans)], gl.QUERY_RESULT, &end)
	s.current.backlog += milliseconds(now().Sub(start))
}

// begin starts a frame with its update. The frame is complete three frames later, or after drain.
func (s *stopwatch) begin(frame *TimedFrame) {
	s.current = &s.flying[s.count%len(s.flying)]
	s.count++
	s.collect(s.current)
	s.current.frame, s.current.backlog = frame, 0
	s.mark(updateSpan)
}

// mark ends the span under way, if any, and starts another unless the name is empty.
func (s *stopwatch) mark(name string) {
	l, issued := s.current, now()
	spans := l.frame.Spans
	if len(spans) > 0 {
		spans[len(spans)-1].CPU = milliseconds(issued.Sub(s.started))
		s.calls = s.calls.Add(s.context.Calls().Sub(s.before))
	}
	s.timing = false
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
		spans[len(spans)-1].GPU = milliseconds(now().Sub(issued))
	}
	if name != "" {
		l.frame.Spans = append(l.frame.Spans, Span{Name: name})
	}
	s.timing, s.before, s.started = name != "", s.context.Calls(), now()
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
	f.Spans[0].CPU -= l.backlog
	f.Update, f.Total = cost(f.Spans[0].CPU, f.Spans[0].GPU)+f.Background, cost(sum.CPU, sum.GPU)
}

// drain waits for every frame.
func (s *stopwatch) drain() {
	for i := range s.flying {
		s.collect(&s.flying[i])
	}
}

func (s *stopwatch) Release() {
	s.context.OnWait(nil)
	for _, l := range s.flying {
		for i := range l.queries {
			gl.DeleteQueries(1, &l.queries[i])
		}
	}
}
