package raster

import (
	"image"
	"math"

	"github.com/planet/planet/internal/system/parallel"
)

// A Survey describes the ground around each cell of a pyramid's second level, which has less of the data's noise than
// the first.
//
// A cell's bulge is how far it stands above the mean of its neighbours. Its roughness is the mean size of the bulges
// within two cells. Its convexity is its bulge over the sum of those two sizes: up to 1 on crests, and −1 in valleys.
type Survey struct {
	Size           image.Point
	Stretch        [2]float32
	Wraps          bool
	Mean, Roughest float64 // of the roughness, in metres
	// Words hold the roughness in metres as the upper half of a float, and then the convexity in 16 bits.
	Words []int32
}

// The sums of the weights with which bulges and roughness are found.
const bulgeWeight, roughnessWeight = 12, 81

// Survey measures the pyramid.
func (p *Pyramid) Survey() *Survey {
	level := &p.Levels[1]
	width, height := level.Size.X, level.Size.Y
	s := &Survey{Size: level.Size, Stretch: level.Stretch, Wraps: p.Wraps, Words: make([]int32, width*height)}
	metres := p.Scale / (bulgeWeight * roughnessWeight)
	sums, largest := make([]int64, height), make([]int64, height)
	parallel.Chunks(height, rowsInChunk, func(from, to int) {
		var window [5][]int64 // the bulges of the rows around one
		scratch, buffer := make([]int64, width+4), make([]int32, width)
		for y := from - 2; y < to+2; y++ {
			window = [5][]int64{window[1], window[2], window[3], window[4], window[0]}
			window[4] = p.bulges(window[4][:0], min(max(y, 0), height-1), scratch, buffer)
			row := y - 2
			if row < from {
				continue
			}
			for x := range width {
				scratch[x+2] = tent(abs(window[0][x]), abs(window[1][x]), abs(window[2][x]), abs(window[3][x]),
					abs(window[4][x]))
			}
			p.pad(scratch)
			var sum, most int64
			for x, bulge := range window[2] {
				roughness := tent(scratch[x], scratch[x+1], scratch[x+2], scratch[x+3], scratch[x+4])
				convexity := float32(roughnessWeight*math.MaxInt16*bulge) /
					float32(roughnessWeight*abs(bulge)+roughness+1)
				s.Words[row*width+x] = word(float64(roughness)*metres)&^0xffff | int32(convexity)&0xffff
				sum, most = sum+roughness, max(most, roughness)
			}
			sums[row], largest[row] = sum, most
		}
	})
	for y, sum := range sums {
		s.Mean, s.Roughest = s.Mean+float64(sum), max(s.Roughest, float64(largest[y])*metres)
	}
	s.Mean *= metres / float64(width*height)
	return s
}

// bulges appends those of a row of the second level, times bulgeWeight.
func (p *Pyramid) bulges(bulges []int64, y int, scratch []int64, buffer []int32) []int64 {
	level := &p.Levels[1]
	clear(scratch)
	for _, row := range [2]int{max(y-1, 0), min(y+1, level.Size.Y-1)} {
		for x, number := range level.row(row, buffer) {
			scratch[x+2] += int64(number)
		}
	}
	middle := level.row(y, buffer)
	for x, number := range middle {
		scratch[x+2] += 2 * int64(number)
	}
	p.pad(scratch)
	for x, number := range middle {
		bulges = append(bulges, 16*int64(number)-scratch[x+1]-2*scratch[x+2]-scratch[x+3])
	}
	return bulges
}

// pad fills the two cells at each end of a row from those between.
func (p *Pyramid) pad(row []int64) {
	width := len(row) - 4
	for _, x := range [4]int{-2, -1, width, width + 1} {
		row[x+2] = row[p.column(x, width)+2]
	}
}

func tent(a, b, c, d, e int64) int64 { return a + e + 2*(b+d) + 3*c }

func abs(n int64) int64 { return max(n, -n) }
