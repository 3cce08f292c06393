package mapfile

import (
	"image"
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/world"
)

func heightMap(w *world.World, p Projection, size image.Point) *File {
	f := &File{
		Style: &Style{World: w, Layer: Height, Format: PNG}, Projection: p, Area: image.Rectangle{Max: size},
		Bands: Bands{To: 1},
	}
	f.Span(HeightRange(w.Terrain, size, []Projection{p}))
	return f
}

func TestTheSurveyedRangeHoldsEveryPixel(t *testing.T) {
	w, size := testworld.New(t, "earth"), image.Pt(700, 400)
	for _, p := range []Projection{
		Equirect{coords.Globe(), size},
		Local{viewpoint.Find(w.Terrain, viewpoint.Peak).Point(), 20, w.Terrain.Radius(), size},
	} {
		f, pixels := heightMap(w, p, size), 0
		f.Progress = func(done, saturated int) {
			if pixels += done; saturated > 0 {
				t.Errorf("%T: %d heights are beyond the range", p, saturated)
			}
		}
		if err := f.Write(io.Discard); err != nil || pixels != size.X*size.Y {
			t.Errorf("%T: %d pixels, %v", p, pixels, err)
		}
	}
}

// BenchmarkScaling writes a height map of 16384×8192 on two cores, and one with a tenth of the pixels on two and on
// one. It takes minutes. The memory is all that Go has had from the system.
func BenchmarkScaling(b *testing.B) {
	seconds := func(width, cores int) float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		size, start := image.Pt(width, width/2), time.Now()
		err := heightMap(testworld.New(b, "earth"), Equirect{coords.Globe(), size}, size).Write(io.Discard)
		if err != nil {
			b.Fatal(err)
		}
		return time.Since(start).Seconds()
	}
	for b.Loop() {
		alone, small, large := seconds(5182, 1), seconds(5182, 2), seconds(16384, 2)
		// A machine's speed drifts, and short runs feel it most.
		small = (small + seconds(5182, 2) + seconds(5182, 2)) / 3
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(alone/small, "two-cores-speedup")
		b.ReportMetric(large/small, "tenfold-time")
		b.ReportMetric(large, "large-s")
		b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
	}
}
