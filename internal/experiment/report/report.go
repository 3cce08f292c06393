// Package report presents a benchmark: as text for the terminal, and as files for people, papers and programs.
package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/output/outfile"
)

// A Report is a finished experiment.
type Report struct {
	experiment.Manifest
	Summary experiment.Summary
}

// Page is the file that people read.
const Page = "report.html"

// Write writes all of the report's files into the folder of the store that it sums up.
func (r *Report) Write(store *experiment.Store) error {
	if err := experiment.WriteJSON(filepath.Join(store.Folder, experiment.SummaryFile), r.Summary); err != nil {
		return err
	}
	sections, err := r.sections()
	if err != nil {
		return err
	}
	for name, fill := range map[string]func(io.Writer) error{
		"frames.csv": r.writeFrames, "benchstat.txt": r.writeBenchstat, "table.tex": r.writeLaTeX,
		Page: func(w io.Writer) error { return r.writePage(w, sections) },
	} {
		if err := outfile.Write(filepath.Join(store.Folder, name), fill); err != nil {
			return err
		}
	}
	// A sweep that has grown may number or choose these otherwise.
	plots := filepath.Join(store.Folder, experiment.PlotFolder)
	pictures := filepath.Join(store.Folder, experiment.PictureFolder)
	for _, path := range experiment.OwnFiles(store.Folder) {
		if folder := filepath.Dir(path); r.Earlier != nil && (folder == plots || folder == pictures) {
			err = cmp.Or(err, os.Remove(path))
		}
	}
	for i, s := range sections {
		for name, content := range pictureFiles(store, i+1, &s.group, s.Pictured) {
			err = cmp.Or(err, outfile.Folder(pictures), outfile.WriteBytes(filepath.Join(pictures, name), content))
		}
	}
	return cmp.Or(err, writePlots(plots, sections))
}

// writePlots writes every SVG file, even if the PDF files cannot be made.
func writePlots(folder string, sections []section) error {
	if err := outfile.Folder(folder); err != nil {
		return err
	}
	var noPDF error
	for _, s := range sections {
		for _, f := range s.Figures {
			path := filepath.Join(folder, f.name)
			if err := outfile.WriteBytes(path+".svg", f.SVG); err != nil {
				return err
			}
			if pdf, err := f.chart.pdf(); err != nil {
				noPDF = fmt.Errorf("the report is written, but %w; set TMPDIR, and give the same command again", err)
			} else if err := outfile.WriteBytes(path+".pdf", pdf); err != nil {
				return err
			}
		}
	}
	return noPDF
}

// Text returns the main tables and the verdicts, for a terminal.
func (r *Report) Text() string {
	var text strings.Builder
	for _, line := range append(r.warnings(), r.conditions()) {
		fmt.Fprintln(&text, line)
	}
	for _, g := range r.Summary.Groups() {
		fmt.Fprintf(&text, "\n%s\n%s", title(g.Rows[0].Key), overview(&g).text())
		for _, t := range []table{images(&g), atEqualError(&g)} {
			if len(t.Rows) > 0 {
				fmt.Fprintf(&text, "\n%s", t.text())
			}
		}
		fmt.Fprintf(&text, "\n%s\n", strings.Join(verdict(&g), "\n"))
	}
	return text.String()
}

// warnings are what a reader must know before any figure.
func (r *Report) warnings() (lines []string) {
	if i := slices.IndexFunc(r.Setups, func(s experiment.Setup) bool { return s.Software }); i >= 0 && r.Plan.Runs > 0 {
		lines = append(lines, fmt.Sprintf("SOFTWARE RENDERER: %s runs on the CPU. Triangles and errors hold on any "+
			"driver, but these times say nothing about a GPU.", r.Setups[i].Renderer))
	}
	for _, other := range r.Setups[1:] {
		if differences := experiment.Differences(r.Setups[0], other); len(differences) > 0 {
			lines = append(lines,
				"The runs were made on unlike setups, which differ in "+strings.Join(differences, ", ")+".")
		}
	}
	if r.Earlier != nil && r.Plan.Runs > 0 {
		lines = append(lines, "Some runs were added later, so a change in the machine's speed may look like one "+
			"between rows.")
	}
	return lines
}

func (r *Report) conditions() string {
	p, plants := &r.Plan, ""
	if p.Plants {
		plants = " --plants"
	}
	runs := fmt.Sprintf("%d runs. Times are means in ms, ± their 95%% interval over runs.", p.Runs)
	if p.Runs == 0 {
		runs = "quality alone."
	}
	return fmt.Sprintf("%dx%d, --show %s --quality %s%s, up to %d frames, %s",
		p.Width, p.Height, p.Show, p.Quality, plants, p.Frames, runs)
}

func title(k experiment.Key) string {
	return printable(fmt.Sprintf("%s over %s, seed %s", k.Flight, k.World, k.Seed))
}

// printable keeps a user's text on one line, and from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, text)
}
