package elevation

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"strings"
	"sync"

	"github.com/planet/planet/elevation/internal/format"
	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/portable"
)

// A file is a header, with what its source adds to that.
type file struct {
	format.File
	source   Source
	warnings []string
}

func (f *file) fault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the elevation file %s: %w", f.source.File, err)
}

func (f *file) warn(format string, args ...any) {
	f.warnings = append(f.warnings, f.source.File+" "+fmt.Sprintf(format, args...))
}

// openFile reads a header, for a planet with a radius in metres.
func openFile(s Source, radius float64) (*file, error) {
	f := &file{source: s}
	if err := s.check(); err != nil {
		return nil, f.fault(err)
	}
	header, err := format.Open(s.File, s.hints())
	if errors.Is(err, os.ErrNotExist) && s.SHA256 != "" {
		err = fmt.Errorf("%w; put it back, or give its new place with --dem, "+
			"or a new name with --set dem.file=PATH", err)
	}
	if err != nil {
		return nil, f.fault(err)
	}
	f.File = *header
	if f.BottomUp = f.BottomUp || s.BottomUp; f.Radius > 0 && math.Abs(f.Radius/radius-1) > 0.02 {
		f.warn("shows a body with a radius of %.4g km, and is stretched to this world's %.4g km; choose its --preset, "+
			"or set radius", f.Radius/1000, radius/1000)
	}
	if unplaced, unscaled := f.place(radius), f.scale(); unplaced != nil && unscaled != nil {
		return nil, f.fault(fmt.Errorf("%w. Also, %w", unplaced, unscaled))
	} else if err := cmp.Or(unplaced, unscaled); err != nil {
		return nil, f.fault(err)
	}
	return f, f.fault(f.extent(radius).check())
}

func (s Source) hints() format.Hints {
	return format.Hints{
		Size: image.Pt(max(s.Width, 0), max(s.Height, 0)), Number: string(s.Type), BigEndian: s.BigEndian,
		Encoding: format.Encoding(s.Encoding),
	}
}

func (f *file) extent(radius float64) Extent { return Extent{f.Frame, f.Size, radius} }

func (f *file) place(radius float64) error {
	s, columns, rows := f.source, float64(f.Size.X), float64(f.Size.Y)
	switch r := s.Region; {
	case r != Region{}:
		f.Frame = projection.System{}.Frame(r.West, r.North, (r.East-r.West)/columns, (r.North-r.South)/rows)
	case s.Tile.Given:
		f.Frame = projection.Tile(s.Tile.Zoom, s.Tile.X, s.Tile.Y, columns, rows)
	case s.Latitude.Given:
		dx, dy := cmp.Or(s.Spacing, f.Spacing[0]), cmp.Or(s.Spacing, f.Spacing[1])
		if dx == 0 {
			return errors.New("dem.latitude and dem.longitude need dem.spacing, the length between its cells")
		}
		centre := projection.Azimuthal{Latitude: s.Latitude.Value, Longitude: math.Remainder(s.Longitude.Value, 360)}
		f.Frame = projection.Centred(centre, columns, rows, dx/radius, dy/radius)
	case f.Spacing[0] > 0:
		return fmt.Errorf("%w; place its middle, as with --set dem.latitude=46 --set dem.longitude=8", f.Unplaced)
	case errors.Is(f.Unplaced, format.ErrNoPlace):
		return fmt.Errorf("%w; place it, as with --set dem.region=SOUTH,WEST,NORTH,EAST, or with dem.latitude, "+
			"dem.longitude and dem.spacing, or with dem.tile", f.Unplaced)
	default:
		return f.Unplaced
	}
	return nil
}

func (f *file) scale() error {
	s := f.source
	if f.Radius > 0 && math.Abs(f.Offset/f.Radius-1) < 0.05 {
		f.Offset = 0 // it is the radius, which would turn heights into distances from the centre
	}
	if s.Range != [2]float64{} {
		if f.Number.Kind != format.Unsigned || f.Number.Bytes > 2 {
			return errors.New("dem.range is for unsigned numbers of 8 or 16 bits; use dem.scale and dem.offset")
		}
		f.Scale, f.Offset = (s.Range[1]-s.Range[0])/float64(int(1)<<(8*f.Number.Bytes)-1), s.Range[0]
	}
	if s.NoData.Given {
		f.NoData = &s.NoData.Value
	}
	if f.Scale, f.Offset = s.Scale.or(f.Scale), s.Offset.or(f.Offset); f.Scale == 0 {
		return errors.New("it does not say what heights its numbers stand for; give those of black and white, " +
			"as with --set dem.range=0,2000m, or dem.scale and dem.offset")
	}
	return nil
}

