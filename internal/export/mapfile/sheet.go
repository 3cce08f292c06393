package mapfile

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/world"
)

// Sheet returns a contact sheet: the atlas of each of some worlds, over its seed. It asks for them one at a time.
func Sheet(count int, build func(i int) (*world.World, error)) (*image.NRGBA, error) {
	const width, height, gap, caption = 400, 200, 10, 22
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 15, DPI: 72})
	if err != nil {
		return nil, err
	}
	columns := int(math.Ceil(math.Sqrt(float64(count))))
	corner := func(column, row int) image.Point {
		return image.Pt(gap+column*(width+gap), gap+row*(height+caption+gap))
	}
	sheet := image.NewNRGBA(image.Rectangle{Max: corner(columns, (count+columns-1)/columns)})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.Gray{Y: 24}), image.Point{}, draw.Src)
	for i := range count {
		w, err := build(i)
		if err != nil {
			return nil, err
		}
		area := image.Rect(0, 0, width, height)
		atlas := File{
			Style: &Style{World: w, Layer: Relief}, Projection: Equirect{coords.Globe(), area.Max}, Area: area,
			Bands: Bands{0, 3},
		}
		atlas.Span(0, 0)
		at := corner(i%columns, i/columns)
		for row := range atlas.rows {
			for x := range width {
				copy(sheet.Pix[sheet.PixOffset(at.X+x, at.Y):], row[3*x:3*x+3])
			}
			at.Y++
		}
		label := sheet.SubImage(image.Rect(0, 0, width, caption).Add(at)).(*image.NRGBA) // which cuts a long seed short
		pen := font.Drawer{Dst: label, Src: image.White, Face: face, Dot: fixed.P(at.X, at.Y+caption-5)}
		pen.DrawString(string(w.Spec.Seed))
	}
	return sheet, nil
}
