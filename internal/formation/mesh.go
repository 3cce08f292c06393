package formation

import (
	"math"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation/cubes"
	"github.com/planet/planet/internal/formation/density"
	"github.com/planet/planet/terrain"
)

// Levels is the number of levels of detail. Level 0 is the finest, and each has cells twice as wide as the last.
const Levels = 4

// Lattice returns that of a level. Its border lies outside the field's box.
func (f *Formation) Lattice(level int) cubes.Lattice {
	const mostNodes, finest = 1.2e6, 0.35 // about; and metres, which is a fifth of the relief's finest wavelength
	low, size := f.Field.Low.Wide(), f.Field.High.Wide().Sub(f.Field.Low.Wide())
	cell := math.Ldexp(max(math.Cbrt(size[0]*size[1]*size[2]/mostNodes), finest), level)
	l := cubes.Lattice{Low: density.VecOf(low), Cell: float32(cell)}
	for axis, metres := range size {
		l.Size[axis] = int(metres/cell+0.01) + 2
	}
	return l
}

// Grounds returns the z of the terrain in each column of a lattice.
func (f *Formation) Grounds(l cubes.Lattice) []float32 {
	columns := l.Size[0] * l.Size[1]
	column := func(i int) (x, y float64) {
		p := l.Position(float32(i%l.Size[0]), float32(i/l.Size[0]), 0)
		return float64(p.X), float64(p.Y)
	}
	points, shapes := make([]icosphere.Point, columns), make([]terrain.Shape, columns)
	for i := range points {
		points[i] = f.under(column(i))
	}
	f.terrain.ShapesInParallel(points, shapes)
	grounds := make([]float32, columns)
	for i, shape := range shapes {
		x, y := column(i)
		grounds[i] = float32(f.zAt(x, y, float64(shape.Height)))
	}
	return grounds
}

// Mesh returns the closed surface of a level. It includes the ground next to the formation, a little under the
// terrain's own.
func (f *Formation) Mesh(level int) cubes.Mesh {
	l := f.Lattice(level)
	grounds := f.Grounds(l)
	return l.March(l.Sample(func(p density.Vec, column int) float32 { return f.Field.At(p, grounds[column]-p.Z) }))
}

// MostTriangles returns room enough for a formation's mesh on a lattice: three for each cell on its box's surface.
func MostTriangles(l cubes.Lattice) int {
	return 6 * (l.Size[0]*l.Size[1] + l.Size[1]*l.Size[2] + l.Size[2]*l.Size[0])
}
