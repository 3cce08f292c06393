package app

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
)

// given returns a flag's value, or another if it was left out.
func given[T any](flag *T, otherwise T) T {
	if flag != nil {
		return *flag
	}
	return otherwise
}

// listed is given for a list.
func listed[T any](flag []T, otherwise ...T) []T {
	if flag != nil {
		return flag
	}
	return otherwise
}

func names[S ~string](values []S) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}

// checkOutput refuses an output file that cannot be written, or that has none of some endings.
func checkOutput(path string, endings ...string) error {
	if !slices.Contains(endings, endingOf(path)) {
		return badinput.Errorf("--output is %q, but must end in %s", path, strings.Join(endings, " or "))
	}
	return outfile.Check(path)
}

// byEnding checks an output file, and returns what a table holds for its ending.
func byEnding[V any](path string, table map[string]V) (V, error) {
	return table[endingOf(path)], checkOutput(path, slices.Sorted(maps.Keys(table))...)
}

func endingOf(path string) string { return strings.ToLower(filepath.Ext(path)) }
