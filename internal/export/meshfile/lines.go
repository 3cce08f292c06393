package meshfile

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lines hands out text a line at a time.
type lines struct {
	rest       []byte
	number     int  // of the last one handed out, from 1
	unfinished bool // whether that had no end
}

func newLines(content []byte) (*lines, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return &lines{rest: content}, err
}

// next returns the next line that is not blank, without the space around it.
func (l *lines) next() (line string, ok bool) {
	for line == "" && len(l.rest) > 0 {
		end := bytes.IndexAny(l.rest, "\r\n")
		if l.number++; end < 0 {
			line, l.rest = strings.TrimSpace(string(l.rest)), nil
			l.unfinished = line != ""
			break
		}
		if bytes.HasPrefix(l.rest[end:], []byte("\r\n")) {
			end++
		}
		line, l.rest = strings.TrimSpace(string(l.rest[:end])), l.rest[end+1:]
	}
	return line, line != ""
}

// blame says that an error was in the last line.
func (l *lines) blame(err error) error {
	if l.unfinished {
		return fmt.Errorf("line %d: %w; the file ends within that line, so it may be truncated", l.number, err)
	}
	return fmt.Errorf("line %d: %w", l.number, err)
}

func parseNumber(word string) (float64, error) {
	x, err := strconv.ParseFloat(word, 64)
	switch {
	case err == nil:
		return x, nil
	case strings.Contains(word, ","):
		return 0, fmt.Errorf("%.40q is not a number; write decimal points, and spaces between numbers", word)
	}
	return 0, fmt.Errorf("%.40q is not a finite number", word)
}
