// Package sheet lays out contact sheets: pictures of one size in rows, each over a caption.
package sheet

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// New returns a sheet of some pictures, which it asks for one at a time.
func New(count, columns int, size image.Point, picture func(i int) (image.Image, string, error)) (*image.NRGBA, error) {
	const gap, caption = 10, 22 // pixels
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 15, DPI: 72})
	if err != nil {
		return nil, err
	}
	corner := func(column, row int) image.Point {
		return image.Pt(gap+column*(size.X+gap), gap+row*(size.Y+caption+gap))
	}
	sheet := image.NewNRGBA(image.Rectangle{Max: corner(columns, (count+columns-1)/columns)})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.Gray{Y: 24}), image.Point{}, draw.Src)
	for i := range count {
		shown, text, err := picture(i)
		if err != nil {
			return nil, err
		}
		at := corner(i%columns, i/columns)
		draw.Draw(sheet, image.Rectangle{at, at.Add(size)}, shown, image.Point{}, draw.Src)
		at.Y += size.Y
		label := sheet.SubImage(image.Rect(0, 0, size.X, caption).Add(at)).(*image.NRGBA) // cuts a long text short
		pen := font.Drawer{Dst: label, Src: image.White, Face: face, Dot: fixed.P(at.X, at.Y+caption-5)}
		pen.DrawString(text)
	}
	return sheet, nil
}
