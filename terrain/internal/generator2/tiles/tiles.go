// Package tiles makes the eroded landscapes that the cells of a river network show. They are the same for every seed.
//
// A tile starts from its trunk rivers. Stream power then erodes the land around them, on ever finer grids. The larger
// streams become brooks, which are lines with exact heights, and the finest grid is eroded down to those.
package tiles

import (
	"sync"
	"sync/atomic"

	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/terrain/internal/generator2/flood"
)

// A Style is a family of landscapes.
type Style int

// The styles.
const (
	Alpine     Style = iota // long straight slopes, and rivers that wind a little
	Rugged                  // between that and the next
	Hilly                   // short slopes, finely dissected
	Meandering              // the same, with loops that suit a river of 100 to 400 m
	Sweeping                // with bends that suit a wider one
	Volcanic                // hills under a volcano, with no brooks
	styles
)

// Inlets are the sides that rivers come in by, counted from the outlet. 0 stands for none, and comes last.
type Inlets [2]int

// A Kind is what a cell asks of its tile.
type Kind struct {
	Inlets Inlets
	Style  Style
}

// variants has the number of tiles of each style, for all inlets but the mirror images of others. The common kinds get
// the most.
var variants = []struct {
	inlets Inlets
	counts [styles]int
}{
	{Inlets{}, [styles]int{3, 3, 3, Volcanic: 1}},
	{Inlets{2}, [styles]int{1, 1, 1, 2, 1}}, {Inlets{3}, [styles]int{2, 2, 2, 2, 1}},
	{Inlets{2, 3}, [styles]int{1, 1, 1, 1, 1}}, {Inlets{2, 4}, [styles]int{1, 1, 1, 1, 1}},
	{Inlets{1}, [styles]int{Rugged: 1}}, {Inlets{1, 2}, [styles]int{Rugged: 1}}, {Inlets{1, 3}, [styles]int{Rugged: 1}},
	{Inlets{1, 4}, [styles]int{Rugged: 1}}, {Inlets{1, 5}, [styles]int{Rugged: 1}},
}

// A Tile is what is kept of one beside the atlas.
type Tile struct {
	Kind
	Trunks   [2][]TrunkPoint // from each inlet to the outlet
	Vertices []drainage.Vertex
}

// An Atlas is all the tiles.
type Atlas struct {
	Tiles []Tile // a cell's number for one is its index plus 1
	Words []int32

	choices map[Kind][]int
}

// All returns the atlas. The first call takes about two seconds of one core.
var All = sync.OnceValue(func() *Atlas {
	a := &Atlas{choices: map[Kind][]int{}}
	for _, v := range variants {
		for style, count := range v.counts {
			for range count {
				kind := Kind{v.inlets, Style(style)}
				a.Tiles = append(a.Tiles, Tile{Kind: kind})
				a.choices[kind] = append(a.choices[kind], len(a.Tiles))
			}
		}
	}
	a.Words = make([]int32, len(a.Tiles)*drainage.TileWords)
	var next atomic.Int32
	const arenas = 3 // at most, whatever the number of cores
	parallel.Chunks(arenas, 1, func(_, _ int) {
		var memory *arena
		for i := int(next.Add(1)) - 1; i < len(a.Tiles); i = int(next.Add(1)) - 1 {
			if memory == nil {
				memory = newArena()
			}
			memory.reset()
			a.Tiles[i].make(memory, flood.Hash(2, i)).Pack(a.Words[i*drainage.TileWords:])
		}
	})
	return a
})

// Choose returns the number of a tile by a random word. The inlets must be in rising order. If there is no tile of the
// style, it takes a near one. Crossed is whether the tile's first river is the second inlet.
func (a *Atlas) Choose(kind Kind, random uint64) (number int, mirrored, crossed bool) {
	image := kind.Inlets
	if crossed = image[1] != 0; crossed {
		image = Inlets{6 - image[1], 6 - image[0]}
	} else if image[0] != 0 {
		image[0] = 6 - image[0]
	}
	if mirrored = image[0] < kind.Inlets[0] || image[0] == kind.Inlets[0] && image[1] < kind.Inlets[1] ||
		image == kind.Inlets && random&1 == 0; mirrored {
		kind.Inlets = image
	}
	for _, kind.Style = range []Style{kind.Style, Hilly, Rugged} {
		if choices := a.choices[kind]; choices != nil {
			return choices[random>>1%uint64(len(choices))], mirrored, mirrored && crossed
		}
	}
	panic("tiles: the inlets are out of order")
}

func (t *Tile) make(a *arena, seed uint64) *drainage.Tile {
	rivers, rock := newTrunks(a, t.Kind, seed), rockOf(a, seed)
	var land *landscape
	for _, stage := range []struct{ cell, rounds int }{{8, 12}, {4, 6}, {2, 3}} {
		land = newLandscape(stage.cell, t.Style, seed, rock, land)
		land.pinTrunks(rivers)
		land.erode(stage.rounds)
	}
	brooks := traceBrooks(land, rivers)
	course := courseOf(land, rivers, brooks)

	land = newLandscape(1, t.Style, seed, rock, land)
	land.pinTrunks(rivers)
	brooks.pin(land)
	land.erode(2)
	rise, fit := land.finish()
	for i := range brooks.vertices {
		brooks.vertices[i].Rise = fit(brooks.vertices[i].Rise)
	}
	if t.Style == Volcanic {
		course, brooks.vertices = heapVolcano(a, rise, seed), brooks.vertices[:3]
		clear(brooks.index)
	}
	t.Trunks, t.Vertices = rivers.lines(), brooks.vertices
	return &drainage.Tile{
		Rise: rise, Course: course, Trunks: [2][]float32{rivers.offsets[0].values, rivers.offsets[1].values},
		Vertices: brooks.vertices, Index: brooks.index,
	}
}
