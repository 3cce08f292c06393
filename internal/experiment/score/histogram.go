package score

import (
	"math"

	"github.com/planet/planet/lod/meter"
)

// droppedBits of a float32 leave ten of its fraction, so a bin is at most a thousandth of its value wide.
const droppedBits = 13

// A histogram pools the errors of more pixels than memory could hold.
type histogram struct {
	bins  [1 << (31 - droppedBits)]int
	count int
	worst float32
}

func (h *histogram) add(errors []float32) {
	for _, e := range errors {
		if e >= 0 { // and so not [meter.Unmeasured]
			h.bins[math.Float32bits(e)>>droppedBits]++
			h.count, h.worst = h.count+1, max(h.worst, e)
		}
	}
}

func (h *histogram) reading() meter.Reading {
	return meter.Reading{Pixels: h.count, P50: h.at(0.5), P99: h.at(0.99), Max: float64(h.worst)}
}

// at returns the low end of the bin that holds a quantile.
func (h *histogram) at(share float64) float64 {
	bin := 0
	for rank := int(math.Ceil(share * float64(h.count))); rank > h.bins[bin]; bin++ {
		rank -= h.bins[bin]
	}
	return float64(math.Float32frombits(uint32(bin) << droppedBits))
}
