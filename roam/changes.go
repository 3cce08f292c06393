package roam

import (
	"math/bits"

	"github.com/planet/planet/lod"
)

// changeBlock is the number of elements uploaded as one. Smaller blocks would save bytes, but make more ranges.
const changeBlock = 16

// changes has a bit for each block of an array that was written to.
type changes []uint64

func (c *changes) mark(element int) {
	block := element / changeBlock
	for block/64 >= len(*c) {
		*c = append(*c, 0)
	}
	(*c)[block/64] |= 1 << (block % 64)
}

// take appends the changed ranges of an array of some length, and forgets them.
func (c changes) take(ranges []lod.Range, length int) []lod.Range {
	for word, blocks := range c {
		for ; blocks != 0; blocks &= blocks - 1 {
			from := (64*word + bits.TrailingZeros64(blocks)) * changeBlock
			to := min(from+changeBlock, length)
			if last := len(ranges) - 1; last >= 0 && ranges[last].To == from {
				ranges[last].To = to
			} else if from < to {
				ranges = append(ranges, lod.Range{From: from, To: to})
			}
		}
	}
	clear(c)
	return ranges
}
