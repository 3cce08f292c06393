package imagemetric

import (
	"image"
	"math"
	"testing"
)

// Flat pictures have no features, and no filter changes them. So their FLIP follows from their colours in CIELAB.
func TestFLIPOfFlatColours(t *testing.T) {
	type swatch struct {
		rgb     [channels]int
		l, a, b float64
	}
	black, white := swatch{}, swatch{[...]int{255, 255, 255}, 100, 0, 0}
	grey := swatch{[...]int{128, 128, 128}, 53.585, 0, 0}
	red := swatch{[...]int{255, 0, 0}, 53.241, 80.092, 67.203}
	green := swatch{[...]int{0, 255, 0}, 87.735, -86.183, 83.179}
	blue := swatch{[...]int{0, 0, 255}, 32.297, 79.188, -107.860}
	distance := func(p, q swatch) float64 {
		return math.Pow(math.Abs(p.l-q.l)+math.Hypot(p.a*p.l-q.a*q.l, p.b*p.l-q.b*q.l)/100, 0.7)
	}
	for _, pair := range [][2]swatch{{black, white}, {grey, white}, {red, grey}, {red, blue}, {green, blue}} {
		share := distance(pair[0], pair[1]) / distance(green, blue)
		want := min(share*0.95/0.4, 1-(1-share)*0.05/0.6)
		expectNear(t, "FLIP", FLIP(flat(pair[0].rgb), flat(pair[1].rgb)), want, 1e-4)
	}
}

// The paper gives its filters in two dimensions, and in degrees. Here they are applied so, by brute force.
func TestFLIPFiltersAsThePaperDoes(t *testing.T) {
	picture := paint(30, 28, landscape)
	seen := perceive(picture)
	// convolve returns the weighted means of an opponent channel under a filter's positive and negative weights.
	convolve := func(at image.Point, c, radius int, filter func(x, y float64) float64) (positive, negative float64) {
		var sums, weights [2]float64
		for dy := -radius; dy <= radius; dy++ {
			for dx := -radius; dx <= radius; dx++ {
				pixel := pixelAt(picture, min(max(at.X+dx, 0), 29), min(max(at.Y+dy, 0), 27))
				weight, sign := filter(float64(dx)/67.0206, float64(dy)/67.0206), 0
				if weight < 0 {
					sign = 1
				}
				sums[sign] += weight * opponentFromRGB.Mul3x1(linearRGB(pixel))[c]
				weights[sign] += weight
			}
		}
		return sums[0] / weights[0], sums[1] / weights[1]
	}
	term := func(a, b, x, y float64) float64 {
		return a * math.Sqrt(math.Pi/b) * math.Exp(-math.Pi*math.Pi*(x*x+y*y)/b)
	}
	sensitivities := [channels]func(x, y float64) float64{
		func(x, y float64) float64 { return term(1, 0.0047, x, y) },
		func(x, y float64) float64 { return term(1, 0.0053, x, y) },
		func(x, y float64) float64 { return term(34.1, 0.04, x, y) + term(13.5, 0.025, x, y) },
	}
	const sigma = 0.041
	bell := func(x, y float64) float64 { return math.Exp(-(x*x + y*y) / (2 * sigma * sigma)) }
	strength := func(at image.Point, filter func(x, y float64) float64) float64 {
		right, left := convolve(at, 0, 9, filter)
		below, above := convolve(at, 0, 9, func(x, y float64) float64 { return filter(y, x) })
		return math.Hypot(right-left, below-above)
	}

	for _, at := range []image.Point{{0, 0}, {12, 14}, {20, 21}, {29, 27}} {
		for c, filtered := range []plane{seen.luminance, seen.redGreen, seen.yellowBlue} {
			want, _ := convolve(at, c, 10, sensitivities[c])
			expectNear(t, "the colour", filtered.at(at.X, at.Y), want, 1e-4)
		}
		edge := strength(at, func(x, y float64) float64 { return -x * bell(x, y) })
		point := strength(at, func(x, y float64) float64 { return (square(x/sigma) - 1) * bell(x, y) })
		expectNear(t, "the edge", seen.edges.at(at.X, at.Y), edge, 1e-5)
		expectNear(t, "the point", seen.points.at(at.X, at.Y), point, 1e-5)
	}
}

// These figures are this package's own. The code that made them gives 0.133279 for tree-ref.png and tree-test.png of
// the project nv-flip-rs, which publishes 0.133285 from the authors' program.
func TestFLIPKeepsItsFigures(t *testing.T) {
	figures := map[string]float64{"moved": 0.093694, "blocky": 0.245459, "tinted": 0.303165, "noisy": 0.140309}
	for name, want := range figures {
		expectNear(t, "FLIP of "+name, FLIP(damaged(name)), want, 1e-5)
	}
}
