package drainage

import "math"

// A Cell is one catchment. Its zero value has no valleys.
type Cell struct {
	Tile     int  // its number in the atlas, from 1
	Mirrored bool // the tile's sides count clockwise
	Swapped  bool // the tile's second river is the greater

	Outlet, Inlet float32 // the heights of the water; both inlets have the same

	// Discharges in m³/s: through the greater inlet, through the lesser, and what the cell adds. That is negative where
	// the water dries up.
	Greater, Lesser, Runoff float32

	// Each of these is from 0 to 1.
	Fill    float32 // the share of the tile's relief that sediment has buried, or a lake has flooded
	Plateau float32 // how level the land is between valleys
	Strata  float32 // how far slopes are broken into cliffs and benches

	Bottom Bottom
}

// A Bottom is what fills the valleys of a cell.
type Bottom uint8

// A lake or a pan needs an outlet as high as its inlet.
const (
	FloodPlain Bottom = iota
	Lake
	SaltPan
	Volcano // the tile's course is a cone, which stands as high as the inlet is above the outlet
)

// The words of a cell.
const (
	OutletWord    = iota // a float
	InletWord            // a float
	GreaterWord          // a float, whose lowest [FillBits] are Fill
	DischargeWord        // the upper halves of Lesser and Runoff
	StyleWord            // see below
	AxisWord             // the tile's x axis in the planet's frame, in three signed 10-bit numbers; then Mirrored
	CellWords
)

// FillBits is the precision of a cell's Fill.
const FillBits = 10

// The lowest bits of the parts of [StyleWord].
const (
	TileBit    = 0  // six bits
	BottomBit  = 6  // two bits
	TurnBit    = 8  // a 2×2 matrix from the face's steps to the tile's, in signed pairs of bits
	PlateauBit = 16 // eight bits
	StrataBit  = 24 // seven bits
	SwappedBit = 31
)

// Pack fills [CellWords] words. The outlet is one of [Steps], which count along two edges.
func (c Cell) Pack(words []int32, outlet int, edges [2][3]int32) {
	bits := func(x float32) int32 { return int32(math.Float32bits(x)) }
	upper := func(x float32) int32 { return bits(x) &^ math.MaxUint16 }
	share := func(x float32, width int) int32 { return int32(min(max(x, 0), 1) * float32(int(1)<<width-1)) }

	// The tile's steps are those to the outlet and to the next side. The matrix is their inverse.
	first, second, sense := Steps[outlet], Steps[(outlet+1)%6], 1
	if c.Mirrored {
		second, sense = Steps[(outlet+5)%6], -1
	}
	style := int32(c.Tile)<<TileBit | int32(c.Bottom)<<BottomBit | share(c.Plateau, 8)<<PlateauBit |
		share(c.Strata, 7)<<StrataBit
	for i, entry := range [4]int{second[1], -second[0], -first[1], first[0]} {
		style |= int32(sense*entry) & 3 << (TurnBit + 2*i)
	}
	if c.Swapped {
		style |= -1 << SwappedBit
	}

	var toward [3]int32
	for axis := range toward {
		toward[axis] = int32(first[0])*edges[0][axis] + int32(first[1])*edges[1][axis]
	}
	axisWord := int32(sense) & math.MinInt32
	for axis, x := range Unit(toward) {
		axisWord |= int32(x*511) & 1023 << (10 * axis)
	}
	*(*[CellWords]int32)(words) = [CellWords]int32{
		OutletWord: bits(c.Outlet), InletWord: bits(c.Inlet),
		GreaterWord:   bits(c.Greater)>>FillBits<<FillBits | share(c.Fill, FillBits),
		DischargeWord: upper(c.Lesser) | bits(c.Runoff)>>16&math.MaxUint16,
		StyleWord:     style, AxisWord: axisWord,
	}
}
