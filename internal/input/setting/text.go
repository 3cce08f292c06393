package setting

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// ParseNumber reads a finite decimal number.
func ParseNumber(text string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) || strings.ContainsAny(text, "xX_") {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return x, nil
}

// ParseLength reads a finite length and returns it in metres, the unit it has if none is given.
func ParseLength(text string) (float64, error) {
	digits, times, over := strings.ToLower(strings.TrimSpace(text)), 1.0, 1.0
	for _, unit := range []struct {
		suffix      string
		times, over float64
	}{{"km", 1000, 1}, {"cm", 1, 100}, {"mm", 1, 1000}, {"m", 1, 1}} {
		if rest, ok := strings.CutSuffix(digits, unit.suffix); ok {
			digits, times, over = rest, unit.times, unit.over
			break
		}
	}
	x, err := ParseNumber(digits)
	if x = x * times / over; err != nil || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%q is not a length, such as 2, 2m or 6371km", text)
	}
	return x, nil
}

// Suggest returns a sentence to append to an error about an unknown name, or nothing if no known one is close.
// A name matches the last part of a dotted one, too.
func Suggest(name string, known []string) string {
	const longest = 100 // bounds the quadratic work
	last := func(s string) string { return s[strings.LastIndex(s, ".")+1:] }
	best, nearest := "", 2*max(2, len(last(name))/3)+2
	for _, candidate := range known {
		if len(name) > longest {
			break
		}
		distance := min(2*levenshtein.ComputeDistance(name, candidate),
			2*levenshtein.ComputeDistance(last(name), last(candidate))+1)
		if distance < nearest {
			best, nearest = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
