package report

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/planet/planet/internal/experiment"
)

// compared returns the row of each series whose measured error is nearest to a level. Without a level, it is the one
// of least error.
func compared(g *experiment.Group, level experiment.Number) (rows []*experiment.Row) {
	for _, c := range g.Curves {
		if len(c.Rows) > 0 {
			rows = append(rows, c.Nearest(level))
		}
	}
	return rows
}

// pictureFiles returns the PNG files of a group by name: of each row that was sought at an error, and of those that
// the page shows.
func pictureFiles(store *experiment.Store, number int, g *experiment.Group, shown []*experiment.Row) map[string][]byte {
	files := map[string][]byte{}
	for _, r := range g.Rows {
		if r.AtError == 0 && !slices.Contains(shown, r) {
			continue
		}
		target := "target" + exact(r.ErrorTarget)
		if r.AtError > 0 {
			target = exact(r.AtError) + "px"
		}
		if r.Budget > 0 {
			target += fmt.Sprint("-max", r.Budget)
		}
		for kind, content := range store.Pictures(r.Case) {
			name := fileName(number, r.Flight, r.Series, target, string(kind))
			if kind == experiment.Reference {
				name = fileName(number, r.Flight, string(r.Shading), string(kind))
			}
			files[name+".png"] = content
		}
	}
	return files
}

// fileName joins a group's number and some texts into a name that any system takes.
func fileName(number int, parts ...string) string {
	name := fmt.Sprint(number)
	for _, part := range parts {
		if part != "" {
			name += "-" + url.PathEscape(strings.NewReplacer(":", "_", "#", "_").Replace(part))
		}
	}
	return name
}
