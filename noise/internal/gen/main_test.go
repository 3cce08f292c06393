package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestCommittedKernelsAreCurrent(t *testing.T) {
	files, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join("..", "kernel", name))
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date (%v): run go generate ./noise/...", name, err)
		}
	}
}
