package terrain

import (
	"sync/atomic"
	"time"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
)

// ShapesInParallel is [Terrain.Shapes] on all cores, unless the batch is too small to gain by that. It returns the
// processor time taken, summed over threads.
func (t *Terrain) ShapesInParallel(points []icosphere.Point, shapes []Shape) time.Duration {
	const share = 1024 // points for a thread: enough to outweigh waking it
	if len(points) < 4*share {
		start := time.Now()
		t.Shapes(points, shapes)
		return time.Since(start)
	}
	var worked atomic.Int64
	parallel.Chunks(len(points), share, func(from, to int) {
		start := time.Now()
		t.Shapes(points[from:to], shapes[from:to])
		worked.Add(int64(time.Since(start)))
	})
	return time.Duration(worked.Load())
}
