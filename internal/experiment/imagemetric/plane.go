package imagemetric

import (
	"image"

	"github.com/planet/planet/internal/system/parallel"
)

// A plane is one number for each pixel, in rows from the top.
type plane struct {
	size   image.Point
	values []float64
}

func newPlane(size image.Point) plane { return plane{size, make([]float64, size.X*size.Y)} }

// tabulate returns the plane of a function's values.
func tabulate(size image.Point, f func(x, y int) float64) plane {
	p := newPlane(size)
	eachRow(size.Y, func(y int) {
		for x, row := 0, p.row(y); x < len(row); x++ {
			row[x] = f(x, y)
		}
	})
	return p
}

func (p plane) row(y int) []float64 { return p.values[y*p.size.X:][:p.size.X] }

func (p plane) at(x, y int) float64 { return p.values[y*p.size.X+x] }

// eachRow spreads the rows of a picture over all cores.
func eachRow(rows int, work func(y int)) {
	const rowsPerChunk = 16
	parallel.Chunks(rows, rowsPerChunk, func(from, to int) {
		for y := from; y < to; y++ {
			work(y)
		}
	})
}

// mean returns a function's mean over the pixels of an area, to the same bits on any number of cores.
func mean(area image.Rectangle, f func(x, y int) float64) float64 {
	rowSums := make([]float64, area.Dy())
	eachRow(area.Dy(), func(row int) {
		for x := area.Min.X; x < area.Max.X; x++ {
			rowSums[row] += f(x, area.Min.Y+row)
		}
	})
	return sum(rowSums) / float64(area.Dx()*area.Dy())
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func square(x float64) float64 { return x * x }
