package report

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"log"
	"os"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The palette of Okabe and Ito, which the colour-blind can tell apart. Markers differ too, for print in grey, and lines
// are dashed once the colours run out.
var (
	colors = []color.NRGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255},
		{86, 180, 233, 255}, {0, 0, 0, 255},
	}
	glyphs = []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{},
		draw.TriangleGlyph{}, draw.CrossGlyph{}, draw.PlusGlyph{},
	}
)

// A chart is a plot with its legend beside it.
type chart struct {
	*plot.Plot
	legend plot.Legend
	series []string
}

func newChart(x, y string) *chart {
	c := &chart{Plot: plot.New(), legend: plot.NewLegend()}
	c.X.Label.Text, c.Y.Label.Text = x, y
	c.legend.Top, c.legend.Left, c.legend.Padding = true, true, 3
	for _, style := range []*draw.TextStyle{
		&c.Title.TextStyle, &c.X.Label.TextStyle, &c.Y.Label.TextStyle, &c.X.Tick.Label, &c.Y.Tick.Label,
		&c.legend.TextStyle,
	} {
		style.Font.Variant, style.Font.Size = "Sans", 9
	}
	c.Title.TextStyle.Font.Size, c.Title.Padding, c.X.Label.Padding = 10, 6, 4
	c.Y.Label.Padding, c.X.Tick.Length, c.Y.Tick.Length = 6, 4, 4
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{228}, color.Gray{228}
	c.Add(grid)
	return c
}

// trace draws a line in the style of the series with an index. It leaves out points that the axis cannot show.
func (c *chart) trace(index int, series string, points plotter.XYs, marked bool) error {
	points = slices.DeleteFunc(points, func(p plotter.XY) bool { return !(p.Y > 0) })
	line, marks, err := plotter.NewLinePoints(points)
	if err != nil || len(points) == 0 {
		return err
	}
	line.Color, line.Width = colors[index%len(colors)], 1.2
	if index >= len(colors) {
		line.Dashes = []vg.Length{4, 2}
	}
	marks.GlyphStyle = draw.GlyphStyle{Color: line.Color, Radius: 2.8, Shape: glyphs[index%len(glyphs)]}
	if c.Add(line); marked || len(points) == 1 {
		c.Add(marks)
	}
	if !slices.Contains(c.series, series) {
		c.series = append(c.series, series)
		c.legend.Add(series, line, marks)
	}
	return nil
}

// limit draws a dotted line across the chart.
func (c *chart) limit(y float64) {
	line := plotter.NewFunction(func(float64) float64 { return y })
	line.Color, line.Dashes = color.Gray{90}, []vg.Length{1, 2}
	c.Add(line)
	c.Y.Min, c.Y.Max = min(c.Y.Min, y), max(c.Y.Max, y)
}

func (c *chart) encode(format string) ([]byte, error) {
	const width, height = 5.6 * vg.Inch, 3.4 * vg.Inch
	canvas, err := draw.NewFormattedCanvas(width, height, format)
	if err != nil {
		return nil, err
	}
	all := draw.Crop(draw.New(canvas), 4, -4, 4, -4)
	side := c.legend.Rectangle(all).Size().X * 1.15 // a viewer of SVG may have only a wider font
	c.Draw(draw.Crop(all, 0, -side-10, 0, 0))
	c.legend.Draw(draw.Crop(all, all.Size().X-side, 0, 0, -20))
	var file bytes.Buffer
	_, err = canvas.WriteTo(&file)
	// Arial and Helvetica have the same widths.
	return bytes.ReplaceAll(file.Bytes(), []byte("font-family:Liberation Sans"),
		[]byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif")), err
}

// pdf returns the chart as a PDF file. The library converts its fonts in a temporary folder, and panics if it cannot.
func (c *chart) pdf() (file []byte, err error) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard) // which it tells first
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the plots as PDF need room in the temporary folder %s: %v", os.TempDir(), cause)
		}
	}()
	return c.encode("pdf")
}
