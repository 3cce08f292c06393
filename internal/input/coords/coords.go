// Package coords reads tables of latitudes and longitudes, as people type them and spreadsheets save them.
package coords

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/system/memory"
)

// MaxRows is the most places in a table.
const MaxRows = 100_000_000

const placeBytes = 16

// maxPreamble is the most lines, not counting blank ones, that may stand above the first place.
const maxPreamble = 10

// maxRowLines is the most lines over which the quoted cells of a row may run.
const maxRowLines = 100

// A Place is in degrees.
type Place struct{ Latitude, Longitude float64 }

// A layout says how a table's lines are to be read.
type layout struct {
	separator           rune
	latitude, longitude int // columns
	columns             int // in the header, or 0 without one
}

var (
	// A remark is not a spreadsheet's error, such as #DIV/0!, which stands where a place should.
	remark         = regexp.MustCompile(`^\s*#([^A-Z]|[A-Z][a-z]|$)`)
	openCell       = regexp.MustCompile(`(^|[\t;|,])"([^"]|"")*$`)
	separators     = []rune{'\t', ';', '|', ',', ' '}
	latitudeNames  = []string{"lat", "latitude"}
	longitudeNames = []string{"lon", "long", "lng", "longitude"}
)

// Read returns the places in a table. Its columns are named by a header, which may have title lines above it.
// With no header they are latitude, then longitude. Blank rows and lines that begin with # are skipped.
// An error names the line.
func Read(r io.Reader) ([]Place, error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Split(scanAnyLines)
	var (
		places   []Place
		table    *layout
		preamble []error // what each line above the table would be, if it was meant as a place
		above    string  // the last of those lines
	)
	number := 0
	for lines.Scan() {
		number++
		line := lines.Text()
		if strings.Trim(line, "\t;|,\" \u00a0") == "" {
			continue
		}
		if table == nil {
			if table = header(line); table != nil {
				continue
			}
		}
		if remark.MatchString(line) {
			continue
		}
		for first := number; table != nil && endsInsideCell(line); number++ {
			if !lines.Scan() || number-first == maxRowLines {
				return nil, fmt.Errorf("line %d opens a quotation that does not end", first)
			}
			line += " " + lines.Text()
		}
		guess := table
		if guess == nil {
			guess = &layout{separator: separatorOf(line), longitude: 1}
		}
		place, err := guess.read(line)
		if err != nil {
			err = fmt.Errorf("line %d: %w", number, err)
			if table != nil || guess.hasNumber(line) || len(preamble) == maxPreamble {
				return nil, err
			}
			preamble, above = append(preamble, err), line
			continue
		}
		if table == nil && len(preamble) > 0 && guess.separator != ' ' && len(guess.split(above)) == len(guess.split(line)) {
			return nil, fmt.Errorf("line %d: the header above, %.60q, does not name the columns lat and lon", number, above)
		}
		if places, err = add(places, place); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		table = guess
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d is too long for a row of lat,lon", number+1)
	case err == nil && table == nil && len(preamble) > 0:
		return nil, preamble[len(preamble)-1]
	default:
		return places, err
	}
}

// add is append within the limits on rows and memory.
func add(places []Place, place Place) ([]Place, error) {
	if len(places) == MaxRows {
		return nil, fmt.Errorf("a table may have at most %d rows", MaxRows)
	}
	if len(places) == cap(places) {
		// The old array, the new one, and earlier ones that await collection.
		if err := memory.Check(4 * placeBytes * int64(len(places))); err != nil {
			return nil, fmt.Errorf("%w; split the table", err)
		}
	}
	return append(places, place), nil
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

func separatorOf(line string) rune {
	for _, separator := range separators {
		if strings.ContainsRune(strings.TrimSpace(line), separator) {
			return separator
		}
	}
	return ','
}

func (l *layout) split(line string) []string {
	switch {
	case l.separator == ' ':
		return strings.Fields(line)
	case !strings.Contains(line, `"`):
		return strings.Split(line, string(l.separator))
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = l.separator, true, l.separator != '\t'
	cells, _ := reader.Read() // with lazy quotes, any line is a record
	return cells
}

// header returns the layout that a line names, or nil. A name may be followed by a unit, as in "Lat (deg)".
func header(line string) *layout {
	for _, separator := range separators {
		l := &layout{separator: separator}
		cells := l.split(strings.ToLower(line))
		column := func(names []string) int {
			return slices.IndexFunc(cells, func(cell string) bool {
				words := strings.FieldsFunc(cell, func(c rune) bool { return c < 'a' || c > 'z' })
				return len(words) > 0 && len(words) <= 3 && slices.Contains(names, words[0])
			})
		}
		l.latitude, l.longitude, l.columns = column(latitudeNames), column(longitudeNames), len(cells)
		if l.latitude >= 0 && l.longitude >= 0 && (separator != ' ' || len(cells) == 2) {
			return l
		}
	}
	return nil
}

// hasNumber reports whether a line that is not a place has a number where a place would, and so is no title.
func (l *layout) hasNumber(line string) bool {
	cells := l.split(line)
	return l.separator != ' ' && slices.ContainsFunc(cells[:min(2, len(cells))], func(cell string) bool {
		_, err := degrees(cell)
		return err == nil
	})
}

func (l *layout) read(line string) (Place, error) {
	cells := l.split(line)
	if len(cells) <= max(l.latitude, l.longitude) {
		return Place{}, fmt.Errorf("%.60q has too few columns for lat and lon", line)
	}
	filled := len(cells)
	for filled > 0 && strings.TrimSpace(cells[filled-1]) == "" {
		filled--
	}
	// "12,5,45,25" may well be two numbers with decimal commas.
	if l.separator == ',' && (l.columns > 0 && filled > l.columns || l.columns == 0 && filled > 2 && !strings.Contains(cells[0]+cells[1], ".")) {
		return Place{}, fmt.Errorf("%.60q has more columns than lat,lon: name them in a header, and with decimal commas separate them by semicolons", line)
	}
	latitude, err := degrees(cells[l.latitude])
	if err != nil || math.Abs(latitude) > 90 {
		return Place{}, fmt.Errorf("the latitude is %.60q, but must be a number of degrees from -90 to 90", cells[l.latitude])
	}
	longitude, err := degrees(cells[l.longitude])
	if err != nil {
		return Place{}, fmt.Errorf("the longitude is %.60q, but must be a number of degrees", cells[l.longitude])
	}
	return Place{latitude, longitude}, nil
}

var typography = strings.NewReplacer(",", ".", "\u2212", "-", "°", "")

func degrees(cell string) (float64, error) { return setting.ParseNumber(typography.Replace(cell)) }
