package elevation

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/planet/planet/elevation/internal/format"
)

// A specimen is files that hold the heights of bumpy, of which the first is the one to open.
type specimen struct {
	names    []string
	contents [][]byte
	source   Source
}

func single(name string, content []byte, source Source) specimen {
	return specimen{[]string{name}, [][]byte{content}, source}
}

func (s specimen) write(t testing.TB) Source {
	folder := t.TempDir()
	for i, name := range s.names {
		write(t, filepath.Join(folder, name), s.contents[i])
	}
	s.source.File = filepath.Join(folder, s.names[0])
	return s.source
}

// Specimens have 12×8 cells of a quarter of a degree, with their top left corner at 44°N 20°W.
var (
	small  = image.Pt(12, 8)
	region = Region{42, -20, 44, -17}
)

// tiff returns a file of one strip, with a tag's numbers changed by each of some lists that begin with it.
func tiff(changes ...[]float64) []byte {
	var strip bytes.Buffer
	deflater := zlib.NewWriter(&strip)
	_, _ = deflater.Write(cells[int16](small, binary.LittleEndian, bumpy))
	_ = deflater.Close()
	tags := map[int][]float64{
		256: {12}, 257: {8}, 258: {16}, 259: {8}, 273: {8}, 279: {float64(strip.Len())}, 339: {2},
		33550: {0.25, 0.25, 0}, 33922: {0, 0, 0, -20, 44, 0}, 34735: {1, 1, 0, 1, 1024, 0, 1, 2},
	}
	for _, change := range changes {
		tags[int(change[0])] = change[1:]
	}
	order := binary.LittleEndian
	file := append([]byte("II*\x00    "), strip.Bytes()...)
	directory := order.AppendUint16(nil, uint16(len(tags)))
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		directory = order.AppendUint16(order.AppendUint16(directory, uint16(tag)), 12)
		directory = order.AppendUint32(order.AppendUint32(directory, uint32(len(tags[tag]))), uint32(len(file)))
		file, _ = binary.Append(file, order, tags[tag])
	}
	order.PutUint32(file[4:], uint32(len(file)))
	return append(file, directory...)
}

func picture(blank interface {
	image.Image
	Set(x, y int, c color.Color)
}, pixel func(height float64) color.Color,
) []byte {
	for i := range small.X * small.Y {
		blank.Set(i%small.X, i/small.X, pixel(bumpy(i%small.X, i/small.X)))
	}
	var file bytes.Buffer
	_ = png.Encode(&file, blank)
	return file.Bytes()
}

func coloured(number func(height float64) float64) []byte {
	return picture(image.NewNRGBA(image.Rectangle{Max: small}), func(height float64) color.Color {
		n := int(number(height))
		return color.NRGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 255}
	})
}

func ascii() []byte {
	text := []byte("ncols 12\nnrows 8\nxllcenter -19.875\nyllcenter 42.125\ncellsize 0.25\nNODATA_value -9999\n")
	for i := range small.X * small.Y {
		text = fmt.Appendf(text, "%.1f%c", bumpy(i%small.X, i/small.X), " \n"[(i%small.X+1)/small.X])
	}
	return text
}

// label has a MOLA label's offsets, which count from 1.
const label = `PDS_VERSION_ID = PDS3
RECORD_BYTES = 1000
^IMAGE = %s
DESCRIPTION = "Not this:
  LINES = 3"
OBJECT = IMAGE /* LINES = 4 */
  LINES = 8
  LINE_SAMPLES = 12
  SAMPLE_TYPE = MSB_INTEGER
  SAMPLE_BITS = 16
  SCALING_FACTOR = 0.5
  OFFSET = 6371000.
END_OBJECT = IMAGE
MAP_PROJECTION_TYPE = "SIMPLE CYLINDRICAL"
A_AXIS_RADIUS = 6371 <KM>
MAP_SCALE = 27.799 <KM/PIXEL>
MAP_RESOLUTION = 4.0 <PIXEL/DEGREE>
CENTER_LONGITUDE = 0.0 <DEGREE>
MAXIMUM_LATITUDE = 44.0
MINIMUM_LATITUDE = 42.0
WESTERNMOST_LONGITUDE = -20.0
LINE_PROJECTION_OFFSET = 176.5
SAMPLE_PROJECTION_OFFSET = 80.5
END
`

