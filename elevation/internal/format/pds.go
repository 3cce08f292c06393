package format

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/portable"
)

var (
	// labelItem matches a comment, the end, or a statement: its key, its value, and any unit.
	labelItem = regexp.MustCompile(`(?m)/\*(?s:.*?)\*/|^\s*(END)\s*$|` +
		`([\^\w:]+)\s*=\s*("[^"]*"|\([^)]*\)|\{[^}]*\}|[^\s<]+)[ \t]*(?:<([^>]*)>)?`)
	// imagePointer matches where an image is: a file, a record or a byte in it, or both.
	imagePointer = regexp.MustCompile(`(?i)^\(?\s*"?([^",)]*\.\w+)?"?[\s,]*(\d{0,12})\s*(<BYTES>)?`)
)

// A label is the header of a PDS3 product. A key in the object IMAGE hides the same key elsewhere.
type label struct {
	header
	units map[string]string
}

func parseLabel(text string) *label {
	l := &label{header{values: map[string]string{}}, map[string]string{}}
	inImage := false
	for _, item := range labelItem.FindAllStringSubmatch(text, -1) {
		key, value := strings.ToUpper(item[2]), strings.Trim(item[3], `"'`)
		switch {
		case item[1] != "":
			return l
		case key == "OBJECT" || key == "END_OBJECT":
			inImage = key == "OBJECT" && value == "IMAGE"
		case value != "N/A" && (inImage || !l.has(key)):
			l.values[key], l.units[key] = value, strings.ToUpper(item[4])
		}
	}
	return l
}

// length returns the metres of a key, which is in kilometres unless it says otherwise.
func (l *label) length(key string) float64 {
	if strings.HasPrefix(l.units[key], "M") {
		return l.number(key)
	}
	return 1000 * l.number(key)
}

var sampleTypes = map[string]struct {
	kind      Kind
	bigEndian bool
}{
	"INTEGER": {Signed, true}, "MSB_INTEGER": {Signed, true}, "SUN_INTEGER": {Signed, true},
	"UNSIGNED_INTEGER": {Unsigned, true}, "MSB_UNSIGNED_INTEGER": {Unsigned, true},
	"LSB_INTEGER": {Signed, false}, "PC_INTEGER": {Signed, false},
	"LSB_UNSIGNED_INTEGER": {Unsigned, false}, "PC_UNSIGNED_INTEGER": {Unsigned, false},
	"IEEE_REAL": {Float, true}, "PC_REAL": {Float, false},
}

// openPDS reads a product whose label may be the start of its own file.
func openPDS(named, labelFile input) (*File, error) {
	text, err := labelFile.start()
	if err != nil {
		return nil, err
	}
	l := parseLabel(string(text))
	t, err := l.table()
	if err != nil {
		return nil, err
	}
	data, pointer := named, imagePointer.FindStringSubmatch(l.values["^IMAGE"])
	if found := false; pointer[1] != "" && named == labelFile {
		if data, found = labelFile.beside(pointer[1], labelFile.stem()+".img"); !found {
			return nil, fmt.Errorf("it is a label, and its image %s is not beside it", pointer[1])
		}
	}
	if first, _ := strconv.ParseInt(pointer[2], 10, 64); first > 1 && pointer[3]+l.units["^IMAGE"] != "" {
		t.skip += first - 1
	} else if first > 1 {
		t.skip += min(first-1, 1<<20) * l.count("RECORD_BYTES", 0)
	}
	f, err := t.in(data)
	if err != nil {
		return nil, err
	}
	f.add(named, data, labelFile)
	f.Scale, f.Offset = l.numberOr("SCALING_FACTOR", 1), l.numberOr("OFFSET", 0)
	if unit := l.text("UNIT"); strings.HasPrefix(unit, "KILOMET") || unit == "KM" {
		f.Scale, f.Offset = 1000*f.Scale, 1000*f.Offset
	}
	f.NoData = l.noData("MISSING_CONSTANT", "MISSING", "CORE_NULL", "NULL")
	l.place(f, named)
	return f, l.err
}

func (l *label) table() (t table, err error) {
	t.size, t.skip = l.size("LINE_SAMPLES", "LINES"), l.count("LINE_PREFIX_BYTES", 0)
	t.padding = t.skip + l.count("LINE_SUFFIX_BYTES", 0)
	samples, known := sampleTypes[l.text("SAMPLE_TYPE")]
	switch bands := l.count("BANDS", 1); {
	case l.err != nil || bands != 1:
		return t, cmp.Or(l.err, tooManyBands(bands))
	case !known || !l.has("^IMAGE"):
		return t, fmt.Errorf("its label has no ^IMAGE, or a SAMPLE_TYPE, %.40q, that planet does not know; convert it "+
			"with gdal_translate", l.text("SAMPLE_TYPE"))
	}
	t.bigEndian = samples.bigEndian
	t.number, err = numberOf(samples.kind, l.count("SAMPLE_BITS", 0))
	return t, cmp.Or(l.err, err)
}

func (l *label) place(f *File, named input) {
	name := strings.ReplaceAll(l.text("MAP_PROJECTION_TYPE"), "_", " ")
	switch {
	case name == "":
		f.Unplaced = ErrNoPlace
		return
	case l.text("POSITIVE_LONGITUDE_DIRECTION") == "WEST" || l.numberOr("MAP_PROJECTION_ROTATION", 0) != 0:
		name += ", rotated or with western longitudes"
	}
	if name != "SIMPLE CYLINDRICAL" && name != "EQUIRECTANGULAR" {
		f.Unplaced = unsupported(named, name)
		return
	}
	s := projection.System{Method: projection.Equirectangular, Longitude: l.number("CENTER_LONGITUDE"), Unit: 1}
	s.Radius, s.Parallel = l.length("A_AXIS_RADIUS"), l.numberOr("CENTER_LATITUDE", 0)
	side := l.length("MAP_SCALE")
	f.Radius, f.Frame = s.Radius, s.Frame(
		-(l.number("SAMPLE_PROJECTION_OFFSET")+0.5)*side, (l.number("LINE_PROJECTION_OFFSET")+0.5)*side, side, side)

	// Some missions count those offsets from 1, as MOLA does. Bounds that fit the image exactly settle it.
	west, north := l.numberOr("WESTERNMOST_LONGITUDE", 0), l.numberOr("MAXIMUM_LATITUDE", 0)
	step := (north - l.numberOr("MINIMUM_LATITUDE", 0)) / float64(f.Size.Y)
	exact := math.Abs(portable.MulAdd(step, l.numberOr("MAP_RESOLUTION", 0), -1)) < 1e-7
	if exact && s.Parallel == 0 && math.Abs(f.Frame.Top-north) > step/10 {
		f.Frame = projection.System{}.Frame(west, north, step, step)
	}
}
