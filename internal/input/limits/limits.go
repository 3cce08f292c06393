// Package limits has the ranges of the flags, and refuses values beyond them. Its errors name the flag.
package limits

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/system/memory"
	"github.com/planet/planet/internal/tiles"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/render"
)

const (
	// FrameSide is the longest side of a window or a benchmark's picture. OpenGL 4.1 promises no larger texture.
	FrameSide = 16384
	// SheetSeeds is the most seeds on a contact sheet.
	SheetSeeds = 400
)

// A Range is the least and the greatest value of a number.
type Range struct{ Least, Most float64 }

// Flags has every flag that takes plain numbers. The parser holds them to it, and the help states it. Those of a view,
// sizes and shards have types of their own, which check them.
var Flags = map[string]Range{
	"altitude":      {0, 1e10},
	"at-error":      {0.1, 1000},
	"cache":         {0, 1e6},
	"count":         {1, SheetSeeds},
	"draw":          {0, 1e9},
	"error":         {0.1, 1000},
	"exaggerate":    {0, 1e4},
	"exposure":      {-20, 20},
	"extent":        {0.01, 1e9},
	"frames":        {1, flight.MaxFrames},
	"globe-zoom":    {0, tiles.MaxZoom},
	"level":         {0, uniform.MaxLevel},
	"max-error":     {lod.Negligible, 1e9},
	"max-fps":       {0, 1000},
	"max-triangles": {1, lod.MaxTriangles},
	"meter-every":   {1, flight.MaxFrames},
	"min-discharge": {0, 1e9},
	"pop-frames":    {0, flight.MaxFrames},
	"port":          {0, 65535},
	"range":         {-1e9, 1e9},
	"runs":          {0, 1000},
	"scale":         {1e-12, 1e6},
	"stereo":        {0.001, 1e9},
	"supersample":   {1, render.MaxSupersample},
	"tile":          {2, mapfile.MaxSide},
	"zoom":          {0, tiles.MaxZoom},
}

// Holds reports whether a number is in the range.
func (l Range) Holds(x float64) bool { return x >= l.Least && x <= l.Most }

func (l Range) String() string { return fmt.Sprintf("from %.8g to %.8g", l.Least, l.Most) }

// Within refuses a value that a flag could not have had, such as one from a file.
func Within[N int | float64](flag string, value N) error {
	if Flags[flag].Holds(float64(value)) {
		return nil
	}
	return badinput.Errorf("--%s is %v, but must be %v", flag, value, Flags[flag])
}

// OneOf refuses a word that is not among some, and suggests the nearest.
func OneOf[S ~string](flag string, value S, known []S) error {
	if slices.Contains(known, value) {
		return nil
	}
	words := make([]string, len(known))
	for i, word := range known {
		words[i] = string(word)
	}
	return badinput.Errorf("--%s is %q, but must be one of %s%s",
		flag, value, strings.Join(words, ", "), setting.Suggest(string(value), words))
}

// Method returns the method that --lod names among those on offer, with the parameters that it gives.
func Method(offered []gpu.Registration, text string) (gpu.Registration, error) {
	name, settings, hasSettings := strings.Cut(text, ":")
	names := methods.Names(offered)
	if err := OneOf("lod", name, names); err != nil {
		return gpu.Registration{}, err
	}
	method := offered[slices.Index(names, name)]
	if !hasSettings {
		return method, nil
	}
	method, err := method.With(settings)
	if err != nil {
		return method, badinput.Errorf("--lod %s: %w", text, err)
	}
	return method, nil
}

// Budget refuses a budget that a method cannot keep. 0 is none.
func Budget(method gpu.Registration, triangles int) error {
	allowed := Range{float64(method.BaseTriangles), lod.MaxTriangles}
	if triangles != 0 && !allowed.Holds(float64(triangles)) {
		return badinput.Errorf("--max-triangles is %d, but for %s must be %v", triangles, method.Name, allowed)
	}
	return nil
}

// Frame refuses a picture that is too large to be drawn in one piece.
func Frame(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > FrameSide {
		return badinput.Errorf("--size is %dx%d, but here each side must be from 1 to %d", size.X, size.Y, FrameSide)
	}
	return nil
}

// Memory refuses a flag that asks for more items, of some bytes each, than memory holds.
func Memory(flag string, items, bytes int) error {
	if err := memory.Check(int64(items) * int64(bytes)); err != nil {
		return badinput.Errorf("--%s is too large here: %w", flag, err)
	}
	return nil
}