func specimens() map[string]specimen {
	const header = "BYTEORDER M\nNROWS 8\nNCOLS 12\nULXMAP -19.875\nULYMAP 43.875\nXDIM 0.25\nYDIM 0.25\n"
	big, whole := binary.BigEndian, image.Rectangle{Max: small}
	doubled := cells[int16](small, big, func(x, y int) float64 { return 2 * bumpy(x, y) })
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(ascii())
	return map[string]specimen{
		"GeoTIFF":            single("a.tif", tiff(), Source{}),
		"GeoTIFF by points":  single("a.tif", tiff([]float64{33922, 1, 1, 0, -19.625, 43.625, 0}, []float64{34735, 1, 1, 0, 2, 1024, 0, 1, 2, 1025, 0, 1, 2}), Source{}),
		"ASCII":              single("a.asc", ascii(), Source{}),
		"ASCII in UTF-16":    single("a.txt", utf16, Source{}),
		"ASCII with commas":  single("a.asc", []byte("\ufeff"+strings.NewReplacer(".", ",", "\n", "\r\n").Replace(string(ascii()))), Source{}),
		"BIL":                {[]string{"a.bil", "A.HDR"}, [][]byte{cells[int16](small, big, bumpy), []byte(header)}, Source{}},
		"FLT by its header":  {[]string{"a.hdr", "a.flt"}, [][]byte{[]byte(header), cells[float32](small, big, bumpy)}, Source{}},
		"PDS by its label":   {[]string{"a.lbl", "b.img"}, [][]byte{fmt.Appendf(nil, label, `"B.IMG"`), doubled}, Source{}},
		"PDS by its image":   {[]string{"a.img", "a.lbl"}, [][]byte{doubled, fmt.Appendf(nil, label, `"A.IMG"`)}, Source{}},
		"PDS with its label": single("a.img", append(fmt.Appendf(nil, "%-1000s", fmt.Sprintf(label, "2")), doubled...), Source{}),
		"Terrarium":          single("a.png", coloured(func(h float64) float64 { return (h + 32768) * 256 }), Source{Region: region}),
		"Terrain-RGB":        single("a.png", coloured(func(h float64) float64 { return (h + 10000) * 10 }), Source{Region: region}),
		"greys saved as RGB": single("a.png", coloured(func(h float64) float64 { return (h + 300) / 9 * 0x010101 }), Source{Region: region, Scale: Given(9), Offset: Given(-300)}),
		"PNG of 8 bits":      single("a.png", picture(image.NewGray(whole), func(h float64) color.Color { return color.Gray{uint8((h + 300) / 9)} }), Source{Region: region, Range: [2]float64{-300, 1995}}),
		"PNG of 16 bits":     single("a.png", picture(image.NewGray16(whole), func(h float64) color.Color { return color.Gray16{uint16((h + 300) * 64)} }), Source{Region: region, Scale: Given(1.0 / 64), Offset: Given(-300)}),
		"RAW from the south": single("a.bin", cells[int16](small, big, func(x, y int) float64 { return bumpy(x, 7-y) }), Source{Region: region, Type: "int16", BigEndian: true, Width: 12, Height: 8, BottomUp: true}),
	}
}

func TestEveryFormatGivesTheSameGrid(t *testing.T) {
	for name, s := range specimens() {
		t.Run(name, func(t *testing.T) {
			d := open(t, s.write(t))
			checkCells(t, d.Grids[0], small, bumpy)
			top, left := d.Last.Point(0, 0).LatLon()
			bottom, right := d.Last.Point(1, 1).LatLon()
			if math.Abs(top-44)+math.Abs(left+20)+math.Abs(bottom-42)+math.Abs(right+17) > 1e-9 || d.Warnings != nil {
				t.Errorf("it lies from %v,%v to %v,%v, and warns: %q", top, left, bottom, right, d.Warnings)
			}
		})
	}
}

func TestTilesLieWhereTheirNamesSay(t *testing.T) {
	tile := cells[int16](image.Pt(1201, 1201), binary.BigEndian, bumpy)
	var zipped, gzipped bytes.Buffer
	archive, stream := zip.NewWriter(&zipped), gzip.NewWriter(&gzipped)
	_, _ = archive.Create("__MACOSX/._S09W180.hgt")
	member, _ := archive.Create("tiles/S09W180.hgt")
	_, _ = member.Write(tile)
	_, _ = stream.Write(tile)
	_, _ = archive.Close(), stream.Close()
	const centre = 0.5 / 1201
	for _, c := range []struct {
		name                       string
		content                    []byte
		share, latitude, longitude float64
	}{
		{"s09w180.HGT", tile, centre, -8, 180}, {"renamed.zip", zipped.Bytes(), centre, -8, 180},
		{"S09W180.hgt.gz", gzipped.Bytes(), centre, -8, 180},
		{"terrarium_2_3_1.png", specimens()["Terrarium"].contents[0], 0, 66.51326044311186, 90},
	} {
		d := open(t, Source{File: write(t, c.name, c.content)})
		p := d.Last.Point(c.share, c.share)
		latitude, longitude := p.LatLon()
		if math.Abs(latitude-c.latitude)+math.Abs(math.Abs(longitude)-c.longitude) > 1e-9 {
			t.Errorf("%s starts at %v,%v", c.name, latitude, longitude)
		}
		if got := sample(d.Grids[0], centres(d.Last)[5])[0].Value; math.Abs(float64(got)-bumpy(5, 0)) > 0.06 {
			t.Errorf("%s has %v in its sixth cell", c.name, got)
		}
	}
}

