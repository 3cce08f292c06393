package pngmeta

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"
)

func TestPackagePNGReadsBackEveryPixel(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {7, 3}, {256, 256}} {
		pixels := make([]byte, 3*size.X*size.Y)
		_, _ = rand.NewChaCha8([32]byte{}).Read(pixels)
		file := EncodeRGB(pixels, size)
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil || picture.Bounds().Max != size || !Whole(bytes.NewReader(file)) {
			t.Fatalf("a picture of %v is not whole: %v", size, err)
		}
		for i := range size.X * size.Y {
			want := color.RGBA{pixels[3*i], pixels[3*i+1], pixels[3*i+2], 255}
			if got := picture.At(i%size.X, i/size.X); got != want {
				t.Fatalf("pixel %d of %v is %v, not %v", i, size, got, want)
			}
		}
	}
}
