package terrain_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

func samples(t *terrain.Terrain, points []icosphere.Point) []terrain.Sample {
	all := make([]terrain.Sample, len(points))
	t.Samples(points, all)
	return all
}

func travel(t *terrain.Terrain, p icosphere.Point, heading, metres float64) icosphere.Point {
	return p.Travel(heading, mgl64.RadToDeg(metres/t.Radius()))
}

// likenessToEarth returns the share of land, the share of the area that is at other heights than on Earth, and the
// land's slopes over 30 m in rising order.
func likenessToEarth(ground *terrain.Terrain) (land, distance float64, slopes []float64) {
	// Earth's area in per cent, in bands of 1 km from below −6 km to above 4 km, from S. Dutch's summary of ETOPO5.
	excess := []float64{0.47, 13.50, 23.36, 15.73, 5.73, 2.94, 8.55, 21.63, 4.61, 1.95, 0.99, 0.52}
	points := icosphere.Spiral(20_011)
	var crosses []icosphere.Point
	for i, s := range samples(ground, points) {
		excess[min(max(int(math.Floor(float64(s.Height)/1000))+7, 0), 11)] -= 100 / float64(len(points))
		if s.Height > 0 {
			crosses = append(crosses, points[i], travel(ground, points[i], 0, 30), travel(ground, points[i], 90, 30))
		}
	}
	for cross := range slices.Chunk(samples(ground, crosses), 3) {
		rise := math.Hypot(float64(cross[1].Height-cross[0].Height), float64(cross[2].Height-cross[0].Height))
		slopes = append(slopes, mgl64.RadToDeg(math.Atan(rise/30)))
	}
	slices.Sort(slopes)
	for _, e := range excess {
		distance += math.Abs(e) / 200
	}
	return float64(len(slopes)) / float64(len(points)), distance, slopes
}

func TestEarthIsLikeEarth(t *testing.T) {
	var lands, distances, medians, steepest []float64
	for seed := range 20 {
		land, distance, slopes := likenessToEarth(testworld.New(t, "earth", fmt.Sprint("seed=", seed)).Terrain)
		lands, distances = append(lands, land), append(distances, distance)
		medians, steepest = append(medians, slopes[len(slopes)/2]), append(steepest, slopes[len(slopes)*99/100])
	}
	expectWithin(t, "land", lands, 0.27, 0.32)
	expectWithin(t, "distance from Earth's heights", distances, 0, 0.1)
	expectWithin(t, "median slope", medians, 2, 7)
	expectWithin(t, "99th percentile of slope", steepest, 25, 50)
}

// Gullies that steer one another can wind up around a summit, into walls as thin as fins.
func TestValleysHaveNoFins(t *testing.T) {
	// This is too wet for mesas, and too coarse for crags.
	ground := testworld.New(t, "earth", "seed=1", "climate.moisture=1", "terrain.detail=50").Terrain
	points := icosphere.Spiral(1_000_003)
	for i, s := range samples(ground, points) {
		if s.Height > 0 && s.Slope > 80 {
			latitude, longitude := points[i].LatLon()
			t.Fatalf("the slope at %v,%v is %.1f°", latitude, longitude, s.Slope)
		}
	}
}

// Every kind must bear the extremes of every dial.
func TestSamplesStayInTheirRanges(t *testing.T) {
	points := append(icosphere.Spiral(3000), icosphere.At(90, 0), icosphere.At(-90, 0), icosphere.At(0, 180))
	everything := []string{"terrain.mountains=2", "terrain.erosion=2", "terrain.volcanoes=1",
		"terrain.faults=2", "terrain.craters=1",
		"terrain.dunes=2", "terrain.ground=2", "terrain.stones=1", "terrain.relief=10", "terrain.land=0.99",
		"noise.octaves=32", "noise.lacunarity=1.1"}
	for _, preset := range world.Presets() {
		for _, changes := range [][]string{
			nil, {"radius=1km"}, append(everything, "radius=70000km"), append(everything, "radius=1km"),
			{"terrain.land=0.01", "terrain.detail=10km", "terrain.relief=0"},
		} {
			ground := testworld.New(t, preset, changes...).Terrain
			ground.Shader() // panics if it does not fit
			bounds := ground.Bounds()
			if bounds.Min < -0.31*ground.Radius() {
				t.Errorf("%s %v has the bounds %v", preset, changes, bounds)
			}
			for i, s := range samples(ground, points) {
				within := func(x float32, least, most float64) bool {
					return float64(x) >= least-1e-2 && float64(x) <= most+1e-2
				}
				if !within(s.Height, bounds.Min, bounds.Max) || !within(float32(s.Normal.Len()), 1, 1) ||
					!within(s.Ruggedness, 0, 1) ||
					!within(s.Moisture, 0, 1) || !within(s.Sand, 0, 1) || !within(s.Stone, 0, 1) ||
					!within(s.Tone, 0, 1) || !within(s.Ridges, -1, 1) {
					t.Fatalf("%s %v at point %d: %+v, with bounds %v", preset, changes, i, s, bounds)
				}
			}
		}
	}
}

