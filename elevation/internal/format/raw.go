package format

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
)

var rawEndings = map[string]string{".raw": "uint16", ".r16": "uint16", ".r32": "float32", ".r8": "uint8"}

// openRaw reads numbers that have no header. Their sidecar may be nil.
func openRaw(in input, hints Hints, s *sidecar) (*File, error) {
	number, known := Numbers[cmp.Or(hints.Number, rawEndings[in.ending()])]
	if !known {
		return nil, errors.New("it is not GeoTIFF, SRTM, ESRI ASCII or PNG, and has no .hdr or .lbl file beside it. " +
			"Convert it with gdal_translate, or if it is bare numbers, set dem.type, dem.width and dem.height")
	}
	t, cells := table{size: hints.Size, number: number, bigEndian: hints.BigEndian}, in.bytes/int64(number.Bytes)
	switch {
	case t.size == image.Point{} && s != nil:
		t.size = s.area.Size()
	case t.size == image.Point{}:
		t.size = image.Pt(1, 1).Mul(int(math.Sqrt(float64(cells))))
	case t.size.X == 0:
		t.size.X = int(cells) / t.size.Y
	case t.size.Y == 0:
		t.size.Y = int(cells) / t.size.X
	}
	if t.bytes() != in.bytes {
		return nil, fmt.Errorf("its %d bytes are not %d×%d numbers of %d bits; if it is whole, set dem.width, "+
			"dem.height and dem.type", in.bytes, t.size.X, t.size.Y, 8*number.Bytes)
	}
	if err := CheckSize(int64(t.size.X), int64(t.size.Y)); err != nil {
		return nil, err
	}
	f, err := t.in(in)
	if err != nil {
		return nil, err
	}
	if f.Unplaced = ErrNoPlace; number.Kind == Unsigned {
		f.Scale = 0
	}
	return f, nil
}
