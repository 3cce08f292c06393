package generator2

import (
	"math"

	"github.com/planet/planet/internal/portable"
)

const mostPlates = 40

// A plate is the points for which the scalar product with its centre is the largest.
type plate struct {
	centre, spin vector  // the longer the centre, the larger the plate; a spin of 1 is about 50 mm a year
	buoyancy     float64 // from −1 under an ocean to 1 under a continent
}

// A border lies between two plates, wherever no third one is nearer.
type border struct {
	normal   vector  // toward the upper plate
	opening  vector  // its scalar product with a place is the speed at which the plates part there
	along    vector  // a direction that runs with it
	upper    int     // the plate that stays on top where they meet
	sinking  float64 // from 0 between two continents to 1 where a sea floor goes down
	islands  float64 // 1 where the upper plate is a sea floor too
	fracture int     // seeds its transform faults
}

func (p *planet) newPlates() (plates []plate, borders [][]border) {
	count, draws := max(p.Plates, 1), 0
	chance := func() float64 {
		draws++
		return p.chance(plateDraw, draws)
	}
	anyDirection := func() vector { return directionBy(chance(), chance()) }
	for i := range count {
		// The best of a few candidates keeps plates from being slivers.
		var centre vector
		nearest := 2.0
		for range 3 {
			candidate, closeness := anyDirection(), -1.0
			for _, other := range plates {
				closeness = max(closeness, candidate.dot(other.centre.unit()))
			}
			if closeness < nearest {
				centre, nearest = candidate, closeness
			}
		}
		buoyancy := mix(0.5, 1, chance())
		if int(portable.MulAdd(float64(i+1), 1.2*p.Land, 0.5)) == int(portable.MulAdd(float64(i), 1.2*p.Land, 0.5)) {
			buoyancy = -buoyancy
		}
		size := 1 + chance()/float64(count)
		plates = append(plates, plate{centre.times(size), anyDirection().times(mix(0.5, 1.3, chance())), buoyancy})
	}
	borders = make([][]border, count)
	for i, a := range plates {
		for j, b := range plates {
			upper, lower, index := a, b, i
			if b.buoyancy > a.buoyancy {
				upper, lower, index = b, a, j
			}
			normal := upper.centre.sub(lower.centre).unit()
			borders[i] = append(borders[i], border{
				normal, normal.cross(upper.spin.sub(lower.spin)), upper.centre.cross(lower.centre).unit(), index,
				step(lower.buoyancy, 0.1, -0.1), step(upper.buoyancy, 0.1, -0.1), (i*j + 100*(i+j)) * 1000,
			})
		}
	}
	return plates, borders
}

// directionBy spreads two numbers from 0 to 1 evenly over the sphere.
func directionBy(height, turn float64) vector {
	z := mix(-1, 1, height)
	sin, cos := portable.SinCos(360 * turn)
	ring := math.Sqrt(portable.MulAdd(-z, z, 1))
	return vector{float64(ring * cos), float64(ring * sin), z}
}

// A hotSpot has left a chain of volcanoes on the plate that moves over it.
type hotSpot struct {
	middle, across vector
	reach          float64 // the cosine of half the chain's length
}

func (p *planet) newHotSpots(plates []plate) (spots [36]hotSpot) {
	for i := range spots {
		middle := directionBy(p.chance(hotSpotDraw, 3*i), p.chance(hotSpotDraw, 3*i+1))
		owner := plates[0]
		for _, other := range plates {
			if other.centre.dot(middle) > owner.centre.dot(middle) {
				owner = other
			}
		}
		spots[i] = hotSpot{
			middle, middle.cross(owner.spin.cross(middle)).unit(), mix(0.98, 0.999, p.chance(hotSpotDraw, 3*i+2)),
		}
	}
	return spots
}
