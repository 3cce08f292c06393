package mapfile

import (
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"iter"
	"math"
	"os"
	"runtime"

	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/world"
)

// A Format is a kind of file.
type Format int

// The formats.
const (
	PNG  Format = iota // 16 bits, or 8 for pictures, in up to four bands
	TIFF               // float32, or 8 bits for pictures
	Raw                // as PNG, but little-endian with no header, and with any number of bands
)

// Bands are some of a layer's, from one up to but not including another.
type Bands struct{ From, To int }

func (b Bands) count() int { return b.To - b.From }

// A Style is what all the files of a map share.
type Style struct {
	World     *world.World
	WorldFile []byte // for the folder of the map
	Layer     Layer
	Format    Format
	// The value that a stored number stands for is number × Scale + Offset. See [Style.Span].
	Scale, Offset float64
	BottomUp      bool // rows run from south to north
}

// Bits returns the size of a stored number. One of 32 is a float.
func (s *Style) Bits() int {
	switch {
	case s.Layer.isPicture():
		return 8
	case s.Format == TIFF:
		return 32
	}
	return 16
}

// Span sets the scale and offset. Heights from low to high fill the whole numbers; other layers have their own range.
func (s *Style) Span(low, high float64) {
	switch s.Layer {
	case Height:
	case Water: // dry ground is stored as 0
		low, high = -1, max(high, 0)
	case Discharge:
		low, high = 0, 8*math.MaxUint16
	case Temperature:
		low, high = -400, 100
	case Normal:
		low, high = -1, 1
	case Slope:
		low, high = 0, 90
	default:
		low, high = 0, 1
	}
	if s.Scale, s.Offset = (high-low)/s.largest(), low; s.Bits() == 32 {
		s.Scale, s.Offset = 1, 0
	}
}

func (s *Style) largest() float64 { return math.Ldexp(1, s.Bits()) - 1 }

// A File is an area of a projection.
type File struct {
	*Style
	Projection Projection
	Area       image.Rectangle
	Bands      Bands

	// Progress, if set, is told of each batch of pixels, and how many of their values lay beyond the scale.
	Progress func(pixels, saturated int)
}

func (f *File) pixelBytes() int { return f.Bands.count() * f.Bits() / 8 }

// The limits on one file. A TIFF file's offsets have 32 bits.
const (
	MaxSide  = 1 << 16
	MaxBytes = 4_000_000_000
)

// Bytes returns the size of the file's pixels, before any compression.
func (f *File) Bytes() int64 { return int64(f.Area.Dx()) * int64(f.Area.Dy()) * int64(f.pixelBytes()) }

// Write computes the file on all cores, and encodes it as it comes.
func (f *File) Write(w io.Writer) error {
	switch f.Format {
	case PNG:
		next, stop := iter.Pull(f.rows)
		defer stop()
		return pngmeta.Write(w, &stream{File: f, next: next, y: -1}, pngmeta.Notes{World: f.WorldFile})
	case TIFF:
		if _, err := w.Write(f.tiffHeader()); err != nil {
			return err
		}
	case Raw:
	}
	for row := range f.rows {
		if _, err := w.Write(row); err != nil {
			return err
		}
	}
	return nil
}

// IsWhole reports whether what was once written for this file at a path is complete.
func (f *File) IsWhole(path string) bool {
	if f.Format == PNG {
		return resume.Inspect(path, pngmeta.Whole)
	}
	want := f.Bytes()
	if f.Format == TIFF {
		want += int64(len(f.tiffHeader()))
	}
	info, err := os.Stat(path)
	return err == nil && info.Size() == want
}

// A strip is whole rows of little-endian numbers.
type strip struct {
	bytes     []byte
	saturated int
}

// rows yields each row in the file's order. A few strips are under way at a time, whatever the size of the file.
func (f *File) rows(yield func([]byte) bool) {
	const stripPixels = 1 << 14
	height := max(stripPixels/f.Area.Dx(), 1)
	if f.BottomUp {
		height = 1
	}
	var pending []chan strip
	for started := 0; started < f.Area.Dy() || len(pending) > 0; pending = pending[1:] {
		for ; started < f.Area.Dy() && len(pending) < 3*runtime.GOMAXPROCS(0); started += height {
			top, done := f.Area.Min.Y+started, make(chan strip, 1)
			if f.BottomUp {
				top = f.Area.Max.Y - 1 - started
			}
			go func() { done <- f.strip(image.Rect(f.Area.Min.X, top, f.Area.Max.X, top+height).Intersect(f.Area)) }()
			pending = append(pending, done)
		}
		s, rowBytes := <-pending[0], f.Area.Dx()*f.pixelBytes()
		if f.Progress != nil {
			f.Progress(len(s.bytes)/f.pixelBytes(), s.saturated)
		}
		for at := 0; at < len(s.bytes); at += rowBytes {
			if !yield(s.bytes[at : at+rowBytes]) {
				return
			}
		}
	}
}

func (f *File) strip(area image.Rectangle) strip {
	values, bits, largest := f.values(area), f.Bits(), f.largest()
	s := strip{bytes: make([]byte, 0, len(values)*bits/8)}
	for _, v := range values {
		if bits == 32 {
			s.bytes = binary.LittleEndian.AppendUint32(s.bytes, math.Float32bits(v))
			continue
		}
		if math.IsNaN(float64(v)) {
			v = float32(f.Offset)
		}
		number := math.Round((float64(v) - f.Offset) / f.Scale)
		if number < 0 || number > largest {
			number, s.saturated = min(max(number, 0), largest), s.saturated+1
		}
		if s.bytes = append(s.bytes, byte(uint16(number))); bits == 16 {
			s.bytes = append(s.bytes, byte(uint16(number)>>8))
		}
	}
	return s
}

// A stream is an image that holds one row, for an encoder that reads from the top down.
type stream struct {
	*File
	next func() ([]byte, bool)
	row  []byte
	y    int
}

func (s *stream) Bounds() image.Rectangle { return image.Rectangle{Max: s.Area.Size()} }

// Opaque saves the encoder a first pass over the image, which a stream could not give it.
func (s *stream) Opaque() bool { return s.Bands.count() < 4 }

func (s *stream) ColorModel() color.Model {
	switch {
	case s.Bands.count() == 1:
		return color.Gray16Model
	case s.Bits() == 8:
		return color.NRGBAModel
	}
	return color.NRGBA64Model
}

func (s *stream) At(x, y int) color.Color {
	if y < s.y {
		panic("raster: the encoder went back a row")
	}
	for ; s.y < y; s.y++ {
		s.row, _ = s.next()
	}
	pixel := s.row[x*s.pixelBytes():]
	band := func(i int) uint16 {
		if i >= s.Bands.count() {
			return math.MaxUint16
		}
		return binary.LittleEndian.Uint16(pixel[2*i:])
	}
	switch {
	case s.Bands.count() == 1:
		return color.Gray16{Y: band(0)}
	case s.Bits() == 8:
		return color.NRGBA{pixel[0], pixel[1], pixel[2], math.MaxUint8}
	}
	return color.NRGBA64{band(0), band(1), band(2), band(3)}
}
