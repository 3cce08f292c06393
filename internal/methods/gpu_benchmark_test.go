package methods_test

import (
	"slices"
	"testing"

	"github.com/planet/planet/internal/flight"
	"github.com/planet/planet/internal/gputest"
	"github.com/planet/planet/internal/spot"
	"github.com/planet/planet/internal/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
)

// BenchmarkGPUSkim flies two seconds of skim with each method that keeps its mesh, against rebuilds in between.
func BenchmarkGPUSkim(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	poses := flight.New(ground, flight.Skim)[600:721]
	for _, name := range []string{"stream", "cbt"} {
		b.Run(name, func(b *testing.B) {
			scene := gputest.Scene(b, ground)
			method, baseline := openNamed(b, scene, name), openNamed(b, scene, "stream-rebuild")
			timed := func(f flyer, pose flight.Pose) float64 {
				return work(func() lod.Stats { return f.update(pose.View(fullSize), twoPixels) })
			}
			timed(baseline, poses[0]) // compiles its shaders
			for b.Loop() {
				timed(method, poses[0])
				var times, rebuilds []float64
				for i, pose := range poses[1:] {
					if times = append(times, timed(method, pose)); i%20 == 10 {
						rebuilds = append(rebuilds, timed(baseline, pose))
					}
				}
				b.ReportMetric(mean(times), "ms/update")
				b.ReportMetric(mean(rebuilds)/mean(times), "rebuild/update")
			}
		})
	}
}

// BenchmarkGPUTriangles compares triangles at equal measured error, the 99th percentile in a frame of skim: each
// method's against those of roam, and those of plain edge length against its own. The last is also
// given over a plain, with the settings that matched in the mountains.
func BenchmarkGPUTriangles(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	view := flight.New(ground, flight.Skim)[600].View(fullSize)
	plain := lod.View{Camera: spot.Find(ground, spot.Plain).Camera(ground), Size: fullSize}
	for _, name := range []string{"stream", "stream-rebuild", "cbt", "tess"} {
		b.Run(name, func(b *testing.B) {
			scene := gputest.Scene(b, ground)
			measure := func(name string, target lod.Target) (triangles, pixels float64) {
				faces := openNamed(b, scene, name).settled(view, target)
				return float64(len(faces)), meter.Read(meter.Draw(faces, view, ground.Radius()).Errors(ground)).P99
			}
			match := func(target *lod.Target, want float64) (triangles, pixels float64) {
				triangles, pixels = measure(name, *target)
				for range 2 {
					target.Error *= want / pixels
					triangles, pixels = measure(name, *target)
				}
				return triangles, pixels
			}
			for b.Loop() {
				roamTriangles, roamPixels := measure("roam", twoPixels)
				byError, byEdge := lod.Target{Error: 2}, lod.Target{Error: 3, Criterion: lod.ByEdge}
				triangles, pixels := match(&byError, roamPixels)
				b.ReportMetric(triangles/roamTriangles, "triangles/roam")
				b.ReportMetric(pixels/roamPixels, "error/roam")
				if name == "cbt" {
					edgeTriangles, edgePixels := match(&byEdge, pixels)
					b.ReportMetric(edgeTriangles/triangles, "edge-triangles/triangles")
					b.ReportMetric(edgePixels/pixels, "edge-error/error")
					onThePlain := func(target lod.Target) float64 { return float64(len(openNamed(b, scene, name).settled(plain, target))) }
					b.ReportMetric(onThePlain(byEdge)/onThePlain(byError), "plain-edge-triangles/triangles")
				}
			}
		})
	}
}

// BenchmarkGPUPopping measures pairs of frames, spread over a stretch near the end of three flights.
func BenchmarkGPUPopping(b *testing.B) {
	const frames, every = 48, 8
	ground := testworld.New(b, "earth").Terrain
	for _, name := range []string{"stream", "stream-rebuild", "cbt", "tess"} {
		for _, route := range []string{flight.Skim, flight.Walk, flight.Descent} {
			b.Run(name+"/"+route, func(b *testing.B) {
				poses := flight.New(ground, route)
				poses = poses[len(poses)*4/5:][:frames+1]
				f, keeps := openNamed(b, gputest.Scene(b, ground), name), name == "stream" || name == "cbt"
				for b.Loop() {
					var pops, errors []float64
					var last []lod.Face
					cracks := 0
					for i, pose := range poses {
						view := pose.View(fullSize)
						switch {
						case i%every == every-1:
							f.update(view, twoPixels)
							last = f.faces()
						case i%every == 0 && i > 0:
							f.update(view, twoPixels)
							picture := meter.Draw(f.faces(), view, ground.Radius())
							pops = append(pops, picture.Pop(ground, last))
							errors, cracks = append(errors, meter.Read(picture.Errors(ground)).P99), cracks+len(picture.Cracks())
						case keeps:
							f.update(view, twoPixels)
						}
					}
					b.ReportMetric(slices.Max(pops), "pop-px")
					b.ReportMetric(slices.Max(errors), "p99-error-px")
					b.ReportMetric(float64(cracks), "crack-pixels")
				}
			})
		}
	}
}
