// Package raster lays out grids of heights, and the tables that place them, as the kernels of package noise read them:
// in slices of 32-bit words, which are the same on the CPU and the GPU. All its results have the same bits on every
// platform.
package raster

import (
	"math"
	"sync"

	"github.com/planet/planet/internal/portable"
)

// Kernels count angles in units of which a turn has 2³², so that longitudes wrap as integers do.
const (
	Turn   = 1 << 32
	Radian = Turn / (2 * math.Pi)
	degree = Turn / 360.0
)

// The layout of [Angles]. Each entry begins with an angle: its whole units, and the rest as a float.
const (
	// Entry n, from 0 to LongitudeSteps, is the angle whose tangent is n/LongitudeSteps.
	LongitudeSteps = 2048
	LongitudeWords = 2
	// Entry n is twice the angle whose tangent is (n + ½)/LatitudeSteps. Then come its sine, in the two halves of a
	// point's coordinate, and its cosine as a float.
	LatitudeSteps  = 4096
	LatitudeWords  = 5
	LatitudesStart = (LongitudeSteps + 1) * LongitudeWords
)

// Angles returns the table from which kernels find a point's longitude and latitude.
var Angles = sync.OnceValue(func() (words []int32) {
	add := func(degrees float64) {
		whole, rest := math.Modf(float64(degrees * degree))
		words = append(words, int32(whole), word(rest))
	}
	for n := range LongitudeSteps + 1 {
		add(portable.Atan2(float64(n), LongitudeSteps))
	}
	for n := range int64(LatitudeSteps) {
		y, x := 2*n+1, int64(2*LatitudeSteps)
		add(2 * portable.Atan2(float64(y), float64(x)))
		sine := int64(math.Round(float64(2*x*y) / float64(x*x+y*y) * (1 << 48)))
		words = append(words, int32(sine>>24), int32(sine&(1<<24-1)), word(float64(x*x-y*y)/float64(x*x+y*y)))
	}
	return words
})

// word returns the bits of a float32.
func word(x float64) int32 { return int32(math.Float32bits(float32(x))) }
