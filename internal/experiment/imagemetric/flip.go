package imagemetric

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The model and its constants are from Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild, "FLIP: A
// Difference Evaluator for Alternating Images", 2020.

// pixelsPerDegree is that of a screen of 3840 pixels, seen from as far away as it is wide: about 67.
const pixelsPerDegree = 3840 * math.Pi / 180

// FLIP returns the mean of LDR-FLIP: the difference that one sees on flipping between two pictures, at 67 pixels a
// degree. It runs from 0 for equal pictures to 1.
func FLIP(reference, test *image.NRGBA) float64 {
	area := image.Rectangle{Max: commonSize(reference, test)}
	if area.Empty() {
		return math.NaN()
	}
	a, b := perceive(reference), perceive(test)
	return mean(area, func(x, y int) float64 {
		return math.Pow(colourDifference(a.colour(x, y), b.colour(x, y)), 1-featureDifference(a, b, x, y))
	})
}

// A percept is what the eye makes of a picture.
type percept struct {
	luminance, redGreen, yellowBlue plane // less the detail that is too fine to see
	edges, points                   plane // their strengths
}

func perceive(picture *image.NRGBA) percept {
	opponent := func(c int) plane {
		weights := opponentFromRGB.Row(c)
		return tabulate(picture.Rect.Size(), func(x, y int) float64 {
			return weights.Dot(linearRGB(pixelAt(picture, x, y)))
		})
	}
	luminance := opponent(0)
	return percept{
		luminance:  luminanceSensitivity.apply(luminance),
		redGreen:   redGreenSensitivity.apply(opponent(1)),
		yellowBlue: yellowBlueSensitivity.apply(opponent(2)),
		edges:      detect(luminance, func(t float64) float64 { return -t }),
		points:     detect(luminance, func(t float64) float64 { return t*t - 1 }),
	}
}

// colour returns the colour that is seen at a pixel.
func (p percept) colour(x, y int) lab {
	rgb := rgbFromOpponent.Mul3x1(mgl64.Vec3{p.luminance.at(x, y), p.redGreen.at(x, y), p.yellowBlue.at(x, y)})
	for c, v := range rgb {
		rgb[c] = mgl64.Clamp(v, 0, 1)
	}
	return labFromRGB(rgb).hunt()
}

// A sensitivity is a contrast sensitivity function: the sum of some terms a·exp(-b·f²), for f cycles a degree.
type sensitivity []struct{ a, b float64 }

var (
	luminanceSensitivity  = sensitivity{{1, 0.0047}}
	redGreenSensitivity   = sensitivity{{1, 0.0053}}
	yellowBlueSensitivity = sensitivity{{34.1, 0.04}, {13.5, 0.025}}
)

// apply filters a plane. In space each term is a Gaussian, of height a·√(π/b).
func (s sensitivity) apply(p plane) plane {
	const radius = 10 // pixels: three standard deviations of the widest term
	volumes := make([]float64, len(s))
	for i, term := range s {
		volumes[i] = term.a * math.Sqrt(term.b) // but for a factor that all terms share
	}
	filtered := newPlane(p.size)
	for i, term := range s {
		sigma := math.Sqrt(term.b/2) / math.Pi * pixelsPerDegree
		addScaled(filtered.values, p.blur(gaussian(sigma, radius)).values, volumes[i]/sum(volumes))
	}
	return filtered
}

// detect returns the strength of a feature: the response to a derivative of a Gaussian, along both axes. The derivative
// is given as its ratio to the Gaussian, at t standard deviations.
func detect(luminance plane, derivative func(t float64) float64) plane {
	const sigma = 0.082 / 2 * pixelsPerDegree // the eye's detector of edges is 0.082° from peak to trough
	smooth := gaussian(sigma, int(math.Ceil(3*sigma)))
	detector := make(kernel, len(smooth))
	for i, weight := range smooth {
		detector[i] = weight * derivative(float64(i-smooth.radius())/sigma)
	}
	detector.balance()
	across, down := luminance.filter(detector, smooth), luminance.filter(smooth, detector)
	return tabulate(luminance.size, func(x, y int) float64 {
		return math.Sqrt(square(across.at(x, y)) + square(down.at(x, y)))
	})
}

// balance scales the positive weights to sum to 1, and the negative ones to -1.
func (k kernel) balance() {
	var positive, negative float64
	for _, weight := range k {
		positive, negative = positive+max(weight, 0), negative+max(-weight, 0)
	}
	for i, weight := range k {
		k[i] = max(weight, 0)/positive + min(weight, 0)/negative
	}
}

// farthestColours is the largest distance between two colours of sRGB: that from green to blue.
var farthestColours = hyAB(labFromRGB(mgl64.Vec3{0, 1, 0}).hunt(), labFromRGB(mgl64.Vec3{0, 0, 1}).hunt())

// colourDifference runs from 0 to 1. Large distances all look alike, so they share the top of that range.
func colourDifference(p, q lab) float64 {
	const exponent, knee, atKnee = 0.7, 0.4, 0.95
	distance := math.Pow(hyAB(p, q)/farthestColours, exponent)
	if distance < knee {
		return distance / knee * atKnee
	}
	return atKnee + (distance-knee)/(1-knee)*(1-atKnee)
}

// featureDifference runs from 0 to 1.
func featureDifference(a, b percept, x, y int) float64 {
	edge, point := a.edges.at(x, y)-b.edges.at(x, y), a.points.at(x, y)-b.points.at(x, y)
	return math.Sqrt(max(math.Abs(edge), math.Abs(point)) / math.Sqrt2)
}
