package mapfile

import (
	"image"
	"image/color"
	"math"

	"github.com/planet/planet/internal/export/sheet"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/world"
)

// Sheet returns a contact sheet: the atlas of each of some worlds, over its seed. It asks for them one at a time.
func Sheet(count int, build func(i int) (*world.World, error)) (*image.NRGBA, error) {
	area := image.Rect(0, 0, 400, 200)
	columns := int(math.Ceil(math.Sqrt(float64(count))))
	return sheet.New(count, columns, area.Max, func(i int) (image.Image, string, error) {
		w, err := build(i)
		if err != nil {
			return nil, "", err
		}
		atlas := File{
			Style: &Style{World: w, Layer: Relief}, Projection: Equirect{coords.Globe(), area.Max}, Area: area,
			Bands: Bands{0, 3},
		}
		atlas.Span(0, 0)
		picture, y := image.NewNRGBA(area), 0
		for row := range atlas.rows {
			for x := range area.Dx() {
				picture.SetNRGBA(x, y, color.NRGBA{row[3*x], row[3*x+1], row[3*x+2], 255})
			}
			y++
		}
		return picture, string(w.Spec.Seed), nil
	})
}
