package soar

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A place is a vector in metres. Unlike an array, it stays in registers.
type place struct{ x, y, z float64 }

func placeAt(v mgl64.Vec3) place { return place{v[0], v[1], v[2]} }

func (a place) vector() mgl64.Vec3  { return mgl64.Vec3{a.x, a.y, a.z} }
func (a place) minus(b place) place { return place{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a place) dot(b place) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a place) length() float64     { return math.Sqrt(a.dot(a)) }

// larger and smaller are max and min without the time that those spend on NaN and −0.

func larger(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func smaller(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}
