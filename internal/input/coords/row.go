package coords

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A layout says how a table's rows are to be read.
type layout struct {
	separator           rune
	latitude, longitude int   // columns
	hemispheres         []int // columns that hold N, S, E or W
	columns             int   // in the header, or 0 without one
	width               int   // of the first row, if there is no header

	plain   bool   // the header's names for both are just names, with no other words than units
	doubt   string // a warning about the header
	refusal error  // why no row can be read under it
}

var (
	separators = []rune{'\t', ';', '|', ',', ' '}
	// In "-33,925 18,424" the commas cannot separate, since a space parts the digits between them.
	decimalCommas = regexp.MustCompile(`^[^ ,]*\d(,\d+[^ ,]*)?( +[^ ,]*\d(,\d+)?[^ ,]*)+$`)
)

func separatorOf(line string) rune {
	line = strings.TrimSpace(line)
	for _, separator := range separators {
		if strings.ContainsRune(line, separator) && (separator != ',' || !decimalCommas.MatchString(line)) {
			return separator
		}
	}
	return ','
}

func (l *layout) split(line string) []string {
	switch {
	case !strings.Contains(line, `"`) && l.separator == ' ':
		return strings.Fields(line)
	case !strings.Contains(line, `"`):
		return strings.Split(line, string(l.separator))
	case l.separator == ' ':
		line = strings.TrimSpace(line)
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = l.separator, true, l.separator != '\t'
	cells, _ := reader.Read() // with lazy quotes, any line is a record
	return cells
}

// looksLikeRow reports whether a line that is no place was meant as one, and so must not be skipped as a title.
func (l *layout) looksLikeRow(line string, afterHeader bool) bool {
	cells := l.split(line)
	hasDigit := func(cell string) bool { return strings.ContainsAny(cell, "0123456789") }
	switch {
	case afterHeader:
		return hasDigit(line)
	case l.separator != ' ' && slices.ContainsFunc(cells[:min(2, len(cells))], isAngle):
		return true
	}
	return len(cells) > 1 && hasDigit(cells[0]) && hasDigit(cells[1])
}

func (l *layout) read(line string, r *reader) (Place, error) {
	if l.refusal != nil {
		return Place{}, l.refusal
	}
	cells := l.split(line)
	if err := l.checkWidth(line, cells); err != nil {
		return Place{}, err
	}
	if l.columns == 0 {
		cells = pairLetters(cells)
	}
	latitude, longitude := cells[l.latitude], cells[l.longitude]
	for i, cell := range cells {
		switch letter := hemisphereOf(cell); {
		case i == l.latitude || i == l.longitude:
		case slices.Contains(l.hemispheres, i) && isLatitudes(letter):
			latitude += string(letter)
		case slices.Contains(l.hemispheres, i) && letter != 0:
			longitude += string(letter)
		case slices.Contains(l.hemispheres, i) && strings.TrimSpace(cell) != "":
			return Place{}, fmt.Errorf("the hemisphere is %.60q, but must be N, S, E or W", cell)
		case letter != 0 && l.columns == 0:
			return Place{}, fmt.Errorf(`%.60q has a stray %q: write degrees as 33.925S or 33°55'30"S`, line, cell)
		case letter == 'S' || letter == 'W':
			r.warn("the cell %q is not taken for a hemisphere; if it is one, name its column ns or ew", cell)
		}
	}
	return placeOf(latitude, longitude, l.columns == 0)
}

// checkWidth refuses a row whose cells may not be in the columns that the header, or the first row, gives them.
func (l *layout) checkWidth(line string, cells []string) error {
	// With spaces between them, an empty cell leaves no trace and shifts the rest.
	shifted := l.separator == ' ' && len(cells) < l.columns && l.latitude+l.longitude > 1
	if len(cells) <= max(l.latitude, l.longitude) || shifted {
		return fmt.Errorf("%.60q has too few columns for lat and lon", line)
	}
	for strings.TrimSpace(cells[len(cells)-1]) == "" && len(cells) > 2 {
		cells = cells[:len(cells)-1]
	}
	expected := max(l.columns, l.width)
	surplus := cells[min(max(expected, 2), len(cells)):]
	switch {
	case len(surplus) == 0 && l.columns > 0:
	// "12,5,45,25" may well be two numbers with decimal commas.
	case l.separator == ',' && (l.columns > 0 ||
		len(pairLetters(cells)) > 2 && !strings.Contains(cells[0]+cells[1], ".")):
		return fmt.Errorf("%.60q has more columns than lat,lon: name them in a header, "+
			"and with decimal commas separate them by semicolons", line)
	case expected > 0 && slices.ContainsFunc(surplus, func(cell string) bool {
		return isAngle(cell) || hemisphereOf(cell) != 0
	}):
		return fmt.Errorf("%.60q has the surplus cell %.20q, so it is not clear which are lat and lon; "+
			"name every column in a header, an index too", line, surplus[0])
	}
	return nil
}

// checkSurplus looks at the numbers after the first two of a row with no header.
func checkSurplus(cells []string, r *reader) error {
	if !slices.ContainsFunc(cells[2:], isAngle) {
		return nil
	}
	isWhole := func(cell string) bool { return strings.Trim(cell, "+- 0123456789°") == "" }
	if isWhole(cells[0]) && (len(cells) > 3 || !isWhole(cells[1])) {
		return fmt.Errorf("%.20q may be an index or whole degrees, since the surplus cell %.20q follows; "+
			"name the columns in a header", cells[0], cells[2])
	}
	r.warn("there is no header, so the first two columns are taken as lat and lon, and %.20q is ignored", cells[2])
	return nil
}

// pairLetters joins the cells of a row such as "33.9 S 18.4 E" or "S 33.9 E 18.4" into its two angles.
func pairLetters(cells []string) []string {
	for first := range 2 {
		if len(cells) >= 4 && hemisphereOf(cells[first]) != 0 && hemisphereOf(cells[first+2]) != 0 {
			angle := func(at int) string { return cells[at+1-first] + string(hemisphereOf(cells[at+first])) }
			return append([]string{angle(0), angle(2)}, cells[4:]...)
		}
	}
	return cells
}
