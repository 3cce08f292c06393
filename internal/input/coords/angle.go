package coords

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/planet/planet/internal/input/setting"
)

var (
	typography = strings.NewReplacer(",", ".", "\u2212", "-", "º", "°", "′", "'", "’", "'",
		"″", `"`, "”", `"`, "''", `"`)
	hasHemisphere = regexp.MustCompile(`(?i)^\s*[NSEW]|[NSEW]\s*$`)
	// sexagesimal matches a sign, whole degrees, minutes, and perhaps seconds.
	sexagesimal = regexp.MustCompile(`^([+-]?)(\d+)[°:] *([\d.]+)(?:[':] *(?:([\d.]+)"?)?)?$`)
	hemispheres = map[string]rune{
		"n": 'N', "s": 'S', "e": 'E', "w": 'W', "north": 'N', "south": 'S', "east": 'E', "west": 'W',
	}
)

// hemisphereOf returns N, S, E or W if a cell is nothing but one of those, and else 0.
func hemisphereOf(cell string) rune {
	if cell = strings.TrimSpace(cell); cell == "" || cell[0] < 'A' { // a number, most likely
		return 0
	}
	return hemispheres[strings.ToLower(cell)]
}

func isLatitudes(hemisphere rune) bool { return hemisphere == 'N' || hemisphere == 'S' }

// An angle is in degrees, with the letter of its hemisphere or 0. South and west are negative.
type angle struct {
	degrees    float64
	hemisphere rune
}

// parseAngle reads decimal degrees, or degrees with minutes and seconds. They may have a sign, or a hemisphere before
// or after them, but not both.
func parseAngle(cell string) (a angle, ok bool) {
	if x, err := setting.ParseNumber(cell); err == nil {
		return angle{degrees: x}, true
	}
	text := strings.TrimSpace(typography.Replace(cell))
	if letter := hasHemisphere.FindStringIndex(text); letter != nil {
		a.hemisphere = hemisphereOf(text[letter[0]:letter[1]])
		text = strings.TrimSpace(text[:letter[0]] + text[letter[1]:])
		if strings.HasPrefix(text, "-") {
			return a, false
		}
	}
	if a.degrees, ok = parseDegrees(text); a.hemisphere == 'S' || a.hemisphere == 'W' {
		a.degrees = -a.degrees
	}
	return a, ok
}

func parseDegrees(text string) (degrees float64, ok bool) {
	parts := sexagesimal.FindStringSubmatch(text)
	if parts == nil {
		degrees, err := setting.ParseNumber(strings.TrimSuffix(text, "°"))
		return degrees, err == nil
	}
	for i, digits := range parts[2:] {
		x, err := setting.ParseNumber("0" + digits)
		if err != nil || i > 0 && x >= 60 {
			return 0, false
		}
		degrees += x / math.Pow(60, float64(i))
	}
	if parts[1] == "-" {
		degrees = -degrees
	}
	return degrees, true
}

func isAngle(cell string) bool {
	_, ok := parseAngle(cell)
	return ok
}

// placeOf reads two cells. With anyOrder, their hemispheres may say that the longitude comes first.
func placeOf(latitude, longitude string, anyOrder bool) (Place, error) {
	north, northOK := parseAngle(latitude)
	east, eastOK := parseAngle(longitude)
	if anyOrder && eastOK && isLatitudes(east.hemisphere) && !isLatitudes(north.hemisphere) {
		return placeOf(longitude, latitude, false)
	}
	switch {
	case !northOK || math.Abs(north.degrees) > 90 || north.hemisphere != 0 && !isLatitudes(north.hemisphere):
		return Place{}, fmt.Errorf("the latitude is %.60q, but must be degrees from -90 to 90, such as -33.9 or 33.9S",
			latitude)
	case !eastOK || isLatitudes(east.hemisphere):
		return Place{}, fmt.Errorf("the longitude is %.60q, but must be degrees, such as -18.4 or 18.4W", longitude)
	}
	return Place{north.degrees, east.degrees}, nil
}
