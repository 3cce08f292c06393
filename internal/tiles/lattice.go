package tiles

import (
	"context"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
)

// A lattice is the crossings of some parallels and as many meridians, in rows from the south-west. It may reach
// beyond its tile, and over a pole.
type lattice struct {
	side                           int
	sinLat, cosLat, sinLon, cosLon []float64
}

// newLattice lays its ith line at offset(i)/steps of the way across a tile. Those are whole numbers, so two tiles
// that share a line give it the very same bits.
func newLattice(t Tile, side, steps int, offset func(i int) int) *lattice {
	l := &lattice{side, make([]float64, side), make([]float64, side), make([]float64, side), make([]float64, side)}
	turn := steps * 2 << t.Zoom
	for i := range side {
		column, row := (t.X*steps+offset(i)+turn)%turn, t.Y*steps+offset(i)
		l.sinLon[i], l.cosLon[i] = portable.SinCos(360*float64(column)/float64(turn) - 180)
		l.sinLat[i], l.cosLat[i] = portable.SinCos(360*float64(row)/float64(turn) - 90)
	}
	return l
}

// up returns the unit vector toward a crossing.
func (l *lattice) up(x, y int) mgl64.Vec3 {
	return mgl64.Vec3{l.cosLat[y] * l.cosLon[x], l.cosLat[y] * l.sinLon[x], l.sinLat[y]}
}

// place sets a point to a crossing. It is several times as fast as [icosphere.Toward], having nothing to normalise.
func (l *lattice) place(x, y int, p *icosphere.Point) {
	parallel := l.cosLat[y] * icosphere.One
	p[0], p[1], p[2] = int64(parallel*l.cosLon[x]), int64(parallel*l.sinLon[x]), int64(l.sinLat[y]*icosphere.One)
}

// sample returns what a method of the terrain gives at each crossing, unless the context ends first.
func sample[T any](ctx context.Context, l *lattice, at func([]icosphere.Point, []T)) ([]T, error) {
	values, points := make([]T, l.side*l.side), make([]icosphere.Point, 0, 2*noise.Batch)
	done := 0
	for y := range l.side {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x := range l.side {
			points = points[:len(points)+1]
			l.place(x, y, &points[len(points)-1])
			if len(points) == cap(points) || done+len(points) == len(values) {
				at(points, values[done:done+len(points)])
				done, points = done+len(points), points[:0]
			}
		}
	}
	return values, nil
}
