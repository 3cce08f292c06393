package format

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/portable"
)

var asciiKeys = strings.Fields("NCOLS NROWS XLLCORNER YLLCORNER XLLCENTER YLLCENTER CELLSIZE DX DY NODATA_VALUE")

// scanASCII reads the header of an ESRI ASCII grid, and hands on a scanner that is at the first number.
func scanASCII(in input, work func(*header, *bufio.Scanner) error) error {
	return in.use(func(file *os.File) error {
		h, words := &header{values: map[string]string{}}, bufio.NewScanner(decodeText(file))
		words.Split(bufio.ScanWords)
		for words.Scan() && slices.Contains(asciiKeys, strings.ToUpper(words.Text())) {
			key := strings.ToUpper(words.Text())
			words.Scan()
			h.values[key] = words.Text()
		}
		return work(h, words)
	})
}

func openASCII(in input) (*File, error) {
	f := &File{Number: Number{Float, 8}, Scale: 1}
	f.Read = func(put Put) error {
		return scanASCII(in, func(_ *header, words *bufio.Scanner) error { return readASCII(f, words, put) })
	}
	return f, scanASCII(in, func(h *header, _ *bufio.Scanner) error {
		if f.Size, f.NoData = h.size("NCOLS", "NROWS"), h.noData("NODATA_VALUE"); h.err != nil {
			return h.err
		}
		if 2*int64(f.Size.X)*int64(f.Size.Y) > in.bytes {
			return fmt.Errorf("%w (%d×%d numbers do not fit in %d bytes)", errCutShort, f.Size.X, f.Size.Y, in.bytes)
		}
		return f.placeByHeader(in, h)
	})
}

func readASCII(f *File, words *bufio.Scanner, put Put) (err error) {
	numbers, more := make([]float64, f.Size.X), len(words.Bytes()) > 0
	for y := range f.Size.Y {
		for x := range numbers {
			if !more {
				return fmt.Errorf("%w (it ends in row %d of %d)", errCutShort, y+1, f.Size.Y)
			}
			if numbers[x], err = parseNumber(words.Text()); err != nil {
				return fmt.Errorf("in row %d, column %d is %.40q, which is not a number", y+1, x+1, words.Text())
			}
			more = words.Scan()
		}
		put(0, y, numbers)
	}
	if more {
		return fmt.Errorf("it has more than the %d×%d numbers that ncols and nrows say", f.Size.X, f.Size.Y)
	}
	return nil
}

// openBIL reads ESRI's binary grids: BIL, and FLT.
func openBIL(named, data, headerFile input) (*File, error) {
	text, err := headerFile.start()
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(string(text), "ENVI") {
		return nil, fmt.Errorf("its header is ENVI's, not ESRI's; convert it with: gdal_translate %s out.tif",
			data.path)
	}
	h := &header{values: map[string]string{}}
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 1 {
			h.values[strings.ToUpper(words[0])] = words[1]
		}
	}
	t, err := bilTable(h, data)
	if err != nil {
		return nil, err
	}
	f, err := t.in(data)
	if err != nil {
		return nil, err
	}
	f.NoData = h.noData("NODATA", "NODATA_VALUE")
	f.add(named, data, headerFile)
	return f, f.placeByHeader(data, h)
}

func bilTable(h *header, data input) (t table, err error) {
	t.size, t.skip = h.size("NCOLS", "NROWS"), h.count("SKIPBYTES", 0)
	t.bigEndian = strings.HasPrefix(h.text("BYTEORDER"), "M")
	if bands := h.count("NBANDS", 1); h.err != nil || bands != 1 {
		return t, cmp.Or(h.err, tooManyBands(bands))
	}
	cells := int64(t.size.X * t.size.Y)
	bits := h.count("NBITS", (data.bytes-t.skip)/cells*8)
	if !h.has("NBITS") && t.skip+cells*bits/8 != data.bytes {
		return t, fmt.Errorf("%w (its header lacks NBITS, and its length fits no size of number)", errCutShort)
	}
	// With no PIXELTYPE, ESRI means unsigned. But GTOPO30 and others mean signed, and no height is above 32,767 m.
	kind, named := map[string]Kind{"UNSIGNEDINT": Unsigned, "SIGNEDINT": Signed, "FLOAT": Float}[h.text("PIXELTYPE")]
	switch {
	case !named && h.has("PIXELTYPE"):
		return t, fmt.Errorf("its PIXELTYPE is %.40q, but must be SIGNEDINT, UNSIGNEDINT or FLOAT", h.text("PIXELTYPE"))
	case !named && data.ending() == ".flt":
		kind = Float
	case !named && bits > 8:
		kind = Signed
	}
	t.number, err = numberOf(kind, bits)
	row := int64(t.size.X * t.number.Bytes)
	t.padding = h.count("TOTALROWBYTES", row) - row
	return t, cmp.Or(h.err, err)
}

func tooManyBands(bands int64) error {
	return fmt.Errorf("it has %d bands, as a picture does, but heights have one; choose it with gdal_translate -b",
		bands)
}

// placeByHeader places a grid by an ESRI header, and by the .prj file beside its data if there is one.
func (f *File) placeByHeader(data input, h *header) error {
	side := func(keys ...string) float64 {
		return h.number(keys[max(slices.IndexFunc(keys, h.has), 0)])
	}
	if !slices.ContainsFunc([]string{"CELLSIZE", "DX", "XDIM"}, h.has) {
		f.Unplaced = ErrNoPlace
		return nil
	}
	dx, dy, rows := side("CELLSIZE", "DX", "XDIM"), side("CELLSIZE", "DY", "YDIM"), float64(f.Size.Y)
	var left, top float64
	switch {
	case h.has("ULXMAP"):
		left, top = portable.MulAdd(-0.5, dx, h.number("ULXMAP")), portable.MulAdd(0.5, dy, h.number("ULYMAP"))
	case h.has("XLLCENTER"):
		left = portable.MulAdd(-0.5, dx, h.number("XLLCENTER"))
		top = portable.MulAdd(rows-0.5, dy, h.number("YLLCENTER"))
	default:
		left, top = h.number("XLLCORNER"), portable.MulAdd(rows, dy, h.number("YLLCORNER"))
	}
	if h.err != nil || dx <= 0 || dy <= 0 {
		return cmp.Or(h.err, errors.New("the size of its cells is not positive"))
	}
	var system projection.System
	if prj, found := data.beside(data.stem() + ".prj"); found {
		f.add(data, prj)
		text, err := prj.start()
		if err != nil {
			return err
		}
		system, f.Unplaced = parseWKT(data, string(text))
	} else if !couldBeDegrees(left, top, dx, dy, f) {
		f.Unplaced = errors.New("it has no .prj file beside it, and its coordinates do not look like degrees")
		f.Spacing = [2]float64{dx, dy}
	}
	f.Frame, f.Radius = system.Frame(left, top, dx, dy), system.Radius
	return nil
}

// couldBeDegrees reports whether a grid fits the globe, and is not one in metres from its own corner.
func couldBeDegrees(left, top, dx, dy float64, f *File) bool {
	width, bottom := float64(dx*float64(f.Size.X)), portable.MulAdd(-dy, float64(f.Size.Y), top)
	fits := top <= 90+dy && bottom >= -90-dy && left >= -360 && left+width <= 360+dx
	return fits && (width >= 360-dx || dx < 1 && max(math.Abs(left), math.Abs(bottom)) > dx)
}
