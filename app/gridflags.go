package app

import (
	"image"
	"math"
	"math/bits"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/coords"
)

type mapSize image.Point

func (s *mapSize) UnmarshalText(text []byte) (err error) {
	*(*image.Point)(s), err = parseSize(string(text), maxMapSide)
	return err
}

// The game engines that have presets.
const unity, unreal = "unity", "unreal"

// gridFlags say where a map's pixels lie.
type gridFlags struct {
	Projection *string        `enum:"equirect,cube,local" placeholder:"NAME" help:"equirect (the default), cube for six faces, or local for a patch in true metres."`
	Size       *mapSize       `placeholder:"WxH" help:"Pixels of the map, or of each face. The default is 2048 on the longer side, 1024 for cube and 1025 for local. A side is at most ${fileSide}, or ${mapSide} with --tile."`
	Region     *coords.Region `xor:"at,extent" placeholder:"S,W,N,E" help:"A part of the globe, in degrees. It may cross the date line."`
	At         *string        `xor:"at" placeholder:"LAT,LON|PLACE" help:"The centre of a local map (default peak)."`
	Extent     *length        `xor:"extent" placeholder:"LENGTH" help:"From the first column of a local map to its last (default 10km), up to the planet's diameter."`
	Engine     *string        `enum:"unity,unreal" placeholder:"NAME" help:"Write a local height map as unity or unreal takes it, and print the scales to type in."`
}

// A grid is one projection or a cube's six, and their description in the sidecar.
type grid struct {
	Projection string    `json:"projection"`
	Width      int       `json:"width"`
	Height     int       `json:"height"`
	Region     []float64 `json:"region,omitempty"`  // south, west, north and east
	Centre     []float64 `json:"centre,omitempty"`  // latitude and longitude
	Spacing    float64   `json:"spacing,omitempty"` // metres between pixels
	faces      []mapfile.Projection
}

func (g *grid) size() image.Point { return image.Pt(g.Width, g.Height) }

func (f *gridFlags) grid(w choice, tile *int) (g grid, err error) {
	g.Projection = "equirect"
	local := f.At != nil || f.Extent != nil || f.Engine != nil
	if local {
		g.Projection = "local"
	}
	setSize := func(width, height int) {
		size := given(f.Size, mapSize{width, height})
		g.Width, g.Height = size.X, size.Y
	}
	switch g.Projection = given(f.Projection, g.Projection); {
	case g.Projection == "local":
		if setSize(1025, 1025); given(f.Engine, "") == unreal {
			setSize(1009, 1009)
		}
		return g, f.local(&g, w, tile)
	case local:
		return g, badinput.Errorf("--at, --extent and --engine are for --projection local")
	case g.Projection == "cube":
		if setSize(1024, 1024); f.Region != nil || g.Width != g.Height || g.Width < 2 {
			return g, badinput.Errorf("--projection cube takes no --region, and needs a square --size of 2x2 or more")
		}
		for face := range mapfile.CubeFaces {
			g.faces = append(g.faces, mapfile.Cube{Face: face, Side: g.Width})
		}
	default:
		r := given(f.Region, coords.Globe())
		g.Region = []float64{r.South, r.West, r.North, r.East}
		across, down := r.East-r.West, r.North-r.South
		setSize(int(math.Ceil(2048*across/max(across, down))), int(math.Ceil(2048*down/max(across, down))))
		g.faces = []mapfile.Projection{mapfile.Equirect{Region: r, Size: g.size()}}
	}
	return g, nil
}

func (f *gridFlags) local(g *grid, w choice, tile *int) error {
	radius := w.Terrain.Radius()
	extent := float64(given(f.Extent, length(min(10e3, radius))))
	var centre coords.Place
	if f.Region != nil {
		width, height := f.Region.Extent()
		if centre = f.Region.Centre(); math.Abs(centre.Latitude) == 90 {
			width, height = 2*height, 2*height
		}
		extent = radius * mgl64.DegToRad(max(width, height*float64(g.Width)/float64(g.Height)))
	} else {
		at := given(f.At, "peak")
		if strings.Count(at, ",") == 1 {
			at += ",0"
		}
		found, err := (&cameraFlags{At: &at}).place(w)
		if err != nil {
			return err
		}
		centre = coords.Place{Latitude: found.Latitude, Longitude: found.Longitude}
	}
	g.Spacing = extent / float64(g.Width-1)
	side := given(tile, g.Width)
	switch longest := g.Spacing * float64(max(g.Width, g.Height)-1); {
	case min(g.Width, g.Height) < 2:
		return badinput.Errorf("--projection local needs a --size of 2x2 or more")
	case extent < 0.01 || longest > 2*radius:
		return badinput.Errorf(
			"--extent or --region gives a side of %v m, but a local map's must be from 0.01 m to the planet's diameter",
			longest)
	case given(f.Engine, "") == unity && (side < 33 || side > 4097 || bits.OnesCount(uint(side-1)) != 1 ||
		tile == nil && g.Width != g.Height || (g.Width-1)%(side-1)+(g.Height-1)%(side-1) > 0):
		return badinput.Errorf("--engine unity needs a square --size, or a whole number of tiles, with a side of 33, " +
			"65, 129, 257, 513, 1025, 2049 or 4097")
	}
	point := icosphere.At(centre.Latitude, centre.Longitude)
	latitude, longitude := point.LatLon()
	g.Centre = []float64{latitude, longitude}
	g.faces = []mapfile.Projection{mapfile.Local{Centre: point, Spacing: g.Spacing, Radius: radius, Size: g.size()}}
	return nil
}
