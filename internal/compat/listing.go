// Package compat keeps the module compatible with its releases. Tests call it to compare a listing of what was
// released with what there is now. Its own tests do so for exported names, and check the order of imports.
package compat

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

var add = flag.Bool("add", false, "add new lines to the listings of what is released")

// CheckListing fails if a line of a file is not among the current ones, or the other way round. With the flag -add, it
// adds new lines to the file. It never removes one.
func CheckListing(t *testing.T, path string, current []string) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(content), func(c rune) bool { return c == '\n' || c == '\r' })
	for _, line := range released {
		if !slices.Contains(current, line) {
			t.Errorf("released, but now changed or gone: %s", line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(released, current))))
	if *add {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range all {
		if !slices.Contains(released, line) {
			t.Errorf(`new; if it is to be kept for good, run "make freeze": %s`, line)
		}
	}
}
