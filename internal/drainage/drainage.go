// Package drainage lays out a planet's river network as the noise kernels read it.
//
// The planet is divided into hexagonal cells. Each is a catchment, with one outlet and at most two inlets, which lie in
// the middles of its sides. A cell shows a tile: an eroded landscape with those inlets, turned to face its outlet.
// Tiles reach a little beyond their cells, and where they overlap the lowest is the ground. So divides arise where two
// catchments meet, and the join adds no hollow.
//
// Heights and widths are in metres on a planet of Earth's size.
package drainage

import "math"

// A Network is all that the kernels read of a planet.
type Network struct {
	Grid  Layout
	Atlas []int32 // from [Tile.Pack]

	// Each of these is laid out by the grid's slots.
	Cells     []int32 // from [Cell.Pack]
	Envelopes []int32 // from [PackEnvelope]
	Regions   []int32 // from [PackRegions]
}

// The envelope's heights are multiples of HeightStep metres, up to MaxHeight either way.
const (
	HeightStep = 0.4
	MaxHeight  = HeightStep * math.MaxInt16
)

// PackEnvelope returns the word of two heights: those of the summits and of the floors of the valleys, where two
// cells meet.
func PackEnvelope(summits, floors float32) int32 {
	steps := func(height float32) int32 {
		return int32(math.Ceil(float64(min(max(height, -MaxHeight), MaxHeight-1)) / HeightStep))
	}
	return steps(summits)<<16 | steps(floors)&math.MaxUint16
}

// PackRegions returns the word of four shares, each from 0 to 1.
func PackRegions(shares [4]float32) (word int32) {
	for i, share := range shares {
		word |= int32(float32(min(max(share, 0), 1)*math.MaxUint8)+0.5) << (8 * i)
	}
	return word
}

// HalfWidth times the root of a discharge in m³/s is half a river's width in metres (Leopold and Maddock 1953).
const HalfWidth = 3

// Seepage is the metres taken off every half width, so that the least streams are dry.
const Seepage = 0.15

// Spring is the size at which a brook has its whole valley. Its width counts from there.
const Spring = 0.03
