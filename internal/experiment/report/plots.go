package report

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"log"
	"math"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/planet/planet/internal/experiment"
)

// A figureFile is a plot, with its SVG file.
type figureFile struct {
	Caption string
	SVG     []byte
	chart   *chart
	name    string
}

// The palette of Okabe and Ito, which the colour-blind can tell apart. Markers differ too, for print in grey.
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

// A chart is a plot whose vertical axis is logarithmic, with its legend beside it.
type chart struct {
	*plot.Plot
	legend plot.Legend
	series []string
}

func newChart(title, x, y string) *chart {
	c := &chart{Plot: plot.New(), legend: plot.NewLegend()}
	c.Title.Text, c.X.Label.Text, c.Y.Label.Text = title, x, y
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
	marks.GlyphStyle = draw.GlyphStyle{Color: line.Color, Radius: 2.8, Shape: glyphs[index%len(glyphs)]}
	if c.Add(line); marked {
		c.Add(marks)
	}
	if !slices.Contains(c.series, series) {
		c.series = append(c.series, series)
		c.legend.Add(series, line, marks)
	}
	return nil
}

func logarithmic(a *plot.Axis) {
	margin := max(math.Pow(a.Max/a.Min, 0.06), 1.3/math.Sqrt(a.Max/a.Min))
	a.Min, a.Max, a.Scale = a.Min/margin, a.Max*margin, plot.LogScale{}
	a.Tick.Marker = plot.TickerFunc(func(low, high float64) (ticks []plot.Tick) {
		labelled := "123456789"
		switch span := high / low; {
		case span > 1000:
			labelled = "1"
		case span > 6:
			labelled = "125"
		case span < 2.5:
			return plot.DefaultTicks{}.Ticks(low, high)
		}
		for decade := math.Floor(math.Log10(low)); decade < math.Log10(high); decade++ {
			for _, digit := range "123456789" {
				tick := plot.Tick{Value: float64(digit-'0') * math.Pow(10, decade)}
				if strings.ContainsRune(labelled, digit) {
					tick.Label = strconv.FormatFloat(tick.Value, 'f', int(max(-decade, 0)), 64)
				}
				if tick.Value >= low && tick.Value <= high {
					ticks = append(ticks, tick)
				}
			}
		}
		return ticks
	})
}

func (c *chart) encode(format string) ([]byte, error) {
	const width, height = 5.2 * vg.Inch, 3.4 * vg.Inch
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

// againstError plots a cost over measured error, with its interval if it has one.
func againstError(g *experiment.Group, label string, cost func(*experiment.Row) experiment.Estimate) (*chart, error) {
	c := newChart(g.Rows[0].Flight, "measured error, 99th percentile (px)", label)
	for i, curve := range g.Curves {
		var points plotter.XYs
		for _, r := range curve.Rows {
			x, e := float64(r.Error.P99), cost(r)
			if points = append(points, plotter.XY{X: x, Y: float64(e.Mean)}); e.Interval[1] > 0 {
				// A wide interval may reach below 0, which the axis cannot.
				bar := plotter.XYs{{X: x, Y: float64(max(e.Interval[0], e.Mean/4))}, {X: x, Y: float64(e.Interval[1])}}
				if err := c.trace(i, curve.Series, bar, false); err != nil {
					return nil, err
				}
			}
		}
		if err := c.trace(i, curve.Series, points, true); err != nil {
			return nil, err
		}
	}
	logarithmic(&c.X)
	return c, nil
}

// alongFlight plots the median time of each frame. The stretches stand side by side, and their gaps are closed up.
func alongFlight(g *experiment.Group, shown func(experiment.Key) bool) (*chart, error) {
	c := newChart(g.Rows[0].Flight, "frame of the flight", "frame time (ms)")
	for _, r := range g.Rows {
		if !shown(r.Key) || !r.Sound() {
			continue
		}
		c.Title.Text = r.Flight + ", target " + asked(r.Key)
		var stretches []plotter.XYs
		var ticks plot.ConstantTicks
		frames := r.Timings[0].Frames
		for i, f := range frames {
			if i == 0 || f.Number != frames[i-1].Number+1 {
				stretches = append(stretches, nil)
				ticks = append(ticks, plot.Tick{Value: float64(i), Label: strconv.Itoa(f.Number)})
			}
			var times []float64
			for _, t := range r.Timings {
				times = append(times, float64(t.Frames[i].Total))
			}
			slices.Sort(times)
			stretches[len(stretches)-1] = append(stretches[len(stretches)-1],
				plotter.XY{X: float64(i), Y: (times[len(times)/2] + times[(len(times)-1)/2]) / 2})
		}
		if frames[0].Number > 0 {
			c.X.Tick.Marker, c.X.Label.Text = ticks, "frames, in stretches that start at these numbers"
		}
		for _, points := range stretches {
			index := slices.IndexFunc(g.Curves, func(c experiment.Curve) bool { return c.Series == r.Series })
			if err := c.trace(index, r.Series, points, len(frames) <= 40); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

// figures returns a group's plots, but none that would be empty. Their names begin with a number.
func (r *Report) figures(number int, g *experiment.Group) (files []figureFile, err error) {
	against := func(label string, cost func(*experiment.Row) experiment.Estimate) func() (*chart, error) {
		return func() (*chart, error) { return againstError(g, label, cost) }
	}
	for _, kind := range []struct {
		name, caption string
		draw          func() (*chart, error)
	}{
		{"frame", "Frame time against measured error, with 95% intervals. Lower left is better.",
			against("frame time (ms)", func(r *experiment.Row) experiment.Estimate { return r.Frame.Estimate })},
		{"update", "The update alone: topology, displacement and upload, with worker threads.",
			against("update time (ms)", func(r *experiment.Row) experiment.Estimate { return r.Update.Estimate })},
		{"triangles", "Triangles drawn against measured error.",
			against("triangles", func(r *experiment.Row) experiment.Estimate {
				return experiment.Estimate{Mean: r.Triangles}
			})},
		{"along", "Frame time along the flight: the median over runs.",
			func() (*chart, error) {
				return alongFlight(g, func(k experiment.Key) bool { return r.Plan.Pictured(k.ErrorTarget, k.Budget) })
			}},
	} {
		c, err := kind.draw()
		if err != nil {
			return nil, err
		}
		if len(c.series) == 0 {
			continue
		}
		if logarithmic(&c.Y); r.Summary.Software && kind.name != "triangles" {
			c.Title.Text += " (software renderer)"
		}
		f := figureFile{
			Caption: kind.caption, chart: c,
			name: fmt.Sprintf("%d-%s-%s", number, url.PathEscape(g.Rows[0].Flight), kind.name),
		}
		if f.SVG, err = c.encode("svg"); err != nil {
			return nil, err
		}
		files = append(files, f)
	}
	return files, nil
}
