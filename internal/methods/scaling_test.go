//go:build unix

package methods_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/testutil/testworld"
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

// BenchmarkScaling compares two targets, of which the second takes about ten times the triangles, and gives the
// growth for exactly ten times. They take turns, and the least of five times counts, since a machine's speed drifts.
func BenchmarkScaling(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	viewAt := circuit(ground, 300, fullSize)
	ground.Roughness()
	for _, r := range refiners() {
		b.Run(r.Name, func(b *testing.B) {
			for b.Loop() {
				var triangles, bytes [2]float64
				var colds, updates [2][]float64
				for turn := range 10 {
					i, pixels := turn%2, [2]float64{5.7, 1.25}[turn%2]
					before, refiner := heldBytes(), r.NewRefiner(ground, gpu.Options{})
					times, counts := make([]float64, 300), make([]float64, 300)
					for frame := range times {
						start := processorTime(b)
						_, stats := refiner.Refine(viewAt(frame), lod.Target{Error: pixels})
						times[frame], counts[frame] = processorTime(b)-start, float64(stats.Triangles)
					}
					triangles[i], bytes[i] = mean(counts), heldBytes()-before
					colds[i], updates[i] = append(colds[i], times[0]), append(updates[i], mean(times[1:]))
					runtime.KeepAlive(refiner)
				}
				tenfold := func(small, large float64) float64 {
					return math.Pow(large/small, 1/math.Log10(triangles[1]/triangles[0]))
				}
				b.ReportMetric(tenfold(slices.Min(colds[0]), slices.Min(colds[1])), "x-cold")
				b.ReportMetric(tenfold(slices.Min(updates[0]), slices.Min(updates[1])), "x-update")
				b.ReportMetric(tenfold(bytes[0], bytes[1]), "x-memory")
				b.ReportMetric(bytes[1]/triangles[1], "B/triangle")
			}
		})
	}
}
