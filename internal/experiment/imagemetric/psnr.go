package imagemetric

import (
	"image"
	"math"
)

// PSNR returns the peak signal-to-noise ratio over red, green and blue, in decibels. It is +Inf for equal pictures.
func PSNR(reference, test *image.NRGBA) float64 {
	size := commonSize(reference, test)
	meanSquare := mean(image.Rectangle{Max: size}, func(x, y int) float64 {
		a, b, sum := pixelAt(reference, x, y), pixelAt(test, x, y), 0.0
		for c := range channels {
			sum += square(float64(a[c]) - float64(b[c]))
		}
		return sum / channels
	})
	return 10 * math.Log10(square(math.MaxUint8)/meanSquare)
}
