package report

import (
	_ "embed" // for the page
	"encoding/base64"
	"fmt"
	"html/template"
	"io"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/lod/meter"
)

//go:embed page.html
var pageSource string

// A section is what the page shows of a group.
type section struct {
	Title    string
	Verdict  []string
	Figures  []figureFile
	Tables   []table
	Details  []table
	Pictured []*experiment.Row

	group experiment.Group
}

func (r *Report) sections() (sections []section, err error) {
	for i, g := range r.Summary.Groups() {
		s := section{
			Title: title(g.Rows[0].Key), Verdict: verdict(&g), Details: details(&g), group: g,
			Tables: []table{atEqualError(&g), overview(&g), images(&g)},
		}
		_, level := g.Levels()
		rows := compared(&g, level)
		if s.Figures, err = r.figures(i+1, &g, rows); err != nil {
			return nil, fmt.Errorf("plotting %s: %w", s.Title, err)
		}
		for _, row := range rows {
			if row.Metering.Picture != nil {
				s.Pictured = append(s.Pictured, row)
			}
		}
		sections = append(sections, s)
	}
	return sections, nil
}

func (r *Report) writePage(w io.Writer, sections []section) error {
	page := template.Must(template.New("page").Funcs(template.FuncMap{
		"target": target, "figure": figure,
		"data": func(kind string, content []byte) template.URL {
			return template.URL("data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(content))
		},
		"tint": func(ratio float64) string {
			c := meter.ErrorColor(ratio)
			return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
		},
	}).Parse(pageSource))
	return page.Execute(w, struct {
		*experiment.Manifest
		Warnings              []string
		Conditions            string
		Sections              []section
		Significance, Percent float64
	}{&r.Manifest, r.warnings(), r.conditions(), sections, experiment.Significance, 100 * experiment.Noticeable})
}
