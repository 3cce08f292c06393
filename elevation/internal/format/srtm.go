package format

import (
	"archive/zip"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/portable"
)

// srtmName matches the south-west corner in the name of a tile.
var srtmName = regexp.MustCompile(`(?i)([NS])(\d\d)([EW])(\d\d\d)`)

// srtmSizes are those of tiles of 3 arc seconds, of 1, and of 1 with every other column, as near the poles.
var srtmSizes = []image.Point{{1201, 1201}, {3601, 3601}, {1801, 3601}}

// withTile hands on the name, the bytes and the content of a tile, which may be in a zip or gzip file.
func withTile(in input, work func(name string, bytes int64, content io.Reader) error) error {
	return in.use(func(file *os.File) error {
		switch in.ending() {
		case ".gz":
			var end [4]byte // holds the length
			content, err := gzip.NewReader(file)
			if _, failure := file.ReadAt(end[:], max(in.bytes-4, 0)); err != nil || failure != nil {
				return damaged(errors.Join(err, failure))
			}
			if !strings.EqualFold(filepath.Ext(in.stem()), ".hgt") {
				return errors.New("it is compressed, and no .hgt.gz tile; unpack it with gunzip")
			}
			return work(in.stem(), int64(binary.LittleEndian.Uint32(end[:])), content)
		case ".zip":
			return withZippedTile(file, in.bytes, work)
		}
		return work(filepath.Base(in.path), in.bytes, file)
	})
}

func withZippedTile(file *os.File, bytes int64, work func(string, int64, io.Reader) error) error {
	archive, err := zip.NewReader(file, bytes)
	if err != nil {
		return damaged(err)
	}
	tiles := slices.DeleteFunc(archive.File, func(f *zip.File) bool { // macOS adds a hidden file for each
		return !strings.EqualFold(path.Ext(f.Name), ".hgt") || strings.HasPrefix(path.Base(f.Name), ".")
	})
	if len(tiles) != 1 {
		return fmt.Errorf("it holds %d .hgt files, but must hold one; unzip it, and name each file", len(tiles))
	}
	content, err := tiles[0].Open()
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = content.Close() }()
	return work(path.Base(tiles[0].Name), int64(tiles[0].UncompressedSize64), content)
}

func openSRTM(in input) (*File, error) {
	t := table{number: Number{Signed, 2}, bigEndian: true}
	f := &File{Number: t.number, Scale: 1, NoData: new(float64(math.MinInt16)), Radius: projection.WGS84.Radius}
	f.Read = func(put Put) error {
		return withTile(in, func(_ string, _ int64, content io.Reader) error {
			if err := t.read(content, put); err != nil {
				return err
			}
			_, err := io.CopyN(io.Discard, content, 1) // which checks the archive's sum
			if errors.Is(err, io.EOF) {
				return nil
			}
			return errCutShort
		})
	}
	return f, withTile(in, func(name string, bytes int64, _ io.Reader) error {
		i := slices.IndexFunc(srtmSizes, func(s image.Point) bool { return int64(2*s.X*s.Y) == bytes })
		if i < 0 {
			return fmt.Errorf("%w (an SRTM tile has 1201² or 3601² cells of two bytes, and this has %d bytes)",
				errCutShort, bytes)
		}
		t.size, f.Size = srtmSizes[i], srtmSizes[i]
		corner := srtmName.FindStringSubmatch(strings.ToUpper(name))
		if corner == nil {
			f.Unplaced = errors.New("only the name of an SRTM tile says where it lies; " +
				"give that back, such as N42E001.hgt")
			return nil
		}
		signed := strings.NewReplacer("N", "+", "E", "+", "S", "-", "W", "-")
		south, _ := strconv.Atoi(signed.Replace(corner[1]) + corner[2]) // the pattern has only digits
		west, _ := strconv.Atoi(signed.Replace(corner[3]) + corner[4])
		dx, dy := 1/float64(t.size.X-1), 1/float64(t.size.Y-1) // the outer cells' centres are on whole degrees
		f.Frame = projection.System{}.Frame(
			portable.MulAdd(-0.5, dx, float64(west)), portable.MulAdd(0.5, dy, float64(south+1)), dx, dy)
		return nil
	})
}
