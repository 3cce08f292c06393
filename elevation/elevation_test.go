package elevation

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/noise"
)

const radius = 6371e3

func write(t testing.TB, path string, content []byte) string {
	t.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.TempDir(), path)
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func cells[T int16 | uint16 | float32](size image.Point, order binary.ByteOrder, value func(x, y int) float64) []byte {
	numbers := make([]T, size.X*size.Y)
	for i := range numbers {
		numbers[i] = T(value(i%size.X, i/size.X))
	}
	content, _ := binary.Append(nil, order, numbers)
	return content
}

// floats writes a RAW file, and returns a source that places it in a region.
func floats(t testing.TB, size image.Point, region Region, height func(x, y int) float64) Source {
	return Source{File: write(t, "a.r32", cells[float32](size, binary.LittleEndian, height)), Width: size.X,
		Region: region}
}

func open(t testing.TB, sources ...Source) *Data {
	t.Helper()
	d, err := Open(radius, sources...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func sample(grid *Grid, points ...icosphere.Point) []noise.Sample {
	g, samples := noise.NewGraph(1, radius), make([]noise.Sample, len(points))
	g.Compile(grid.Fields(g, min(grid.Room(), 10e3), 0).Height).Eval(points, samples)
	return samples
}

// centres returns those of an extent's cells, row by row.
func centres(e Extent) (points []icosphere.Point) {
	for i := range e.size.X * e.size.Y {
		points = append(points,
			e.Point((float64(i%e.size.X)+0.5)/float64(e.size.X), (float64(i/e.size.X)+0.5)/float64(e.size.Y)))
	}
	return points
}

func bumpy(x, y int) float64 { return float64((x*37+y*101)%89*9 - 300) }

func checkCells(t *testing.T, grid *Grid, size image.Point, want func(x, y int) float64) {
	t.Helper()
	if grid.size != size {
		t.Fatalf("it has %v cells, not %v", grid.size, size)
	}
	for i, s := range sample(grid, centres(grid.Extent)...) {
		if want := want(i%size.X, i/size.X); math.Abs(float64(s.Value)-want) > 0.06 {
			t.Fatalf("cell %d,%d has %v, not %v", i%size.X, i/size.X, s.Value, want)
		}
	}
}

// The spline is exact on a plane, so a ramp of 45° shows how well a point is found.
func TestAPointIsFoundToAFewMillimetres(t *testing.T) {
	const side, degrees = 64, 0.01
	random, metres := rand.New(rand.NewPCG(1, 2)), radius*math.Pi/180
	corners := [][2]float64{{90 - degrees, 0}, {-90, 100}, {-0.005, -0.005}, {44.995, 44.995}, {20, 179.995}}
	for range 60 {
		corners = append(corners, [2]float64{179*random.Float64() - 90, 360*random.Float64() - 180})
	}
	for _, c := range corners {
		width := min(degrees/math.Cos((c[0]+degrees/2)*math.Pi/180), 90)
		shrink := func(latitude float64) float64 { return math.Cos(latitude*math.Pi/180) * width / degrees }
		for axis := range 2 {
			grid := open(t, floats(t, image.Pt(side, side), Region{c[0], c[1], c[0] + degrees, c[1] + width},
				func(x, y int) float64 { return ([2]float64{float64(x), float64(y)}[axis] + 0.5) * 16 })).Grids[0]
			var points []icosphere.Point
			var shares [][2]float64
			for range 200 {
				s := [2]float64{0.05 + 0.9*random.Float64(), 0.05 + 0.9*random.Float64()}
				points, shares = append(points, icosphere.At(c[0]+degrees*(1-s[1]), c[1]+width*s[0])), append(shares, s)
			}
			for i, s := range sample(grid, points...) {
				miss := math.Abs(float64(s.Value)/(16*side)-shares[i][axis]) * degrees * metres
				if axis == 0 {
					miss *= shrink(c[0] + degrees*(1-shares[i][1]))
				}
				if miss > 0.003 {
					t.Fatalf("near %v, along axis %d, a point is %.4f m off", c, axis, miss)
				}
			}
		}
	}
}

func TestAGlobeHasNoSeamAndOneHeightAtEachPole(t *testing.T) {
	for name, c := range map[string]struct {
		size   image.Point
		region Region
	}{
		"areas from -180": {image.Pt(73, 37), Region{-90, -180, 90, 180}},
		"areas from 0":    {image.Pt(72, 36), Region{-90, 0, 90, 360}},
		"points":          {image.Pt(72, 37), Region{-92.5, -2.5, 92.5, 357.5}},
		"points, closed":  {image.Pt(73, 37), Region{-92.5, -182.5, 92.5, 182.5}},
	} {
		t.Run(name, func(t *testing.T) {
			onPole := c.region.North > 90
			height := func(x, y int) float64 {
				if onPole && y%36 == 0 {
					return 77
				} else if onPole {
					x %= 72
				}
				return bumpy(x, y)
			}
			grid := open(t, floats(t, c.size, c.region, height)).Grids[0]
			if onPole {
				c.size.X = 72
			}
			checkCells(t, grid, c.size, height)
			var pairs []icosphere.Point
			for angle := -89.0; angle < 90; angle += 1.7 {
				const hair = 1e-7
				pairs = append(pairs, icosphere.At(angle, c.region.West-hair), icosphere.At(angle, c.region.West+hair),
					icosphere.At(90, 0), icosphere.At(90-hair, 2*angle), icosphere.At(-90, 0),
					icosphere.At(hair-90, 2*angle))
			}
			for pair := range slices.Chunk(sample(grid, pairs...), 2) {
				if !grid.Global() || !(math.Abs(float64(pair[0].Value-pair[1].Value)) < 0.01) {
					t.Fatalf("neighbours have %v", pair)
				}
			}
		})
	}
}

func TestTilesJoinAsIfTheyWereOneFile(t *testing.T) {
	tile := func(x0, y0 int) Source { // they share their borders, and lie across 180°
		west := math.Remainder(179.9+0.01*float64(x0), 360)
		return floats(t, image.Pt(11, 11), Region{-0.01*float64(y0) - 0.11, west, -0.01 * float64(y0), west + 0.11},
			func(x, y int) float64 { return bumpy(x0+x, y0+y) })
	}
	d := open(t, tile(20, 10), tile(0, 0), tile(50, 0), tile(10, 0), tile(20, 0), tile(0, 10), tile(10, 10))
	whole := open(t, floats(t, image.Pt(31, 21), Region{-0.21, 179.9, 0, 180.21}, bumpy)).Grids[0]
	if len(d.Grids) != 2 {
		t.Fatalf("they make %d grids, but only one tile lies apart", len(d.Grids))
	}
	corner := open(t, tile(0, 0), tile(10, 0), tile(0, 10))
	if len(d.Warnings) > 0 || !strings.Contains(fmt.Sprint(corner.Warnings), "leave out 100 of the 441 cells") {
		t.Errorf("a full rectangle warns of %q, and one without its corner of %q", d.Warnings, corner.Warnings)
	}
	points := whole.Spread(2000, 5000)
	want := sample(whole, points...)
	for i, got := range sample(d.Grids[1], points...) {
		if math.Abs(float64(got.Value-want[i].Value)) > 0.01 {
			t.Fatalf("point %d has %v, not %v", i, got.Value, want[i].Value)
		}
	}
}

func TestVoidsAreCountedAndFilledSmoothly(t *testing.T) {
	size, plane := image.Pt(101, 90), func(x, y int) float64 { return float64(3*x - 2*y) }
	for _, c := range []struct {
		marker float64
		noData Number
	}{{math.NaN(), Number{}}, {-math.MaxFloat32, Number{}}, {-32767, Number{}}, {32767, Number{}}, {0.1, Given(0.1)}} {
		source := floats(t, size, Region{0, 0, 1, 1}, func(x, y int) float64 {
			if image.Pt(x, y).In(image.Rect(20, 30, 70, 70)) {
				return c.marker
			}
			return plane(x, y)
		})
		source.NoData = c.noData
		d := open(t, source)
		if len(d.Warnings) != 1 || !strings.Contains(d.Warnings[0], "2000 voids") {
			t.Errorf("with %v it warns: %q", c.marker, d.Warnings)
		}
		for i, s := range sample(d.Grids[0], centres(d.Last)...) { // a plane is its own membrane
			if want := plane(i%size.X, i/size.X); math.Abs(float64(s.Value)-want) > 1 {
				t.Fatalf("with %v, cell %d has %v, not %v", c.marker, i, s.Value, want)
			}
		}
	}
}

func TestSixteenBitsAreKeptExactlyInHalfTheSpace(t *testing.T) {
	defer func(usual int) { narrowFrom = usual }(narrowFrom)
	narrowFrom = 0
	size, number := image.Pt(33, 21), func(x, y int) float64 { return float64(uint16(-x * (1 + 977*y))) } // 0 to 65535
	grid := open(t, Source{
		File:   write(t, "a.raw", cells[uint16](size, binary.LittleEndian, number)),
		Height: size.Y, Region: Region{1, 1, 2, 2}, Range: [2]float64{-100, 555.35},
	}).Grids[0]
	if checkCells(t, grid, size, func(x, y int) float64 { return number(x, y)/100 - 100 }); !grid.heights.Narrow {
		t.Error("the cells have 32 bits")
	}
}

func TestHeightsStayWithinTheirBounds(t *testing.T) {
	grid := open(t, floats(t, image.Pt(16, 16), Region{0, 0, 1, 1}, func(x, y int) float64 {
		return float64((x/2 + y/2) % 2 * 1000) // the worst pattern for the spline
	})).Grids[0]
	bounds, highest := grid.Fields(noise.NewGraph(1, radius), 0, 0).Height.Bounds(), 0.0
	for _, s := range sample(grid, grid.Spread(50_000, 0)...) {
		highest = max(highest, float64(s.Value), 1000-float64(s.Value))
	}
	if highest > bounds.Max || 1000-highest < bounds.Min || bounds.Max > highest+5 {
		t.Errorf("the spline reaches %v, and the bounds are %v", highest, bounds)
	}
}

func TestAChangedFileIsAnError(t *testing.T) {
	data := write(t, "a.bil", cells[int16](image.Pt(4, 4), binary.LittleEndian, bumpy))
	header := []byte("NROWS 4\nNCOLS 4\nNBITS 16\nULXMAP 10\nULYMAP 10\nXDIM 0.1\nYDIM 0.1\n")
	headerPath := write(t, strings.TrimSuffix(data, "bil")+"hdr", header)
	first := open(t, Source{File: data})
	if again := open(t, first.Sources...); again != first {
		t.Error("the same file was read twice")
	}
	for _, c := range []struct {
		change func()
		want   string
	}{
		{func() { write(t, headerPath, bytes.Replace(header, []byte("10"), []byte("10.5"), 1)) },
			"a.hdr) have changed"},
		{func() { write(t, data, make([]byte, 34)) }, "it has changed"},
		{func() { _ = os.Remove(data) }, "give its new place"},
	} {
		c.change()
		if _, err := Open(radius, first.Sources...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

// BenchmarkOpen reads 16-bit heights, up to 16,385² of them.
func BenchmarkOpen(b *testing.B) {
	for _, side := range []int{5181, 16385} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			path := write(b, "a.raw", cells[uint16](image.Pt(side, side), binary.LittleEndian,
				func(x, y int) float64 { return bumpy(x, y) + 300 }))
			for b.Loop() {
				d, err := read(radius, []Source{{File: path, Region: Region{0, 0, 10, 10}, Scale: Given(1)}})
				if err != nil {
					b.Fatal(err)
				}
				words := len(d.Grids[0].heights.Words) + len(d.Grids[0].survey.Words)
				b.ReportMetric(float64(4*words)/float64(2*side*side), "x-raw")
			}
		})
	}
}
