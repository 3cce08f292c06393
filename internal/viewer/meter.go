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

// A frameMeter times the stages of recent frames. On a GPU it reads timestamps two frames late, so that nothing
// waits. Where timestamps are missing or mean nothing, as in software, it waits at each stage.
type frameMeter struct {
	history [120]stageTimes
	frames  int // in history, which wraps
	waits   bool
	pending [3][]mark // the newest first
	spare   []uint32  // queries
}

// A mark is the start of a stage, or with the stage −1, the end of one.
type mark struct {
	stage int
	clock time.Time
	query uint32
}

func (m *frameMeter) begin(driver gpu.Driver) {
	m.waits = driver.Software || !driver.Timestamps
	oldest := m.pending[len(m.pending)-1]
	var times stageTimes
	var previous uint64
	for i, k := range oldest {
		var stamp uint64
		if !m.waits {
			gl.GetQueryObjectui64v(k.query, gl.QUERY_RESULT, &stamp)
			m.spare = append(m.spare, k.query)
		}
		if i > 0 && oldest[i-1].stage >= 0 {
			times[oldest[i-1].stage] += max(k.clock.Sub(oldest[i-1].clock), time.Duration(stamp-previous))
		}
		previous = stamp
	}
	m.history[m.frames%len(m.history)] = times
	m.frames++
	copy(m.pending[1:], m.pending[:])
	m.pending[0] = oldest[:0]
}

// mark starts the stage of a name, or with no name ends one.
func (m *frameMeter) mark(name string) {
	k := mark{stage: slices.Index(stages[:], name)}
	if k.stage < 0 && name != "" {
		k.stage = len(stages) - 1
	}
	if m.waits {
		gl.Finish()
	} else {
		if last := len(m.spare) - 1; last >= 0 {
			k.query, m.spare = m.spare[last], m.spare[:last]
		} else {
			gl.GenQueries(1, &k.query)
		}
		gl.QueryCounter(k.query, gl.TIMESTAMP)
	}
	k.clock = time.Now()
	m.pending[0] = append(m.pending[0], k)
}

// ago returns the times of a frame: 0 is the latest that is known.
func (m *frameMeter) ago(frames int) *stageTimes {
	return &m.history[(m.frames-1-frames+len(m.history))%len(m.history)]
}

func (m *frameMeter) latest() time.Duration { return m.ago(0).total() }
