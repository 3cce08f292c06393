//go:build readers

// These tests have GDAL write files, and say what lies where in them. "make readers" installs it, and runs them.

package elevation

import (
	"fmt"
	"image"
	"math"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
)

func gdal(t *testing.T, input, line string, more ...string) string {
	t.Helper()
	words := append(strings.Fields(line), more...)
	command := exec.Command(words[0], words[1:]...)
	command.Stdin, command.Stderr = strings.NewReader(input), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(words, err)
	}
	return string(output)
}

// original writes heights from 0 to 250, with a void, in 53×37 cells.
func original(t *testing.T) (path string, size image.Point, height func(x, y int) float64) {
	size, height = image.Pt(53, 37), func(x, y int) float64 { return float64((x*x + 7*y) % 251) }
	text := []byte("ncols 53 \nnrows 37\nxllcorner 1\nyllcorner 42\ncellsize 0.001\nnodata_value 255\n")
	for i := range size.X * size.Y {
		number := height(i%size.X, i/size.X)
		if i == 100 {
			number = 255
		}
		text = fmt.Appendln(text, number)
	}
	return write(t, "original.asc", text), size, height
}

func TestReaderGDALWritesWhatIsRead(t *testing.T) {
	from, size, height := original(t)
	lines := []string{
		"a.bil -of EHdr -ot Int16", "a.bil -of EHdr -ot Float32", "a.asc -of AAIGrid", "a.tif -of COG -ot Float32",
		"a.tif -ot UInt16 -a_scale 0.25 -a_offset -1000", "a.tif -mo AREA_OR_POINT=Point",
		"a.tif -co TILED=YES -co SPARSE_OK=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16",
	}
	n := 0
	for _, number := range strings.Fields("Byte Int16 UInt16 Int32 UInt32 Int64 Float32 Float64") {
		for _, compression := range strings.Fields("NONE PACKBITS LZW DEFLATE ZSTD") {
			n++
			line := fmt.Sprintf("a.tif -ot %s -co COMPRESS=%s -co BIGTIFF=%s -co TILED=%s "+
				"-co BLOCKXSIZE=32 -co BLOCKYSIZE=16",
				number, compression, []string{"YES", "NO", "NO"}[n%3], []string{"YES", "NO"}[n/2%2])
			order := " -co ENDIANNESS=" + []string{"BIG", "LITTLE"}[n%2]
			if lines = append(lines, line+order); compression != "NONE" && compression != "PACKBITS" {
				lines = append(lines, line+order+" -co PREDICTOR=2")
				if number[0] == 'F' { // GDAL 3.6 cannot read its own big-endian ones
					lines = append(lines, line+" -co PREDICTOR=3")
				}
			}
		}
	}
	for _, line := range lines {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			name, flags, _ := strings.Cut(line, " ")
			to := filepath.Join(t.TempDir(), name)
			gdal(t, "", "gdal_translate -q -a_srs EPSG:4326 "+flags, from, to)
			d := open(t, Source{File: to})
			checkCells(t, d.Grids[0], size, func(x, y int) float64 {
				switch {
				case y*size.X+x == 100:
					return math.NaN() // which any height passes for
				case strings.Contains(line, "-a_scale"):
					return height(x, y)/4 - 1000
				}
				return height(x, y)
			})
			latitude, longitude := d.Last.Point(0, 1).LatLon()
			if math.Abs(latitude-42)+math.Abs(longitude-1) > 1e-9 ||
				!strings.Contains(fmt.Sprint(d.Warnings), " 1 void") {
				t.Errorf("its corner is at %v,%v, and it warns: %q", latitude, longitude, d.Warnings)
			}
		})
	}
}

func TestReaderGDALPlacesCellsWhereWeDo(t *testing.T) {
	const earth, mars = "EPSG:4326", "+proj=longlat +R=3396190"
	from, size, height := original(t)
	for _, c := range []struct{ system, corners, degrees string }{
		{"EPSG:32611", "376000 3807000 377590 3805890", earth},
		{"EPSG:32760", "800000 8100000 853000 8063000", earth}, // across 180°
		{"EPSG:32633", "480000 9320000 533000 9283000", earth},
		{"EPSG:26918", "321498 4298018 321604 4297944", "EPSG:4269"},
		{"EPSG:31983", "300000 7400000 305300 7396300", "EPSG:4674"},
		{"+proj=utm +zone=25 +south +ellps=GRS80", "288000 9120000 293300 9116300", "+proj=longlat +ellps=GRS80"},
		{"+proj=tmerc +lat_0=31 +lon_0=-110 +k=0.9999 +x_0=213360 +ellps=GRS80 +units=ft",
			"600000 500000 605300 496300", "+proj=longlat +ellps=GRS80"},
		{"+proj=eqc +lat_ts=20 +lon_0=180 +R=3396190", "-5000000 1100000 -4947000 1063000", mars},
		{"+proj=aeqd +lat_0=-89.9 +lon_0=40 +R=3396190", "-26500 18500 26500 -18500", mars},
	} {
		for _, name := range []string{"a.tif", "a.bil"} {
			to := filepath.Join(t.TempDir(), name)
			gdal(t, "", "gdal_translate -q -a_nodata none -a_ullr "+c.corners+" -a_srs", c.system, from, to)
			var cells string
			for y := range size.Y {
				cells += fmt.Sprintln(float64(y+3)+0.5, float64(y)+0.5)
			}
			var points []icosphere.Point
			for line := range strings.Lines(gdal(t, cells, "gdaltransform -t_srs", c.degrees, to)) {
				longitude, _ := strconv.ParseFloat(strings.Fields(line)[0], 64)
				latitude, _ := strconv.ParseFloat(strings.Fields(line)[1], 64)
				points = append(points, icosphere.At(latitude, longitude))
			}
			for y, s := range sample(open(t, Source{File: to}).Grids[0], points...) {
				if len(points) != size.Y || math.Abs(float64(s.Value)-height(y+3, y)) > 0.1 {
					t.Fatalf("%s in %s has %v in row %d, not %v", name, c.system, s.Value, y, height(y+3, y))
				}
			}
		}
	}
	for system, want := range map[string]string{"EPSG:3857": "Mercator", "EPSG:3031": "Polar Stereo",
		"EPSG:26711": "NAD27"} {
		to := filepath.Join(t.TempDir(), "a.tif")
		gdal(t, "", "gdal_translate -q -a_srs "+system, from, to)
		if _, err := Open(radius, Source{File: to}); !strings.Contains(fmt.Sprint(err), want) ||
			!strings.Contains(fmt.Sprint(err), "gdalwarp -t_srs") {
			t.Errorf("%s gives: %v", system, err)
		}
	}
}
