package tiles

import (
	"slices"
	"testing"

	"github.com/planet/planet/internal/input/coords"
)

func TestACoverageHasTheTilesThatOverlapItsRegion(t *testing.T) {
	for _, text := range []string{
		"-90,-180,90,180", "40,-10,50,5", "0,0,45,45", "-20,170,10,-160", "80,10,90,370", "1,10,2,9", "-90,179,-89,180",
	} {
		c := Coverage{GlobeZoom: 1, Zoom: 5}
		if err := c.Region.UnmarshalText([]byte(text)); err != nil {
			t.Fatal(err)
		}
		var want []Tile
		for zoom := range 7 {
			for i := range (2<<zoom + 2) * (1<<zoom + 2) {
				tile, side, r := Tile{zoom, i/(1<<zoom+2) - 1, i%(1<<zoom+2) - 1}, degrees(zoom), c.Region
				if zoom <= 1 {
					r = coords.Globe()
				}
				west, south := float64(tile.X)*side-180, float64(tile.Y)*side-90
				has := zoom <= 5 && west >= -180 && west < 180 && south < r.North && south+side > r.South &&
					(west < r.East && west+side > r.West || west+360 < r.East)
				if has != c.Has(tile) {
					t.Fatalf("%s: Has(%v) is not %v", text, tile, has)
				} else if has {
					want = append(want, tile)
				}
			}
		}
		if got := slices.Collect(c.All()); !slices.Equal(got, want) || c.Count() != len(want) {
			t.Errorf("%s: %d tiles are counted, and %v listed, not %v", text, c.Count(), got, want)
		}
	}
}

func FuzzAFileHasOnePath(f *testing.F) {
	for _, path := range []string{"terrain/3/9/4.terrain", "imagery/24/33554431/0.png", "terrain/03/9/4.png"} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		if file, ok := ParsePath(path); ok && (file.Path() != path || min(file.Zoom, file.X, file.Y) < 0) {
			t.Errorf("%q is read as %v", path, file)
		}
	})
}
