package format

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decodeText reads UTF-8, or UTF-16 with a byte order mark.
func decodeText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// parseNumber takes a decimal comma too, which GIS programs write in some countries.
func parseNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
}

// A header is keys in upper case, and their values. It remembers the first that could not be read.
type header struct {
	values map[string]string
	err    error
}

func (h *header) has(key string) bool { return h.values[key] != "" }

func (h *header) text(key string) string { return strings.ToUpper(h.values[key]) }

// number returns the finite value of a key that must be there.
func (h *header) number(key string) float64 {
	x, err := parseNumber(h.values[key])
	switch {
	case !h.has(key):
		h.err = cmp.Or(h.err, fmt.Errorf("its header lacks %s", key))
	case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
		h.err = cmp.Or(h.err, fmt.Errorf("in its header, %s is %.40q, which is not a number", key, h.values[key]))
	default:
		return x
	}
	return 0
}

// numberOr is number for a key that may be left out.
func (h *header) numberOr(key string, usual float64) float64 {
	if !h.has(key) {
		return usual
	}
	return h.number(key)
}

// count is numberOr for a whole number.
func (h *header) count(key string, usual int64) int64 {
	x := h.numberOr(key, float64(usual))
	if x != math.Trunc(x) || math.Abs(x) > 1<<40 {
		h.err = cmp.Or(h.err, fmt.Errorf("in its header, %s is %v, which is not a count", key, x))
		return usual
	}
	return int64(x)
}

func (h *header) size(columns, rows string) image.Point {
	h.number(columns)
	h.number(rows)
	width, height := h.count(columns, 0), h.count(rows, 0)
	if h.err = cmp.Or(h.err, CheckSize(width, height)); h.err != nil {
		return image.Point{}
	}
	return image.Pt(int(width), int(height))
}

// noData returns the value of the first of some keys that is a number.
func (h *header) noData(keys ...string) *float64 {
	for _, key := range keys {
		if x, err := parseNumber(h.values[key]); err == nil {
			return &x
		}
	}
	return nil
}
