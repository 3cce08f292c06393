// Package coords reads latitudes and longitudes: tables of them, as people type them and programs save them, and
// regions.
package coords

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/planet/planet/internal/system/memory"
)

// MaxRows is the most places in a table.
const MaxRows = 100_000_000

const (
	placeBytes  = 16
	maxTitles   = 10  // lines above the first place that are neither blank, a remark nor a header
	maxRowLines = 100 // over which the quoted cells of a row may run
)

// A Place is in degrees.
type Place struct{ Latitude, Longitude float64 }

// A Table is the places in a file, and what its reader had to assume.
type Table struct {
	Places   []Place
	Warnings []string
}

var (
	// A remark is not a spreadsheet's error, such as #DIV/0!, which stands where a place should.
	remark   = regexp.MustCompile(`^\s*#([^A-Z]|[A-Z][a-z]|$)`)
	openCell = regexp.MustCompile(`(^|[\t;|,])"([^"]|"")*$`)
)

// Read returns the places in a table. A header names its columns, and may be a remark or have title lines above it.
// With no header they are latitude, then longitude. Blank rows and other lines that begin with # are skipped.
// A row that could mean another place is refused, or read with a warning. An error names the line.
func Read(from io.Reader) (Table, error) {
	lines := bufio.NewScanner(transform.NewReader(from, unicode.BOMOverride(transform.Nop)))
	lines.Split(scanAnyLines)
	r := reader{warned: map[string]bool{}}
	for lines.Scan() {
		r.line++
		line := lines.Text()
		inTable := (r.layout != nil || r.header != nil) && !remark.MatchString(line)
		for first := r.line; inTable && endsInsideCell(line); r.line++ {
			if !lines.Scan() || r.line-first == maxRowLines {
				return Table{}, fmt.Errorf("line %d opens a quotation that does not end", first)
			}
			line += " " + lines.Text()
		}
		if err := r.take(line); err != nil {
			return Table{}, fmt.Errorf("line %d: %w", r.line, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return Table{}, fmt.Errorf("line %d is too long for a row of lat,lon", r.line+1)
	case err == nil && r.Places == nil && r.lastTitle != nil:
		return Table{}, r.lastTitle
	default:
		return r.Table, err
	}
}

// A reader takes a table line by line.
type reader struct {
	Table
	line   int
	layout *layout // of the rows, once one has been read
	header *layout // that no row has followed yet
	warned map[string]bool

	above     string // the last title or remark before the first row
	reversed  string // one of those that speaks of longitude before latitude
	titles    int
	lastTitle error // why the last title is no place, unless a header followed it
}

// warn adds a warning, once for each format.
func (r *reader) warn(format string, args ...any) {
	if !r.warned[format] {
		r.warned[format] = true
		r.Warnings = append(r.Warnings, fmt.Sprintf("line %d: ", r.line)+fmt.Sprintf(format, args...))
	}
}

func (r *reader) take(line string) error {
	if strings.Trim(line, "\t;|,\" \u00a0") == "" {
		return nil
	}
	isRemark := remark.MatchString(line)
	var notPlace error
	if r.layout != nil && r.header == nil && !isRemark {
		var place Place
		if place, notPlace = r.layout.read(line, r); notPlace == nil {
			return r.add(place)
		}
	}
	// Files that were joined have a header each. Only a plain one replaces another, since prose can look like one.
	switch h := headerOf(line); {
	case h != nil && (h.plain || r.layout == nil && r.header == nil):
		r.header, r.lastTitle = h, nil
	case notPlace != nil:
		return notPlace
	case !isRemark:
		return r.takeFirstRow(line)
	}
	r.notePreamble(line)
	return nil
}

var longitudeFirst = regexp.MustCompile(`(?i)(^|[^a-z])(lon|lng).*[^a-z]lat`)

func (r *reader) notePreamble(line string) {
	if r.above = line; longitudeFirst.MatchString(line) {
		r.reversed = line
	}
}

// takeFirstRow settles the layout by a line that follows a header or the titles, unless that is a title too.
func (r *reader) takeFirstRow(line string) error {
	l := r.header.fittedTo(line)
	named := l != nil
	if !named {
		l = &layout{separator: separatorOf(line), longitude: 1}
	}
	place, err := l.read(line, r)
	switch {
	case err != nil && r.layout == nil && r.titles < maxTitles && !l.looksLikeRow(line, r.header != nil):
		r.titles, r.lastTitle = r.titles+1, fmt.Errorf("line %d: %w", r.line, err)
		r.notePreamble(line)
		return nil
	case err == nil && !named:
		err = r.checkUnnamed(l, line)
	case err == nil && l.doubt != "":
		r.warn("%s", l.doubt)
	}
	if err != nil {
		return err
	}
	r.layout, r.header = l, nil
	return r.add(place)
}

// checkUnnamed is for the first row of a table with no header. It refuses one that may not be latitude, longitude.
func (r *reader) checkUnnamed(l *layout, line string) error {
	cells := l.split(line)
	l.width = len(cells)
	switch isHeading := len(l.split(strings.TrimLeft(r.above, "# \t"))) == len(cells); {
	case hasHemisphere.MatchString(cells[0]) || hemisphereOf(cells[1]) != 0: // which settles the order
	case r.reversed != "":
		return fmt.Errorf("%.60q puts longitude first, but is no header of these columns; write one such as lon,lat",
			r.reversed)
	case isHeading && l.separator != ' ' && !remark.MatchString(r.above):
		return fmt.Errorf("the header above, %.60q, does not name the columns lat and lon", r.above)
	case isHeading:
		r.warn("%.60q does not name the columns lat and lon, so they are taken to come in that order", r.above)
	}
	return checkSurplus(pairLetters(cells), r)
}

// add is append within the limits on rows and memory.
func (r *reader) add(place Place) error {
	if len(r.Places) == MaxRows {
		return fmt.Errorf("a table may have at most %d rows", MaxRows)
	}
	if len(r.Places) == cap(r.Places) {
		// The old array, the new one, and earlier ones that await collection.
		if err := memory.Check(4 * placeBytes * int64(len(r.Places))); err != nil {
			return fmt.Errorf("%w; split the table", err)
		}
	}
	r.Places = append(r.Places, place)
	return nil
}

// endsInsideCell reports whether a line breaks off within a quoted cell, which the next one continues.
func endsInsideCell(line string) bool {
	return strings.Count(line, `"`)%2 == 1 && openCell.MatchString(line)
}

// scanAnyLines also ends a line at a lone carriage return.
func scanAnyLines(data []byte, atEOF bool) (int, []byte, error) {
	for i, c := range data {
		if c == '\n' {
			break
		}
		if c == '\r' && i+1 < len(data) && data[i+1] != '\n' {
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}
