// Package format reads files of elevations. Opening one reads only its header, and checks that the file is large
// enough for what that claims, so a file that lies cannot take much memory.
package format

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/input/badinput"
)

// A File is what a file says of itself, and the way to its numbers.
type File struct {
	Size     image.Point
	Number   Number
	BottomUp bool // its first row is the southern one

	// A height in metres is a number × Scale + Offset. Scale is 0 if the file does not say.
	Scale, Offset float64
	NoData        *float64 // the number that marks voids, if it names one

	Frame    projection.Frame
	Unplaced error      // why it has no frame, if so
	Spacing  [2]float64 // the metres across and down a cell, if it says that but not where it lies
	Radius   float64    // of the body that it shows, in metres, or 0

	Companions []string // the other files that are read for it
	// Read passes all the numbers to put, a row or a part of one at a time, with NaN for a void that has no number.
	// Put may change them, and is called for several rows at once.
	Read func(put Put) error
}

// A Put takes numbers from a cell on to the right.
type Put func(x, y int, numbers []float64)

// Hints are what the user says of a file. Each may be left at its zero value.
type Hints struct {
	Size      image.Point // of a RAW file
	Number    string      // of a RAW file: a key of Numbers
	BigEndian bool        // of a RAW file
	Encoding  Encoding    // of a PNG file in colour
}

// The limits on the size of a grid.
const (
	MaxSide  = 1 << 17
	MaxCells = 1 << 29
)

// CheckSize returns an error for a size that is beyond the limits.
func CheckSize(width, height int64) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("it claims to have %d×%d cells", width, height)
	case width > MaxSide || height > MaxSide || width*height > MaxCells:
		return fmt.Errorf("it has %d×%d cells, but the limit is %d, such as 23170×23170, and %d on a side; take a "+
			"part with gdal_translate -srcwin, or a coarser copy with -outsize", width, height, MaxCells, MaxSide)
	}
	return nil
}

// ErrNoPlace is the [File.Unplaced] of a file that has no coordinates.
var ErrNoPlace = errors.New("it does not say where it lies")

var errCutShort = errors.New("it is cut short or damaged; fetch it again")

// damaged describes a failure to read or decompress.
func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w (%w)", errCutShort, badinput.WithoutPath(err))
}

// An input is a plain file.
type input struct {
	path  string
	bytes int64
}

func stat(path string) (input, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return input{}, badinput.WithoutPath(err)
	case !info.Mode().IsRegular(): // a device or a pipe might never end
		return input{}, errors.New("it is not a plain file")
	case info.Size() == 0:
		return input{}, errors.New("it is empty")
	}
	return input{path, info.Size()}, nil
}

// use opens the file for the time of a call.
func (in input) use(work func(*os.File) error) error {
	file, err := os.Open(in.path)
	if err != nil {
		return badinput.WithoutPath(err)
	}
	defer func() { _ = file.Close() }()
	return work(file)
}

// start returns the first megabyte, which holds any header in text.
func (in input) start() (content []byte, err error) {
	err = in.use(func(file *os.File) error {
		content, err = io.ReadAll(io.LimitReader(decodeText(file), 1<<20))
		return err
	})
	return content, err
}

// ending returns the last part of the file's name, in lower case and with its dot.
func (in input) ending() string { return strings.ToLower(filepath.Ext(in.path)) }

// stem returns the file's name without its ending.
func (in input) stem() string {
	return strings.TrimSuffix(filepath.Base(in.path), filepath.Ext(in.path))
}

// beside returns the first of some names that the file's folder has, in any letter case.
func (in input) beside(names ...string) (input, bool) {
	folder := filepath.Dir(in.path)
	entries, _ := os.ReadDir(folder) // then the exact names are all that is tried
	for _, name := range names {
		if found, err := stat(filepath.Join(folder, filepath.Base(name))); err == nil {
			return found, true
		}
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), name) {
				found, err := stat(filepath.Join(folder, entry.Name()))
				return found, err == nil
			}
		}
	}
	return input{}, false
}

var (
	tiffStart  = regexp.MustCompile(`^(II[*+]\x00|MM\x00[*+])`)
	labelStart = regexp.MustCompile(`^\s*(PDS_VERSION_ID|ODL_VERSION_ID)\b`)
	asciiStart = regexp.MustCompile(`(?i)^\s*(ncols|nrows)\s`)
)

// Open reads the header of a file, in whichever format it has.
func Open(path string, hints Hints) (*File, error) {
	in, err := stat(path)
	if err != nil {
		return nil, err
	}
	start, err := in.start()
	if err != nil {
		return nil, err
	}
	switch ending := in.ending(); {
	case ending == ".hgt" || ending == ".zip" || ending == ".gz":
		return openSRTM(in)
	case ending == ".hdr":
		data, found := in.beside(in.stem()+".bil", in.stem()+".flt", in.stem()+".img", in.stem()+".dem", in.stem())
		if !found {
			return nil, fmt.Errorf("it is a header, and there is no %s.bil beside it", in.stem())
		}
		return openBIL(in, data, in)
	case tiffStart.Match(start):
		return withSidecar(in, func(*sidecar) (*File, error) { return openTIFF(in) })
	case bytes.HasPrefix(start, []byte("\x89PNG")):
		return withSidecar(in, func(*sidecar) (*File, error) { return openPNG(in, hints.Encoding) })
	case labelStart.Match(start) || ending == ".lbl":
		return openPDS(in, in)
	case asciiStart.Match(start):
		return openASCII(in)
	}
	if label, found := in.beside(in.stem() + ".lbl"); found {
		return openPDS(in, label)
	}
	if header, found := in.beside(in.stem()+".hdr", filepath.Base(path)+".hdr"); found {
		return openBIL(in, in, header)
	}
	return withSidecar(in, func(s *sidecar) (*File, error) { return openRaw(in, hints, s) })
}

// add notes a file that is read for the one that was named.
func (f *File) add(named input, others ...input) {
	for _, other := range others {
		if other != named {
			f.Companions = append(f.Companions, other.path)
		}
	}
}

// unsupported describes coordinates that planet cannot place.
func unsupported(in input, name string) error {
	return fmt.Errorf("its projection is %q, but planet takes degrees, equirectangular metres and UTM; convert it "+
		"with: gdalwarp -t_srs EPSG:4326 -r cubic -ot Float32 -dstnodata nan %s warped.tif (for another body than "+
		"the Earth, put its degrees in place of EPSG:4326, such as IAU_2015:49900 for Mars)", name, in.path)
}
