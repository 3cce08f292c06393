package noise

import "math"

// OpenSimplex3 is Kurt Spencer's 3D OpenSimplex noise of 2014 in float64, with its gradient.
//
// It gives the values of github.com/ojrac/opensimplex-go for the same seed. That library leaves out a few lattice
// points at the rim of their kernels, and so has small jumps. This one sums them all: at 4% of points the two
// differ, by up to 1.5e-4.
type OpenSimplex3 struct{ permutation [256]uint8 }

// NewOpenSimplex3 shuffles the noise's permutation by a seed.
func NewOpenSimplex3(seed int64) *OpenSimplex3 {
	advance := func() { seed = seed*6364136223846793005 + 1442695040888963407 }
	for range 3 {
		advance()
	}
	var n OpenSimplex3
	var pool [256]uint8
	for i := range pool {
		pool[i] = uint8(i)
	}
	for size := int64(256); size > 0; size-- {
		advance()
		pick := ((seed+31)%size + size) % size
		n.permutation[size-1], pool[pick] = pool[pick], pool[size-1]
	}
	return &n
}

// openSimplexGradient returns one of 24 gradients: 11 along one axis and 4 along the others, in each octant.
func openSimplexGradient(hash uint8) [3]int8 {
	g := [3]int8{-4, 4, 4}
	if hash%3 == 0 {
		g[0] = -11
	} else {
		g[hash%3] = 11
	}
	for axis := range g {
		if hash%24/3>>axis&1 == 1 {
			g[axis] = -g[axis]
		}
	}
	return g
}

// Eval returns the noise at a position, between −1 and 1, and its gradient.
func (n *OpenSimplex3) Eval(position [3]float64) (value float64, gradient [3]float64) {
	stretch := (position[0] + position[1] + position[2]) / 6
	var cell [3]int64
	for axis, x := range position {
		cell[axis] = int64(math.Floor(x - stretch))
	}
	for step := range int64(64) {
		corner := [3]int64{cell[0] + step/16 - 1, cell[1] + step/4%4 - 1, cell[2] + step%4 - 1}
		squish := float64(corner[0]+corner[1]+corner[2]) / 3
		var offset [3]float64
		reach := 2.0
		for axis, x := range position {
			offset[axis] = x - float64(corner[axis]) - squish
			reach -= float64(offset[axis] * offset[axis])
		}
		if reach <= 0 {
			continue
		}
		p := &n.permutation
		g := openSimplexGradient(p[p[p[uint8(corner[0])]+uint8(corner[1])]+uint8(corner[2])])
		along, cube := 0.0, reach*reach*reach/103
		for axis := range g {
			along += float64(float64(g[axis]) * offset[axis])
		}
		value += float64(cube * reach * along)
		for axis := range g {
			gradient[axis] += float64(cube * (float64(reach*float64(g[axis])) - float64(8*along*offset[axis])))
		}
	}
	return value, gradient
}

// table packs the permutation with the gradient that each entry selects, for the kernels.
func (n *OpenSimplex3) table() *[256]int32 {
	var table [256]int32
	for i, entry := range n.permutation {
		table[i] = int32(entry)
		for axis, g := range openSimplexGradient(entry) {
			table[i] |= int32(uint8(g)) << (8 + 8*axis)
		}
	}
	return &table
}
