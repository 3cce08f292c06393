package render

import (
	"cmp"
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
)

// BenchmarkQualities draws each frame of the flight skim as a mask and at every quality, in turns, with the default
// method at 1280×720. It reports each quality's time, update included, in masks.
func BenchmarkQualities(b *testing.B) {
	w, context := testworld.New(b, "earth"), gputest.Context(b)
	poses := flight.New(w.Terrain, flight.Skim)
	frames := []Frame{{Show: Mask}, {Quality: Low}, {Quality: Medium}, {Quality: High}}
	renderers, spent := make([]*Renderer, len(frames)), make([]time.Duration, len(frames))
	for i := range renderers {
		renderers[i] = gputest.Kept(New(context, w))(b)
	}
	method := gputest.Kept(methods.Adaptive()[0].Open(renderers[0].Scene(), gpu.Options{}))(b)
	next := len(poses) / 2
	step := func() {
		pose, start := poses[next%len(poses)], time.Now()
		next++
		view := pose.View(image.Pt(1280, 720))
		if _, err := method.Update(view, lod.Target{Error: 2}); err != nil {
			b.Fatal(err)
		}
		update := time.Since(start)
		for i, frame := range frames {
			frame.View, frame.Sun, frame.Time, start = view, pose.Sun, pose.Time, time.Now()
			if err := renderers[i].Draw(method, frame); err != nil {
				b.Fatal(err)
			}
			context.Finish()
			spent[i] += update + time.Since(start)
		}
	}
	step()
	clear(spent)
	for b.Loop() {
		step()
	}
	b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "ms/mask")
	for i, frame := range frames[1:] {
		b.ReportMetric(float64(spent[i+1])/float64(spent[0]), "masks/"+string(frame.Quality))
	}
}

// BenchmarkTerra draws the flight skim over terra and over earth, in turns, at 1280×720 with each quality. It reports
// the time of terra's frames, update included, over earth's.
func BenchmarkTerra(b *testing.B) {
	for _, quality := range Qualities() {
		b.Run(string(quality), func(b *testing.B) {
			context := gputest.Context(b)
			var steps [2]func(frame int)
			for i, preset := range []string{"earth", "terra"} {
				w := testworld.New(b, preset)
				poses, renderer := flight.New(w.Terrain, flight.Skim), gputest.Kept(New(context, w))(b)
				method := gputest.Kept(methods.Adaptive()[0].Open(renderer.Scene(), gpu.Options{}))(b)
				steps[i] = func(frame int) {
					pose := poses[(len(poses)/2+frame)%len(poses)]
					view := pose.View(image.Pt(1280, 720))
					_, err := method.Update(view, lod.Target{Error: 2})
					err = cmp.Or(err,
						renderer.Draw(method, Frame{View: view, Sun: pose.Sun, Time: pose.Time, Quality: quality}))
					if context.Finish(); err != nil {
						b.Fatal(err)
					}
				}
				steps[i](0)
			}
			var spent [2]time.Duration
			for frame := 1; b.Loop(); frame++ {
				for i, step := range steps {
					start := time.Now()
					step(frame)
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "earths")
		})
	}
}

// BenchmarkPlants runs through the place forest at 5 m/s and 1280×720, turning, with plants and without in turns. It
// reports the time of a frame with them, update included, over that of one without; and the same for the first picture.
func BenchmarkPlants(b *testing.B) {
	for _, quality := range Qualities() {
		b.Run(string(quality), func(b *testing.B) {
			w, context := testworld.New(b, "earth"), gputest.Context(b)
			start := viewpoint.Find(w.Terrain, viewpoint.Forest)
			var steps [4]func(frame int) time.Duration // the first two only fill the driver's cache of shaders
			for i := range steps {
				renderer := gputest.Kept(New(context, w))(b)
				method := gputest.Kept(methods.Adaptive()[0].Open(renderer.Scene(), gpu.Options{}))(b)
				steps[i] = func(frame int) time.Duration {
					at, seconds, began := start, float64(frame)/60, time.Now()
					at.Latitude += mgl64.RadToDeg(5 * seconds / w.Terrain.Radius())
					at.Heading += 30 * seconds
					f := Frame{
						View: lod.View{Camera: at.Camera(w.Terrain), Size: image.Pt(1280, 720)}, Sun: start.Sun(),
						Time: seconds, Quality: quality, NoPlants: i%2 == 0,
					}
					_, err := method.Update(f.View, lod.Target{Error: 2})
					if frame == 0 {
						_, err = gpu.Settle(method, f.View, lod.Target{Error: 2})
					}
					err = cmp.Or(err, renderer.Draw(method, f))
					if context.Finish(); err != nil {
						b.Fatal(err)
					}
					return time.Since(began)
				}
			}
			var first [len(steps)]time.Duration
			for i, step := range steps {
				first[i] = step(0)
				step(1)
			}
			var spent [2]time.Duration
			for frame := 2; b.Loop(); frame++ {
				for i, step := range steps[2:] {
					spent[i] += step(frame)
				}
			}
			b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "bare-ms")
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "frame-ratio")
			b.ReportMetric(float64(first[3])/float64(first[2]), "first-ratio")
		})
	}
}
