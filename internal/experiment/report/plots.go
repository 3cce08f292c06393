package report

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/planet/planet/internal/experiment"
)

// A figureFile is a plot, with its SVG file.
type figureFile struct {
	Caption string
	SVG     []byte
	chart   *chart
	name    string
}

// A plotKind is a quantity that is plotted, either against the measured error or along the flight.
type plotKind struct {
	name, label, caption string
	timed                bool // it depends on the renderer
	linear               bool // its axis is not logarithmic
	pops                 bool // it has a line at the limit of popping

	// One of these is set.
	against func(*experiment.Row) experiment.Estimate
	along   func(*experiment.Row) plotter.XYs // by frame number
}

func plain(value func(*experiment.Row) experiment.Number) func(*experiment.Row) experiment.Estimate {
	return func(r *experiment.Row) experiment.Estimate { return experiment.Estimate{Mean: value(r)} }
}

func ofImage(value func(*experiment.Likeness) experiment.Number) func(*experiment.Row) experiment.Estimate {
	return plain(func(r *experiment.Row) experiment.Number {
		if r.Image == nil {
			return experiment.None()
		}
		return value(r.Image)
	})
}

var plotKinds = []plotKind{
	{name: "frame", label: "frame time (ms)", timed: true,
		caption: "Frame time against measured error, with 95% intervals. Lower left is better.",
		against: func(r *experiment.Row) experiment.Estimate { return r.Frame.Estimate }},
	{name: "update", label: "update time (ms)", timed: true,
		caption: "The update alone: topology, displacement and upload, with worker threads.",
		against: func(r *experiment.Row) experiment.Estimate { return r.Update.Estimate }},
	{name: "triangles", label: "triangles", caption: "Triangles drawn against measured error.",
		against: plain(func(r *experiment.Row) experiment.Number { return r.Triangles })},
	{name: "pop", label: "largest pop (px)", pops: true, caption: "The largest pop. The dotted line is half a pixel.",
		against: plain(func(r *experiment.Row) experiment.Number { return r.Pop.Max })},
	{name: "memory", label: "memory (MB)", caption: "The most memory held: the Go heap, and any buffers reported.",
		against: plain(megabytes)},
	{name: "psnr", label: "PSNR (dB)", linear: true, caption: "PSNR against a fine mesh. Higher is better.",
		against: ofImage(func(l *experiment.Likeness) experiment.Number { return l.PSNR })},
	{name: "ssim", label: "SSIM", linear: true, caption: "SSIM against a fine mesh. Higher is better.",
		against: ofImage(func(l *experiment.Likeness) experiment.Number { return l.SSIM })},
	{name: "flip", label: "mean FLIP", caption: "FLIP against a fine mesh. Lower is better.",
		against: ofImage(func(l *experiment.Likeness) experiment.Number { return l.FLIP })},
	{name: "along", label: "frame time (ms)", timed: true,
		caption: "Frame time along the flight: the median over runs.",
		along:   ofTimed(func(f *experiment.TimedFrame) float64 { return float64(f.Total) })},
	{name: "memory-along", label: "memory (MB)", caption: "Memory along the flight. The heap is read once a stretch.",
		along: ofTimed(func(f *experiment.TimedFrame) float64 { return float64(f.CPUBytes+int64(f.GPUBytes)) / 1e6 })},
	{name: "triangles-along", label: "triangles", caption: "Triangles along the flight.",
		along: ofWatched(func(f experiment.WatchedFrame) float64 { return float64(f.Triangles) })},
	{name: "pop-along", label: "pop (px)", pops: true,
		caption: "Pops along the flight. Frames in which nothing moved by a hundredth of a pixel are left out.",
		along: ofWatched(func(f experiment.WatchedFrame) float64 {
			if f.Pop < 0.01 {
				return 0
			}
			return float64(f.Pop)
		})},
}

func megabytes(r *experiment.Row) experiment.Number {
	if !r.GPUBytes.Known() {
		return r.CPUBytes / 1e6
	}
	return (r.CPUBytes + r.GPUBytes) / 1e6
}

