package soar

import (
	"math/bits"

	"github.com/planet/planet/lod"
)

// changes has a bit for each vertex that was written to. Those that morph lie scattered, so blocks would cover all.
type changes []uint64

func (c *changes) mark(i index) {
	for int(i/64) >= len(*c) {
		*c = append(*c, 0)
	}
	(*c)[i/64] |= 1 << (i % 64)
}

// take appends the runs of changed vertices, and forgets them.
func (c changes) take(ranges []lod.Range) []lod.Range {
	for word, marks := range c {
		for ; marks != 0; marks &= marks - 1 {
			i := 64*word + bits.TrailingZeros64(marks)
			if last := len(ranges) - 1; last >= 0 && ranges[last].To == i {
				ranges[last].To++
			} else {
				ranges = append(ranges, lod.Range{From: i, To: i + 1})
			}
		}
	}
	clear(c)
	return ranges
}