func TestTheShareOfLandIsADial(t *testing.T) {
	points := icosphere.Spiral(10_000)
	for _, preset := range []string{"earth", "ocean", "tiny", "classic"} {
		for _, want := range []float64{0.1, 0.7} {
			land := 0.0
			for _, s := range samples(testworld.New(t, preset, fmt.Sprint("terrain.land=", want)).Terrain, points) {
				land += float64(min(max(1e6*s.Height, 0), 1)) / float64(len(points))
			}
			if math.Abs(land-want) > 0.025 {
				t.Errorf("%s has %.3f land, not %v", preset, land, want)
			}
		}
	}
}

func TestEveryKernelAndBatchGivesTheSameSamples(t *testing.T) {
	points := icosphere.Spiral(500)
	for _, preset := range world.Presets() {
		ground := testworld.New(t, preset).Terrain
		want := samples(ground.Using(noise.Scalar), points)
		for _, k := range noise.Kernels() {
			for i, got := range samples(ground.Using(k), points) {
				alone := ground.Using(k).Height(points[i])
				if got != want[i] || math.Float64bits(alone) != math.Float64bits(float64(want[i].Height)) {
					t.Fatalf("%s on %v at point %d: %+v, or %v alone; want %+v", preset, k, i, got, alone, want[i])
				}
			}
		}
	}
}

// Heights are float32, so a difference over one short step is mostly rounding. Over many steps that does not grow:
// the slopes that the normals give must add up to the change in height. A place within a cell of noise has 24 bits,
// which is 6 cm under the shields of Mars, and so about 2 cm of height on their flanks.
func TestNormalsAddUpToHeights(t *testing.T) {
	for _, preset := range world.Presets() {
		for _, walk := range []struct{ detail, step, tolerance float64 }{{0.05, 0.002, 0.03}, {200, 0.5, 0.15}} {
			ground := testworld.New(t, preset, fmt.Sprint("terrain.detail=", walk.detail)).Terrain
			start := viewpoint.Find(ground, viewpoint.Peak).Point()
			pieces := 1 // of a step; the creases of divides and banks add an error in proportion to its length
			if ground.HasRivers() {
				pieces = 5
			}
			points := make([]icosphere.Point, 8000*pieces)
			for i := range points {
				points[i] = travel(ground, start, 70, float64(i)/float64(pieces)*min(walk.step, ground.Radius()/16000))
			}
			if drift := worstDrift(ground, points); drift > walk.tolerance {
				t.Errorf("%s with detail %v: the normals are %.3f m off", preset, walk.detail, drift)
			}
		}
	}
}

// worstDrift returns the most by which the slopes along a line miss its change in height.
func worstDrift(ground *terrain.Terrain, points []icosphere.Point) (worst float64) {
	all, climbed := samples(ground, points), 0.0
	for i := 1; i < len(points); i++ {
		stride := points[i].Unit().Sub(points[i-1].Unit())
		for _, end := range []int{i - 1, i} {
			s := &all[end]
			climbed -= s.Normal.Dot(stride) / s.Normal.Dot(points[end].Unit()) *
				(ground.Radius() + float64(s.Height)) / 2
		}
		worst = max(worst, math.Abs(climbed-float64(all[i].Height-all[0].Height)))
	}
	return worst
}

