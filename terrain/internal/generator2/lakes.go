package generator2

import (
	"math"
	"slices"

	"github.com/planet/planet/internal/drainage"
)

// raiseVolcanoes puts them on cells that no river runs through. Their rain soaks away.
func (p *planet) raiseVolcanoes() {
	p.eachNode(func(node int32) {
		if node >= drainage.Pentagons && p.chance(volcanoDraw, int(node)) < p.Volcanoes*float64(p.volcanism[node]) &&
			!slices.ContainsFunc(p.grid.Neighbours[node][:], func(n int32) bool { return p.receivers[n] == node }) {
			p.bottoms[node] = drainage.Volcano
		}
	})
}

func isLevel(bottom drainage.Bottom) bool {
	return bottom == drainage.Lake || bottom == drainage.SaltPan
}

// fillLakes finds the lakes and salt pans. They have no fall, so it finds the levels again too.
func (p *planet) fillLakes() {
	p.fills, p.inland = p.inland, nil
	clear(p.fills)
	for _, node := range p.order {
		p.levels[node] = float32(p.levelOf(node))
		bottom, outlet := p.bottomOf(node), p.outletOf(node)
		if isLevel(bottom) && !slices.ContainsFunc(p.grid.Neighbours[node][:], func(n int32) bool {
			return isLevel(p.bottoms[n]) && (p.bottoms[n] != bottom || p.levels[n] != outlet)
		}) {
			p.bottoms[node], p.levels[node], p.fills[node] = bottom, outlet, 1
		}
	}
	// Hills drown by degrees toward the middle of a lake, so that no cell's outline shows.
	p.blur(p.fills, 3)
	p.eachNode(func(node int32) {
		share := p.fills[node]
		p.fills[node] = 0.9 * share * share * share
	})
}

// bottomOf floods hollows that rivers had to fill, and some valleys that ice has deepened.
func (p *planet) bottomOf(node int32) drainage.Bottom {
	outlet, receiver, relief := float64(p.outletOf(node)), p.receivers[node], p.wantedRelief(node)+40
	depth, glacial := (outlet-float64(p.floors[node]))/relief, step(math.Abs(p.direction(node).z), 0.62, 0.85)
	switch {
	case p.bottoms[node] == drainage.Volcano || outlet < 10:
		return p.bottoms[node]
	case receiver == closedBasin || p.bottoms[receiver] == drainage.SaltPan && depth > 0.05:
		return drainage.SaltPan
	case p.moisture[node] < 0.25 || p.Rain == 0:
		return drainage.FloodPlain
	case depth > 2.3 || depth > 1.4 && p.bottoms[receiver] == drainage.Lake:
		return drainage.Lake
	case p.chance(lakeDraw, int(node)) < mix(0.008, 0.12, glacial) && float64(p.levels[node])-outlet < 0.25*relief:
		return drainage.Lake
	}
	return drainage.FloodPlain
}
