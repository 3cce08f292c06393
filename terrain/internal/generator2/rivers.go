package generator2

import (
	"math"
	"slices"

	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/internal/portable"
)

// What a node has in place of a receiver.
const (
	noValleys   = -1 - iota // it is deep under the sea, or no river could reach it
	closedBasin             // its water dries up
)

const (
	shelfEdge = -220 // the height below which there are no valleys, away from land
	// meanShare is about the share of its relief by which a cell's ground lies above its rivers.
	meanShare = 0.42
	// leastFall is the metres by which a river falls in a cell.
	leastFall = 0.6
)

// runRivers routes the water, and lets it wear the land down. Each round starts from the heights that the last one
// left, which gathers streams into valleys, and corrects the hypsometry for what they took away.
func (p *planet) runRivers() {
	const rounds = 3
	wanted, aimed := p.hypsometry(), p.hypsometry()
	router := p.newRouter()
	copy(router.surface, p.heights)
	for round := range rounds {
		router.route()
		p.gather()
		p.findFloors()
		for _, node := range p.order {
			p.levels[node] = float32(p.levelOf(node))
		}
		p.findReliefs()
		if round < rounds-1 {
			surface := router.surface
			p.eachNode(func(node int32) { surface[node] = p.middleOf(node) + float32(meanShare*p.reliefs[node]) })
			reached := p.distribution(surface).inverse()
			for i, k := range wanted {
				if k.X > 0 && k.X < 1 {
					miss := k.Y - reached.at(mix(1-p.Land, 1, k.X))
					aimed[i].Y = max(aimed[i].Y+miss, aimed[i-1].Y+1)
				}
			}
			aimed[len(aimed)-1].Y = max(aimed[len(aimed)-1].Y, aimed[len(aimed)-2].Y+500)
			p.raiseTo(aimed)
		}
	}
}

// outletOf returns the height at which a cell's water leaves it.
func (p *planet) outletOf(node int32) float32 {
	switch receiver := p.receivers[node]; {
	case receiver == closedBasin:
		return p.levels[node]
	case p.receivers[receiver] == noValleys:
		return min(max(p.heights[receiver], -60), p.heights[node]-20)
	default:
		return p.levels[receiver]
	}
}

// findFloors finds the heights that rivers would have if nothing downstream held them up or drew them down.
func (p *planet) findFloors() {
	p.eachNode(func(node int32) {
		height := max(float64(p.heights[node]), shelfEdge)
		depth := meanShare * max(p.wantedRelief(node), float64(p.reliefs[node]))
		p.floors[node] = float32(height - min(depth, portable.MulAdd(0.85, math.Abs(height), 4)))
	})
	p.blur(p.floors, 3)
}

func (p *planet) wantedRelief(node int32) float64 {
	const leastRelief = 12
	height, relief := float64(p.heights[node]), float64(p.ruggedness[node])
	// Mountains cannot be much higher than they are above the sea, and sediment smooths the shelf.
	relief = min(relief, portable.MulAdd(2.1, max(height, 0), 50)+float64(0.1*relief*step(height, -120, 0)))
	return max(relief*p.Mountains, leastRelief)
}

// levelOf returns the height of the water at a cell's inlets. The greater a river, the more slowly it climbs to the
// floor.
func (p *planet) levelOf(node int32) float64 {
	floor := float64(p.floors[node])
	if p.receivers[node] == closedBasin {
		return max(floor, 10)
	}
	outlet := float64(p.outletOf(node))
	start := outlet
	if p.heights[node] > 0 {
		start = max(outlet, min(floor, 0))
	}
	power := float64(p.Erosion * mix(0.035, 0.14, step(float64(p.ruggedness[node]), 150, 900)) *
		math.Sqrt(float64(p.flows[node])+4))
	return max(start+(floor-start)/(1+power),
		outlet+float64(leastFall*mix(0.3, 1.7, step(float64(p.knolls[node]), -0.4, 0.4))))
}

// middleOf returns the height of the water halfway through a cell, or that of the ground if it has no valleys.
func (p *planet) middleOf(node int32) float32 {
	if p.receivers[node] == noValleys {
		return p.heights[node]
	}
	return float32((p.levels[node] + p.outletOf(node)) / 2)
}

// findReliefs gives each cell the relief that brings its ground to its height, within reason. Where rivers lie at
// different heights side by side, the land between them is deeply cut.
func (p *planet) findReliefs() {
	const steepest = 3.1 // the least relief, over the difference between the rivers of two neighbours
	middles := p.spare
	p.eachNode(func(node int32) { middles[node] = max(p.middleOf(node), -40) })
	p.eachNode(func(node int32) {
		here, greatest := middles[node], float32(0)
		for _, other := range &p.grid.Neighbours[node] {
			if there := middles[other]; here > 0 || there > 0 {
				greatest = max(greatest, here-there, there-here)
			}
		}
		p.reliefs[node] = min(steepest*greatest, greatestRelief)
	})
	p.blur(p.reliefs, 1)
	p.eachNode(func(node int32) {
		if p.receivers[node] == noValleys {
			p.reliefs[node] = 0
			return
		}
		wanted := p.wantedRelief(node)
		relief := clamp(float64(p.heights[node]-p.middleOf(node))/meanShare, 0.55*wanted, 1.15*wanted)
		p.reliefs[node] = max(p.reliefs[node], float32(relief))
	})
}

// runoffOf returns the m³/s that a cell adds. At Earth's mean of 0.3 m a year, that is 7.4.
func (p *planet) runoffOf(node int32) float32 {
	if p.bottoms[node] == drainage.Volcano {
		return 0
	}
	wet := max(float64(p.moisture[node])-0.13, 0)
	return float32(p.Rain * 40 * wet * wet * float64(p.areas[node]))
}

func (p *planet) gather() {
	clear(p.flows)
	for _, node := range slices.Backward(p.order) {
		p.flows[node] += p.runoffOf(node)
		if receiver := p.receivers[node]; receiver >= 0 {
			p.flows[receiver] += p.flows[node]
		}
	}
}
