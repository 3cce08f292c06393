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
		metered := map[int][]string{}
		if row.Budget > 0 {
			key[len(key)-1] = strconv.Itoa(row.Budget)
		}
		for _, f := range row.Metering.Frames {
			metered[f.Number] = cells(f.Error.P50, f.Error.P99, f.Error.Max, f.Pop, experiment.Number(f.Cracks))
		}
		// A frame's value is unknown if the mean is.
		ifTimed := func(value, mean experiment.Number) experiment.Number { return value + 0*mean }
		for run, timing := range row.Timings {
			for _, f := range timing.Frames {
				if metered[f.Number] == nil {
					metered[f.Number] = make([]string, 5)
				}
				line := slices.Concat(key, cells(
					experiment.Number(run+1), experiment.Number(f.Number), f.Update, f.Total,
					experiment.Number(f.Triangles), experiment.Number(f.Splits), experiment.Number(f.Merges),
					experiment.Number(f.UploadedBytes),
					ifTimed(f.Topology, row.Topology), ifTimed(f.Displacement, row.Displacement),
					ifTimed(f.Upload, row.Upload), ifTimed(f.Background, row.Background),
				), metered[f.Number])
				for _, name := range spans {
					s := experiment.Total(f.Spans, name)
					line = append(line, cells(s.CPU, s.GPU)...)
				}
				_ = out.Write(line)
			}
		}
	}
	out.Flush()
	return out.Error()
}

// writeBenchstat writes a line for each run in Go's benchmark format, where an operation is a frame.
func (r *Report) writeBenchstat(w io.Writer) error {
	s := r.Setups[0]
	text := fmt.Appendf(nil, "cpu: %s\nrenderer: %s\nsize: %dx%d\nshow: %s\n\n",
		s.CPU, s.Renderer, r.Plan.Width, r.Plan.Height, r.Plan.Show)
	for _, row := range r.Summary.Rows {
		for run := 0; run < len(row.Timings) && row.Sound(); run++ {
			text = fmt.Appendf(text, "BenchmarkFrame/world=%s/seed=%s/flight=%s/method=%s/max=%d/error=%s %d %.0f "+
				"ns/op %.0f update-ns/op %s triangles/op\n",
				url.PathEscape(row.World), url.PathEscape(string(row.Seed)), url.PathEscape(row.Flight), row.Series,
				row.Budget, exact(row.ErrorTarget),
				len(row.Timings[run].Frames), 1e6*row.Frame.Runs[run], 1e6*row.Update.Runs[run], whole(row.Triangles))
		}
	}
	_, err := w.Write(text)
	return err
}

var laTeX = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"[", "{[}", "]", "{]}", "--", "-{}-", "±", `$\pm$`,
)

// writeLaTeX writes tables that need no package.
func (r *Report) writeLaTeX(w io.Writer) error {
	var text strings.Builder
	line := func(cells []string) {
		escaped := make([]string, len(cells))
		for i, cell := range cells {
			escaped[i] = laTeX.Replace(cell)
		}
		text.WriteString(strings.Join(escaped, " & ") + " \\\\\n")
	}
	for _, g := range r.Summary.Groups() {
		for _, t := range []table{overview(&g), atEqualError(&g)} {
			if len(t.Rows) == 0 {
				continue
			}
			caption := slices.Concat([]string{t.Caption + ": " + title(g.Rows[0].Key) + ".", r.conditions()},
				r.warnings())
			fmt.Fprintf(&text,
				"\\begin{table*}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{2.5pt}\n"+
					"\\caption{%s}\n\\begin{tabular}{l%s}\n\\hline\n",
				laTeX.Replace(strings.Join(caption, " ")), strings.Repeat("r", len(t.Header)-1))
			line(t.Header)
			text.WriteString("\\hline\n")
			for _, cells := range t.Rows {
				line(cells)
			}
			text.WriteString("\\hline\n\\end{tabular}\n\\end{table*}\n\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
