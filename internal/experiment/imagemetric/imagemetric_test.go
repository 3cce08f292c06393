package imagemetric

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"
)

func paint(width, height int, colour func(x, y int) [channels]int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			c := colour(x, y)
			clip := func(v int) uint8 { return uint8(min(max(v, 0), 255)) }
			picture.SetNRGBA(x, y, color.NRGBA{clip(c[0]), clip(c[1]), clip(c[2]), 255})
		}
	}
	return picture
}

func flat(colour [channels]int) *image.NRGBA {
	return paint(16, 12, func(int, int) [channels]int { return colour })
}

// speckle is noise from -extent to extent.
func speckle(x, y, c, extent int) int {
	hash := uint32(x*7919+y*104729+c*1299709) * 2654435761
	return int((hash^hash>>15)*2246822519>>16)%(2*extent+1) - extent
}

// landscape has a smooth sky over a jagged ridge, and speckled ground.
func landscape(x, y int) [channels]int {
	if y < 14+max(x%24-12, 12-x%24) {
		return [channels]int{90 + 3*y, 140 + 2*y, 235}
	}
	return [channels]int{70 + x + speckle(x, y, 0, 25), 110 + speckle(x, y, 0, 25), 40 + speckle(x, y, 2, 10)}
}

// damages are ways to spoil the landscape.
var damages = map[string]func(x, y int) [channels]int{
	"moved":  func(x, y int) [channels]int { return landscape(x+1, y) },
	"blocky": func(x, y int) [channels]int { return landscape(x&^3, y&^3) },
	"tinted": func(x, y int) [channels]int { c := landscape(x, y); return [...]int{c[0] + 20, c[1], c[2] - 30} },
	"noisy": func(x, y int) [channels]int {
		c := landscape(x, y)
		return [...]int{c[0] + speckle(y, x, 3, 30), c[1] + speckle(y, x, 4, 30), c[2] + speckle(y, x, 5, 30)}
	},
}

func damaged(name string) (reference, test *image.NRGBA) {
	return paint(64, 40, landscape), paint(64, 40, damages[name])
}

func expectNear(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.7f, want %.7f", name, got, want)
	}
}

func TestEqualPicturesScoreBest(t *testing.T) {
	picture := paint(64, 40, landscape)
	if psnr := PSNR(picture, picture); !math.IsInf(psnr, 1) {
		t.Errorf("PSNR is %v", psnr)
	}
	expectNear(t, "SSIM", SSIM(picture, picture), 1, 1e-9)
	expectNear(t, "FLIP", FLIP(picture, picture), 0, 0)
}

// The figures are from scikit-image 0.19.3, called as in readers_test.go.
func TestPSNRAndSSIMAreThoseOfScikitImage(t *testing.T) {
	for name, want := range map[string]struct{ psnr, ssim float64 }{
		"moved": {20.9379030, 0.5463742}, "blocky": {17.9024420, 0.5092248},
		"tinted": {21.7625826, 0.9214709}, "noisy": {23.3811140, 0.5048507},
	} {
		expectNear(t, "PSNR of "+name, PSNR(damaged(name)), want.psnr, 1e-6)
		expectNear(t, "SSIM of "+name, SSIM(damaged(name)), want.ssim, 1e-6)
	}
}

func TestSSIMNeedsRoomForItsWindow(t *testing.T) {
	for size, fits := range map[image.Point]bool{{11, 11}: true, {10, 11}: false, {11, 10}: false, {}: false} {
		picture := paint(size.X, size.Y, landscape)
		if ssim := SSIM(picture, picture); math.IsNaN(ssim) == fits {
			t.Errorf("SSIM is %v at the size %v", ssim, size)
		}
	}
}

var metrics = map[string]func(reference, test *image.NRGBA) float64{"PSNR": PSNR, "SSIM": SSIM, "FLIP": FLIP}

func TestAPartOfAPictureScoresAsItsCopy(t *testing.T) {
	reference, test := damaged("noisy")
	area := image.Rect(5, 9, 41, 33)
	copyOf := func(picture *image.NRGBA) *image.NRGBA {
		part := image.NewNRGBA(image.Rectangle{Max: area.Size()})
		draw.Draw(part, part.Rect, picture, area.Min, draw.Src)
		return part
	}
	for name, metric := range metrics {
		got := metric(reference.SubImage(area).(*image.NRGBA), copyOf(test))
		expectNear(t, name, got, metric(copyOf(reference), copyOf(test)), 0)
	}
}

func TestPicturesOfTwoSizesAreRefused(t *testing.T) {
	for name, metric := range metrics {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("there was no panic")
				}
			}()
			metric(paint(12, 16, landscape), paint(16, 12, landscape))
		})
	}
}

func BenchmarkFullHD(b *testing.B) {
	reference, test := paint(1920, 1080, landscape), paint(1920, 1080, damages["noisy"])
	for name, metric := range metrics {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				metric(reference, test)
			}
		})
	}
}
