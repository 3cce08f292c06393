package tiles

import (
	"fmt"
	"math"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
)

// threadTime returns the processor time of this thread, to which other programs on a busy machine add nothing.
func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // every Linux has this clock
	return time.Duration(now.Nano())
}

func fastest(turns int, work ...func()) []time.Duration {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	best := make([]time.Duration, len(work))
	for turn := range turns {
		for i, w := range work {
			start := threadTime()
			w()
			if took := threadTime() - start; turn == 0 || took < best[i] {
				best[i] = took
			}
		}
	}
	return best
}

// BenchmarkTile times tiles on land against [terrain.Terrain.Shapes] alone, on points that are at hand: the 129² of a
// mesh, or the 256² of a picture. The two take turns, and the fastest turn of each counts.
func BenchmarkTile(b *testing.B) {
	for _, kind := range []Kind{Terrain, Imagery} {
		for _, preset := range []string{"terra", "earth", "moon"} {
			for _, zoom := range []int{2, 10, 18} {
				b.Run(fmt.Sprintf("%s/%s/zoom=%d", kind, preset, zoom), func(b *testing.B) {
					benchmarkTile(b, setOf(b, preset), kind, zoom)
				})
			}
		}
	}
}

func benchmarkTile(b *testing.B, set *Set, kind Kind, zoom int) {
	t, side := set.World.Terrain, map[Kind]int{Terrain: cells + 1, Imagery: imageSide}[kind]
	var whole, heights time.Duration
	worst, count, bytes := 0.0, 0, 0
	for b.Loop() {
		for _, p := range land(t, 8) {
			tile := tileAt(p, zoom)
			points, _ := sample(b.Context(), newLattice(tile, side, side-1, func(i int) int { return i }),
				func(from, to []icosphere.Point) { copy(to, from) })
			shapes := make([]terrain.Shape, len(points))
			var content []byte
			took := fastest(9, func() { content, _ = set.Make(b.Context(), File{kind, tile}) },
				func() { t.Shapes(points, shapes) })
			whole, heights, count, bytes = whole+took[0], heights+took[1], count+1, bytes+len(content)
			worst = math.Max(worst, float64(took[0])/float64(took[1]))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e3*whole.Seconds()/float64(count), "ms/tile")
	b.ReportMetric(float64(bytes/count)/1e3, "kB/tile")
	b.ReportMetric(float64(whole)/float64(heights), "×heights")
	b.ReportMetric(worst, "×heights-worst")
}
