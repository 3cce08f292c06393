// Package elevation reads files of heights, and makes fields of a noise graph from them.
//
// It reads GeoTIFF, SRTM, ESRI ASCII and BIL, PDS3, Terrarium and Terrain-RGB tiles, grey PNG, RAW, and the maps that
// planet exports. Most programs need only [Source], with which terrain.Params names a world's data.
package elevation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/input/setting"
)

// A Source is a file, and what the file does not say itself. A field that is set overrules the file. The tags give
// each field's key in a [[dem]] table of the world file.
type Source struct {
	File            string `key:"-"`
	SHA256          string `key:"sha256" takes:"64 hexadecimal digits" doc:"Of the file. If it has another, that is an error."`
	CompanionSHA256 string `key:"companion_sha256" takes:"64 hexadecimal digits" doc:"Of the files that are read with it, such as its header."`

	Region    Region  `key:"region" takes:"SOUTH,WEST,NORTH,EAST in degrees" doc:"The outer edges of a grid of latitudes and longitudes."`
	Latitude  Number  `key:"latitude" takes:"a number from -90 to 90" doc:"Of the middle of a grid in metres."`
	Longitude Number  `key:"longitude" takes:"a number" doc:"Of the middle of a grid in metres."`
	Spacing   float64 `key:"spacing" unit:"m" range:"0 10000000" doc:"Between the cells of that grid."`
	Tile      Tile    `key:"tile" takes:"ZOOM/X/Y, such as 11/385/803" doc:"The tile of a web map that it fills."`

	Range  [2]float64 `key:"range" unit:"m" range:"-1000000 1000000" doc:"The heights of black and white, for 8 or 16 bits."`
	Scale  Number     `key:"scale" takes:"a number other than 0" doc:"A height in metres is a number in the file times this, plus the offset."`
	Offset Number     `key:"offset" takes:"a number of metres" doc:"See scale."`
	NoData Number     `key:"nodata" takes:"a number" doc:"The number in the file that marks a void."`

	Encoding  Encoding   `key:"encoding" choices:"terrarium terrain-rgb" doc:"How a PNG file keeps heights in its colours."`
	Type      NumberType `key:"type" choices:"uint8 int8 uint16 int16 uint32 int32 float32 float64" doc:"Of the numbers in a RAW file."`
	BigEndian bool       `key:"big_endian" doc:"Whether those have their most significant byte first."`
	Width     int        `key:"width" range:"0 1000000000" doc:"The columns of a RAW file that is not square."`
	Height    int        `key:"height" range:"0 1000000000" doc:"Its rows."`
	BottomUp  bool       `key:"bottom_up" doc:"Whether the first row is the southern one, as Unity has it."`
}

// An Encoding is a way to keep heights in colours.
type Encoding string

// The encodings.
const (
	Terrarium  Encoding = "terrarium"
	TerrainRGB Encoding = "terrain-rgb"
)

// A NumberType is the name of a Go type, such as "uint16".
type NumberType string

// A Number is a value that may be left out.
type Number struct {
	Value float64
	Given bool
}

// Given returns a number that is not left out.
func Given(value float64) Number { return Number{value, true} }

func (n Number) or(usual float64) float64 {
	if n.Given {
		return n.Value
	}
	return usual
}

// String returns the value, with digits enough to read it back.
func (n Number) String() string { return strconv.FormatFloat(n.Value, 'g', -1, 64) }

// UnmarshalText reads a finite number.
func (n *Number) UnmarshalText(text []byte) (err error) {
	n.Value, err = setting.ParseNumber(string(text))
	n.Given = err == nil
	return err
}

// A Region lies between two parallels and two meridians, in degrees. East is up to a turn more than West.
type Region struct{ South, West, North, East float64 }

// String returns the four angles in brackets.
func (r Region) String() string {
	return fmt.Sprintf("[%v, %v, %v, %v]", r.South, r.West, r.North, r.East)
}

// UnmarshalText reads SOUTH,WEST,NORTH,EAST, which may be in brackets. The region runs east from WEST.
func (r *Region) UnmarshalText(text []byte) error {
	return (*coords.Region)(r).UnmarshalText([]byte(strings.Trim(string(text), "[]")))
}

// A Tile is a square of a web map, with rows that count from the north.
type Tile struct {
	Zoom, X, Y int
	Given      bool
}

// String returns ZOOM/X/Y in quotes.
func (t Tile) String() string { return fmt.Sprintf(`"%d/%d/%d"`, t.Zoom, t.X, t.Y) }

// UnmarshalText reads ZOOM/X/Y.
func (t *Tile) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text)+"\n", "%d/%d/%d\n", &t.Zoom, &t.X, &t.Y)
	if t.Given = true; err != nil || !t.exists() {
		return fmt.Errorf("%q is not a tile", text)
	}
	return nil
}

func (t Tile) exists() bool {
	return min(t.Zoom, t.X, t.Y) >= 0 && t.Zoom <= 30 && max(t.X, t.Y) < 1<<t.Zoom
}

// check returns an error for keys that are out of range, or at odds.
func (s Source) check() error {
	if err := setting.CheckGiven(&s); err != nil {
		return err
	}
	centred, ways := s.Latitude.Given || s.Longitude.Given || s.Spacing > 0, 0
	for _, given := range []bool{centred, s.Region != Region{}, s.Tile.Given} {
		if given {
			ways++
		}
	}
	switch ranged := s.Range != [2]float64{}; {
	case ways > 1:
		return errors.New("it is placed twice; give dem.region, or dem.tile, or dem.latitude and dem.longitude")
	case centred && (!s.Latitude.Given || !s.Longitude.Given):
		return errors.New("dem.latitude and dem.longitude go together, and dem.spacing needs both")
	case !(s.Latitude.Value >= -90 && s.Latitude.Value <= 90):
		return fmt.Errorf("dem.latitude is %v, but must be from -90 to 90", s.Latitude)
	case !s.Tile.exists():
		return fmt.Errorf("there is no tile %v", s.Tile)
	case s.Scale == Given(0) || ranged && s.Range[0] == s.Range[1]:
		return errors.New("dem.scale or dem.range makes all its heights the same")
	case ranged && (s.Scale.Given || s.Offset.Given):
		return errors.New("dem.range cannot go with dem.scale or dem.offset")
	}
	return nil
}
