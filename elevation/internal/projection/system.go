package projection

import "github.com/planet/planet/internal/portable"

// A Method is a kind of coordinate system that files declare.
type Method int

// The methods.
const (
	Geographic Method = iota
	Equirectangular
	Transverse // Mercator
	Equidistant
)

// A System is the coordinates of a file.
type System struct {
	Method
	Ellipsoid
	Latitude, Longitude         float64 // of the origin
	Parallel                    float64 // along which an equirectangular map is true
	Scale                       float64 // along the central meridian of a transverse one
	FalseEasting, FalseNorthing float64 // in metres
	Unit                        float64 // the metres in one of x or y
}

// UTM returns a zone of that system, on the Earth.
func UTM(zone int, south bool) System {
	s := System{
		Method: Transverse, Ellipsoid: WGS84, Longitude: float64(6*zone - 183), Scale: 0.9996, FalseEasting: 500e3,
		Unit: 1,
	}
	if south {
		s.FalseNorthing = 10000e3
	}
	return s
}

// Frame places a grid, given in the system's coordinates the outer corner of its top left cell and the sides of that.
func (s System) Frame(left, top, dx, dy float64) Frame {
	if s.Method == Geographic {
		return Frame{Degrees{}, left + s.Longitude, top, dx, dy}
	}
	left, top = portable.MulAdd(left, s.Unit, -s.FalseEasting), portable.MulAdd(top, s.Unit, -s.FalseNorthing)
	dx, dy = dx*s.Unit, dy*s.Unit
	switch s.Method {
	case Equirectangular:
		_, cos := portable.SinCos(s.Parallel)
		across, down := s.Radius*cos/radian, s.Radius/radian // metres in a degree
		return Frame{Degrees{}, s.Longitude + left/across, s.Latitude + top/down, dx / across, dy / down}
	case Transverse:
		t := TransverseMercator{s.Ellipsoid, s.Longitude}
		_, origin := t.Forward(s.Latitude, s.Longitude)
		return Frame{t, left / s.Scale, top/s.Scale + origin, dx / s.Scale, dy / s.Scale}
	default:
		return Frame{Azimuthal{s.Latitude, s.Longitude}, left / s.Radius, top / s.Radius, dx / s.Radius, dy / s.Radius}
	}
}

// Centred returns the frame of a grid whose middle is the origin of a map.
func Centred(p Projection, columns, rows, dx, dy float64) Frame {
	return Frame{p, float64(-columns * dx / 2), float64(rows * dy / 2), dx, dy}
}

// Tile returns the frame of a grid that fills a tile of a web map, whose rows count from the north.
func Tile(zoom, x, y int, columns, rows float64) Frame {
	side := 360 / float64(int(1)<<zoom)
	left, top := portable.MulAdd(float64(x), side, -180), portable.MulAdd(-float64(y), side, 180)
	return Frame{WebMercator{}, left, top, side / columns, side / rows}
}
