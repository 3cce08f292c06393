package tiles

import (
	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/terrain/internal/generator2/flood"
)

const texels = drainage.TileWidth * drainage.TileHeight

// An arena holds the memory of one tile's making, so that the next can use it again. Left to the collector, it would
// double what a planet takes to build.
type arena struct {
	floats []float32
	used   int

	// Each of these has one user at a time.
	queue            *flood.Queue
	receivers, order [texels]int32
	roles            [texels]role
	waiting          [texels]uint8
	index            [texels][2]uint16
}

func newArena() *arena {
	return &arena{floats: make([]float32, 13*texels), queue: flood.NewQueue(texels, 4096, 0, 64)}
}

func (a *arena) reset() {
	a.used = 0
	clear(a.index[:])
}

func (a *arena) raster(cell int) raster {
	width, height := drainage.TileWidth/cell, drainage.TileHeight/cell
	values := a.floats[a.used:][:width*height]
	a.used += len(values)
	clear(values)
	return raster{cell, width, height, values, a}
}
