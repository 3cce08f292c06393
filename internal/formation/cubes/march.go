package cubes

import (
	"github.com/planet/planet/internal/formation/density"
	"github.com/planet/planet/internal/system/parallel"
)

// LeastShare is how near to a node a vertex may come, as a share of a cell. So every triangle has an area.
const LeastShare = 0.01

// A Lattice is the nodes at which a field is sampled, with x running fastest.
type Lattice struct {
	Low  density.Vec // the first node
	Cell float32     // metres
	Size [3]int      // nodes along each axis
}

// Nodes returns their number.
func (l Lattice) Nodes() int { return l.Size[0] * l.Size[1] * l.Size[2] }

// Position returns that of a place among the nodes, counted in cells.
func (l Lattice) Position(x, y, z float32) density.Vec {
	return density.Vec{X: l.Low.X + float32(x*l.Cell), Y: l.Low.Y + float32(y*l.Cell), Z: l.Low.Z + float32(z*l.Cell)}
}

// Sample returns a field at every node, on all cores. The field is also given the index of the node's column.
func (l Lattice) Sample(field func(p density.Vec, column int) float32) []float32 {
	samples, columns := make([]float32, l.Nodes()), l.Size[0]*l.Size[1]
	parallel.Chunks(l.Size[2], 1, func(z, _ int) {
		for column := range columns {
			p := l.Position(float32(column%l.Size[0]), float32(column/l.Size[0]), float32(z))
			samples[z*columns+column] = field(p, column)
		}
	})
	return samples
}

// A Mesh is a surface. Its triangles are in the order of their cubes.
type Mesh struct {
	Positions []density.Vec
	Triangles [][3]uint32
}

// March returns the surface between the samples that are above 0 and the rest. It is closed if none on the lattice's
// border is above 0.
func (l Lattice) March(samples []float32) (mesh Mesh) {
	strides := [3]int{1, l.Size[0], l.Size[0] * l.Size[1]}
	var corners [8]int // from a cube's first node
	for i := range corners {
		corners[i] = i&1*strides[0] + i>>1&1*strides[1] + i>>2*strides[2]
	}
	made := map[int]uint32{} // vertices, by their edge of the lattice
	vertex := func(cube int, e Edge) uint32 {
		node := cube + corners[e.Corner()]
		index, known := made[3*node+e.Axis()]
		if !known {
			column := node % strides[2]
			at := [3]float32{float32(column % l.Size[0]), float32(column / l.Size[0]), float32(node / strides[2])}
			from, to := samples[node], samples[node+strides[e.Axis()]]
			at[e.Axis()] += min(max(from/(from-to), LeastShare), 1-LeastShare)
			index, mesh.Positions = uint32(len(mesh.Positions)), append(mesh.Positions, l.Position(at[0], at[1], at[2]))
			made[3*node+e.Axis()] = index
		}
		return index
	}
	cases := Cases()
	for z := range l.Size[2] - 1 {
		for y := range l.Size[1] - 1 {
			row := z*strides[2] + y*strides[1]
			for cube := row; cube < row+l.Size[0]-1; cube++ {
				solid := 0
				for i, corner := range corners {
					if samples[cube+corner] > 0 {
						solid |= 1 << i
					}
				}
				for _, t := range cases[solid] {
					mesh.Triangles = append(mesh.Triangles,
						[3]uint32{vertex(cube, t[0]), vertex(cube, t[1]), vertex(cube, t[2])})
				}
			}
		}
	}
	return mesh
}

// Volume returns that which a closed mesh holds.
func (m Mesh) Volume() (volume float64) {
	for _, t := range m.Triangles {
		volume += m.Positions[t[0]].Wide().Dot(m.Positions[t[1]].Wide().Cross(m.Positions[t[2]].Wide())) / 6
	}
	return volume
}

// Closed reports whether every edge has two triangles, which run along it in opposite ways.
func (m Mesh) Closed() bool {
	uses := map[[2]uint32]int{}
	for _, t := range m.Triangles {
		for i := range t {
			uses[[2]uint32{t[i], t[(i+1)%3]}]++
		}
	}
	for edge, n := range uses {
		if n != 1 || uses[[2]uint32{edge[1], edge[0]}] != 1 {
			return false
		}
	}
	return true
}
