package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planet/planet/internal/experiment"
)

func tabulate(g *experiment.Group, caption string, header []string, cells func(*experiment.Row) []string) table {
	t := table{Caption: caption, Header: append([]string{"method", "target"}, header...)}
	for _, r := range g.Rows {
		t.Rows = append(t.Rows, append([]string{r.Series, target(r.Key)}, cells(r)...))
	}
	return t.measuredOnly()
}

func overview(g *experiment.Group) table {
	t := tabulate(g, "What each target delivered, in pixels, and what it cost. The best for a target is bold",
		[]string{
			"error p99", "pop p99", "pop max", "frames popped", "cracks", "triangles", "update ms", "frame ms",
			"frame p99",
		},
		func(r *experiment.Row) []string {
			return []string{
				figure(r.Error.P99), figure(r.Pop.P99), figure(r.Pop.Max), popped(r.PopFrames), whole(r.Cracks),
				whole(r.Triangles), interval(r.Update.Estimate), interval(r.Frame.Estimate), figure(r.Frame.P99),
			}
		})
	rivals := map[string][]int{}
	for i, r := range g.Rows[:len(t.Rows)] {
		if r.Sound() && !slices.Contains(r.Faults, experiment.Unmet) {
			rivals[asked(r.Key)] = append(rivals[asked(r.Key)], i)
		}
	}
	t.markBest(rivals)
	t.name = "targets"
	return t
}

// popped returns the frames that passed half a pixel, of those watched.
func popped(f experiment.PopFrames) string {
	if !f.Popped.Known() {
		return unmeasured
	}
	return whole(f.Popped) + "/" + whole(f.Watched)
}

var imageHeader = []string{"PSNR dB", "SSIM", "FLIP"}

func imageCells(r *experiment.Row) []string {
	if r == nil || r.Image == nil {
		return slices.Repeat([]string{unmeasured}, len(imageHeader))
	}
	return []string{figure(r.Image.PSNR), places(r.Image.SSIM, 4), places(r.Image.FLIP, 4)}
}

// atEqualError has no rows unless errors were sought, or some series has a range of them.
func atEqualError(g *experiment.Group) table {
	t := table{Caption: "At equal measured error (99th percentile), interpolated and never extrapolated", name: "equal"}
	if slices.ContainsFunc(g.Rows, func(r *experiment.Row) bool { return r.AtError > 0 }) {
		t.Caption = fmt.Sprintf("At equal measured error (99th percentile), met within %v%%", 100*experiment.Tolerance)
	}
	t.Caption += ". The best is bold"
	t.Header = append([]string{"at equal error", "error p99", "triangles", "update ms", "frame ms"}, imageHeader...)
	levels, _ := g.Levels()
	for _, level := range levels {
		for _, c := range g.Curves {
			cost, reached := c.At(level)
			cells := []string{"not reached", "", ""}
			if reached {
				cells = []string{whole(cost.Triangles), interval(cost.Update), interval(cost.Frame)}
			}
			t.Rows = append(t.Rows, slices.Concat([]string{c.Series, exact(level) + " px"}, cells,
				imageCells(cost.Row)))
		}
	}
	t = t.measuredOnly()
	rivals := map[string][]int{}
	for i, cells := range t.Rows {
		rivals[cells[1]] = append(rivals[cells[1]], i)
	}
	t.markBest(rivals)
	return t
}

// images has no rows unless the plan has metrics.
func images(g *experiment.Group) table {
	t := tabulate(g, "Pictures against those of a fine mesh, and that mesh's own error in pixels",
		append(slices.Clone(imageHeader), "reference p99"),
		func(r *experiment.Row) []string {
			return append(imageCells(r), figure(*cmp.Or(r.ReferenceError, new(experiment.None()))))
		})
	t.name = "images"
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
