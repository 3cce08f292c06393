// Package tiles cuts a world into tiles of terrain and imagery, as CesiumJS streams them.
//
// The tiling is Cesium's geographic one. Zoom 0 has two tiles, the western and the eastern hemisphere, and each zoom
// cuts a tile into four. Columns count from 180° west, and rows from the south pole.
package tiles

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"

	"github.com/planet/planet/internal/input/coords"
)

// MaxZoom gives pixels of 5 cm on the largest planet.
const MaxZoom = 24

// A Tile is a square of latitude and longitude.
type Tile struct{ Zoom, X, Y int }

// degrees returns the side of a tile.
func degrees(zoom int) float64 { return math.Ldexp(180, -zoom) }

// PixelSize returns the metres from one row of imagery to the next, on a planet of a radius.
func PixelSize(radius float64, zoom int) float64 { return math.Ldexp(math.Pi*radius/imageSide, -zoom) }

// ZoomFor returns the first zoom whose pixels are no larger than some metres.
func ZoomFor(radius, metres float64) int {
	return min(max(int(math.Ceil(math.Log2(PixelSize(radius, 0)/metres))), 0), MaxZoom)
}

// GeometricError returns the metres by which Cesium takes the terrain of a zoom to miss the ground. It chooses tiles by
// that, and a tile cannot state its own.
func GeometricError(radius float64, zoom int) float64 { return math.Ldexp(2*math.Pi*radius/520, -zoom) }

// A Kind is what a file holds of a tile. It is also the name of its folder.
type Kind string

// The kinds.
const (
	Terrain Kind = "terrain" // quantized-mesh
	Imagery Kind = "imagery" // PNG
)

var endings = map[Kind]string{Terrain: ".terrain", Imagery: ".png"}

// A File is the terrain or the imagery of a tile.
type File struct {
	Kind Kind
	Tile
}

// Path returns the file's place in a site, such as terrain/3/9/4.terrain.
func (f File) Path() string {
	return fmt.Sprintf("%s/%d/%d/%d%s", f.Kind, f.Zoom, f.X, f.Y, endings[f.Kind])
}

var tilePath = regexp.MustCompile(`^(terrain|imagery)/(\d{1,2})/(\d{1,8})/(\d{1,8})\.\w+$`)

// ParsePath is the inverse of [File.Path]. It takes no other spelling, so a file has one path.
func ParsePath(path string) (f File, ok bool) {
	parts := tilePath.FindStringSubmatch(path)
	if parts == nil {
		return f, false
	}
	f.Kind = Kind(parts[1])
	for i, number := range []*int{&f.Zoom, &f.X, &f.Y} {
		*number, _ = strconv.Atoi(parts[2+i]) // so few digits cannot fail
	}
	return f, f.Path() == path
}

// A Coverage says which tiles there are: those of the whole planet down to one zoom, and below that those that overlap
// a region, down to another.
type Coverage struct {
	Region          coords.Region
	GlobeZoom, Zoom int
}

// A block is some tiles of one zoom, with both ends included, as layer.json lists them.
type block struct {
	StartX int `json:"startX"`
	StartY int `json:"startY"`
	EndX   int `json:"endX"`
	EndY   int `json:"endY"`
}

// blocks returns the tiles of a zoom. A region across the date line has two blocks.
func (c Coverage) blocks(zoom int) []block {
	r, side, columns := c.Region, degrees(zoom), 2<<zoom
	if zoom <= c.GlobeZoom {
		r = coords.Globe()
	}
	first := func(angle float64) int { return int(math.Floor(angle / side)) }
	last := func(angle float64) int { return int(math.Ceil(angle/side)) - 1 }
	b := block{first(r.West + 180), first(r.South + 90), last(r.East + 180), last(r.North + 90)}
	switch {
	case b.EndX-b.StartX+1 >= columns:
		b.StartX, b.EndX = 0, columns-1
	case b.EndX >= columns:
		return []block{{0, b.StartY, b.EndX - columns, b.EndY}, {b.StartX, b.StartY, columns - 1, b.EndY}}
	}
	return []block{b}
}

// Has reports whether a tile is one of the coverage's.
func (c Coverage) Has(t Tile) bool {
	if t.Zoom < 0 || t.Zoom > c.Zoom {
		return false
	}
	for _, b := range c.blocks(t.Zoom) {
		if t.X >= b.StartX && t.X <= b.EndX && t.Y >= b.StartY && t.Y <= b.EndY {
			return true
		}
	}
	return false
}

// Count returns the number of tiles.
func (c Coverage) Count() (n int) {
	for zoom := range c.Zoom + 1 {
		for _, b := range c.blocks(zoom) {
			n += (b.EndX - b.StartX + 1) * (b.EndY - b.StartY + 1)
		}
	}
	return n
}

// All yields the tiles, the coarsest first.
func (c Coverage) All() iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		for zoom := range c.Zoom + 1 {
			for _, b := range c.blocks(zoom) {
				rows := b.EndY - b.StartY + 1
				for i := range rows * (b.EndX - b.StartX + 1) {
					if !yield(Tile{zoom, b.StartX + i/rows, b.StartY + i%rows}) {
						return
					}
				}
			}
		}
	}
}
