package generator2

import (
	"math"
	"slices"

	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/terrain/internal/generator2/tiles"
)

// The shares of drainage.Network.Regions.
const (
	moistureRegion = iota
	reliefRegion   // the root of the relief over greatestRelief
	strataRegion
	basinRegion // on land, the share that lakes and salt pans take; at sea, how rough its floor is
)

const greatestRelief = 4000

// network packs the nodes for the kernels.
func (p *planet) network() *drainage.Network {
	n := &drainage.Network{Atlas: tiles.All().Words, Cells: make([]int32, drainage.CellWords*len(p.grid.Slots))}
	parallel.Chunks(20, 1, func(from, to int) {
		p.grid.EachSlot(from, to, func(s *drainage.Slot) {
			if node := p.grid.Slots[s.Index]; p.receivers[node] != noValleys || p.bottoms[node] == drainage.Volcano {
				outlet := slices.Index(s.Around[:], p.grid.Neighbours[node][p.outletSide(node)])
				p.cellOf(node).Pack(n.Cells[drainage.CellWords*s.Index:], outlet, s.Edges)
			}
		})
	})

	// A pentagon has one height with the ring around it, which must be above all their rivers.
	var summits, floors [drainage.Pentagons]float32
	for pentagon := range int32(drainage.Pentagons) {
		summits[pentagon], floors[pentagon] = p.heights[pentagon], -drainage.MaxHeight
	}
	for node := int32(drainage.Pentagons); int(node) < len(p.heights); node++ {
		if pentagon := p.pentagonAt(node); pentagon >= 0 {
			floors[pentagon] = max(floors[pentagon], p.middleOf(node))
			summits[pentagon] = max(summits[pentagon], p.middleOf(node)+p.reliefs[node])
		}
	}
	n.Envelopes = p.lay(func(node int32) int32 {
		if node < drainage.Pentagons {
			return drainage.PackEnvelope(summits[node], floors[node])
		}
		return drainage.PackEnvelope(p.middleOf(node)+p.reliefs[node], p.middleOf(node))
	})
	n.Regions = p.lay(func(node int32) int32 {
		return drainage.PackRegions([4]float32{
			moistureRegion: p.moisture[node],
			reliefRegion:   float32(math.Sqrt(float64(p.reliefs[node]) / greatestRelief)),
			strataRegion:   p.strataOf(node), basinRegion: p.basinOf(node),
		})
	})
	n.Grid = p.grid.Layout
	return n
}

// pentagonAt returns the pentagon that a node is or lies beside, or −1.
func (p *planet) pentagonAt(node int32) int32 {
	if node >= drainage.Pentagons {
		node = slices.Min(p.grid.Neighbours[node][:])
	}
	if node >= drainage.Pentagons {
		return -1
	}
	return node
}

// lay returns a word for each slot. A spline has no one set of neighbours to take around a pentagon, so the ring there
// takes the pentagon's word.
func (p *planet) lay(word func(node int32) int32) []int32 {
	words := make([]int32, len(p.grid.Slots))
	parallel.Chunks(len(words), 4096, func(from, to int) {
		for slot := from; slot < to; slot++ {
			node := p.grid.Slots[slot]
			if pentagon := p.pentagonAt(node); pentagon >= 0 {
				node = pentagon
			}
			words[slot] = word(node)
		}
	})
	return words
}

// outletSide returns the index of a cell's receiver among its neighbours. Without one, it is a side that has no inlet.
func (p *planet) outletSide(node int32) int {
	return slices.IndexFunc(p.grid.Neighbours[node][:], func(other int32) bool {
		return other == p.receivers[node] || p.receivers[node] < 0 && p.receivers[other] != node
	})
}

// inletsOf returns the sides that water comes in by, counted from the outlet, and its discharges.
func (p *planet) inletsOf(node int32) (sides tiles.Inlets, flows [2]float32) {
	outlet, found := p.outletSide(node), 0
	for side := 1; side < 6; side++ {
		if other := p.grid.Neighbours[node][(outlet+side)%6]; p.receivers[other] == node &&
			p.bottoms[other] != drainage.Volcano {
			sides[found], flows[found], found = side, p.flows[other], found+1
		}
	}
	return sides, flows
}

