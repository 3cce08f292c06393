package coords

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The words that make up the names of columns.
var (
	latitudeWords  = strings.Fields("lat lats latitude latitudes latitud decimallatitude")
	longitudeWords = strings.Fields("lon lons long lng longitude longitudes longitud decimallongitude")
	// plainWords add nothing to a name. They include the positive directions, as in "degrees_north".
	plainWords = strings.Fields("decimal dec dd deg degree degrees gps wgs n north e east")
	// otherUnitWords make a column something else than degrees north or east.
	otherUnitWords  = strings.Fields("rad radian radians s south w west min minutes sec seconds arcmin arcsec")
	minuteWords     = strings.Fields("min mins minute minutes")
	hemisphereWords = strings.Fields("ns ew hem hemi hemisphere")
	// proseWords tell a sentence from names that spaces separate.
	proseWords = strings.Fields("and then or of in for the by are is with")
)

var (
	word = regexp.MustCompile(`GPS|[A-Z]?[a-z]+|[A-Z]+`)
	// label matches what stands before the names in "# columns: lon lat".
	label = regexp.MustCompile(`^\s*#+\s*([\w ]*:\s+)?`)
	// bracket matches the space before a unit, as in "lat (deg)", which separates no columns.
	bracket = regexp.MustCompile(` +([(\[])`)
)

// A name is the words of a column's name, in lower case.
type name []string

// nameOf returns no words for a cell that begins like a number.
func nameOf(cell string) (n name) {
	if strings.IndexAny(strings.TrimSpace(cell), "+-0123456789") == 0 {
		return nil
	}
	for _, w := range word.FindAllString(cell, -1) {
		n = append(n, strings.ToLower(w))
	}
	return n
}

func (n name) has(words ...string) bool {
	return slices.ContainsFunc(n, func(w string) bool { return slices.Contains(words, w) })
}

// isPlain reports whether the name is one word, besides those that add nothing.
func (n name) isPlain() bool {
	return len(slices.DeleteFunc(slices.Clone(n), func(w string) bool { return slices.Contains(plainWords, w) })) == 1
}

func (n name) isHemisphere() bool {
	ofAxis := n.has(latitudeWords...) || n.has(longitudeWords...)
	return n.has(hemisphereWords...) || n.has("n") && n.has("s") || n.has("e") && n.has("w") ||
		ofAxis && n.has("ref", "dir", "direction")
}

// headerOf returns the layout that a line names, or nil.
func headerOf(line string) *layout {
	line = bracket.ReplaceAllString(label.ReplaceAllString(line, ""), "$1")
	for _, separator := range separators {
		l := &layout{separator: separator}
		cells := l.split(line)
		if separator == ' ' && (slices.ContainsFunc(cells, isAngle) || nameOf(line).has(proseWords...)) {
			continue
		}
		if l.findColumns(cells, latitudeWords, longitudeWords) {
			return l
		}
		if l.findColumns(cells, []string{"y"}, []string{"x"}) {
			l.doubt = "x is taken as the longitude and y as the latitude, both in degrees"
			return l
		}
	}
	return nil
}

// findColumns reports whether a header has a column for each of two sets of words, and notes what it says of them.
func (l *layout) findColumns(cells, ofLatitude, ofLongitude []string) bool {
	names := make([]name, len(cells))
	*l = layout{separator: l.separator, columns: len(cells)}
	for i, cell := range cells {
		if names[i] = nameOf(cell); names[i].isHemisphere() {
			l.hemispheres = append(l.hemispheres, i)
		}
	}
	latitudes, longitudes := candidates(names, ofLatitude, ofLongitude), candidates(names, ofLongitude, ofLatitude)
	if len(latitudes) == 0 || len(longitudes) == 0 {
		return false
	}
	l.latitude, l.longitude = latitudes[0], longitudes[0]
	l.plain = names[l.latitude].isPlain() && names[l.longitude].isPlain()
	minutesFollow := func(column int) bool { return column+1 < len(names) && names[column+1].has(minuteWords...) }
	if minutesFollow(l.latitude) && minutesFollow(l.longitude) {
		l.refusal = fmt.Errorf("the header has minutes in the column %.30q; give decimal degrees", cells[l.latitude+1])
	}
	for _, columns := range [][]int{latitudes, longitudes} {
		if first := cells[columns[0]]; len(columns) > 1 {
			l.refusal = fmt.Errorf("the header has both %.30q and %.30q; rename the one not to use",
				first, cells[columns[1]])
		} else if names[columns[0]].has(otherUnitWords...) {
			l.refusal = fmt.Errorf("the header has %.30q, but the columns must be degrees north and east", first)
		}
	}
	return true
}

// candidates returns the columns that are named by one of some words and none of others. If any of those names is
// plain, it returns only such.
func candidates(names []name, words, others []string) []int {
	const mostWords = 4
	var plain, all []int
	for i, n := range names {
		if len(n) <= mostWords && n.has(words...) && !n.has(others...) && !n.isHemisphere() {
			if all = append(all, i); n.isPlain() {
				plain = append(plain, i)
			}
		}
	}
	if plain != nil {
		return plain
	}
	return all
}

// fittedTo returns a header's layout for the row under it, which may have another separator. It returns nil if there
// is no header, or if the row has too few cells for that to be one.
func (l *layout) fittedTo(row string) *layout {
	if l == nil {
		return nil
	}
	other := *l
	if other.separator = separatorOf(row); len(other.split(row)) == l.columns {
		return &other
	}
	if cells := len(l.split(row)); cells > max(l.latitude, l.longitude) && (l.separator != ' ' || cells >= l.columns) {
		return l
	}
	return nil
}
