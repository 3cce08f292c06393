package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A table is text in cells. The first column names the row, and the others hold figures.
type table struct {
	Caption string
	Header  []string
	Rows    [][]string

	name string          // for its label
	best map[[2]int]bool // by row and column
}

// IsBest reports whether a cell is to be bold.
func (t table) IsBest(row, column int) bool { return t.best[[2]int{row, column}] }

// better has the sign of a change for the better, in each column that has a best.
var better = map[string]float64{
	"triangles": -1, "update ms": -1, "frame ms": -1, "frame p99": -1, "pop p99": -1, "pop max": -1,
	"PSNR dB": 1, "SSIM": 1, "FLIP": -1,
}

// markBest marks the best figure of each column, as it is printed, in each set of rows that compete.
func (t *table) markBest(rivals map[string][]int) {
	t.best = map[[2]int]bool{}
	for _, rows := range rivals {
		t.markBestOf(rows)
	}
}

func (t *table) markBestOf(rows []int) {
	for column, header := range t.Header {
		merits := map[int]float64{}
		for _, row := range rows {
			number, _, _ := strings.Cut(t.Rows[row][column], " ")
			if x, err := strconv.ParseFloat(number, 64); err == nil && better[header] != 0 {
				merits[row] = better[header] * x
			}
		}
		if len(merits) < 2 {
			continue
		}
		best := slices.Max(slices.Collect(maps.Values(merits)))
		for row, merit := range merits {
			t.best[[2]int{row, column}] = merit == best
		}
	}
}

// measuredOnly returns the table without the columns in which nothing was measured.
func (t table) measuredOnly() table {
	for column := len(t.Header) - 1; column > 0; column-- {
		if slices.ContainsFunc(t.Rows, func(cells []string) bool { return strings.Trim(cells[column], "- /") != "" }) {
			continue
		}
		t.Header = slices.Delete(t.Header, column, column+1)
		for row, cells := range t.Rows {
			t.Rows[row] = slices.Delete(cells, column, column+1)
		}
	}
	if len(t.Header) <= 2 { // the method and its target
		t.Rows = nil
	}
	return t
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
