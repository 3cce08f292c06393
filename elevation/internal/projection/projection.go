// Package projection places grids on a planet. Heights depend on its results, so those have the same bits on every
// platform. Angles are in degrees.
package projection

import (
	"math"

	"github.com/planet/planet/internal/portable"
)

// A Projection is a map of the planet, with x to the right and y up. Its value is comparable.
type Projection interface {
	// Forward returns where a place lies on the map, or NaN if it is far off it.
	Forward(latitude, longitude float64) (x, y float64)
	// Inverse returns the place, with a longitude in the same turn as the map's centre.
	Inverse(x, y float64) (latitude, longitude float64)
}

// A Frame lays a grid of cells on a map, with rows from the top.
type Frame struct {
	Projection
	Left, Top float64 // the outer corner of the first cell
	Dx, Dy    float64 // the sides of a cell, both positive
}

// Position returns the column and row of a place, with whole numbers at the corners of cells.
func (f Frame) Position(latitude, longitude float64) [2]float64 {
	x, y := f.Forward(latitude, longitude)
	return [2]float64{(x - f.Left) / f.Dx, (f.Top - y) / f.Dy}
}

// Place is the inverse of Position.
func (f Frame) Place(column, row float64) (latitude, longitude float64) {
	return f.Inverse(portable.MulAdd(column, f.Dx, f.Left), portable.MulAdd(-row, f.Dy, f.Top))
}

// Cylindrical reports whether x is the longitude.
func (f Frame) Cylindrical() bool { return f.Projection == Degrees{} || f.Projection == WebMercator{} }

const radian = 180 / math.Pi // in degrees

// Degrees has the longitude for x and the latitude for y.
type Degrees struct{}

// Forward is that of a [Projection].
func (Degrees) Forward(latitude, longitude float64) (x, y float64) { return longitude, latitude }

// Inverse is that of a [Projection].
func (Degrees) Inverse(x, y float64) (latitude, longitude float64) { return min(max(y, -90), 90), x }

// WebMercator is the projection of map tiles. The whole map runs from −180 to 180 both ways.
type WebMercator struct{}

// Forward is that of a [Projection].
func (WebMercator) Forward(latitude, longitude float64) (x, y float64) {
	if math.Abs(latitude) > 89.9 {
		return math.NaN(), math.NaN()
	}
	sin, cos := portable.SinCos(latitude)
	return longitude, float64(asinh(sin/cos) * radian)
}

// Inverse is that of a [Projection].
func (WebMercator) Inverse(x, y float64) (latitude, longitude float64) {
	sinh, _ := sinhCosh(y / radian)
	return portable.Atan2(sinh, 1), x
}

// Azimuthal is the azimuthal equidistant projection of a sphere of radius 1.
type Azimuthal struct{ Latitude, Longitude float64 }

// Forward is that of a [Projection].
func (a Azimuthal) Forward(latitude, longitude float64) (x, y float64) {
	v := direction(latitude, longitude-a.Longitude)
	up, north := rotate(v[0], v[2], -a.Latitude)
	sine := portable.Hypot(v[1], north)
	switch {
	case up < -0.9:
		return math.NaN(), math.NaN()
	case sine == 0:
		return 0, 0
	}
	scale := portable.Atan2(sine, up) / radian / sine
	return float64(v[1] * scale), float64(north * scale)
}

// Inverse is that of a [Projection].
func (a Azimuthal) Inverse(x, y float64) (latitude, longitude float64) {
	arc := max(portable.Hypot(x, y), 1e-100)
	sin, cos := portable.SinCos(arc * radian)
	out, z := rotate(cos, y*sin/arc, a.Latitude)
	latitude, longitude = placeOf([3]float64{out, x * sin / arc, z})
	return latitude, longitude + a.Longitude
}

// CubeFace is one face of an OpenGL cube map, from 0 to 5. Its edges are at ±1.
type CubeFace int

// cubeAxes holds each face's centre, its right and its top.
var cubeAxes = [6][3][3]float64{
	{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
	{{0, 1, 0}, {1, 0, 0}, {0, 0, -1}}, {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
	{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}, {{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}},
}

// Forward is that of a [Projection].
func (f CubeFace) Forward(latitude, longitude float64) (x, y float64) {
	v, axes := direction(latitude, longitude), &cubeAxes[f]
	depth := portable.Dot(v, axes[0])
	if depth < 0.1 {
		return math.NaN(), math.NaN()
	}
	return portable.Dot(v, axes[1]) / depth, portable.Dot(v, axes[2]) / depth
}

// Inverse is that of a [Projection].
func (f CubeFace) Inverse(x, y float64) (latitude, longitude float64) {
	v, axes := [3]float64{}, &cubeAxes[f]
	for i := range v {
		v[i] = portable.Dot([3]float64{1, x, y}, [3]float64{axes[0][i], axes[1][i], axes[2][i]})
	}
	if latitude, longitude = placeOf(v); f == 1 && longitude < 0 { // the face lies across 180°
		longitude += 360
	}
	return latitude, longitude
}

func direction(latitude, longitude float64) [3]float64 {
	sinLat, cosLat := portable.SinCos(latitude)
	sinLon, cosLon := portable.SinCos(longitude)
	return [3]float64{cosLat * cosLon, cosLat * sinLon, sinLat}
}

func placeOf(v [3]float64) (latitude, longitude float64) {
	return portable.Atan2(v[2], portable.Hypot(v[0], v[1])), portable.Atan2(v[1], v[0])
}

// rotate turns (x, y) anticlockwise.
func rotate(x, y, degrees float64) (float64, float64) {
	sin, cos := portable.SinCos(degrees)
	return float64(x*cos) - float64(y*sin), float64(x*sin) + float64(y*cos)
}

func sinhCosh(x float64) (sinh, cosh float64) {
	e := portable.Exp(x)
	return float64((e - 1/e) / 2), float64((e + 1/e) / 2)
}

func asinh(x float64) float64 {
	return math.Copysign(portable.Log(math.Abs(x)+portable.Hypot(x, 1)), x)
}
