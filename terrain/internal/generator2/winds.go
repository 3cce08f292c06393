package generator2

import (
	"math"

	"github.com/planet/planet/internal/portable"
)

// Winds blow over a map whose rows are even in the sine of the latitude.
const windColumns, windRows = 640, 256

type windMap [windColumns][windRows]float32

// onWindMap returns the column and row of a direction, counted from the middle of the first.
func onWindMap(d vector) (column, row float64) {
	// Half of each quarter turn, by a parabola that is within a fifth of a degree of the arc tangent.
	x, y := math.Abs(d.x), math.Abs(d.y)
	ratio := min(x, y) / (max(x, y) + 1e-12)
	turn := float64(ratio * portable.MulAdd(0.0435, 1-ratio, 0.125))
	if y > x {
		turn = 0.25 - turn
	}
	if d.x < 0 {
		turn = 0.5 - turn
	}
	if d.y < 0 {
		turn = 1 - turn
	}
	return float64(turn * windColumns), clamp(portable.MulAdd(d.z, windRows/2, windRows/2-0.5), 0, windRows-1.001)
}

func (m *windMap) at(column, row float64) float64 {
	x, y := int(column), int(row)
	along := func(c *[windRows]float32) float64 { return mix(float64(c[y]), float64(c[y+1]), row-float64(y)) }
	return mix(along(&m[x%windColumns]), along(&m[(x+1)%windColumns]), column-float64(x))
}

// By the sine of the latitude: how readily air gives up its water, and the share of the wind that is from the west.
var (
	rainBelts = curve{
		{X: 0, Y: 1}, {X: 0.12, Y: 0.93}, {X: 0.26, Y: 0.6}, {X: 0.42, Y: 0.4}, {X: 0.56, Y: 0.56}, {X: 0.74, Y: 0.84},
		{X: 0.88, Y: 0.84}, {X: 1, Y: 0.5},
	}
	westerlies = curve{
		{X: 0.05, Y: 0.35}, {X: 0.25, Y: 0.12}, {X: 0.44, Y: 0.15}, {X: 0.64, Y: 0.8}, {X: 0.87, Y: 0.8}, {
			X: 0.96, Y: 0.35,
		},
	}
)

// blowWinds finds the moisture. Air takes up water over the sea, and loses it over land, above all where it must climb.
func (p *planet) blowWinds() {
	heights, counts := new(windMap), new(windMap)
	for node, height := range p.heights {
		column, row := onWindMap(p.direction(int32(node)))
		x, y := int(column+0.5)%windColumns, int(row+0.5)
		heights[x][y] += max(height, -1)
		counts[x][y]++
	}
	for n := range 2 * windColumns { // a cell with no node takes after the last
		x, before := n%windColumns, (n+windColumns-1)%windColumns
		for y, count := range counts[x] {
			if count == 0 {
				heights[x][y] = heights[before][max(y-n%2, 0)]
			} else {
				heights[x][y], counts[x][y] = heights[x][y]/count, 1
			}
		}
	}
	fromWest, fromEast := carryWater(heights, 1), carryWater(heights, windColumns-1)
	p.eachNode(func(node int32) {
		d := p.direction(node)
		column, row := onWindMap(d)
		// The belts wander, by what movePlates left in place of the moisture.
		latitude := math.Abs(d.z + float64(p.moisture[node]))
		humidity := mix(fromEast.at(column, row), fromWest.at(column, row), westerlies.at(latitude))
		belt := rainBelts.at(latitude)
		wetness := float64(belt*mix(0.58, 1.05, humidity)) - float64(0.55*(1-belt)*(1-min(humidity, 1)))
		p.moisture[node] = float32(clamp(portable.MulAdd(2.4, p.Moisture-0.5, wetness), 0, 1))
	})
}

// carryWater returns the rain that a wind brings, which is 1 at sea. It goes twice round, by some columns at a step.
func carryWater(heights *windMap, way int) *windMap {
	const (
		refilling = 700 * km  // of sea, to make up for what the air lacks
		draining  = 5500 * km // of level land, to take its water
		climbing  = 2600      // metres of ascent that do the same
	)
	rain := new(windMap)
	var humidity, lifted [windRows]float64
	for n, x := 0, 0; n < 2*windColumns; n, x = n+1, (x+way)%windColumns {
		before := humidity
		for y := range humidity {
			sin := float64(2*y+1)/windRows - 1
			length := math.Sqrt(portable.MulAdd(-sin, sin, 1)) * (2 * math.Pi * earthRadius / windColumns)
			water := mix(before[y], (before[max(y-1, 0)]+before[min(y+1, windRows-1)])/2, 0.6)
			height := max(float64(heights[x][y]), 0)
			ascent := height - lifted[y]
			lifted[y] = mix(lifted[y], height, 0.5)
			if heights[x][y] <= 0 {
				water = mix(water, 1, length/refilling)
			} else {
				water *= max(1-length/draining-max(ascent, 0)/2/climbing, 0)
			}
			humidity[y], rain[x][y] = water, float32(water*clamp(1+ascent/700, 0.35, 1.9))
		}
	}
	return rain
}
