package drainage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Placed is a cell of a network, read back from its words.
type Placed struct {
	layout *Layout
	face   *face
	i, j   int
	words  *[CellWords]int32
}

// EachCell yields the cells that have a tile, each once.
func (n *Network) EachCell(yield func(Placed) bool) {
	l, onEdges := &n.Grid, map[[3]int32]bool{}
	for index := range l.faces {
		f := &l.faces[index]
		for j := 0; j <= l.Divisions; j++ {
			for i := 0; i+j <= l.Divisions; i++ {
				if i == 0 || j == 0 || i+j == l.Divisions {
					place := f.at([3]int{l.Divisions - i - j, i, j})
					if onEdges[place] {
						continue
					}
					onEdges[place] = true
				}
				cell := Placed{l, f, i, j, (*[CellWords]int32)(n.Cells[CellWords*l.slot(f, i, j):])}
				if cell.Tile() != 0 && !yield(cell) {
					return
				}
			}
		}
	}
}

// Tile returns the cell's number in the atlas.
func (p Placed) Tile() int { return int(p.words[StyleWord] & (1<<BottomBit - 1)) }

// Discharges returns those at the inlets of the tile's two rivers, and the cell's runoff, in m³/s.
func (p Placed) Discharges() (inlets [2]float64, runoff float64) {
	float := func(bits int32) float64 { return float64(math.Float32frombits(uint32(bits))) }
	inlets = [2]float64{float(p.words[GreaterWord]), float(p.words[DischargeWord] &^ math.MaxUint16)}
	if p.words[StyleWord] < 0 {
		inlets[0], inlets[1] = inlets[1], inlets[0]
	}
	return inlets, float(p.words[DischargeWord] << 16)
}

// Direction returns that of a position in the cell's tile.
func (p Placed) Direction(x, y float64) (direction mgl64.Vec3) {
	entry := func(i int) float64 { return float64(p.words[StyleWord] << (30 - TurnBit - 2*i) >> 30) }
	second := (y - TileHeight/2) / RowSpacing
	first, sense := (x-TileWidth/2)/Spacing-second/2, entry(0)*entry(3)-entry(1)*entry(2)
	u := float64(p.i) + sense*(entry(3)*first-entry(1)*second)
	v := float64(p.j) + sense*(entry(0)*second-entry(2)*first)
	f, weights := unfold(p.layout, p.face, [3]float64{float64(p.layout.Divisions) - u - v, u, v})
	for c, corner := range f.corners {
		direction = direction.Add(mgl64.Vec3{
			float64(corner[0]), float64(corner[1]), float64(corner[2]),
		}.Mul(weights[c]))
	}
	return direction.Normalize()
}
