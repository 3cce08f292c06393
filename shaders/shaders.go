// Package shaders holds the GLSL that methods and render passes share, and assembles shaders. A .glsl file has
// functions; a file named after a stage (.vert, .geom, .frag and so on) is an entry point.
//
// A line such as
//
//	#include "point.glsl"
//
// brings in a file, once. Sources are GLSL 4.10 core unless they begin with a #version line of their own.
//
// A constant that Go has too is written as below, in any of the module's shaders, and "go generate" fills in its value:
//
//	const float NEGLIGIBLE = 0.01; // generated from lod.Negligible
package shaders

//go:generate go test -run Constants -update

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

//go:embed *.glsl *.vert *.frag *.comp
var files embed.FS

// Files returns the shared GLSL.
func Files() fs.FS { return files }

// A Library finds the files that a shader includes: first in Text, then in Extra, then among the shared ones.
type Library struct {
	Text  map[string]string // generated files, by name
	Extra fs.FS             // may be nil
}

func (l Library) read(name string) (string, error) {
	if text, ok := l.Text[name]; ok {
		return text, nil
	}
	if l.Extra != nil {
		if text, err := fs.ReadFile(l.Extra, name); err == nil {
			return string(text), nil
		}
	}
	text, err := files.ReadFile(name)
	return string(text), err
}

// A Source is a whole shader, ready for a driver.
type Source struct {
	Text  string
	spans []span
}

// A span is a run of lines from one file. Drivers disagree about #line, so lines are traced back through these.
type span struct {
	file           string
	line, fileLine int
}

var include = regexp.MustCompile(`^#include "([^"]+)"\s*$`)

// Assemble returns an entry point with all that it includes. Each define is the rest of a #define line.
func (l Library) Assemble(entry string, defines ...string) (Source, error) {
	var source Source
	var included []string
	lines := []string{"#version 410 core"}
	for _, define := range defines {
		lines = append(lines, "#define "+define)
	}
	var expand func(name string) error
	expand = func(name string) error {
		if slices.Contains(included, name) {
			return nil
		}
		included = append(included, name)
		text, err := l.read(name)
		if err != nil {
			return err
		}
		source.spans = append(source.spans, span{name, len(lines) + 1, 1})
		for i, line := range strings.Split(text, "\n") {
			if match := include.FindStringSubmatch(line); match != nil {
				if err := expand(match[1]); err != nil {
					return fmt.Errorf("%s:%d: %w", name, i+1, err)
				}
				source.spans = append(source.spans, span{name, len(lines) + 1, i + 2})
				continue
			}
			if strings.HasPrefix(line, "#version") {
				lines[0], line = line, ""
			}
			lines = append(lines, line)
		}
		return nil
	}
	err := expand(entry)
	source.Text = strings.Join(lines, "\n")
	return source, err
}

// Mesa, AMD and Apple write a place as 0:12, and NVIDIA as 0(12).
var logPlace = regexp.MustCompile(`(?m)^((?:ERROR: |WARNING: )?)0[:(](\d+)\)?`)

// Explain returns a driver's log with its line numbers turned into the files and lines that they came from.
func (s Source) Explain(log string) string {
	return logPlace.ReplaceAllStringFunc(log, func(place string) string {
		match := logPlace.FindStringSubmatch(place)
		line, _ := strconv.Atoi(match[2])
		for _, span := range slices.Backward(s.spans) {
			if span.line <= line {
				return fmt.Sprintf("%s%s:%d", match[1], span.file, span.fileLine+line-span.line)
			}
		}
		return place
	})
}
