package errorview

import (
	"math"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/viewer/background"
	"github.com/planet/planet/lod/meter"
)

const (
	// mostSamples is about the most pixels that a reading takes. A larger picture gives a lattice of them.
	mostSamples = 1 << 18
	// interval lets a figure be read before it changes.
	interval = time.Second / 4
)

// A Gauge sums up one method's errors, a few times a second and some frames late. The GPU gathers them into a buffer,
// that is read once a fence has passed, and another goroutine sorts them.
type Gauge struct {
	samples *gpu.Buffer[float32]
	fence   uintptr // 0 unless samples are being gathered
	reading background.Value[meter.Reading]
}

// NewGauge returns a gauge that has measured no pixel.
func NewGauge() *Gauge { return &Gauge{samples: gpu.NewBuffer[float32]()} }

// Release frees the gauge.
func (g *Gauge) Release() {
	gl.DeleteSync(g.fence)
	g.samples.Release()
}

// Reading returns the latest reading.
func (g *Gauge) Reading() meter.Reading { return g.reading.Latest() }

// Observe takes the next step toward a reading of what a renderer has just drawn. It never waits.
func (g *Gauge) Observe(r *Renderer) {
	switch {
	case g.fence == 0 && g.reading.Due(interval):
		r.sample(g.samples)
		g.fence = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	case g.fence != 0 && gl.ClientWaitSync(g.fence, gl.SYNC_FLUSH_COMMANDS_BIT, 0) != gl.TIMEOUT_EXPIRED:
		errors := make([]float32, g.samples.Cap())
		g.samples.Read(0, errors)
		gl.DeleteSync(g.fence)
		g.fence = 0
		g.reading.Start(func() meter.Reading { return meter.Read(errors) })
	}
}

// sample fills a buffer with errors of the last map.
func (r *Renderer) sample(into *gpu.Buffer[float32]) {
	size := r.targets.size
	spacing := int(math.Ceil(math.Sqrt(float64(size.X*size.Y) / mostSamples)))
	columns, rows := (size.X+spacing-1)/spacing, (size.Y+spacing-1)/spacing
	if into.Cap() != columns*rows {
		into.Resize(columns*rows, 0)
	}
	r.scene.Prepare()
	r.gather.Use()
	r.gather.SetTexture("errors", r.targets.errors)
	r.gather.SetInt("columns", columns)
	r.gather.SetInt("spacing", spacing)
	r.noVertices.Bind()
	into.Receive(0, 0)
	gpu.FeedBack(columns * rows)
}
