package app

import (
	"image"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/export/layerfile"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

// BenchmarkLayers films the flight skim over terra at 1280×720, with the default method. It takes each frame in turns
// without layers, and with all of them in each format. It reports the medians of the first time, and of the others
// over that.
func BenchmarkLayers(b *testing.B) {
	all := []layerName{allLayers}
	for _, quality := range render.Qualities() {
		b.Run(string(quality), func(b *testing.B) {
			var steps []func() frameTime
			context := gputest.Context(b)
			for _, flags := range []truthFlags{{}, {all, layerfile.NPY, nil}, {all, layerfile.EXR, nil}} {
				steps = append(steps, newTimedFilm(b, context, quality, flags))
			}
			figures := map[string][]float64{}
			for b.Loop() {
				bare, npy, exr := steps[0](), steps[1](), steps[2]()
				for unit, value := range map[string]float64{
					"bare-ms": 1000 * bare.written, "npy-ratio": npy.written / bare.written,
					"exr-ratio": exr.written / bare.written, "rendered-ratio": npy.rendered / bare.rendered,
				} {
					figures[unit] = append(figures[unit], value)
				}
			}
			for unit, values := range figures {
				b.ReportMetric(slices.Sorted(slices.Values(values))[len(values)/2], unit)
			}
		})
	}
}

// A frameTime is the seconds from the start of the mesh's update until a frame is in memory, and until it is on disk.
type frameTime struct{ rendered, written float64 }

// newTimedFilm returns a function that writes the next frame of a film.
func newTimedFilm(b *testing.B, context *gpu.Context, quality render.Quality, flags truthFlags) func() frameTime {
	w, s, must := testworld.New(b, "terra"), &session{}, func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	st := &shotRenderer{
		shot: shot{
			world: choice{World: w}, mesh: meshing{Registration: methods.All()[0], target: lod.Target{Error: 2}},
			frame: render.Frame{View: lod.View{Size: image.Pt(1280, 720)}, Quality: quality},
		},
		files: flags.plan(true), supersample: 1, renderer: gputest.Kept(render.New(context, w))(b),
	}
	f := &film{shotRenderer: st, folder: b.TempDir(), poses: flight.New(w.Terrain, flight.Skim), written: func() {}}
	frame := len(f.poses) / 2
	st.rig = s.newRig(st.world, f.poses, 0, st.mesh.target)
	must(st.rig.open(s, st.mesh, st.renderer.Scene(), f.view(frame)))
	now, err := st.shoot(frame, f.poses[frame])
	must(err)
	return func() frameTime {
		start := time.Now()
		must(st.rig.refine(f.view(frame+1), gpu.Method.Update))
		next, err := st.shoot(frame+1, f.poses[frame+1])
		must(err)
		rendered := time.Since(start).Seconds()
		must(f.write(frame, now, next))
		times := frameTime{rendered, time.Since(start).Seconds()}
		for _, path := range f.files.paths(f.path(frame)) {
			must(os.Remove(path))
		}
		frame, now = (frame+1)%(len(f.poses)-1), next
		return times
	}
}
