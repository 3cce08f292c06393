//go:build unix

package methods_test

import (
	"runtime"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/testworld"
	"github.com/planet/planet/lod"
)

// processorTime returns the nanoseconds that all threads have run. Unlike the clock, it ignores other programs.
func processorTime(b *testing.B) float64 {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now); err != nil {
		b.Fatal(err)
	}
	return float64(now.Nano())
}

// BenchmarkScaling compares two targets, of which the second takes about ten times the triangles.
func BenchmarkScaling(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	viewAt := circuit(ground, 300, fullSize)
	ground.Roughness()
	for _, r := range refiners() {
		b.Run(r.Name, func(b *testing.B) {
			for b.Loop() {
				var triangles, cold, update, bytes [2]float64
				for i, pixels := range []float64{5.7, 1.25} {
					before, refiner := heldBytes(), r.NewRefiner(ground, gpu.Options{})
					times, counts := make([]float64, 300), make([]float64, 300)
					for frame := range times {
						start := processorTime(b)
						_, stats := refiner.Refine(viewAt(frame), lod.Target{Error: pixels})
						times[frame], counts[frame] = processorTime(b)-start, float64(stats.Triangles)
					}
					triangles[i], cold[i], update[i], bytes[i] = mean(counts), times[0], mean(times[1:]), heldBytes()-before
					runtime.KeepAlive(refiner)
				}
				b.ReportMetric(triangles[1]/triangles[0], "x-triangles")
				b.ReportMetric(cold[1]/cold[0], "x-cold")
				b.ReportMetric(update[1]/update[0], "x-update")
				b.ReportMetric(bytes[1]/bytes[0], "x-memory")
				b.ReportMetric(bytes[1]/triangles[1], "B/triangle")
			}
		})
	}
}