func (p *planet) styleOf(node int32) tiles.Style {
	switch flow, relief := float64(p.flows[node]), p.reliefs[node]; {
	case p.bottoms[node] == drainage.Volcano:
		return tiles.Volcanic
	case flow > 5000:
		return tiles.Sweeping
	case relief > 1900:
		return tiles.Alpine
	case relief > 950:
		return tiles.Rugged
	case flow > mix(30, 150, p.chance(fillDraw, int(node))):
		return tiles.Meandering
	}
	return tiles.Hilly
}

func (p *planet) basinOf(node int32) float32 {
	switch {
	case isLevel(p.bottoms[node]):
		return 0.3 + p.fills[node]
	case p.heights[node] < shelfEdge:
		return p.youth[node]
	}
	return 0
}

func (p *planet) aridityOf(node int32) float64 { return step(float64(p.moisture[node]), 0.36, 0.16) }

// evennessOf is 1 where the summits lie level beside the relief. Only there can the land be flat at its top or on a
// bench, or it might tilt a brook backward.
func (p *planet) evennessOf(node int32) float64 {
	if p.reliefs[node] == 0 {
		return 0
	}
	summit, greatest := p.middleOf(node)+p.reliefs[node], float32(0)
	for _, other := range &p.grid.Neighbours[node] {
		greatest = max(greatest, abs(p.middleOf(other)+p.reliefs[other]-summit))
	}
	return step(float64(greatest/p.reliefs[node]), 1.1, 0.45)
}

// strataOf gives dry uplands of hard rock their cliffs, and plains their terraces.
func (p *planet) strataOf(node int32) float32 {
	relief := float64(p.reliefs[node])
	cliffs := float64(p.hardness[node]) * p.aridityOf(node) * step(relief, 150, 350) * step(relief, 1600, 1000)
	return float32(max(cliffs, 0.5*step(relief, 160, 60)) * min(p.Erosion, 1) * p.evennessOf(node))
}

// cellOf chooses a node's tile and the shape of its valleys.
func (p *planet) cellOf(node int32) drainage.Cell {
	c := drainage.Cell{
		Bottom: p.bottoms[node], Inlet: p.levels[node], Runoff: p.runoffOf(node), Strata: p.strataOf(node),
	}
	sides, flows := p.inletsOf(node)
	var crossed bool
	c.Tile, c.Mirrored, crossed = tiles.All().Choose(
		tiles.Kind{Inlets: sides, Style: p.styleOf(node)}, p.word(tileDraw, int(node)))
	c.Greater, c.Lesser, c.Swapped = max(flows[0], flows[1]), min(flows[0], flows[1]), flows[1] > flows[0] != crossed
	switch p.receivers[node] {
	case noValleys:
		c.Outlet = p.heights[node]
	case closedBasin:
		c.Outlet, c.Runoff = c.Inlet, -c.Greater-c.Lesser
	default:
		c.Outlet = p.outletOf(node)
	}
	if c.Bottom == drainage.Volcano {
		c.Inlet = c.Outlet + float32(mix(1500, 4200, p.chance(coneDraw, int(node))))
	}

	// Greater rivers have wider plains, and sediment gathers in deserts and between massifs.
	relief := float64(p.reliefs[node])
	gentle := step(relief, 900, 150)
	fill := float64(math.Sqrt(math.Sqrt(float64(p.flows[node])+2))*mix(0.022, 0.04, gentle)) +
		float64(0.11*p.aridityOf(node)*gentle) + float64(0.15*step(float64(p.knolls[node]), -0.1, -0.6))
	if isLevel(c.Bottom) {
		fill += 0.12
	}
	c.Fill = min(float32(min(fill, 0.45))+p.fills[node], 0.92)
	c.Plateau = float32(p.evennessOf(node) * step(relief, 1500, 700) *
		mix(mix(0.1, 0.55, gentle), 0.8, float64(p.hardness[node])))
	return c
}
