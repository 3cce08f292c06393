package terrain_test

import (
	"container/heap"
	"flag"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
)

var terraSeeds = flag.Int("seeds", 10, "how many seeds of terra to check")

// eachTerra runs a check on each seed, with random numbers of its own.
func eachTerra(t *testing.T, check func(ground *terrain.Terrain, random *rand.Rand)) {
	for seed := range *terraSeeds {
		check(testworld.New(t, "terra", fmt.Sprint("seed=", seed)).Terrain, rand.New(rand.NewPCG(uint64(seed), 7)))
	}
}

func randomLand(ground *terrain.Terrain, random *rand.Rand) icosphere.Point {
	for {
		p := icosphere.Toward(mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
		if ground.Height(p) > 0 {
			return p
		}
	}
}

func heights(ground *terrain.Terrain, points []icosphere.Point) []float64 {
	shapes, all := make([]terrain.Shape, len(points)), make([]float64, len(points))
	ground.Shapes(points, shapes)
	for i, s := range shapes {
		all[i] = float64(s.Height)
	}
	return all
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

const windowSide = 256

func window(ground *terrain.Terrain, centre icosphere.Point, side int, spacing float64) []float64 {
	return heights(ground, testworld.Square(ground, centre, side, spacing))
}

type floodCell struct {
	index int
	level float64
}

type floodFront []floodCell

func (f floodFront) Len() int           { return len(f) }
func (f floodFront) Less(i, j int) bool { return f[i].level < f[j].level }
func (f floodFront) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *floodFront) Push(x any)        { *f = append(*f, x.(floodCell)) }

func (f *floodFront) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// hollows returns the share of a window that would fill with over a metre of water, if its border let that out.
func hollows(h []float64) float64 {
	const n = windowSide
	front, seen, filled := &floodFront{}, make([]bool, len(h)), 0.0
	for i := range h {
		if seen[i] = i%n == 0 || i/n == 0 || i%n == n-1 || i/n == n-1; seen[i] {
			heap.Push(front, floodCell{i, h[i]})
		}
	}
	for front.Len() > 0 {
		cell := heap.Pop(front).(floodCell)
		if cell.level > h[cell.index]+1 {
			filled++
		}
		for _, step := range []int{-n - 1, -n, 1 - n, -1, 1, n - 1, n, n + 1} {
			if i := cell.index + step; i >= 0 && i < len(h) && !seen[i] {
				seen[i] = true
				heap.Push(front, floodCell{i, max(h[i], cell.level)})
			}
		}
	}
	return filled / float64(len(h))
}

// harmonic returns how strongly slopes favour n evenly spaced directions, from 0 to 1.
func harmonic(h []float64, n float64) float64 {
	var sum complex128
	var total float64
	for i := windowSide + 1; i < len(h)-windowSide-1; i++ {
		if x := i % windowSide; x > 0 && x < windowSide-1 {
			size, angle := cmplx.Polar(complex(h[i+1]-h[i-1], h[i+windowSide]-h[i-windowSide]))
			sum, total = sum+cmplx.Rect(size, n*angle), total+size
		}
	}
	return cmplx.Abs(sum) / total
}

// At 90 m, the Pyrenees, the San Gabriel Mountains and the Cumberlands have 0.4 to 4% in hollows. Upside down they have
// at least five times as much, and the sixth harmonic of their slopes' directions is about 0.01.
func TestWaterHasShapedTheHillsOfTerra(t *testing.T) {
	var figures [3][]float64
	eachTerra(t, func(ground *terrain.Terrain, random *rand.Rand) {
		var windows [3][]float64
		for len(windows[0]) < 7 {
			centre := randomLand(ground, random)
			if h := window(ground, centre, 16, 1440); slices.Min(h) < 5 || slices.Max(h)-slices.Min(h) < 400 {
				continue
			}
			h := window(ground, centre, windowSide, 90)
			upright, sixth := hollows(h), harmonic(h, 6)
			for i := range h {
				h[i] = -h[i]
			}
			for i, figure := range []float64{upright, upright / hollows(h), sixth} {
				windows[i] = append(windows[i], figure)
			}
		}
		for i := range figures {
			figures[i] = append(figures[i], median(windows[i]))
		}
	})
	expectWithin(t, "hollows", figures[0], 0, 0.015)
	expectWithin(t, "flip ratio", figures[1], 0, 0.25)
	expectWithin(t, "sixth harmonic", figures[2], 0, 0.02)
}

func expectWithin(t *testing.T, name string, values []float64, least, most float64) {
	t.Helper()
	t.Logf("%s: %.3g to %.3g", name, slices.Min(values), slices.Max(values))
	if slices.Min(values) < least || slices.Max(values) > most {
		t.Errorf("%s should be from %v to %v", name, least, most)
	}
}

func TestTerraIsLikeEarth(t *testing.T) {
	var lands, distances, medians []float64
	eachTerra(t, func(ground *terrain.Terrain, _ *rand.Rand) {
		land, distance, slopes := likenessToEarth(ground)
		lands, distances, medians = append(lands, land), append(distances, distance), append(medians, median(slopes))
	})
	expectWithin(t, "land", lands, 0.28, 0.305)
	expectWithin(t, "distance from Earth's heights", distances, 0, 0.05)
	expectWithin(t, "median slope", medians, 4, 7)
}

func TestTerraObeysItsDials(t *testing.T) {
	points := icosphere.Spiral(40_009)
	share := func(ground *terrain.Terrain, counts func(terrain.Water) bool) (share float64) {
		for _, w := range waters(ground, points) {
			if counts(w) {
				share += 1 / float64(len(points))
			}
		}
		return share
	}
	above := func(metres float32) func(terrain.Water) bool {
		return func(w terrain.Water) bool { return w.Level > metres }
	}
	for i, want := range []float64{0.01, 0.1, 0.5, 0.9, 0.99} {
		for _, radius := range []string{[]string{"6371km", "70000km"}[i%2], []string{"1km", "300km"}[i%2]} {
			ground := testworld.New(t, "terra", fmt.Sprint("seed=", i), fmt.Sprint("terrain.land=", want),
				"radius="+radius).Terrain
			got := share(ground, above(0))
			if math.Abs(got-want) > min(0.01, want/3, (1-want)/3) {
				t.Errorf("with a radius of %s there is %.4f of land, not %v", radius, got, want)
			}
		}
	}
	small := func(change string) *terrain.Terrain { return testworld.New(t, "terra", "radius=300km", change).Terrain }
	if low, high := share(small("terrain.uplift=0.3"), above(200)),
		share(small("terrain.uplift=2"), above(200)); high < 3*low {
		t.Errorf("uplift takes the share of highlands from %v to %v", low, high)
	}
	greatest := func(ground *terrain.Terrain) (discharge float64) {
		for r := range ground.Rivers(1, nil) {
			discharge = max(discharge, r.Discharge)
		}
		return discharge
	}
	if dry, wet := greatest(small("terrain.rain=0")), greatest(small("terrain.rain=4")); dry != 0 || wet < 100 {
		t.Errorf("rain takes the greatest river from %v to %v m³/s", dry, wet)
	}
}

// Any jump over a centimetre shows as a step that is out of line with its neighbours, however often that is halved.
func TestNothingJumpsOnTerra(t *testing.T) {
	worst := 0.0
	for seed := range *terraSeeds {
		// Without the ground's own bumps, which would hide a small jump from the search.
		ground := testworld.New(t, "terra", fmt.Sprint("seed=", seed)).Terrain.Without(20)
		random := rand.New(rand.NewPCG(uint64(seed), 8))
		// A corner of the icosahedron, the middles of two edges, and then anywhere.
		centres := []icosphere.Point{
			icosphere.Toward(mgl64.Vec3{3, 5, 0}), icosphere.Toward(mgl64.Vec3{
				0, 0, -1,
			}), icosphere.Toward(mgl64.Vec3{8, 5, 3}),
		}
		for len(centres) < 12 {
			centres = append(centres, randomLand(ground, random))
		}
		for _, centre := range centres {
			ring := make([]icosphere.Point, 16_000)
			for i := range ring {
				ring[i] = travel(ground, centre, 360*float64(i)/float64(len(ring)), 20e3)
			}
			for _, i := range sharpest(heights(ground, ring), 12) {
				jump, at := jumpBetween(ground, ring[i-1], ring[i+1])
				if worst = max(worst, jump); jump > 0.01 {
					latitude, longitude := at.LatLon()
					t.Errorf("seed %d jumps by %.3f m at %.8f,%.8f", seed, jump, latitude, longitude)
				}
			}
		}
	}
	t.Logf("the largest jump is %.4f m", worst)
}

// sharpest returns the indices at which a profile has the largest fourth differences.
func sharpest(h []float64, count int) (indices []int) {
	for i := 2; i < len(h)-2; i++ {
		indices = append(indices, i)
	}
	kink := func(i int) float64 { return math.Abs(h[i-2] - 4*h[i-1] + 6*h[i] - 4*h[i+1] + h[i+2]) }
	slices.SortFunc(indices, func(i, j int) int { return int(math.Copysign(1, kink(j)-kink(i))) })
	return indices[:count]
}

// jumpBetween narrows in on the least even step between two points, down to a tenth of a millimetre.
func jumpBetween(ground *terrain.Terrain, a, b icosphere.Point) (jump float64, at icosphere.Point) {
	for b.Unit().Sub(a.Unit()).Len()*ground.Radius() > 1e-4 {
		points := make([]icosphere.Point, 33)
		for i := range points {
			points[i] = icosphere.Toward(a.Unit().Add(b.Unit().Sub(a.Unit()).Mul(float64(i) / 32)))
		}
		h := heights(ground, points)
		i := sharpest(h, 1)[0]
		a, b, jump = points[i-2], points[i+2], math.Abs(h[i+2]-h[i-2])
	}
	return jump, a
}

// BenchmarkTerra times heights of terra against those of earth, in turns.
func BenchmarkTerra(b *testing.B) {
	const count = 8192
	shapes := make([]terrain.Shape, count)
	for _, spread := range []struct {
		name   string
		metres float64
	}{{"patches", 1e3}, {"regions", 300e3}} {
		b.Run(spread.name, func(b *testing.B) {
			fastest := map[string]time.Duration{"earth": time.Hour, "terra": time.Hour}
			points := map[string][]icosphere.Point{}
			for preset := range fastest {
				ground, random := testworld.New(b, preset).Terrain, rand.New(rand.NewPCG(1, 2))
				for len(points[preset]) < count {
					centre := randomLand(ground, random)
					for range 64 {
						points[preset] = append(points[preset],
							travel(ground, centre, 360*random.Float64(), spread.metres*random.Float64()))
					}
				}
			}
			for b.Loop() {
				for preset := range fastest {
					start := time.Now()
					testworld.New(b, preset).Terrain.Shapes(points[preset], shapes)
					fastest[preset] = min(fastest[preset], time.Since(start))
				}
			}
			b.ReportMetric(float64(fastest["terra"])/count, "ns/land-height")
			b.ReportMetric(float64(fastest["terra"])/float64(fastest["earth"]), "earths")
		})
	}
}

// Divides and banks are creases, where a step adds an error in proportion to its length. So the steps here are short.
func TestNormalsAddUpAcrossTheCellsOfTerra(t *testing.T) {
	const step, stretch = 0.02, 40_000 // metres, and steps
	worst := 0.0
	eachTerra(t, func(whole *terrain.Terrain, random *rand.Rand) {
		ground := whole.Without(20)
		for range 3 {
			start, heading := randomLand(ground, random), 360*random.Float64()
			points := make([]icosphere.Point, stretch)
			for i := range points {
				points[i] = travel(ground, start, heading, step*float64(i))
			}
			worst = max(worst, worstDrift(ground, points))
		}
	})
	expectWithin(t, "metres by which the normals drift", []float64{worst}, 0, 0.02)
}
