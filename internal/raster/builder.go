package raster

import (
	"image"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/planet/planet/internal/system/parallel"
)

// A Builder gathers the heights of a pyramid. A cell that is given none is a void.
type Builder struct {
	pyramid *Pyramid
	known   bitmap
}

// NewBuilder starts a pyramid that is all voids.
func NewBuilder(layout Layout) *Builder { return &Builder{newPyramid(layout), newBitmap(layout.Size)} }

// Put stores heights in metres, from a cell on to the right. They must fit the layout. It passes over NaNs, and what
// lies beyond the last column. Calls for different rows may run at once.
func (b *Builder) Put(x, y int, heights []float64) {
	p, known := b.pyramid, b.known.row(y)
	level, perMetre := &p.Levels[0], 1/p.Scale
	for i, height := range heights[:max(min(len(heights), p.Size.X-x), 0)] {
		if !math.IsNaN(height) {
			level.set(x+i, y, int32(math.RoundToEven((height-p.Offset)*perMetre)))
			known[uint(x+i)/64] |= 1 << (uint(x+i) % 64)
		}
	}
}

// Build fills the voids and makes the coarser levels. At least one cell must have a height.
func (b *Builder) Build() *Pyramid {
	b.pyramid.fill(0, b.known)
	b.pyramid.reduce()
	b.pyramid.measure()
	return b.pyramid
}

// A bitmap has a bit for each cell of a level. Each row starts a new word.
type bitmap struct {
	size  image.Point
	words []uint64
}

func newBitmap(size image.Point) bitmap { return bitmap{size, make([]uint64, (size.X+63)/64*size.Y)} }

func (b bitmap) row(y int) []uint64 {
	stride := (b.size.X + 63) / 64
	return b.words[y*stride:][:stride]
}

func (b bitmap) count() (n int) {
	for _, word := range b.words {
		n += bits.OnesCount64(word)
	}
	return n
}

// unset yields the columns of a row whose bits are 0, among those that a pattern repeated along it has.
func (b bitmap) unset(y int, pattern uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range b.row(y) {
			for word = ^word & pattern; word != 0; word &= word - 1 {
				if x := 64*i + bits.TrailingZeros64(word); x >= b.size.X || !yield(x) {
					return
				}
			}
		}
	}
}

// fill stretches a membrane over the voids of a level, by cascadic multigrid: it takes a first guess from the next
// level, filled in the same way, and relaxes that toward the mean of each cell's neighbours.
func (p *Pyramid) fill(n int, known bitmap) {
	const (
		everyCell, everyOther = math.MaxUint64, 0x5555555555555555
		mostSweeps, effort    = 32, 1 << 26 // cells relaxed in all, which leaves huge voids fewer sweeps
	)
	level := &p.Levels[n]
	voids := level.Size.X*level.Size.Y - known.count()
	if voids == 0 {
		return
	}
	coarse := &p.Levels[n+1]
	p.fill(n+1, level.reduceKnown(coarse, known))
	eachRow := func(work func(y int)) {
		parallel.Chunks(level.Size.Y, rowsInChunk, func(from, to int) {
			for y := from; y < to; y++ {
				work(y)
			}
		})
	}
	eachRow(func(y int) {
		near, far := y/2, min(max(y/2-1+y%2*2, 0), coarse.Size.Y-1)
		for x := range known.unset(y, everyCell) { // bilinear
			beside := p.column(x/2-1+x%2*2, coarse.Size.X)
			sum := 9*int64(coarse.at(x/2, near)) + 3*(int64(coarse.at(beside, near))+int64(coarse.at(x/2, far))) +
				int64(coarse.at(beside, far))
			level.set(x, y, int32((sum+8)>>4))
		}
	})
	// Each pass changes one colour of a chessboard, so that the order of the rows does not matter.
	for pass := range 2 * min(max(effort/voids, 1), mostSweeps) {
		eachRow(func(y int) {
			for x := range known.unset(y, everyOther<<((y+pass)%2)) {
				sum := int64(level.at(p.column(x-1, level.Size.X), y)) +
					int64(level.at(p.column(x+1, level.Size.X), y)) +
					int64(level.at(x, max(y-1, 0))) + int64(level.at(x, min(y+1, level.Size.Y-1)))
				level.set(x, y, int32((sum+1+int64(pass/2%2))>>2)) // halves go up and down in turn
			}
		})
	}
}

// reduceKnown sets the next level to the means of the known cells, in squares of four, and returns which it has set.
func (l *Level) reduceKnown(coarse *Level, known bitmap) bitmap {
	next := newBitmap(coarse.Size)
	parallel.Chunks(coarse.Size.Y, rowsInChunk, func(from, to int) {
		sums, counts := make([]int64, coarse.Size.X), make([]int64, coarse.Size.X)
		for y := from; y < to; y++ {
			clear(sums)
			clear(counts)
			for _, row := range slices.Compact([]int{2 * y, min(2*y+1, l.Size.Y-1)}) {
				words := known.row(row)
				for x := range uint(l.Size.X) {
					bit := int64(words[x/64] >> (x % 64) & 1)
					sums[x/2], counts[x/2] = sums[x/2]+bit*int64(l.at(int(x), row)), counts[x/2]+bit
				}
			}
			words := next.row(y)
			for x, count := range counts {
				if count > 0 {
					coarse.set(x, y, int32(float64(sums[x])/float64(count)))
					words[x/64] |= 1 << (x % 64)
				}
			}
		}
	})
	return next
}
