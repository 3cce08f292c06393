package testworld

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

// Additions names the worlds that [With] builds.
var Additions = []string{"island", "globe", "stack", "layers"}

// Grid writes an ESRI ASCII grid of whole metres, and returns its path. The header has all but its size.
func Grid(t testing.TB, size image.Point, header string, height func(x, y int) float64) string {
	t.Helper()
	var text strings.Builder
	fmt.Fprintf(&text, "ncols %d\nnrows %d\n%s\n", size.X, size.Y, header)
	for i := range size.X * size.Y {
		fmt.Fprintf(&text, "%.0f ", height(i%size.X, i/size.X))
	}
	return write(t, filepath.Join(t.TempDir(), "grid.asc"), text.String())
}

func write(t testing.TB, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// zone31 is UTM zone 31 north, as a .prj file has it.
const zone31 = `PROJCS["WGS_1984_UTM_Zone_31N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",` +
	`SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],` +
	`PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],` +
	`PARAMETER["Central_Meridian",3.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],` +
	`UNIT["Meter",1.0]]`

const layers = `
[[layer]]
type = "fbm"
name = "land"
wavelength = "3000km"
amplitude = "3km"
warp = "300km"
[[layer]]
type = "ridged"
wavelength = "30km"
amplitude = 1500
octaves = 14
basis = "perlin"
mask = "land"
[[layer]]
type = "billow"
wavelength = "8km"
amplitude = 200
height = [-100000, 0]
[[layer]]
type = "midpoint"
wavelength = "5km"
amplitude = 150
gain = 0.45
latitude = [-90, -20]
[[layer]]
type = "craters"
wavelength = "20km"
amplitude = 900
octaves = 8
latitude = [30, 70]
[[layer]]
type = "gullies"
wavelength = "4km"
amplitude = 80
octaves = 4
warp = 300
`

// With returns a world with data or layers, whose heights are the same on every platform:
//
//   - island: mountains in cells of 90 m, set into the deep ocean of earth
//   - globe: the moon in cells of a degree
//   - stack: those mountains in UTM on a globe of mars, and finer ones across their edge
//   - layers: one layer of each type on sphere, with each kind of mask
func With(t testing.TB, name string) *world.World {
	t.Helper()
	mountains := func(header string, degrees float64) string {
		earth := New(t, "earth").Terrain
		return Grid(t, image.Pt(160, 120), header, func(x, y int) float64 {
			return earth.Height(icosphere.At(-17.3-float64(float64(y)*degrees), 106.2+float64(float64(x)*degrees)))
		})
	}
	globe := func(preset string) string {
		ground := New(t, preset).Terrain
		return Grid(t, image.Pt(360, 180), "xllcorner -180 yllcorner -90 cellsize 1", func(x, y int) float64 {
			return ground.Height(icosphere.At(89.5-float64(y), float64(x)-179.5))
		})
	}
	switch name {
	case "island":
		return New(t, "earth", "dem.file="+mountains("xllcorner -30 yllcorner 10 cellsize 0.0008", 0.0008))
	case "globe":
		return New(t, "moon", "dem.file="+globe("moon"))
	case "stack":
		utm := mountains("xllcorner 400000 yllcorner 4700000 cellsize 90", 0.0008)
		write(t, strings.TrimSuffix(utm, ".asc")+".prj", zone31)
		return New(t, "earth", "dem.file="+globe("mars"), "dem.2.file="+utm, "dem.3.file="+mountains("", 0.0002),
			"dem.latitude=42.45", "dem.longitude=1.79", "dem.spacing=22")
	}
	spec, _ := world.Preset("sphere") // it is one of the presets
	if _, err := spec.Read([]byte(layers)); err != nil || name != "layers" {
		t.Fatal(name, err)
	}
	return build(t, spec)
}

// AroundData returns the poles, and n points for each regional grid of a terrain: over it, and far beyond its edges.
func AroundData(t *terrain.Terrain, n int) []icosphere.Point {
	points := []icosphere.Point{icosphere.At(90, 0), icosphere.At(-90, 0)}
	if t.Data() == nil {
		return points
	}
	for _, grid := range t.Data().Grids {
		if !grid.Global() {
			points = append(append(points, grid.Spread(n/2, 500)...), grid.Spread(n/2, 80e3)...)
		}
	}
	return points
}
