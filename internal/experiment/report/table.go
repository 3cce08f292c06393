package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/planet/planet/internal/experiment"
)

// A table is text in cells. The first column names the row, and the others hold figures.
type table struct {
	Caption string
	Header  []string
	Rows    [][]string
}

func (t table) text() string {
	lines, widths := append([][]string{t.Header}, t.Rows...), make([]int, len(t.Header))
	for _, cells := range lines {
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var text strings.Builder
	for _, cells := range lines {
		fmt.Fprintf(&text, "%-*s", widths[0], cells[0])
		for i, cell := range cells[1:] {
			fmt.Fprintf(&text, "  %*s", widths[i+1], cell)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

const unmeasured = "-"

// decimals returns the places that give a number three digits, or three places at most.
func decimals(n experiment.Number) int {
	if n == 0 {
		return 0
	}
	return int(min(max(2-math.Floor(math.Log10(math.Abs(float64(n)))), 0), 3))
}

func figure(n experiment.Number) string {
	if !n.Known() {
		return unmeasured
	}
	return strconv.FormatFloat(float64(n), 'f', decimals(n), 64)
}

func whole(n experiment.Number) string {
	if !n.Known() {
		return unmeasured
	}
	return strconv.FormatFloat(float64(n), 'f', 0, 64)
}

func exact[N ~float64](n N) string { return strconv.FormatFloat(float64(n), 'f', -1, 64) }

func interval(e experiment.Estimate) string {
	if !e.Interval[1].Known() {
		return figure(e.Mean)
	}
	return fmt.Sprintf("%s ± %.*f", figure(e.Mean), decimals(e.Mean), e.Interval[1]-e.Mean)
}

func asked(k experiment.Key) string {
	if k.Budget > 0 {
		return fmt.Sprintf("%s px, max %d", exact(k.ErrorTarget), k.Budget)
	}
	return exact(k.ErrorTarget) + " px"
}

func tabulate(g *experiment.Group, caption string, header []string, cells func(*experiment.Row) []string) table {
	t := table{Caption: caption, Header: append([]string{"method", "target"}, header...)}
	for _, r := range g.Rows {
		t.Rows = append(t.Rows, append([]string{r.Series, asked(r.Key)}, cells(r)...))
	}
	return t
}

func overview(g *experiment.Group) table {
	return tabulate(g, "What each target delivered, in pixels, and what it cost",
		[]string{"error p99", "pop p99", "cracks", "triangles", "update ms", "frame ms", "frame p99"},
		func(r *experiment.Row) []string {
			return []string{
				figure(r.Error.P99), figure(r.Pop.P99), whole(r.Cracks), whole(r.Triangles),
				interval(r.Update.Estimate), interval(r.Frame.Estimate), figure(r.Frame.P99),
			}
		})
}

// atEqualError has no rows unless some series has a range of errors.
func atEqualError(g *experiment.Group) table {
	t := table{Caption: "At equal measured error (99th percentile), interpolated and never extrapolated"}
	t.Header = []string{"at equal error", "error p99", "triangles", "update ms", "frame ms"}
	levels, _ := g.Levels()
	for _, level := range levels {
		for _, c := range g.Curves {
			cells := []string{"not reached", "", ""}
			if cost, reached := c.At(level); reached {
				cells = []string{whole(cost.Triangles), interval(cost.Update), interval(cost.Frame)}
			}
			t.Rows = append(t.Rows, append([]string{c.Series, exact(level) + " px"}, cells...))
		}
	}
	return t
}

func details(g *experiment.Group) []table {
	quality := tabulate(g, "Quality: errors and pops in pixels, and each triangle's smallest angle in degrees",
		[]string{
			"error p50", "p99", "max", "promise kept %", "over budget %", "pop p50", "p99", "max", "angle min",
			"p1", "p50", "frames to settle",
		},
		func(r *experiment.Row) []string {
			return []string{
				figure(r.Error.P50), figure(r.Error.P99), figure(r.Error.Max), whole(100 * r.Kept),
				whole(100 * r.OverBudget), figure(r.Pop.P50), figure(r.Pop.P99), figure(r.Pop.Max),
				figure(r.Angles.Min), figure(r.Angles.P1), figure(r.Angles.P50), whole(r.SettleFrames),
			}
		})
	times := tabulate(g, "Milliseconds: frames, the stages of an update as the method reports them, and a cold start",
		[]string{"frame p50", "p95", "p99", "worst", "topology", "displacement", "upload", "workers", "cold start"},
		func(r *experiment.Row) []string {
			return []string{
				figure(r.Frame.P50), figure(r.Frame.P95), figure(r.Frame.P99), figure(r.Frame.Max),
				figure(r.Topology), figure(r.Displacement), figure(r.Upload), figure(r.Background),
				interval(r.ColdStart),
			}
		})
	names := spanNames(g.Rows)
	spans := tabulate(g, "Milliseconds of the update and of each pass: CPU / GPU", names,
		func(r *experiment.Row) (cells []string) {
			for _, name := range names {
				s := experiment.Total(r.Spans, name)
				if len(r.Spans) == 0 {
					s.CPU, s.GPU = experiment.None(), experiment.None()
				}
				cells = append(cells, figure(s.CPU)+" / "+figure(s.GPU))
			}
			return cells
		})
	cost := tabulate(g, "Work in a frame, and memory at most",
		[]string{"splits", "merges", "kB uploaded", "allocations", "kB allocated", "GC pause ms", "CPU MB", "GPU MB"},
		func(r *experiment.Row) []string {
			return []string{
				figure(r.Splits), figure(r.Merges), figure(r.UploadedBytes / 1e3), figure(r.Allocations),
				figure(r.AllocatedBytes / 1e3), figure(r.Paused), figure(r.CPUBytes / 1e6),
				figure(r.GPUBytes / 1e6),
			}
		})
	return []table{quality, times, spans, cost}
}

func spanNames(rows []*experiment.Row) (names []string) {
	for _, r := range rows {
		for _, s := range r.Spans {
			if !slices.Contains(names, s.Name) {
				names = append(names, s.Name)
			}
		}
	}
	return names
}
