// Package imagemetric says how far a picture is from a reference: by PSNR, SSIM and FLIP.
//
// Pictures are 8-bit sRGB, and their alpha is ignored. Two that differ in size are a mistake of the caller, and panic.
package imagemetric

import (
	"fmt"
	"image"
)

// channels is the number of colour channels. A pixel of an image.NRGBA has one more.
const channels = 3

// commonSize returns the size that two pictures share.
func commonSize(reference, test *image.NRGBA) image.Point {
	size := reference.Rect.Size()
	if other := test.Rect.Size(); other != size {
		panic(fmt.Sprintf("imagemetric: the reference has the size %v, and the test picture %v", size, other))
	}
	return size
}

// pixelAt returns the colour at an offset from a picture's top left corner.
func pixelAt(picture *image.NRGBA, x, y int) [channels]uint8 {
	return [channels]uint8(picture.Pix[y*picture.Stride+4*x:])
}
