//go:build !nowindow

package viewer

import (
	"slices"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// stages are the parts of a frame that the graph tells apart. Other passes count with the last.
var stages = [...]string{"update", "terrain", "cache", "fields", "air", "shade", "display"}

type stageTimes [len(stages)]time.Duration

func (t *stageTimes) total() (sum time.Duration) {
	for _, d := range t {
		sum += d
	}
	return sum
}

// A clock is a way to learn how long the GPU took over a stage.
type clock int

const (
	noClock        clock = iota // a software renderer's queries mean nothing
	timestampClock              // which leaves methods free to time themselves
	elapsedClock                // macOS has only this
)

func clockOf(driver gpu.Driver) clock {
	switch {
	case driver.Software:
		return noClock
	case driver.Timestamps:
		return timestampClock
	}
	return elapsedClock
}

// A frameMeter times the stages of recent frames. It reads the GPU's queries three frames late, so that nothing waits.
// It leaves out the time in which a GPU's frame waits for the screen, so it shows how much more the GPU could do. With
// no clock it can only time the calls, and then the swap, in which a software renderer catches up.
type frameMeter struct {
	clock   clock
	history [120]stageTimes
	frames  int       // in history, which wraps
	pending [3][]mark // the newest first
	spare   []uint32  // queries
}

// A mark is the start of a stage, or with noStage, the end of one.
type mark struct {
	stage int
	time  time.Time
	query uint32
}

const noStage, updateStage = -1, 0

func (m *frameMeter) begin() {
	slot := len(m.pending) - 1
	if m.clock == noClock {
		slot = 0
	}
	marks := m.pending[slot]
	var times stageTimes
	for i, k := range marks {
		if k.stage != noStage {
			times[k.stage] += m.between(k, marks[i+1])
		}
		if k.query != 0 {
			m.spare = append(m.spare, k.query)
		}
	}
	m.history[m.frames%len(m.history)] = times
	m.frames++
	copy(m.pending[1:slot+1], m.pending[:])
	m.pending[0] = marks[:0]
}

// between returns the time of a stage. Only an update is ever held up by the CPU; the calls of any other return at
// once, unless the driver holds them back for the screen's sake.
func (m *frameMeter) between(start, end mark) time.Duration {
	onCPU := end.time.Sub(start.time)
	var onGPU time.Duration
	switch m.clock {
	case noClock:
		return onCPU
	case timestampClock:
		onGPU = result(end.query) - result(start.query)
	case elapsedClock:
		onGPU = result(start.query)
	}
	if start.stage == updateStage {
		return max(onCPU, onGPU)
	}
	return onGPU
}

func result(query uint32) time.Duration {
	var ready, nanoseconds uint64
	gl.GetQueryObjectui64v(query, gl.QUERY_RESULT_AVAILABLE, &ready) // so that gpu.Calls can tell whether this waits
	gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &nanoseconds)
	return time.Duration(nanoseconds)
}

// mark starts the stage of a name, or with no name ends one. A frame's last mark must end one.
func (m *frameMeter) mark(name string) {
	k, marks := mark{stage: slices.Index(stages[:], name)}, m.pending[0]
	if k.stage == noStage && name != "" {
		k.stage = len(stages) - 1
	}
	switch m.clock {
	case timestampClock:
		k.query = m.query()
		gl.QueryCounter(k.query, gl.TIMESTAMP)
	case elapsedClock:
		if len(marks) > 0 && marks[len(marks)-1].stage != noStage {
			gl.EndQuery(gl.TIME_ELAPSED)
		}
		if k.stage != noStage {
			k.query = m.query()
			gl.BeginQuery(gl.TIME_ELAPSED, k.query)
		}
	case noClock:
	}
	k.time = time.Now()
	m.pending[0] = append(marks, k)
}

func (m *frameMeter) query() (query uint32) {
	if last := len(m.spare) - 1; last >= 0 {
		query, m.spare = m.spare[last], m.spare[:last]
	} else {
		gl.GenQueries(1, &query)
	}
	return query
}

// beginShowing marks the start of putting a picture on the screen. That only counts toward the frame if
// there is no clock.
func (m *frameMeter) beginShowing() {
	if m.clock == noClock {
		m.mark("display")
	}
}

// ago returns the times of a frame: 0 is the latest that is known.
func (m *frameMeter) ago(frames int) *stageTimes {
	return &m.history[(m.frames-1-frames+len(m.history))%len(m.history)]
}

func (m *frameMeter) latest() time.Duration { return m.ago(0).total() }