// ofTimed gives the median over runs of each timed frame.
func ofTimed(value func(*experiment.TimedFrame) float64) func(*experiment.Row) plotter.XYs {
	return func(r *experiment.Row) (points plotter.XYs) {
		for i := 0; len(r.Timings) > 0 && i < len(r.Timings[0].Frames); i++ {
			var runs []float64
			for _, t := range r.Timings {
				runs = append(runs, value(&t.Frames[i]))
			}
			slices.Sort(runs)
			median := (runs[len(runs)/2] + runs[(len(runs)-1)/2]) / 2
			points = append(points, plotter.XY{X: float64(r.Timings[0].Frames[i].Number), Y: median})
		}
		return points
	}
}

func ofWatched(value func(experiment.WatchedFrame) float64) func(*experiment.Row) plotter.XYs {
	return func(r *experiment.Row) (points plotter.XYs) {
		for _, f := range r.Metering.Along() {
			points = append(points, plotter.XY{X: float64(f.Number), Y: value(f)})
		}
		return points
	}
}

// againstError plots each series over measured error, with its intervals if it has any.
func (k *plotKind) againstError(g *experiment.Group) (*chart, error) {
	c := newChart("measured error, 99th percentile (px)", k.label)
	for i, curve := range g.Curves {
		var points plotter.XYs
		for _, r := range curve.Rows {
			x, e := float64(r.Error.P99), k.against(r)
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

// alongFlight plots some rows over their frames. The stretches stand side by side, with the gaps between closed up.
func (k *plotKind) alongFlight(g *experiment.Group, rows []*experiment.Row) (*chart, error) {
	const mostMarked = 40
	c := newChart("frame of the flight", k.label)
	var numbers []float64
	for _, r := range rows {
		for _, p := range k.along(r) {
			numbers = append(numbers, p.X)
		}
	}
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	for _, r := range rows {
		index := slices.IndexFunc(g.Curves, func(c experiment.Curve) bool { return c.Series == r.Series })
		for _, stretch := range stretches(k.along(r), numbers) {
			if err := c.trace(index, r.Series, stretch, len(numbers) <= mostMarked); err != nil {
				return nil, err
			}
		}
	}
	if len(numbers) > 0 && int(numbers[len(numbers)-1]) >= len(numbers) {
		c.X.Tick.Marker, c.X.Label.Text = stretchTicks(numbers), "frames, in stretches that start at these numbers"
	}
	return c, nil
}

// stretches divides points into runs of consecutive frames that have a value, each at its place among some numbers.
func stretches(points plotter.XYs, numbers []float64) (runs []plotter.XYs) {
	for i, p := range points {
		if i == 0 || p.X != points[i-1].X+1 || !(points[i-1].Y > 0) {
			runs = append(runs, nil)
		}
		place, _ := slices.BinarySearch(numbers, p.X)
		runs[len(runs)-1] = append(runs[len(runs)-1], plotter.XY{X: float64(place), Y: p.Y})
	}
	return runs
}

// stretchTicks labels the first frame of each stretch that there is room for.
func stretchTicks(numbers []float64) (ticks plot.ConstantTicks) {
	const mostLabels = 10
	for i, number := range numbers {
		if i == 0 || number != numbers[i-1]+1 && mostLabels*(i-int(ticks[len(ticks)-1].Value)) >= len(numbers) {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: strconv.Itoa(int(number))})
		}
	}
	return ticks
}

// figures returns a group's plots, but none that would be empty. Those along the flight show some of its rows.
func (r *Report) figures(number int, g *experiment.Group, rows []*experiment.Row) (files []figureFile, err error) {
	for _, k := range plotKinds {
		var c *chart
		if k.along != nil {
			c, err = k.alongFlight(g, rows)
		} else {
			c, err = k.againstError(g)
		}
		if err != nil {
			return nil, err
		}
		if len(c.series) == 0 {
			continue
		}
		if k.pops {
			c.limit(experiment.MaxPop)
		}
		if k.linear {
			linear(&c.Y)
		} else {
			logarithmic(&c.Y)
		}
		c.Title.Text = printable(g.Rows[0].Flight + " over " + g.Rows[0].World)
		if r.Summary.Software && k.timed {
			c.Title.Text += " (software renderer)"
		}
		f := figureFile{Caption: k.caption, chart: c, name: fileName(number, g.Rows[0].Flight, k.name)}
		if f.SVG, err = c.encode("svg"); err != nil {
			return nil, err
		}
		files = append(files, f)
	}
	return files, nil
}
