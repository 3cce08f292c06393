package projection

import (
	"math"

	"github.com/planet/planet/internal/portable"
)

// An Ellipsoid has its equatorial radius in metres, and its flattening.
type Ellipsoid struct{ Radius, Flattening float64 }

// WGS84 is the Earth. GRS 80 differs from it by a tenth of a millimetre.
var WGS84 = Ellipsoid{6378137, 1 / 298.257223563}

// TransverseMercator is in metres from where its central meridian crosses the equator, with a scale of 1 along that.
type TransverseMercator struct {
	Ellipsoid
	Longitude float64
}

// Forward is Krüger's series to the third order, which is good to a millimetre across a zone of UTM.
func (t TransverseMercator) Forward(latitude, longitude float64) (x, y float64) {
	v := direction(latitude, longitude-t.Longitude)
	e := math.Sqrt(t.Flattening * (2 - t.Flattening))
	eSin := float64(e * v[2])
	sinh, cosh := sinhCosh(e * portable.Log((1+eSin)/(1-eSin)) / 2)
	z := portable.MulAdd(v[2], cosh, -sinh) // which makes the latitude conformal
	tangent := v[1] / portable.Hypot(v[0], z)
	if !(math.Abs(tangent) < 2) {
		return math.NaN(), math.NaN()
	}
	along, across := portable.Atan2(z, v[0]), asinh(tangent)

	n := t.Flattening / (2 - t.Flattening)
	powers := [3]float64{n, n * n, n * n * n}
	x, y = across, along/radian
	for j, terms := range [3][3]float64{{1.0 / 2, -2.0 / 3, 5.0 / 16}, {0, 13.0 / 48, -3.0 / 5}, {0, 0, 61.0 / 240}} {
		alpha, multiple := portable.Dot(terms, powers), float64(2*j+2)
		sin, cos := portable.SinCos(multiple * along)
		sinh, cosh := sinhCosh(multiple * across)
		x, y = portable.MulAdd(alpha*cos, sinh, x), portable.MulAdd(alpha*sin, cosh, y)
	}
	rectifying := t.Radius / (1 + n) * portable.MulAdd(powers[1], 0.25, 1)
	return float64(rectifying * x), float64(rectifying * y)
}

// Inverse corrects the sphere's inverse until Forward gives the point back.
func (t TransverseMercator) Inverse(x, y float64) (latitude, longitude float64) {
	tryX, tryY := x, y
	for range 6 {
		sinh, _ := sinhCosh(tryX / t.Radius)
		sin, cos := portable.SinCos(tryY / t.Radius * radian)
		latitude, longitude = placeOf([3]float64{cos, sinh, sin})
		longitude += t.Longitude
		gotX, gotY := t.Forward(latitude, longitude)
		tryX, tryY = tryX+x-gotX, tryY+y-gotY
	}
	return latitude, longitude
}
