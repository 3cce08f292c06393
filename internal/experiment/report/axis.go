package report

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// logarithmic makes an axis so, with a margin around its data.
func logarithmic(a *plot.Axis) {
	margin := max(math.Pow(a.Max/a.Min, 0.06), 1.3/math.Sqrt(a.Max/a.Min))
	a.Min, a.Max = a.Min/margin, a.Max*margin
	a.Scale, a.Tick.Marker = plot.LogScale{}, plot.TickerFunc(logTicks)
}

// ladders are the numbers of a decade that may be labelled, from few to many.
var ladders = [][]float64{{1}, {1, 3}, {1, 2, 5}, {1, 1.5, 2, 3, 5, 7}, {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8}}

// logTicks labels the roundest numbers of which the range has four, and marks each digit between them.
func logTicks(low, high float64) (ticks []plot.Tick) {
	const enough = 4
	within := func(ladder []float64) (values []float64) {
		for decade := math.Floor(math.Log10(low)); decade <= math.Log10(high); decade++ {
			for _, step := range ladder {
				if x := step * math.Pow(10, decade); x >= low && x <= high {
					values = append(values, x)
				}
			}
		}
		return values
	}
	var labelled []float64
	for _, ladder := range ladders {
		if labelled = within(ladder); len(labelled) >= enough {
			break
		}
	}
	if len(labelled) < enough {
		return evenTicks(low, high)
	}
	for _, x := range labelled {
		ticks = append(ticks, plot.Tick{Value: x, Label: short(x)})
	}
	for _, x := range within([]float64{1, 2, 3, 4, 5, 6, 7, 8, 9}) {
		ticks = append(ticks, plot.Tick{Value: x})
	}
	return ticks
}

// linear gives an axis round labels, and a margin around its data.
func linear(a *plot.Axis) {
	margin := max((a.Max-a.Min)/16, a.Max/1000)
	a.Min, a.Max, a.Tick.Marker = a.Min-margin, a.Max+margin, plot.TickerFunc(evenTicks)
}

// evenTicks labels three or more multiples of one, two or five times a power of ten.
func evenTicks(low, high float64) (ticks []plot.Tick) {
	widest := (high - low) / 3
	step := math.Pow(10, math.Floor(math.Log10(widest)))
	switch {
	case 5*step <= widest:
		step *= 5
	case 2*step <= widest:
		step *= 2
	}
	for i := math.Ceil(low / step); i*step <= high; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: short(i * step)})
	}
	return ticks
}

// short writes a round number such as 0.03, 500, 20k or 1.5M.
func short(x float64) string {
	suffix := ""
	switch {
	case x >= 1e6:
		x, suffix = x/1e6, "M"
	case x >= 1e3:
		x, suffix = x/1e3, "k"
	}
	return strconv.FormatFloat(x, 'f', -1, 32) + suffix
}
