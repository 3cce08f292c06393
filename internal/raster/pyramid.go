package raster

import (
	"image"
	"math"
	"unsafe"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/system/parallel"
)

// A Layout says how a pyramid keeps its heights.
type Layout struct {
	Size          image.Point
	Wraps         bool    // the first column follows the last
	Narrow        bool    // a cell has 16 bits rather than 32
	Scale, Offset float64 // a height in metres is a cell's number × Scale + Offset; Scale is positive
}

// A Pyramid is a grid of heights, and ever coarser copies of it.
type Pyramid struct {
	Layout
	Levels          []Level // down to one cell, and at least two
	Lowest, Highest float64 // metres
	// Words begin with a head for each level, and the last one's again. The cells of each level follow.
	Words []int32
}

// LevelWords is the size of a level's head: the index of its first cell, its columns, their stretch, its rows and
// their stretch.
const LevelWords = 5

// A Level covers the whole grid, with half as many columns and rows as the one before, rounded up.
type Level struct {
	Size image.Point
	// Stretch is the share by which that rounding has added to the columns, and to the rows.
	Stretch [2]float32

	narrow []int16
	wide   []int32
}

func (l Layout) sizes() []image.Point {
	sizes := []image.Point{l.Size}
	for size := l.Size; len(sizes) < 2 || size != image.Pt(1, 1); sizes = append(sizes, size) {
		size = size.Add(image.Pt(1, 1)).Div(2)
	}
	return sizes
}

func (l Layout) cellsInWord() int {
	if l.Narrow {
		return 2
	}
	return 1
}

// Bytes returns about the memory that a pyramid and its survey take.
func (l Layout) Bytes() int64 {
	cells := int64(l.Size.X) * int64(l.Size.Y)
	return cells*16/3/int64(l.cellsInWord()) + cells + cells/6
}

func newPyramid(layout Layout) *Pyramid {
	sizes, inWord := layout.sizes(), layout.cellsInWord()
	first := LevelWords * (len(sizes) + 1) * inWord
	total := first
	for _, size := range sizes {
		total += size.X * size.Y
	}
	p := &Pyramid{Layout: layout, Words: make([]int32, total/inWord+1)}
	for n, size := range sizes {
		stretch := func(cells, finest int) float64 { return float64(cells<<n-finest) / float64(finest) }
		across, down := stretch(size.X, p.Size.X), stretch(size.Y, p.Size.Y)
		for _, head := range []int{n, n + 1} {
			copy(p.Words[LevelWords*head:], []int32{int32(first), int32(size.X), word(across), int32(size.Y),
				word(down)})
		}
		l := Level{Size: size, Stretch: [2]float32{float32(across), float32(down)}}
		if p.Narrow { // every processor that planet runs on is little-endian
			l.narrow = unsafe.Slice((*int16)(unsafe.Pointer(&p.Words[0])), 2*len(p.Words))[first:]
		} else {
			l.wide = p.Words[first:]
		}
		p.Levels, first = append(p.Levels, l), first+size.X*size.Y
	}
	return p
}

func (l *Level) at(x, y int) int32 {
	if l.narrow != nil {
		return int32(l.narrow[y*l.Size.X+x])
	}
	return l.wide[y*l.Size.X+x]
}

func (l *Level) set(x, y int, number int32) {
	if l.narrow != nil {
		l.narrow[y*l.Size.X+x] = int16(number)
	} else {
		l.wide[y*l.Size.X+x] = number
	}
}

// row returns a row's numbers, which may be in a buffer of that length.
func (l *Level) row(y int, buffer []int32) []int32 {
	if l.narrow == nil {
		return l.wide[y*l.Size.X:][:l.Size.X]
	}
	for x, number := range l.narrow[y*l.Size.X:][:len(buffer)] {
		buffer[x] = int32(number)
	}
	return buffer
}

func (p *Pyramid) metres(number float64) float64 { return portable.MulAdd(number, p.Scale, p.Offset) }

// RowMean returns the mean height in metres of a row.
func (p *Pyramid) RowMean(y int) float64 {
	var sum int64
	for x := range p.Size.X {
		sum += int64(p.Levels[0].at(x, y))
	}
	return p.metres(float64(sum) / float64(p.Size.X))
}

// A span is the cells that one of the next level covers, and how much of each.
type span struct {
	cells   [3]int
	weights [3]int64 // they add up to 2^weightBits
}

const weightBits = 12

func spans(fine, coarse int) []span {
	all := make([]span, coarse)
	for n := range all {
		first := n * fine / coarse
		upTo := func(cell int) int64 { return int64(min(max(cell*coarse-n*fine, 0), fine) << weightBits / fine) }
		for i := range 3 {
			all[n].cells[i], all[n].weights[i] = min(first+i, fine-1), upTo(first+i+1)-upTo(first+i)
		}
	}
	return all
}

// rowsInChunk is the share of work that a core takes at a time.
const rowsInChunk = 64

// reduce fills each level with the means by area of the one before.
func (p *Pyramid) reduce() {
	for n := range p.Levels[1:] {
		fine, coarse := &p.Levels[n], &p.Levels[n+1]
		across, down := spans(fine.Size.X, coarse.Size.X), spans(fine.Size.Y, coarse.Size.Y)
		parallel.Chunks(coarse.Size.Y, rowsInChunk, func(from, to int) {
			buffer, sums := make([]int32, fine.Size.X), make([]int64, fine.Size.X)
			for y := from; y < to; y++ {
				clear(sums)
				for j, weight := range down[y].weights {
					if weight > 0 {
						for x, number := range fine.row(down[y].cells[j], buffer) {
							sums[x] += weight * int64(number)
						}
					}
				}
				for x := range across {
					s := &across[x]
					sum := s.weights[0]*sums[s.cells[0]] + s.weights[1]*sums[s.cells[1]] + s.weights[2]*sums[s.cells[2]]
					coarse.set(x, y, int32((sum+1<<(2*weightBits-1))>>(2*weightBits)))
				}
			}
		})
	}
}

// measure finds the lowest and highest heights.
func (p *Pyramid) measure() {
	lowest, highest, buffer := int32(math.MaxInt32), int32(math.MinInt32), make([]int32, p.Size.X)
	for y := range p.Size.Y {
		for _, number := range p.Levels[0].row(y, buffer) {
			lowest, highest = min(lowest, number), max(highest, number)
		}
	}
	p.Lowest, p.Highest = p.metres(float64(lowest)), p.metres(float64(highest))
}

// column brings an index from just beyond a level's sides round to the other one, or else to the nearest.
func (p *Pyramid) column(x, columns int) int {
	switch {
	case x >= 0 && x < columns:
		return x
	case p.Wraps:
		return (x + 4*columns) % columns
	}
	return min(max(x, 0), columns-1)
}
