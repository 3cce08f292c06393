package imagemetric

import (
	"image"
	"math"
)

// The constants of Wang, Bovik, Sheikh and Simoncelli, "Image Quality Assessment: From Error Visibility to Structural
// Similarity", 2004.
const (
	windowSigma, windowRadius = 1.5, 5 // pixels

	// These keep the ratios stable where the picture is dark, or flat.
	c1 = (0.01 * math.MaxUint8) * (0.01 * math.MaxUint8)
	c2 = (0.03 * math.MaxUint8) * (0.03 * math.MaxUint8)
)

// SSIM returns the structural similarity: 1 for equal pictures, and less for others. It is the mean over red, green
// and blue, and over every Gaussian window of 11×11 pixels that lies within the picture. It is NaN if none does.
func SSIM(reference, test *image.NRGBA) float64 {
	if size := commonSize(reference, test); min(size.X, size.Y) <= 2*windowRadius {
		return math.NaN()
	}
	total := 0.0
	for c := range channels {
		total += similarity(channel(reference, c), channel(test, c))
	}
	return total / channels
}

func channel(picture *image.NRGBA, c int) plane {
	return tabulate(picture.Rect.Size(), func(x, y int) float64 { return float64(pixelAt(picture, x, y)[c]) })
}

// similarity returns the SSIM of one channel.
func similarity(a, b plane) float64 {
	window := gaussian(windowSigma, windowRadius)
	meansA, meansB := a.blur(window), b.blur(window)
	squares := tabulate(a.size, func(x, y int) float64 { return square(a.at(x, y)) + square(b.at(x, y)) }).blur(window)
	products := tabulate(a.size, func(x, y int) float64 { return a.at(x, y) * b.at(x, y) }).blur(window)

	return mean(image.Rectangle{Max: a.size}.Inset(windowRadius), func(x, y int) float64 {
		meanA, meanB := meansA.at(x, y), meansB.at(x, y)
		squaredMeans := square(meanA) + square(meanB)
		variances, covariance := squares.at(x, y)-squaredMeans, products.at(x, y)-meanA*meanB
		return (2*meanA*meanB + c1) / (squaredMeans + c1) * (2*covariance + c2) / (variances + c2)
	})
}
