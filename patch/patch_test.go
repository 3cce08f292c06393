package patch

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
)

var size = image.Pt(256, 144)

// Whichever edges are folded, the triangles face outward and their areas add up to each quarter's.
func TestPatternsTileTheirQuarters(t *testing.T) {
	for side := MinGrid; side <= MaxGrid; side *= 2 {
		g, at := newGrid(side), cells(side, 1)
		for folded, patterns := range g.patterns {
			for drawn, pattern := range patterns {
				total := 0
				for _, triangle := range g.triangles[pattern.From:pattern.To] {
					a, b, c := at[triangle[0]], at[triangle[1]], at[triangle[2]]
					area := (b[1]-a[1])*(c[2]-a[2]) - (b[2]-a[2])*(c[1]-a[1])
					if total += area; area <= 0 {
						t.Errorf("side %d, folds %03b: the triangle %v %v %v has the area %d",
							side, folded, a, b, c, area)
					}
				}
				if total != bits.OnesCount(uint(drawn))*side*side/quarters {
					t.Errorf("side %d, folds %03b: the quarters %04b cover %d cells", side, folded, drawn, total)
				}
			}
		}
	}
}

func TestWishesComeInOrder(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 1)), candidates{ordered: true}
	var want []float32
	for range 2000 {
		if len(want) == 0 || random.IntN(5) < 3 {
			want = append(want, random.Float32())
			w.add(candidate{priority: want[len(want)-1]})
			continue
		}
		slices.Sort(want)
		if got := w.take().priority; got != want[len(want)-1] {
			t.Fatalf("took %g before %g", got, want[len(want)-1])
		}
		want = want[:len(want)-1]
	}
}

func TestTheCacheServesAGlanceBack(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	r, view := New(ground), testworld.Descent(ground, size)[2].View
	glance := func(degrees float64) (stats lod.Stats) {
		view.Heading += degrees
		_, stats = r.Refine(view, lod.Target{Error: 2})
		return stats
	}
	glance(0)
	if stats := glance(15); stats.Displacement == 0 {
		t.Fatalf("a turn builds nothing: %+v", stats)
	}
	if stats := glance(-15); stats.Displacement > 0 || stats.Splits == 0 {
		t.Errorf("turning back gives %+v, want patches shown but none built", stats)
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	r, busiest := New(ground), 0
	for stop := range 40 {
		view := lod.View{Camera: viewpoint.Above(ground, float64(4*stop-80), float64(37*stop),
			2).Camera(ground), Size: size}
		r.Refine(view, lod.Target{Error: 4})
		busiest = max(busiest, len(r.patches.Shown))
	}
	// During a teleport the old patches and the new are both there.
	if held := len(r.mesh.Vertices) / r.grid.size; held > 3*busiest+100 {
		t.Errorf("it holds %d patches, though it never showed more than %d", held, busiest)
	}
}