// A tally is what reading a file has met.
type tally struct {
	voids, unmarked int
	least, most     float64 // of its numbers
}

// suspect is a number that often marks voids, but is also a depth of the sea.
const suspect = -9999

// read passes the heights in metres to put, with rows from the north and NaN for voids. None may be farther from 0
// than a limit.
func (f *file) read(limit float64, put format.Put) error {
	var lock sync.Mutex
	total := tally{least: math.Inf(1), most: math.Inf(-1)}
	err := f.Read(func(x, y int, numbers []float64) {
		t := f.convert(numbers)
		if f.BottomUp {
			y = f.Size.Y - 1 - y
		}
		put(x, y, numbers)
		lock.Lock()
		defer lock.Unlock()
		total = tally{total.voids + t.voids, total.unmarked + t.unmarked, min(total.least, t.least),
			max(total.most, t.most)}
	})
	first, last := portable.MulAdd(total.least, f.Scale, f.Offset), portable.MulAdd(total.most, f.Scale, f.Offset)
	switch cells := f.Size.X * f.Size.Y; {
	case err != nil:
		return err
	case total.voids == cells:
		return errors.New("it has no heights, only voids")
	case !(max(math.Abs(first), math.Abs(last)) <= limit):
		return fmt.Errorf("its heights run from %.7g to %.7g m, but on this world they must be within ±%.7g m; if one "+
			"of those marks voids, set dem.nodata, or else set dem.scale, dem.offset or radius", first, last, limit)
	case total.unmarked > 0:
		f.warn("has %d voids in %d cells, which are filled smoothly; it does not declare them, but %d have a number "+
			"that no ground has", total.voids, cells, total.unmarked)
	case total.voids > 0:
		f.warn("has %d voids in %d cells, which are filled smoothly", total.voids, cells)
	}
	if total.least == suspect && f.NoData == nil {
		f.warn("goes down to exactly %d, which is taken as a height; if it marks voids, set dem.nodata=%[1]d", suspect)
	}
	return nil
}

// convert turns numbers into heights. Besides a declared one, those at the ends of int16 and of float32 mark voids.
func (f *file) convert(numbers []float64) tally {
	t, declared, ends := tally{least: math.Inf(1), most: math.Inf(-1)}, math.NaN(), math.Inf(1)
	switch {
	case f.NoData != nil && f.Number == format.Numbers["float32"]:
		declared = float64(float32(*f.NoData))
	case f.NoData != nil:
		declared = *f.NoData
	case f.Number.Kind != format.Unsigned && f.Scale == 1:
		ends = math.MaxInt16
	}
	scale, offset := f.Scale, f.Offset
	for i, n := range numbers {
		size := math.Abs(n)
		switch {
		case n == declared || math.IsNaN(n):
		case size > 1e30 || size == ends || n == -ends-1:
			t.unmarked++
		default:
			if n < t.least {
				t.least = n
			}
			if n > t.most {
				t.most = n
			}
			numbers[i] = portable.MulAdd(n, scale, offset)
			continue
		}
		numbers[i], t.voids = math.NaN(), t.voids+1
	}
	return t
}

// verify returns the hashes of the file and of its companions, which must be any that the source states.
func (f *file) verify() (sums [2]string, err error) {
	for i, paths := range [2][]string{{f.source.File}, f.Companions} {
		if sums[i], err = hashOf(paths); err != nil {
			return sums, err
		}
		stated := [2]string{f.source.SHA256, f.source.CompanionSHA256}[i]
		if stated != "" && !strings.EqualFold(stated, sums[i]) {
			what := [2]string{"it has", "the files that go with it (" + strings.Join(paths, ", ") + ") have"}[i]
			return sums, fmt.Errorf("%s changed since the world was saved: the SHA-256 is %s, not %s; bring back the "+
				"old data, or take the new with --set dem.%s=", what, cmp.Or(sums[i], "of nothing"), stated,
				[2]string{"sha256", "companion_sha256"}[i])
		}
	}
	return sums, nil
}

// hashOf returns the SHA-256 of some files one after another, or nothing for none.
func hashOf(paths []string) (string, error) {
	if len(paths) == 0 {
		return "", nil
	}
	hash := sha256.New()
	for _, path := range paths {
		content, err := os.Open(path)
		if err == nil {
			_, err = io.Copy(hash, content)
			err = errors.Join(err, content.Close())
		}
		if err != nil {
			return "", badinput.WithoutPath(err)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
