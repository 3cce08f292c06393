package generator2

import (
	"math"

	"github.com/planet/planet/internal/portable"
)

// movePlates ranks the nodes by height, and finds their ruggedness, volcanism and hardness.
func (p *planet) movePlates() {
	plates, borders := p.newPlates()
	spots := p.newHotSpots(plates)
	crust, broad, uplift, floor, aprons := p.levels, p.reliefs, p.flows, p.floors, p.heights // which have no use yet
	p.eachPattern(func(node int32, at *patterns) {
		t := p.tectonicsAt(plates, borders, at)
		relief, rift := t.wear(at), float64(t.rifts*p.Faults)
		thickness := t.crust + float64(0.7*at.crust)
		crust[node] = float32(thickness + float64(at.coasts*mix(0.03, 0.12, step(at.beds, -0.2, 0.2))))
		broad[node], aprons[node] = float32(thickness+float64(0.02*at.coasts)+float64(0.012*at.knolls)),
			float32(mix(0.16, 0.6, step(at.uplands, 0.25, -0.25)))
		uplift[node] = float32(float64(t.uplift*portable.MulAdd(0.4*at.knolls, min(t.ranges, 1), 1)) -
			float64(1500*rift))
		floor[node] = float32(t.floor +
			float64(2200*step(at.coasts+at.swells, 0.3, 0.9)*step(p.chance(seamountDraw, int(node)), 0.75, 1)))
		p.ruggedness[node] = float32(relief * mix(0.5, 1.3, step(at.knolls, -0.45, 0.45)) * mix(1, 0.3, min(rift, 1)))
		p.knolls[node], p.moisture[node] = float32(at.knolls), float32(float64(0.13*at.sutures)+float64(0.1*at.vigour))
		p.hardness[node] = float32(step(at.beds, -0.02, -0.2) * step(t.ranges, 0.45, 0.2))
		p.youth[node] = float32(step(t.age+float64(0.5*at.branches)+float64(0.5*at.swells), 0.85, -0.2))

		volcanism := float64(0.9*t.arcs*t.arcs) + float64(0.2*t.rifts) + float64(0.02*step(at.vigour, 0.2, 0.5))
		for i := range spots {
			if spot := &spots[i]; spot.middle.dot(at.place) > spot.reach {
				chain := step(math.Abs(float64(spot.across.dot(at.place)*earthRadius)+float64(60*km*at.knolls)),
					70*km, 0)
				volcanism += float64(1.4 * chain)
				floor[node] += float32(2600 * chain * step(p.chance(seamountDraw, int(node))+float64(0.6*at.knolls),
					0.3, 1.2))
			}
		}
		p.volcanism[node] = float32(volcanism)
	})

	// Crust decides what is land. The slope beyond a shelf follows its broad part, and eases into the floor.
	silted := float64(0.017 * math.Sqrt(p.Land*(1-p.Land))) // the share that coasts will gain
	shore := p.distribution(crust).inverse().at(1 - p.Land + silted)
	p.eachNode(func(node int32) {
		inland := float64(crust[node]) - shore
		if inland > 0 {
			p.ranks[node] = float32(max(float64(uplift[node])+float64(600*inland), 40*inland) *
				step(inland, -0.03, 0.15))
			return
		}
		rise := 1 - clamp((shore-0.035-float64(broad[node]))/float64(aprons[node]), 0, 1)
		p.ranks[node] = float32(mix(float64(floor[node]), float64(900*inland), rise*rise*rise))
		p.youth[node] *= float32(step(rise, 0.25, 0))
	})

	// Then each side of the shore is ranked on its own.
	shares := p.distribution(p.ranks)
	sea := shares.at(0)
	p.eachNode(func(node int32) {
		if share := shares.at(float64(p.ranks[node])) - sea; share > 0 {
			p.ranks[node], p.inland[node] = float32(share/(1-sea)), 1
		} else {
			p.ranks[node] = float32(share / sea)
		}
	})
	p.blur(p.inland, 4)
	clear(p.reliefs)
	p.raiseTo(p.hypsometry())
}

// hypsometry returns the height for each rank. Earth's is from S. Dutch's summary of ETOPO5.
func (p *planet) hypsometry() curve {
	c := curve{
		{X: -1, Y: -9000}, {X: -0.9933, Y: -6000}, {X: -0.801, Y: -5000}, {X: -0.469, Y: -4000}, {X: -0.245, Y: -3000},
		{X: -0.163, Y: -2000}, {X: -0.1217, Y: -1000}, {X: -0.075, Y: -170}, {X: -0.03, Y: -45}, {X: 0, Y: 0},
		{X: 0.12, Y: 70}, {X: 0.28, Y: 200}, {X: 0.52, Y: 500}, {X: 0.728, Y: 1000}, {X: 0.883, Y: 2000},
		{X: 0.949, Y: 3000}, {X: 0.9825, Y: 4000}, {X: 0.997, Y: 5000}, {X: 1, Y: 5900},
	}
	for i, k := range c {
		if k.Y > 0 {
			c[i].Y *= mix(0.08, 1, p.Uplift)
		}
	}
	return c
}

// The lowest and highest that a node can be, by the share of land around it. A coast is then never too steep for cells.
var (
	deepest = curve{{X: 0, Y: -11000}, {X: 0.03, Y: -5000}, {X: 0.1, Y: -1200}, {X: 0.17, Y: -200}, {X: 0.5, Y: -50}}
	highest = curve{{X: 0.3, Y: 90}, {X: 0.55, Y: 260}, {X: 0.8, Y: 1000}, {X: 0.95, Y: 2600}, {X: 1, Y: 12000}}
)

func (p *planet) raiseTo(hypsometry curve) {
	p.eachNode(func(node int32) {
		height := hypsometry.at(float64(p.ranks[node]))
		if inland := float64(p.inland[node]); height > 0 {
			height = min(height, highest.at(inland))
		} else {
			height = max(height, deepest.at(inland))
		}
		p.heights[node] = float32(height)
	})
}
