package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planet/planet/internal/experiment"
)

// verdict says in sentences which series is fastest, or without times which is leanest, and what is wrong with any.
func verdict(g *experiment.Group) []string {
	var lines []string
	_, level := g.Levels()
	if costs := g.At(level); len(costs) > 1 {
		lines = append(lines, fmt.Sprintf("Verdict at an equal measured error of %s px:", exact(level)))
		lines = append(lines, ranking(costs)...)
		for _, c := range g.Curves {
			if _, reached := c.At(level); !reached && len(c.Rows) > 0 {
				lines = append(lines, fmt.Sprintf("  %s did not reach it: its errors run from %s to %s px.",
					c.Series, figure(c.Rows[0].Error.P99), figure(c.Rows[len(c.Rows)-1].Error.P99)))
			}
		}
	} else if costs, key := atEqualTarget(g); len(costs) > 1 {
		lines = append(lines, fmt.Sprintf("Verdict at a target of %s, which is not equal quality; to compare at equal "+
			"error, give --at-error, or --error a wider list:", asked(key)))
		lines = append(lines, ranking(costs)...)
	} else {
		lines = append(lines, "No verdict: it takes two methods that draw the planet.")
	}
	return append(lines, faults(g)...)
}

func atEqualTarget(g *experiment.Group) (costs []experiment.Cost, key experiment.Key) {
	key = g.Rows[0].Key
	for _, r := range g.Rows {
		if r.Sound() && asked(r.Key) == asked(key) {
			costs = append(costs, r.Cost())
		}
	}
	experiment.SortCosts(costs)
	return costs, key
}

// ranking compares each cost with the first.
func ranking(costs []experiment.Cost) (lines []string) {
	first := costs[0]
	for _, other := range costs[1:] {
		if !first.Frame.Mean.Known() {
			lines = append(lines, fmt.Sprintf("  %s draws %.2f× the triangles of %s: %s against %s.", other.Series,
				other.Triangles/first.Triangles, first.Series, whole(other.Triangles), whole(first.Triangles)))
			continue
		}
		c := experiment.Compare(first.Frame, other.Frame)
		finding := fmt.Sprintf("no difference in frame time between %s and %s (%.2f×, %s)",
			first.Series, other.Series, c.Ratio, chance(c))
		advice := ""
		switch {
		case !c.P.Known():
			finding = fmt.Sprintf("one run cannot tell %s from %s (%.2f×)", first.Series, other.Series, c.Ratio)
		case c.Differs():
			finding = fmt.Sprintf("%s is %.2f× as fast as %s (%s)", first.Series, c.Ratio, other.Series, chance(c))
		case c.Ratio > 1.1:
			advice = " The runs are noisy: more of them may show one."
		}
		lines = append(lines, fmt.Sprintf("  %s, with %s triangles against %s.%s",
			finding, whole(first.Triangles), whole(other.Triangles), advice))
	}
	return lines
}

func chance(c experiment.Contrast) string {
	if c.P < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.3f", c.P)
}

// faults gives a line to each fault of each series, with the targets at which it was found.
func faults(g *experiment.Group) (lines []string) {
	targets := map[string][]string{}
	for _, r := range g.Rows {
		for _, fault := range r.Faults {
			line := r.Series + ": " + string(fault)
			if fault == experiment.Failed {
				line += " (" + printable(r.Failure) + ")"
			}
			if !r.Sound() && fault == r.Faults[0] {
				line += ", so it is not ranked"
			}
			if targets[line] == nil {
				lines = append(lines, line)
			}
			targets[line] = append(targets[line], target(r.Key))
		}
	}
	for i, line := range lines {
		lines[i] = fmt.Sprintf("Fault of %s, at %s.", line, strings.Join(targets[line], "; "))
	}
	return lines
}

// Compare returns a table of what changed from one experiment to another, in the rows that both have, and the
// number of those.
func Compare(a, b *Report) (text string, matched int) {
	var out strings.Builder
	for _, g := range a.Summary.Groups() {
		t := table{Header: []string{
			"method", "target", "error p99 A", "B", "triangles A", "B", "update ms A", "B", "change",
			"frame ms A", "B", "change",
		}}
		for _, x := range g.Rows {
			i := slices.IndexFunc(b.Summary.Rows, func(y experiment.Row) bool { return y.Asked() == x.Asked() })
			if i < 0 {
				continue
			}
			y := &b.Summary.Rows[i]
			times := func(first, second experiment.Estimate) []string {
				return []string{
					interval(first), interval(second),
					change(experiment.Compare(first, second), x.Sound() && y.Sound()),
				}
			}
			t.Rows = append(t.Rows, slices.Concat(
				[]string{
					x.Series, asked(x.Key), figure(x.Error.P99), figure(y.Error.P99), whole(x.Triangles),
					whole(y.Triangles),
				},
				times(x.Update.Estimate, y.Update.Estimate), times(x.Frame.Estimate, y.Frame.Estimate),
			))
		}
		if matched += len(t.Rows); len(t.Rows) > 0 {
			fmt.Fprintf(&out, "\n%s\n%s", title(g.Rows[0].Key), t.text())
		}
	}
	warnings := slices.Compact(slices.Concat(a.warnings(), b.warnings()))
	return strings.TrimPrefix(strings.Join(append(warnings, out.String()), "\n"), "\n"), matched
}

func change(c experiment.Contrast, sound bool) string {
	switch {
	case !sound:
		return "faulty"
	case !c.P.Known():
		return "too few runs"
	case !c.Differs():
		return "no difference"
	}
	return fmt.Sprintf("%+.1f%% (%s)", 100*(c.Ratio-1), chance(c))
}
