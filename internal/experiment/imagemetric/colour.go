package imagemetric

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// linearLight holds the light, from 0 to 1, of each 8-bit value of sRGB.
var linearLight = func() (table [math.MaxUint8 + 1]float64) {
	for i := range table {
		if v := float64(i) / math.MaxUint8; v <= 0.04045 {
			table[i] = v / 12.92
		} else {
			table[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return table
}()

func linearRGB(pixel [channels]uint8) mgl64.Vec3 {
	return mgl64.Vec3{linearLight[pixel[0]], linearLight[pixel[1]], linearLight[pixel[2]]}
}

var (
	// xyzFromRGB takes linear sRGB to CIE XYZ relative to its white, D65, which so becomes (1, 1, 1).
	xyzFromRGB = mgl64.Mat3FromRows(
		mgl64.Vec3{0.4124564, 0.3575761, 0.1804375}.Mul(1/0.95047),
		mgl64.Vec3{0.2126729, 0.7151522, 0.0721750},
		mgl64.Vec3{0.0193339, 0.1191920, 0.9503041}.Mul(1/1.08883),
	)

	// opponentFromRGB gives luminance, red against green, and yellow against blue. That is the space YyCxCz less its
	// scales and offset, which make no difference to a linear filter.
	opponentFromRGB = mgl64.Mat3FromRows(
		mgl64.Vec3{0, 1, 0},
		mgl64.Vec3{1, -1, 0},
		mgl64.Vec3{0, 1, -1},
	).Mul3(xyzFromRGB)
	rgbFromOpponent = opponentFromRGB.Inv()
)

// A lab is a colour in CIELAB.
type lab struct{ l, a, b float64 }

func labFromRGB(rgb mgl64.Vec3) lab {
	compress := func(t float64) float64 {
		const knee = 6.0 / 29
		if t > knee*knee*knee {
			return math.Cbrt(t)
		}
		return t/(3*knee*knee) + 4.0/29
	}
	xyz := xyzFromRGB.Mul3x1(rgb)
	x, y, z := compress(xyz.X()), compress(xyz.Y()), compress(xyz.Z())
	return lab{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

// hunt allows for the Hunt effect: dark colours look less colourful.
func (c lab) hunt() lab { return lab{c.l, c.a * c.l / 100, c.b * c.l / 100} }

// hyAB is a distance that holds for colours far apart: city-block in lightness, and Euclidean in chroma.
func hyAB(p, q lab) float64 { return math.Abs(p.l-q.l) + math.Sqrt(square(p.a-q.a)+square(p.b-q.b)) }