func TestRoughnessPredictsDeviations(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	for _, length := range []float64{1, 100, 10e3} {
		var edges []icosphere.Point
		for i, p := range icosphere.Spiral(10_007) {
			edges = append(edges, p, travel(ground, p, float64(i), length/2), travel(ground, p, float64(i), length))
		}
		var measured, predicted float64
		for e := range slices.Chunk(samples(ground, edges), 3) {
			if e[0].Height > 0 {
				measured += math.Pow(float64(e[1].Height-(e[0].Height+e[2].Height)/2), 2)
				predicted += math.Pow(float64(ground.Roughness().Deviation(float32(length), e[0].Ruggedness)), 2)
			}
		}
		if ratio := math.Sqrt(predicted / measured); ratio < 0.8 || ratio > 3 {
			t.Errorf("over %v m the table gives %.2f times the measured deviation", length, ratio)
		}
	}
}

// BenchmarkSample times full-detail samples of earth against one octave of the same kernel, in turns. The points
// are shuffled, which is the worst case for skipping layers. Land has more layers than the sea floor.
func BenchmarkSample(b *testing.B) {
	const octaves, count = 16, 1024
	earth, g := testworld.New(b, "earth").Terrain, noise.NewGraph(1, 6371e3)
	fbm := g.Compile(g.FBM(noise.Octaves{Longest: 1 << octaves, Shortest: 2, Amplitude: 1, Gain: 0.5}))
	anywhere := icosphere.Spiral(8 * count)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(anywhere), func(i, j int) {
		anywhere[i], anywhere[j] = anywhere[j], anywhere[i]
	})
	land := slices.DeleteFunc(slices.Clone(anywhere), func(p icosphere.Point) bool { return earth.Height(p) < 0 })
	patches := make([]icosphere.Point, count) // as meshes and maps ask for them: each batch within a kilometre
	for i := range patches {
		patches[i] = travel(earth, anywhere[i/noise.Batch], float64(i), float64(15*(i%noise.Batch)))
	}
	plain, full, shapes := make([]noise.Sample, count), make([]terrain.Sample, count), make([]terrain.Shape, count)
	for _, k := range noise.Kernels() {
		b.Run(k.String(), func(b *testing.B) {
			ground, fbm := earth.Using(k), fbm.Using(k)
			cases := []struct {
				unit    string
				work    func()
				fastest time.Duration
			}{
				{"", func() { fbm.Eval(anywhere[:count], plain) }, time.Hour},
				{"octaves/height", func() { ground.Shapes(anywhere[:count], shapes) }, time.Hour},
				{"octaves/patch-height", func() { ground.Shapes(patches, shapes) }, time.Hour},
				{"octaves/land-height", func() { ground.Shapes(land[:count], shapes) }, time.Hour},
				{"octaves/sample", func() { ground.Samples(anywhere[:count], full) }, time.Hour},
			}
			for b.Loop() {
				for i, c := range cases {
					start := time.Now()
					c.work()
					cases[i].fastest = min(c.fastest, time.Since(start))
				}
			}
			b.ReportMetric(float64(cases[0].fastest)/octaves/count, "ns/octave")
			for _, c := range cases[1:] {
				b.ReportMetric(float64(c.fastest)/float64(cases[0].fastest)*octaves, c.unit)
			}
		})
	}
}

// Otherwise each new seed, and each touch of a slider in the viewer, would cost seconds of compiling.
func TestOneShaderServesAllSeedsAndSliders(t *testing.T) {
	for _, preset := range world.Presets() {
		plain := testworld.New(t, preset).Terrain
		params := plain.Params()
		l := &params.Layers
		for _, dial := range []*float64{
			&l.Land, &l.Relief, &l.Mountains, &l.Erosion, &l.Craters, &params.Climate.Moisture,
		} {
			*dial *= 0.9
		}
		other, err := terrain.New(7, params)
		if err != nil || other.Shader().Source != plain.Shader().Source {
			t.Errorf("%s needs another shader: %v", preset, err)
		}
	}
}

func TestWhatIsNoPlaceHasNoHeight(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	for _, p := range []icosphere.Point{
		icosphere.At(math.NaN(), 0), icosphere.At(0, math.Inf(1)), icosphere.Toward([3]float64{}),
		icosphere.At(1, 2).Travel(math.NaN(), 1),
	} {
		var s [2]terrain.Sample
		ground.Samples([]icosphere.Point{p, icosphere.At(1, 2)}, s[:])
		if !math.IsNaN(ground.Height(p)) || !math.IsNaN(ground.Floor(p)) || !math.IsNaN(float64(s[0].Height)) ||
			float64(s[1].Height) != ground.Height(icosphere.At(1, 2)) {
			t.Errorf("%v has the height %v, and with a neighbour the samples %+v", p, ground.Height(p), s)
		}
	}
}
