package raster

import (
	"math"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/system/parallel"
)

// A Chart takes a longitude and a latitude to a position in a grid, in any projection. It is a table of biquadratic
// patches, which meet without gaps.
type Chart struct {
	Across, Down Division // of longitudes, and of latitudes from the south
	// Words begin with the patch for all other places, which lies far from any grid. The rest follow row by row.
	Words []int32
}

// PatchWords is the size of a patch. For the column and then the row, it has a whole number, and nine floats that add
// to that: the coefficients of 1, s, s², t, ts and so on, where s runs east and t north, from 0 to 1.
const PatchWords = 20

// A Division cuts a range of angles into patches of 2^Shift units.
type Division struct{ Start, Shift, Patches int32 }

// divide returns the division from one angle in degrees to another, and the degrees at each half patch.
func divide(from, to float64) (d Division, nodes []float64) {
	const (
		finest = 20  // 10 km on the Earth, where float32 keeps a millimetre
		most   = 256 // patches
	)
	start := int64(math.Floor(from * degree))
	span := min(int64(to*degree)+1-start, Turn-1)
	for d = (Division{Start: int32(start), Shift: finest}); span>>d.Shift >= most; {
		d.Shift++
	}
	d.Patches = int32(span>>d.Shift) + 1
	for i := range 2*int64(d.Patches) + 1 {
		nodes = append(nodes, float64(start+i<<(d.Shift-1))/degree)
	}
	return d, nodes
}

// A Box lies between two parallels and two meridians, in degrees. At most a turn of it counts.
type Box struct{ South, West, North, East float64 }

// Far is a distance in cells, beyond which a chart need not be true.
const Far = 1 << 28

// NewChart tabulates a function over a box. That returns the column and row of a place, with whole numbers at the
// corners of cells, or NaN where its projection fails.
func NewChart(box Box, position func(latitude, longitude float64) [2]float64) *Chart {
	const overPole = 1e-3 // degrees, for rounding
	c := new(Chart)
	var longitudes, latitudes []float64
	c.Across, longitudes = divide(box.West, box.East)
	c.Down, latitudes = divide(max(box.South, -90)-overPole, min(box.North, 90)+overPole)
	nodes := make([][][2]float64, len(latitudes))
	parallel.Chunks(len(nodes), 1, func(j, _ int) {
		nodes[j] = make([][2]float64, len(longitudes))
		for i, longitude := range longitudes {
			nodes[j][i] = position(latitudes[j], longitude)
		}
	})
	c.Words = append(make([]int32, 0, PatchWords*(1+c.Across.Patches*c.Down.Patches)), farPatch[:]...)
	for j := 0; j+2 < len(latitudes); j += 2 {
		for i := 0; i+2 < len(longitudes); i += 2 {
			words := patch([3][][2]float64{nodes[j][i:], nodes[j+1][i:], nodes[j+2][i:]})
			c.Words = append(c.Words, words[:]...)
		}
	}
	return c
}

var farPatch = [PatchWords]int32{0: -2 * Far, PatchWords / 2: -2 * Far}

// patch fits the first three positions of three rows.
func patch(nodes [3][][2]float64) (words [PatchWords]int32) {
	through := func(a, b, c float64) [3]float64 { // at 0, ½ and 1
		bend := portable.MulAdd(-2, b, a+c)
		return [3]float64{a, portable.MulAdd(-2, bend, c-a), 2 * bend}
	}
	for axis := range 2 {
		first, half := math.Floor(nodes[0][0][axis]), words[axis*PatchWords/2:]
		var rows [3][3]float64
		for j, row := range nodes {
			if !(max(math.Abs(row[0][axis]), math.Abs(row[1][axis]), math.Abs(row[2][axis])) < 2*Far) {
				return farPatch
			}
			rows[j] = through(row[0][axis]-first, row[1][axis]-first, row[2][axis]-first)
		}
		half[0] = int32(first)
		for i := range 3 {
			for j, coefficient := range through(rows[0][i], rows[1][i], rows[2][i]) {
				half[1+3*j+i] = word(coefficient)
			}
		}
	}
	return words
}
