package methods_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
)

// These report counts and pixels, which do not depend on the machine: use -benchtime 1x.

var meteredFrames = flag.Int("frames", 100, "how many frames of each flight BenchmarkFlights meters, from 4 to 360")

// still returns the triangles that a method newly opened gives for a view.
func still(b *testing.B, scene *gpu.Scene, name string, view lod.View, target lod.Target) []lod.Face {
	method, err := named(name).Open(scene, gpu.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer method.Release()
	return flyer{method, b, scene}.settled(view, target)
}

// A yield is what a target gives in stills of three frames of the flight skim, on average.
type yield struct {
	lod.Target
	triangles, pixels float64 // the latter is the 99th percentile of the measured error
}

type setting struct {
	method string
	target lod.Target
}

// yields saves the benchmarks from measuring twice. They all use one world.
var yields = map[setting]yield{}

func yieldOf(b *testing.B, scene *gpu.Scene, name string, target lod.Target) yield {
	y, ground := yield{Target: target}, scene.Terrain
	if known, ok := yields[setting{name, target}]; ok {
		return known
	}
	poses := flight.New(ground, flight.Skim)
	for _, frame := range []int{200, 600, 1000} {
		view := poses[frame].View(fullSize)
		faces := still(b, scene, name, view, target)
		y.triangles += float64(len(faces)) / 3
		y.pixels += meter.Read(meter.Draw(faces, view, ground.Radius()).Errors(ground)).P99 / 3
	}
	yields[setting{name, target}] = y
	return y
}

// matching returns the yield of the target whose measured error is some pixels, to 2% if three tries reach that.
func matching(b *testing.B, scene *gpu.Scene, name string, criterion lod.Criterion, pixels float64) yield {
	y := yieldOf(b, scene, name, lod.Target{Error: 3, Criterion: criterion})
	for try := 1; try < 3 && math.Abs(y.pixels/pixels-1) > 0.02; try++ {
		y = yieldOf(b, scene, name, lod.Target{Error: y.Error * pixels / y.pixels, Criterion: criterion})
	}
	return y
}

// BenchmarkTriangles counts triangles at the error that roam is measured to have: each method's over those of roam,
// and those of plain edge length over the method's own. The last is also given over a plain, with the same settings.
func BenchmarkTriangles(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	plain := lod.View{Camera: viewpoint.Find(ground, viewpoint.Plain).Camera(ground), Size: fullSize}
	roam := yieldOf(b, gputest.Scene(b, ground), "roam", twoPixels)
	for _, r := range methods.Adaptive() {
		b.Run(r.Name, func(b *testing.B) {
			scene, own := gputest.Scene(b, ground), roam
			for b.Loop() {
				if r.Name != "roam" {
					own = matching(b, scene, r.Name, lod.ByError, roam.pixels)
				}
				b.ReportMetric(own.triangles, "triangles")
				b.ReportMetric(own.triangles/roam.triangles, "triangles/roam")
				b.ReportMetric(own.pixels, "error-px")
				if r.Name == "roam" || r.Name == "cbt" {
					edge := matching(b, scene, r.Name, lod.ByEdge, own.pixels)
					b.ReportMetric(edge.triangles/own.triangles, "edge/own")
					b.ReportMetric(edge.pixels, "edge-error-px")
					onThePlain := func(y yield) float64 {
						return float64(len(still(b, scene, r.Name, plain, y.Target)))
					}
					b.ReportMetric(onThePlain(edge)/onThePlain(own), "plain-edge/own")
				}
			}
		})
	}
}

// A tally is the worst that a flight's frames showed.
type tally struct {
	pops         []float64
	worst        meter.Reading
	cracks, open int
}

// BenchmarkFlights meters two stretches of consecutive frames of each flight, each after a run-up. Every frame is
// checked for pops and cracks, and every tenth for its error. After each stretch, a frame without culling
// must be closed.
func BenchmarkFlights(b *testing.B) {
	ground := testworld.New(b, "earth").Terrain
	for _, r := range methods.Adaptive() {
		for _, name := range flight.Names() {
			b.Run(r.Name+"/"+name, func(b *testing.B) {
				f, poses := openNamed(b, gputest.Scene(b, ground), r.Name), flight.New(ground, name)
				for b.Loop() {
					var t tally
					for _, eighths := range []int{3, 7} {
						from := len(poses)*eighths/8 - *meteredFrames/4
						t.fly(f, poses, lod.Range{From: from, To: from + *meteredFrames/2}, r.Name != "stream-rebuild")
					}
					slices.Sort(t.pops)
					b.ReportMetric(t.pops[int(math.Ceil(0.99*float64(len(t.pops))))-1], "pop-p99-px")
					b.ReportMetric(slices.Max(t.pops), "pop-max-px")
					b.ReportMetric(t.worst.P99, "error-p99-px")
					b.ReportMetric(t.worst.Max, "error-max-px")
					b.ReportMetric(float64(t.cracks), "crack-pixels")
					b.ReportMetric(float64(t.open), "open-meshes")
				}
			})
		}
	}
}

// fly meters a stretch. Only a method that remembers its mesh needs a long run-up; a few frames fit any other to
// its budget.
func (t *tally) fly(f flyer, poses flight.Flight, stretch lod.Range, remembers bool) {
	const errorEvery = 10
	ground, runUp := f.scene.Terrain, 3
	if remembers {
		runUp = 40 // long enough for morphs to be under way everywhere
	}
	for _, pose := range poses[stretch.From-runUp : stretch.From] {
		f.update(pose.View(fullSize), twoPixels)
	}
	last := f.faces()
	for frame := stretch.From; frame < stretch.To; frame++ {
		view := poses[frame].View(fullSize)
		f.update(view, twoPixels)
		faces := f.faces()
		picture := meter.Draw(faces, view, ground.Radius())
		if t.cracks += len(picture.Cracks()); !poses[frame].Cut {
			t.pops = append(t.pops, picture.Pop(ground, last))
		}
		if last = faces; (stretch.To-1-frame)%errorEvery == 0 {
			reading := meter.Read(picture.Errors(ground))
			t.worst.P99, t.worst.Max = max(t.worst.P99, reading.P99), max(t.worst.Max, reading.Max)
		}
	}
	f.update(poses[stretch.To-1].View(fullSize), lod.Target{Error: twoPixels.Error, NoCull: true})
	if lod.Weld(f.faces()).CheckClosed() != nil {
		t.open++
	}
}
