package score

import (
	"fmt"
	"strings"
)

const notMeasured = "not measured"

func (s Spread) String() string {
	if s.Max == nil {
		return notMeasured
	}
	return fmt.Sprintf("p50 %.3f, p99 %.3f, max %.3f px", *s.P50, *s.P99, *s.Max)
}

// format writes a value that may not have been measured.
func format[N int | float64](layout string, value *N) string {
	if value == nil {
		return notMeasured
	}
	return fmt.Sprintf(layout, *value)
}

// Text returns the figures for people, a line each.
func (f *Figures) Text() string {
	return fmt.Sprintf("triangles     %d\nerror         %v\ndry pixels    %d\ncrack pixels  %s\ncoverage      %s\n",
		f.Triangles, f.Error, f.Pixels, format("%d", f.Cracks), format("%.3f", f.Coverage))
}

// Text returns a table of the frames, and then their sum.
func (f *FlightFigures) Text() string {
	const row = "%6v %12v %12v %12v %12v %12v %12v\n"
	var text strings.Builder
	fmt.Fprintf(&text, row, "frame", "triangles", "p50 px", "p99 px", "max px", "crack pixels", "pop px")
	for _, frame := range f.Frames {
		e := frame.Error
		fmt.Fprintf(&text, row, frame.Number, frame.Triangles, format("%.3f", e.P50), format("%.3f", e.P99),
			format("%.3f", e.Max), format("%d", frame.Cracks), format("%.3f", frame.Pop))
	}
	fmt.Fprintf(&text, "\nmean triangles  %.0f\nerror           %v\ncrack pixels    %d\npop             %v\n",
		f.Triangles, f.Error, f.Cracks, f.Pop)
	if pops := f.PopFrames; pops.Popped != nil {
		fmt.Fprintf(&text, "over 0.5 px     %d of %d frames\n", *pops.Popped, pops.Watched)
	}
	return text.String()
}
