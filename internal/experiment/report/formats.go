package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/input/setting"
)

// inert keeps a spreadsheet from taking text for a formula.
func inert(text string) string {
	if _, err := setting.ParseNumber(text); err != nil && strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}

func cells(numbers ...experiment.Number) []string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		if n.Known() {
			texts[i] = exact(n)
		}
	}
	return texts
}

// writeFrames writes a line for each timed frame of each run. The metered values are the same in every run.
func (r *Report) writeFrames(w io.Writer) error {
	var rows []*experiment.Row
	for i := range r.Summary.Rows {
		rows = append(rows, &r.Summary.Rows[i])
	}
	spans, out := spanNames(rows), csv.NewWriter(w)
	header := strings.Fields(`world seed flight series method error_target max_triangles run frame update_ms frame_ms
		triangles splits merges uploaded_bytes topology_ms displacement_ms upload_ms background_ms
		error_p50 error_p99 error_max pop_px crack_pixels`)
	for _, name := range spans {
		header = append(header, name+"_cpu_ms", name+"_gpu_ms")
	}
	_ = out.Write(header) // the writer keeps its first error
	for _, row := range rows {
		key := []string{
			inert(row.World), inert(string(row.Seed)), inert(row.Flight), row.Series, row.Method,
			exact(row.ErrorTarget), "",
		}
		if row.Budget > 0 {
			key[len(key)-1] = strconv.Itoa(row.Budget)
		}
		for _, line := range frameLines(row, spans) {
			_ = out.Write(slices.Concat(key, line))
		}
	}
	out.Flush()
	return out.Error()
}

// frameLines returns the cells of a row's lines, from the run on. A row that was not timed has its metered frames.
func frameLines(row *experiment.Row, spans []string) (lines [][]string) {
	const stages, qualities = 7, 5 // columns from splits to background_ms, and from error_p50 to crack_pixels
	metered := map[int][]string{}
	for _, f := range row.Metering.Frames {
		metered[f.Number] = cells(f.Error.P50, f.Error.P99, f.Error.Max, f.Pop, experiment.Number(f.Cracks))
		if len(row.Timings) == 0 {
			lines = append(lines, slices.Concat([]string{"", strconv.Itoa(f.Number), "", "", strconv.Itoa(f.Triangles)},
				make([]string, stages), metered[f.Number], make([]string, 2*len(spans))))
		}
	}
	// A frame's value is unknown if the mean is.
	ifTimed := func(value, mean experiment.Number) experiment.Number { return value + 0*mean }
	silent := row.Silent()
	for run, timing := range row.Timings {
		for _, f := range timing.Frames {
			if metered[f.Number] == nil {
				metered[f.Number] = make([]string, qualities)
			}
			line := slices.Concat(cells(
				experiment.Number(run+1), experiment.Number(f.Number), f.Update, f.Total,
				experiment.Reported(f.Triangles, silent.Triangles), experiment.Reported(f.Splits, silent.Splits),
				experiment.Reported(f.Merges, silent.Merges), experiment.Reported(f.UploadedBytes,
					silent.UploadedBytes),
				ifTimed(f.Topology, row.Topology), ifTimed(f.Displacement, row.Displacement),
				ifTimed(f.Upload, row.Upload), ifTimed(f.Background, row.Background),
			), metered[f.Number])
			for _, name := range spans {
				s := experiment.Total(f.Spans, name)
				line = append(line, cells(s.CPU, s.GPU)...)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// writeBenchstat writes a line for each run in Go's benchmark format, where an operation is a frame.
func (r *Report) writeBenchstat(w io.Writer) error {
	s := r.Setups[0]
	text := fmt.Appendf(nil, "cpu: %s\nrenderer: %s\nsize: %dx%d\nshow: %s\n\n",
		s.CPU, s.Renderer, r.Plan.Width, r.Plan.Height, r.Plan.Show)
	for _, row := range r.Summary.Rows {
		target := "error=" + exact(row.ErrorTarget)
		if row.AtError > 0 {
			target = "at-error=" + exact(row.AtError)
		}
		for run := 0; run < len(row.Timings) && row.Sound(); run++ {
			text = fmt.Appendf(text, "BenchmarkFrame/world=%s/seed=%s/flight=%s/method=%s/max=%d/%s %d %.0f "+
				"ns/op %.0f update-ns/op %s triangles/op\n",
				url.PathEscape(row.World), url.PathEscape(string(row.Seed)), url.PathEscape(row.Flight), row.Series,
				row.Budget, target,
				len(row.Timings[run].Frames), 1e6*row.Frame.Runs[run], 1e6*row.Update.Runs[run], whole(row.Triangles))
		}
	}
	_, err := w.Write(text)
	return err
}
