package format

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/portable"
)

// A sidecar is what "planet export map" writes beside a map. Its counterpart is in package app.
type sidecar struct {
	Fingerprint, Layer, Projection string
	Scale, Offset, Spacing, Radius float64
	BottomUp                       bool `json:"bottom_up"`
	Width, Height, Tile            int
	Region                         [4]float64
	Centre                         [2]float64

	// Of one of the map's files:
	file input
	face int
	area image.Rectangle
}

var (
	cubeFaces = []string{"px", "nx", "py", "ny", "pz", "nz"}
	// partName matches the name of the map, and any face and tile of it.
	partName = regexp.MustCompile(`^(.*?)(?:_([pn][xyz]))?(?:_x(\d{1,6})_y(\d{1,6}))?$`)
)

// sidecarOf returns nil if a file is no part of a map of planet's.
func sidecarOf(in input) *sidecar {
	for _, part := range [][]string{{"", in.stem(), "", "", ""}, partName.FindStringSubmatch(in.stem())} {
		if part == nil {
			continue
		}
		file, err := stat(filepath.Join(filepath.Dir(in.path), part[1]+filepath.Ext(in.path)+".json"))
		s := &sidecar{file: file, face: slices.Index(cubeFaces, part[2])}
		if err != nil || file.use(func(f *os.File) error { return json.NewDecoder(decodeText(f)).Decode(s) }) != nil ||
			s.Fingerprint == "" || (s.Projection == "cube") != (s.face >= 0) || (s.Tile > 0) != (part[3] != "") {
			continue
		}
		if s.area = image.Rect(0, 0, s.Width, s.Height); s.Tile > 0 {
			column, _ := strconv.Atoi(part[3]) // the pattern has only digits
			row, _ := strconv.Atoi(part[4])
			s.area = s.area.Intersect(image.Rect(0, 0, s.Tile, s.Tile).Add(image.Pt(column, row).Mul(s.Tile - 1)))
		}
		return s
	}
	return nil
}

// withSidecar opens a file. If that is a part of a map of planet's, the sidecar gives what the file does not say.
func withSidecar(in input, open func(*sidecar) (*File, error)) (*File, error) {
	s := sidecarOf(in)
	if s != nil && s.Layer != "height" {
		return nil, fmt.Errorf("%s says that it is a map of %.40q, not of height", s.file.path, s.Layer)
	}
	f, err := open(s)
	switch {
	case err != nil || s == nil || f.Unplaced == nil:
		return f, err
	case f.Size != s.area.Size():
		return nil, fmt.Errorf("it has %d×%d cells, but %s describes another map; delete that, and place it yourself",
			f.Size.X, f.Size.Y, s.file.path)
	}
	f.add(in, s.file)
	f.Scale, f.Offset, f.BottomUp, f.Radius, f.Unplaced = s.Scale, s.Offset, s.BottomUp, s.Radius, nil
	f.Frame = s.frame()
	f.Frame.Left = portable.MulAdd(float64(s.area.Min.X), f.Frame.Dx, f.Frame.Left)
	f.Frame.Top = portable.MulAdd(-float64(s.area.Min.Y), f.Frame.Dy, f.Frame.Top)
	return f, nil
}

// frame places the whole map.
func (s *sidecar) frame() projection.Frame {
	width, height := float64(s.Width), float64(s.Height)
	switch s.Projection {
	case "cube":
		return projection.Centred(projection.CubeFace(s.face), width, height, 2/(width-1), 2/(width-1))
	case "local":
		centre := projection.Azimuthal{Latitude: s.Centre[0], Longitude: s.Centre[1]}
		return projection.Centred(centre, width, height, s.Spacing/s.Radius, s.Spacing/s.Radius)
	}
	south, west, north, east := s.Region[0], s.Region[1], s.Region[2], s.Region[3]
	return projection.System{}.Frame(west, north, (east-west)/width, (north-south)/height)
}
