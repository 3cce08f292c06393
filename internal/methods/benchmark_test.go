package methods_test

import (
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

// Each of these reports times and their ratios from one run: use -benchtime 1x.

var (
	fullSize  = image.Pt(1280, 720)
	twoPixels = lod.Target{Error: 2}
)

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// timed returns the milliseconds of an update.
func (f flyer) timed(pose flight.Pose, target lod.Target) float64 {
	start := time.Now()
	stats := f.update(pose.View(fullSize), target)
	return (time.Since(start) + stats.Background).Seconds() * 1000
}

// BenchmarkSkim flies the methods that keep their mesh, uploads and other threads included: those on the CPU through
// the whole flight, and the others through two seconds of it. stream-rebuild needs a wide margin to keep the promise,
// so it is timed both at the same target, and at the coarser one that gives it the measured error of roam.
func BenchmarkSkim(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	poses, scene := flight.New(ground, flight.Skim), gputest.Scene(b, ground)
	lean := matching(b, scene, "stream-rebuild", lod.ByError, yieldOf(b, scene, "roam", twoPixels).pixels).Target
	for _, name := range []string{"roam", "patch", "stream", "cbt"} {
		b.Run(name, func(b *testing.B) {
			scene, poses, onCPU := gputest.Scene(b, ground), poses, named(name).NewRefiner != nil
			if !onCPU {
				poses = poses[540:661]
			}
			baseline := openNamed(b, scene, "stream-rebuild")
			baseline.timed(poses[0], lod.Target{Error: 100}) // compiles its shaders
			for b.Loop() {
				var times, rebuilds, leanRebuilds, colds []float64
				method := openNamed(b, scene, name)
				method.timed(poses[0], twoPixels)
				for frame, pose := range poses[1:] {
					if times = append(times, method.timed(pose, twoPixels)); frame%(len(poses)/3) != len(poses)/6 {
						continue
					}
					rebuilds = append(rebuilds, baseline.timed(pose, twoPixels))
					leanRebuilds = append(leanRebuilds, baseline.timed(pose, lean))
					if onCPU {
						colds = append(colds, openNamed(b, scene, name).timed(pose, twoPixels))
					}
				}
				slices.Sort(times)
				b.ReportMetric(mean(times), "ms/update")
				b.ReportMetric(mean(rebuilds)/mean(times), "rebuild/update")
				b.ReportMetric(mean(leanRebuilds)/mean(times), "lean-rebuild/update")
				if onCPU {
					b.ReportMetric(mean(colds)/mean(times), "cold/update")
					b.ReportMetric(times[len(times)*99/100]/times[len(times)/2], "p99/median")
				}
			}
		})
	}
}

// BenchmarkFrames times whole frames of skim, without shading, at the measured error of roam. The fastest method
// should be the default.
func BenchmarkFrames(b *testing.B) {
	const runUp, frames = 20, 20
	w := testworld.New(b, "earth")
	poses := flight.New(w.Terrain, flight.Skim)[600:]
	pixels := yieldOf(b, gputest.Scene(b, w.Terrain), "roam", twoPixels).pixels
	for _, r := range methods.Adaptive() {
		b.Run(r.Name, func(b *testing.B) {
			renderer := gputest.Kept(render.New(gputest.Context(b), w))(b)
			scene := renderer.Scene()
			f, matched := openNamed(b, scene, r.Name), matching(b, scene, r.Name, lod.ByError, pixels)
			target := matched.Target
			for b.Loop() {
				var times []float64
				for _, pose := range poses[:runUp] {
					f.update(pose.View(fullSize), target)
				}
				for _, pose := range poses[runUp:][:1+frames] {
					update, start := f.timed(pose, target), time.Now()
					err := renderer.Draw(f, render.Frame{View: pose.View(fullSize), Show: render.Mask})
					if scene.Finish(); err != nil {
						b.Fatal(err)
					}
					times = append(times, update+time.Since(start).Seconds()*1000)
				}
				b.ReportMetric(mean(times[1:]), "ms/frame") // the first compiles shaders
				b.ReportMetric(matched.triangles, "triangles")
				b.ReportMetric(matched.pixels, "error-px")
			}
		})
	}
}

// BenchmarkSpin gives the cost of updates while the camera turns by a degree in each.
func BenchmarkSpin(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	poses := flight.New(ground, flight.Spin)
	for _, r := range refiners() {
		b.Run(r.Name, func(b *testing.B) {
			for b.Loop() {
				var times []float64
				f := openNamed(b, gputest.Scene(b, ground), r.Name)
				for _, pose := range poses[:180] {
					times = append(times, f.timed(pose, twoPixels))
				}
				b.ReportMetric(mean(times[1:]), "ms/update")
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
				fly(lap) // collecting the garbage has emptied the runtime's pools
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
						_, stats := refiner.Refine(pose.View(fullSize),
							lod.Target{Error: 2, Time: 8 * time.Millisecond})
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
