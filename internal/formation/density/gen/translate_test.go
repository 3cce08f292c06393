package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheGLSLIsUpToDate(t *testing.T) {
	want, err := translate("..", "field.go")
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../../../render/shaders/formations/density.glsl")
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("run go generate ./internal/formation/...: %v", err)
	}
}

func TestWhatWouldRoundDifferentlyIsRefused(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"builtin.go": "package density", "a.go": "package density\nfunc ratio(a, b float32) float32 { return a / b }",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := translate(folder, "a.go"); err == nil || !strings.Contains(err.Error(), "a.go:2") {
		t.Errorf("the error is %v", err)
	}
}
