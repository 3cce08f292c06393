package methods_test

import (
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/flight"
	"github.com/planet/planet/internal/gputest"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
)

// Each of these reports ratios from one run: use -benchtime 1x.

var (
	fullSize  = image.Pt(1280, 720)
	twoPixels = lod.Target{Error: 2}
)

// work returns the milliseconds that an update takes, with those of other threads.
func work(update func() lod.Stats) float64 {
	start := time.Now()
	stats := update()
	return (time.Since(start) + stats.Background).Seconds() * 1000
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// BenchmarkSkim flies each refiner through the whole flight, uploads included, against a rebuild on the GPU.
func BenchmarkSkim(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	poses := flight.New(ground, flight.Skim)
	for _, r := range refiners() {
		b.Run(r.Name, func(b *testing.B) {
			scene, all := gputest.Scene(b, ground), methods.All()
			baseline := all[slices.IndexFunc(all, func(r gpu.Registration) bool { return r.Name == "stream-rebuild" })]
			open := func(r gpu.Registration) func(frame int) float64 {
				method := gputest.Kept(r.Open(scene, gpu.Options{}))(b)
				return func(frame int) float64 {
					return work(func() lod.Stats {
						stats, err := method.Update(poses[frame].View(fullSize), twoPixels)
						if scene.Finish(); err != nil {
							b.Fatal(err)
						}
						return stats
					})
				}
			}
			rebuild := open(baseline)
			rebuild(1) // compiles its shaders
			for b.Loop() {
				var times, rebuilds, colds []float64
				update := open(r)
				update(0)
				for frame := 1; frame < len(poses); frame++ {
					if times = append(times, update(frame)); frame%200 == 100 {
						rebuilds, colds = append(rebuilds, rebuild(frame)), append(colds, open(r)(frame))
					}
				}
				slices.Sort(times)
				b.ReportMetric(mean(times), "ms/update")
				b.ReportMetric(mean(colds)/mean(times), "cold/update")
				b.ReportMetric(mean(rebuilds)/mean(times), "rebuild/update")
				b.ReportMetric(times[len(times)*99/100]/times[len(times)/2], "p99/median")
			}
		})
	}
}

// BenchmarkEndurance flies 10,000 frames after a first lap, and reports how memory changed.
func BenchmarkEndurance(b *testing.B) {
	const lap, frames = 2000, 10000
	ground := testworld.New(b, "earth").Terrain
	viewAt := circuit(ground, lap/2, fullSize)
	for _, r := range refiners() {
		b.Run(r.Name, func(b *testing.B) {
			for b.Loop() {
				refiner := r.NewRefiner(ground, gpu.Options{})
				fly := func(frames int) {
					for frame := range frames {
						refiner.Refine(viewAt(frame), twoPixels)
					}
				}
				fly(lap)
				var start, end runtime.MemStats
				before := heldBytes()
				runtime.ReadMemStats(&start)
				fly(frames)
				runtime.ReadMemStats(&end)
				b.ReportMetric(float64(end.Mallocs-start.Mallocs), "allocs/10000-frames")
				b.ReportMetric(heldBytes()/before, "x-memory")
				runtime.KeepAlive(refiner)
			}
		})
	}
}

// BenchmarkTimeBudget teleports with 8 ms for each update.
func BenchmarkTimeBudget(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	poses := flight.New(ground, flight.Teleport)
	ground.Roughness()
	for _, r := range refiners() {
		b.Run(r.Name, func(b *testing.B) {
			for b.Loop() {
				refiner := r.NewRefiner(ground, gpu.Options{})
				var times []float64
				for i, pose := range poses {
					for unsettled := i == 0 || pose.Cut; unsettled; {
						start := time.Now()
						_, stats := refiner.Refine(pose.View(fullSize), lod.Target{Error: 2, Time: 8 * time.Millisecond})
						times, unsettled = append(times, time.Since(start).Seconds()*1000), stats.Unsettled
					}
				}
				slices.Sort(times)
				b.ReportMetric(float64(len(times))/4, "updates/teleport")
				b.ReportMetric(times[len(times)/2], "ms-median")
				b.ReportMetric(times[len(times)-1], "ms-longest")
			}
		})
	}
}

// BenchmarkCriteria finds how many triangles plain edge length needs for the error that the metric reaches: the
// 99th percentile, as measured, averaged over three frames of the flight skim.
func BenchmarkCriteria(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	poses := flight.New(ground, flight.Skim)
	for _, r := range refiners() {
		b.Run(r.Name, func(b *testing.B) {
			measure := func(target lod.Target) (triangles, pixels float64) {
				for _, frame := range []int{200, 600, 1000} {
					view := poses[frame].View(fullSize)
					faces := settle(b, r.NewRefiner(ground, gpu.Options{}), view, target).Faces()
					triangles += float64(len(faces)) / 3
					pixels += meter.Read(meter.Draw(faces, view, ground.Radius()).Errors(ground)).P99 / 3
				}
				return triangles, pixels
			}
			for b.Loop() {
				triangles, pixels := measure(twoPixels)
				target := lod.Target{Error: 2, Criterion: lod.ByEdge}
				edgeTriangles, edgePixels := measure(target)
				for range 2 {
					target.Error *= pixels / edgePixels
					edgeTriangles, edgePixels = measure(target)
				}
				b.ReportMetric(edgeTriangles/triangles, "edge-triangles/triangles")
				b.ReportMetric(edgePixels/pixels, "edge-error/error")
			}
		})
	}
}
