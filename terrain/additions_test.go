package terrain_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain"
)

// rebuilt returns a terrain of the default seed with its parameters changed.
func rebuilt(t testing.TB, ground *terrain.Terrain, change func(*terrain.Params)) *terrain.Terrain {
	t.Helper()
	params := ground.Params()
	change(&params)
	changed, err := terrain.New(42, params)
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

func TestAdditionsKeepTheirRangesAndBits(t *testing.T) {
	for _, name := range testworld.Additions {
		ground := testworld.With(t, name).Terrain
		points := append(icosphere.Spiral(5000), testworld.AroundData(ground, 5000)...)
		all, bounds := samples(ground, points), ground.Bounds()
		within := func(x float32, least, most float64) bool {
			return float64(x) >= least-1e-2 && float64(x) <= most+1e-2
		}
		for i, s := range all {
			if !within(s.Height, bounds.Min, bounds.Max) || !within(float32(s.Normal.Len()), 1, 1) ||
				!within(s.Ruggedness, 0, 1) || !within(s.Moisture, 0, 1) || !within(s.Sand, 0, 1) ||
				!within(s.Stone, 0, 1) || !within(s.Tone, 0, 1) || !within(s.Ridges, -1, 1) {
				t.Fatalf("%s at point %d: %+v, with bounds %v", name, i, s, bounds)
			}
			if i%16 == 0 && ground.Height(points[i]) != float64(s.Height) {
				t.Fatalf("%s at point %d: the height is another on its own", name, i)
			}
		}
		for _, k := range noise.Kernels() {
			if !slices.Equal(samples(ground.Using(k), points), all) {
				t.Errorf("%s differs on %v", name, k)
			}
		}
	}
}

func TestGradientsOfAdditionsMatchDifferences(t *testing.T) {
	for _, name := range testworld.Additions {
		ground := rebuilt(t, testworld.With(t, name).Terrain, func(p *terrain.Params) { p.Layers.Detail = 20 })
		points, step := icosphere.Spiral(3000), 0.4 // metres: enough to outweigh the rounding of a wide warp
		if data := ground.Data(); data != nil && !data.Last.Global() {
			points, step = data.Last.Spread(3000, 3000), 0.08
		}
		var misses []float64
		for i, s := range samples(ground, points) {
			heading := float64(i)
			ahead, behind := travel(ground, points[i], heading, step), travel(ground, points[i], heading, -step)
			run := ahead.Unit().Sub(behind.Unit()).Mul(ground.Radius() + float64(s.Height))
			rise := ground.Height(ahead) - ground.Height(behind)
			misses = append(misses, math.Abs(rise+s.Normal.Dot(run)/s.Normal.Dot(points[i].Unit()))/run.Len())
		}
		slices.Sort(misses) // the worst straddle creases
		if median, most := misses[len(misses)/2], misses[len(misses)*98/100]; median > 2e-3 || most > 0.03 {
			t.Errorf("%s: slopes are off by %.2g at the median, and %.2g at the 98th percentile", name, median, most)
		}
	}
}

func TestRegionalDataIsExactWithinAndLeavesNoCliff(t *testing.T) {
	earth := testworld.New(t, "earth").Terrain
	plateau := func(header string, height float64) string {
		return testworld.Grid(t, image.Pt(50, 50), header+" cellsize 0.002", func(int, int) float64 { return height })
	}
	ground := testworld.New(t, "earth", "terrain.dem_detail=0", "dem.file="+plateau("xllcorner -30 yllcorner 10", 3000),
		"dem.2.file="+plateau("xllcorner -29.7001 yllcorner 10", 500)).Terrain
	if depth := earth.Height(icosphere.At(10, -30)); depth > -3000 {
		t.Fatalf("the ocean is only %v m deep here", depth)
	}
	for i, grid := range ground.Data().Grids {
		for _, s := range samples(ground, grid.Spread(1000, 0)) {
			if want := []float32{3000, 500}[i]; s.Height != want {
				t.Fatalf("grid %d has a height of %v, not %v", i, s.Height, want)
			}
		}
	}
	for _, s := range samples(ground, ground.Data().Last.Spread(100_000, 120e3)) {
		if s.Slope > 25 {
			t.Fatalf("at a height of %v the skirt slopes by %v°", s.Height, s.Slope)
		}
	}
	far := slices.DeleteFunc(icosphere.Spiral(3000), func(p icosphere.Point) bool {
		return p.Unit().Dot(icosphere.At(10, -30).Unit()) > 0.999
	})
	if !slices.Equal(samples(ground, far), samples(earth, far)) {
		t.Error("the rest of the planet has changed")
	}
}

func TestDataNearAPoleLeavesNoCliff(t *testing.T) {
	for _, c := range []struct {
		size   image.Point
		corner string
		pole   float64
	}{
		{image.Pt(60, 10), "0 yllcorner -90", -90}, {image.Pt(100, 20), "170 yllcorner 80", 90},
		{image.Pt(600, 10), "-20 yllcorner 84.5", 90}, {image.Pt(720, 10), "0 yllcorner -89.5", -90},
		{image.Pt(40, 360), "30 yllcorner -90", 90}, {image.Pt(20, 100), "30 yllcorner 37", 90},
	} {
		height := func(x, y int) float64 { return 9000 + 300*math.Sin(float64(x)*math.Pi/120) + float64(y) }
		path := testworld.Grid(t, c.size, "xllcorner "+c.corner+" cellsize 0.5", height)
		ground := testworld.New(t, "sphere", "terrain.dem_detail=0", "dem.file="+path).Terrain
		last := ground.Data().Last
		for x := range c.size.X {
			for _, y := range []int{0, c.size.Y - 1} {
				p := last.Point((float64(x)+0.5)/float64(c.size.X), (float64(y)+0.5)/float64(c.size.Y))
				if got := ground.Height(p); math.Abs(got-math.Round(height(x, y))) > 0.1 {
					t.Fatalf("%v: cell %d,%d has a height of %v", c, x, y, got)
				}
			}
		}
		for _, degrees := range []float64{0.001, 0.1, 0.4, 1, 2, 3.2, 6} {
			ring := make([]icosphere.Point, 7201)
			for i := range ring {
				ring[i] = icosphere.At(c.pole-math.Copysign(degrees, c.pole), float64(i)/20)
			}
			all, step := samples(ground, ring), ring[0].Unit().Sub(ring[1].Unit()).Len()*ground.Radius()
			for i, s := range all[1:] {
				if rise := math.Abs(float64(s.Height - all[i].Height)); rise > 0.01+0.2*step || s.Slope > 12 {
					t.Fatalf("%v: %v° from the pole it rises by %v m in %v m, at %v°", c, degrees, rise, step, s.Slope)
				}
			}
		}
	}
}

func TestDetailMakesNoFinsOfNoiseInNarrowCells(t *testing.T) {
	path := testworld.Grid(t, image.Pt(1440, 8), "xllcorner 0 yllcorner 88 cellsize 0.25", func(x, _ int) float64 {
		return 2000 + map[int]float64{720: 200}[x]
	})
	ground := testworld.New(t, "earth", "dem.file="+path, "terrain.stones=0").Terrain
	points := make([]icosphere.Point, 5000)
	for i := range points {
		points[i] = icosphere.At(89.999+0.001*float64(i%101)/101, 179+float64(i)/2500)
	}
	steepest := 0.0
	for _, s := range samples(ground, points) {
		steepest = max(steepest, s.Slope)
	}
	if steepest > 30 {
		t.Errorf("within 100 m of the pole, the slope reaches %v°", steepest)
	}
}

func TestDetailAndClimateFollowTheData(t *testing.T) {
	path := testworld.Grid(t, image.Pt(200, 100), "xllcorner 5 yllcorner 45 cellsize 0.001", func(x, y int) float64 {
		if x < 100 {
			return 200
		}
		return 1200 + 80*math.Sin(float64(x)/2)*math.Sin(float64(y)/2)
	})
	ground := testworld.New(t, "earth", "dem.file="+path).Terrain
	bare := rebuilt(t, ground, func(p *terrain.Params) { p.Layers.DEMDetail = 0 })
	var detail, temperature [2]float64
	for i := range 2000 {
		p := ground.Data().Last.Point(0.1+0.5*float64(i%2)+float64(i%37)/123, float64(i)/2000)
		s := samples(ground, []icosphere.Point{p})[0]
		detail[i%2] += math.Abs(float64(s.Height)-bare.Height(p)) / 1000
		temperature[i%2] += float64(s.Temperature) / 1000
	}
	if detail[0] < 0.05 || detail[0] > 1 || detail[1] < 5*detail[0] || detail[1] > 30 {
		t.Errorf("detail moves the plain by %.2f m and the hills by %.2f m", detail[0], detail[1])
	}
	if cooling := temperature[0] - temperature[1]; math.Abs(cooling-6.5) > 0.3 {
		t.Errorf("a kilometre higher it is %.2f °C cooler", cooling)
	}
}

func layered(t *testing.T, layers ...terrain.Layer) *terrain.Terrain {
	t.Helper()
	return rebuilt(t, testworld.New(t, "sphere").Terrain,
		func(p *terrain.Params) { p.Added = terrain.ListOf(layers...) })
}

func TestEachTypeOfLayerObeysItsDials(t *testing.T) {
	points := icosphere.Spiral(4000)
	for _, pattern := range []terrain.LayerType{
		terrain.FBM, terrain.Ridged, terrain.Billow, terrain.Midpoint, terrain.Gullies, terrain.Craters,
	} {
		layer := terrain.NewLayer(pattern)
		layer.Octaves, layer.Wavelength = 1, 6371e3/13/4 // which is not rounded
		plain, highest := samples(layered(t, layer), points), 0.0
		for _, s := range plain {
			highest = max(highest, math.Abs(float64(s.Height)))
		}
		if highest < 400 || highest > 1001 {
			t.Errorf("%s with an amplitude of 1000 m reaches %v", pattern, highest)
		}
		layer.Amplitude *= -2
		for i, s := range samples(layered(t, layer), points) {
			if math.Abs(float64(s.Height+2*plain[i].Height)) > 0.01 {
				t.Fatalf("%s has %v, where an amplitude of half that and the other sign gives %v", pattern, s.Height,
					plain[i].Height)
			}
		}
		layer.Amplitude = 1000
		for name, change := range map[string]func(*terrain.Layer){
			"name": func(l *terrain.Layer) { l.Name = "other" }, "warp": func(l *terrain.Layer) { l.Warp = 20e3 },
			"octaves": func(l *terrain.Layer) { l.Octaves = 2 },
		} {
			changed := layer
			if change(&changed); slices.Equal(samples(layered(t, changed), points), plain) {
				t.Errorf("%s ignores its %s", pattern, name)
			}
		}
	}
}

func TestMasksConfineALayer(t *testing.T) {
	points, base, top := icosphere.Spiral(4000), terrain.NewLayer(terrain.FBM), terrain.NewLayer(terrain.Billow)
	base.Name = "base"
	below, both := samples(layered(t, base), points), samples(layered(t, base, top), points)
	height := func(i int) float64 { return float64(below[i].Height) }
	for name, c := range map[string]struct {
		mask       func(*terrain.Layer)
		value      func(i int) float64
		start, end float64 // of its fade
	}{
		"height": {func(l *terrain.Layer) { l.Height[0], l.HeightFade = 100, 50 }, height, 100, 50},
		"layer":  {func(l *terrain.Layer) { l.Mask = "base" }, height, 0, -200},
		"latitude": {func(l *terrain.Layer) { l.Latitude[0] = 30 }, func(i int) float64 {
			latitude, _ := points[i].LatLon()
			return latitude
		}, 30, 25},
	} {
		masked := top
		c.mask(&masked)
		for i, s := range samples(layered(t, base, masked), points) {
			if v := c.value(i); v > c.start && math.Abs(float64(s.Height-both[i].Height)) > 1e-3 ||
				v < c.end && s.Height != below[i].Height {
				t.Fatalf("by %s, at %v: %v, between %v and %v", name, v, s.Height, below[i].Height, both[i].Height)
			}
		}
	}
}

func TestGulliesRunDownhill(t *testing.T) {
	hills, gullies := terrain.NewLayer(terrain.FBM), terrain.NewLayer(terrain.Gullies)
	hills.Octaves, hills.Amplitude = 2, 5000
	gullies.Wavelength, gullies.Amplitude, gullies.Octaves = 4000, 20, 1
	points := icosphere.Spiral(2000)
	smooth, cut := samples(layered(t, hills), points), samples(layered(t, hills, gullies), points)
	var along, across float64
	for i, p := range points {
		downhill, wall := smooth[i].Normal.Sub(p.Unit()).Normalize(), cut[i].Normal.Sub(smooth[i].Normal)
		along, across = along+math.Abs(wall.Dot(downhill)), across+math.Abs(wall.Dot(downhill.Cross(p.Unit())))
	}
	if across < 2*along {
		t.Errorf("their walls slope %.2f times as much across the hills as down them", across/along)
	}
}

func TestBadLayersAreNamed(t *testing.T) {
	for want, change := range map[string]func(*terrain.Layer){
		`did you mean "ridged"`:   func(l *terrain.Layer) { l.Type = "riged" },
		"no earlier layer":        func(l *terrain.Layer) { l.Mask = "later" },
		"octaves is 0":            func(l *terrain.Layer) { l.Octaves = 0 },
		"must be at most 3185500": func(l *terrain.Layer) { l.Type, l.Wavelength = terrain.Craters, 4e6 },
		"warp is":                 func(l *terrain.Layer) { l.Warp = 1e6 },
		"last octave":             func(l *terrain.Layer) { l.Gain, l.Octaves = 2, 30 },
		"has the name":            func(l *terrain.Layer) { l.Name = "twin" },
		"too many octaves":        func(l *terrain.Layer) { l.Octaves, l.Lacunarity, l.Warp = 32, 1.1, 1 },
	} {
		layer, params := terrain.NewLayer(terrain.FBM), testworld.New(t, "sphere").Spec.Terrain
		change(&layer)
		params.Added = terrain.ListOf(slices.Repeat([]terrain.Layer{layer}, terrain.MaxLayers)...)
		if _, err := terrain.New(1, params); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// BenchmarkData times a height with data and detail against one on the land of earth, in turns. Each batch lies within
// a kilometre, as those of meshes and maps do.
func BenchmarkData(b *testing.B) {
	const count = 4096
	patches := func(ground *terrain.Terrain) func() {
		centres := slices.DeleteFunc(ground.Spread(count), func(p icosphere.Point) bool {
			return ground.HasSea() && ground.Height(p) < 0
		})
		points, shapes := make([]icosphere.Point, count), make([]terrain.Shape, count)
		for i := range points {
			centre := centres[i/noise.Batch*len(centres)*noise.Batch/count]
			points[i] = travel(ground, centre, float64(i), float64(8*(i%noise.Batch)))
		}
		return func() { ground.Shapes(points, shapes) }
	}
	earth := patches(testworld.New(b, "earth").Terrain)
	globe := testworld.With(b, "globe").Terrain
	for name, ground := range map[string]*terrain.Terrain{
		"region": testworld.With(b, "island").Terrain, "moon": globe,
		"earth": rebuilt(b, testworld.New(b, "earth").Terrain, func(p *terrain.Params) { p.Data = globe.Params().Data }),
	} {
		b.Run(name, func(b *testing.B) {
			works, fastest := [2]func(){earth, patches(ground)}, [2]time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for i, work := range works {
					start := time.Now()
					work()
					fastest[i] = min(fastest[i], time.Since(start))
				}
			}
			b.ReportMetric(float64(fastest[1])/count, "ns/height")
			b.ReportMetric(float64(fastest[1])/float64(fastest[0]), "x-earth")
		})
	}
}