func TestBadFilesAreNamedAndTakeLittleMemory(t *testing.T) {
	grey := specimens()["PNG of 8 bits"].contents[0]
	edited := func(old, text string) []byte { return bytes.Replace(ascii(), []byte(old), []byte(text), 1) }
	for _, c := range []struct {
		want string
		specimen
	}{
		{"it is empty", single("a.tif", nil, Source{})},
		{"not GeoTIFF", single("a.tif", []byte("<html>Not found</html>"), Source{})},
		{"the limit is", single("a.tif", tiff([]float64{256, 30000}, []float64{257, 30000}), Source{})},
		{"cut short", single("a.tif", tiff([]float64{256, 20000}, []float64{257, 20000}, []float64{33550, 1e-3, 1e-3}),
			Source{})},
		{"3 bands", single("a.tif", tiff([]float64{277, 3}), Source{})},
		{"COMPRESS=DEFLATE", single("a.tif", tiff([]float64{259, 7}), Source{})},
		{`LAEA Europe, EPSG:3035"`, single("a.tif", tiff([]float64{34735, 1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 3035}),
			Source{})},
		{"beyond a pole", single("a.tif", tiff([]float64{33922, 0, 0, 0, 0, 95, 0}), Source{})},
		{"not finite", single("a.tif", tiff([]float64{33550, math.NaN(), 1, 0}), Source{})},
		{"must be within", single("a.tif", tiff(), Source{Scale: Given(1e4)})},
		{"do not fit", single("a.asc", edited("12\nnrows 8", "20000\nnrows 20000"), Source{})},
		{"more than the", single("a.asc", edited("nrows 8", "nrows 7"), Source{})},
		{"row 1, column 1", single("a.asc", edited("-300.0", "n/a"), Source{})},
		{"dem.latitude", single("a.asc", edited("0.25", "30"), Source{})},
		{"gdalwarp", specimen{[]string{"a.asc", "a.prj"},
			[][]byte{ascii(), []byte(`PROJCS["Lambert",PROJECTION["Albers"]]`)}, Source{}}},
		{"1201²", single("N00E000.hgt", make([]byte, 100), Source{})},
		{"not beside it", single("a.lbl", fmt.Appendf(nil, label, `"B.IMG"`), Source{})},
		{"dem.region", single("a.png", grey, Source{Scale: Given(1)})},
		{"dem.range", single("a.png", grey, Source{Region: region})},
		{"placed twice", single("a.png", grey, Source{Region: region, Tile: Tile{Given: true}})},
		{"too large for the planet", single("a.png", grey,
			Source{Latitude: Given(0), Longitude: Given(0), Spacing: 5e6, Scale: Given(1)})},
		{"in colour", single("a.png", coloured(func(h float64) float64 { return (h + 300) * 20000 }), Source{})},
		{"dem.width", single("a.raw", make([]byte, 200+2), Source{})},
		{"only voids", single("a.raw", make([]byte, 200), Source{Region: region, Scale: Given(1), NoData: Given(0)})},
	} {
		source := c.write(t)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Open(radius, source)
		runtime.ReadMemStats(&after)
		if bytes := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c.want) ||
			!strings.Contains(err.Error(), c.names[0]) || bytes > 1<<20 {
			t.Errorf("want %q, got after %d bytes: %v", c.want, bytes, err)
		}
	}
}

func TestAFileThatIsCutShortIsNeverRead(t *testing.T) {
	for name, s := range specimens() {
		last := 0
		if strings.Contains(s.names[0], ".hdr") || strings.Contains(s.names[0], ".lbl") {
			last = 1
		}
		whole := s.contents[last]
		for _, length := range []int{1, 9, len(whole) / 3, len(whole) - 24} {
			s.contents[last] = whole[:length]
			if _, err := Open(radius, s.write(t)); err == nil {
				t.Errorf("%s was read from %d of its %d bytes", name, length, len(whole))
			}
		}
	}
}

func FuzzOpen(f *testing.F) {
	endings := strings.Fields(".tif .asc .png .bil .hdr .img .lbl .prj .raw .hgt .zip .gz .png.json .flt .txt .bin")
	for _, s := range specimens() {
		second := len(s.names) - 1
		ending := func(i int) uint8 { return uint8(slices.Index(endings, strings.ToLower(filepath.Ext(s.names[i])))) }
		f.Add(ending(0), s.contents[0], ending(second), s.contents[second], s.source != Source{})
	}
	f.Fuzz(func(t *testing.T, ending uint8, content []byte, otherEnding uint8, other []byte, placed bool) {
		folder := t.TempDir()
		write(t, filepath.Join(folder, "a"+endings[int(otherEnding)%len(endings)]), other)
		source := Source{File: write(t, filepath.Join(folder, "a"+endings[int(ending)%len(endings)]), content)}
		if placed {
			source.Region, source.Scale = region, Given(1)
		}
		if header, err := format.Open(source.File, format.Hints{}); err == nil && header.Size.X*header.Size.Y > 1<<21 {
			t.Skip("a sparse file may truly be so large, and is slow")
		}
		d, err := Open(radius, source)
		if _ = os.RemoveAll(folder); err != nil {
			return
		}
		for _, s := range sample(d.Grids[0], d.Last.Spread(16, 0)...) {
			if !(math.Abs(float64(s.Value)) < 2*wideLimit) {
				t.Errorf("it has a height of %v", s.Value)
			}
		}
	})
}
