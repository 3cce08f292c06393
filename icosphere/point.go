// Package icosphere defines the planet's coordinates, the icosahedron, and its uniform subdivision.
//
// The project uses four spaces:
//
//   - The planet's frame, in metres from its centre: +Z is north, +X passes through latitude 0 and longitude 0,
//     +Y through 90° east. It is only ever held in float64.
//   - The unit sphere: a [Point] is a direction in that frame, in fixed point. It is the address of a place, and
//     the only input of the height function.
//   - Eye-relative space: the planet's axes with the eye at the origin. It is small enough for float32.
//   - Camera space: +X right, +Y up, +Z ahead, so that Z is depth.
package icosphere

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/portable"
)

// One is the length of a [Point]. A step of a coordinate is 23 nm on Earth. A coordinate fits a float64
// exactly, and on the GPU it is two 24-bit halves, each of which fits a float32 exactly.
const One = 1 << 48

// A Point is a place on the sphere: a vector of length [One] in the planet's frame. Every function that makes
// one gives the same bits on every platform.
type Point [3]int64

// Toward returns the point in the direction of v. If v is zero or not finite, that is the zero Point, which
// is no place.
func Toward(v mgl64.Vec3) Point {
	scale := One / math.Sqrt(portable.Dot(v, v))
	if !(scale > 0 && scale <= math.MaxFloat64) {
		return Point{}
	}
	return Point{int64(v[0] * scale), int64(v[1] * scale), int64(v[2] * scale)}
}

// At returns the point at a latitude and longitude in degrees. The longitude may be in any turn.
// If either is not finite, it returns the zero Point.
func At(latitude, longitude float64) Point {
	sinLat, cosLat := portable.SinCos(latitude)
	sinLon, cosLon := portable.SinCos(longitude)
	return Toward(mgl64.Vec3{cosLat * cosLon, cosLat * sinLon, sinLat})
}

// Midpoint returns the point halfway along the shorter arc between a and b. Their order does not matter, so the
// triangles on both sides of an edge get the same vertex.
func Midpoint(a, b Point) Point {
	return Toward(mgl64.Vec3{float64(a[0] + b[0]), float64(a[1] + b[1]), float64(a[2] + b[2])})
}

// Unit returns p as a vector of length 1.
func (p Point) Unit() mgl64.Vec3 {
	return mgl64.Vec3{float64(p[0]) / One, float64(p[1]) / One, float64(p[2]) / One}
}

// LatLon returns the latitude (−90 to 90) and longitude (−180 to 180) in degrees.
func (p Point) LatLon() (latitude, longitude float64) {
	u := p.Unit()
	return mgl64.RadToDeg(math.Atan2(u[2], math.Hypot(u[0], u[1]))), mgl64.RadToDeg(math.Atan2(u[1], u[0]))
}

// Compass returns the unit vectors toward east and north at p. At a pole they are those of longitude 0.
func (p Point) Compass() (east, north mgl64.Vec3) {
	east = mgl64.Vec3{0, 1, 0}
	if p[0] != 0 || p[1] != 0 {
		east = mgl64.Vec3{float64(-p[1]), float64(p[0]), 0}.Normalize()
	}
	return east, p.Unit().Cross(east)
}

// Travel returns the point reached from p along a great circle that starts on a heading (0 is north, 90 east)
// and spans an arc, both in degrees. Unlike the other constructors, its last bits may vary by platform.
func (p Point) Travel(heading, arc float64) Point {
	east, north := p.Compass()
	sinHeading, cosHeading := portable.SinCos(heading)
	sinArc, cosArc := portable.SinCos(arc)
	ahead := north.Mul(cosHeading).Add(east.Mul(sinHeading))
	return Toward(p.Unit().Mul(cosArc).Add(ahead.Mul(sinArc)))
}

// Spiral returns n points spread evenly over the sphere, each standing for the same area.
func Spiral(n int) []Point {
	const goldenAngle = 360 / (math.Phi * math.Phi)
	points := make([]Point, n)
	for i := range points {
		z := 1 - float64(2*i+1)/float64(n)
		ring := math.Sqrt(portable.MulAdd(-z, z, 1))
		sin, cos := portable.SinCos(float64(i) * goldenAngle)
		points[i] = Toward(mgl64.Vec3{ring * cos, ring * sin, z})
	}
	return points
}
