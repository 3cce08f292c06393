package app

import (
	"fmt"
	"image"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/system/memory"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/render"
)

const (
	maxStillSide = 32768   // a square one takes 4 GB of memory
	maxFrameSide = 16384   // of a window or a benchmark; OpenGL 4.1 promises no larger texture
	maxMapSide   = 1 << 24 // in tiles
	maxMapFiles  = 1_000_000
	maxShards    = 1_000_000
	maxListItems = 1000
	maxSheet     = 400 // seeds
)

// A limit is the least and the greatest value of a number.
type limit struct{ least, most float64 }

// limits has every flag that takes numbers. The parser holds them to it, and the help states it.
var limits = map[string]limit{
	"count":         {1, maxSheet},
	"error":         {0.1, 1000},
	"exaggerate":    {0, 1e4},
	"exposure":      {-20, 20},
	"extent":        {0.01, 1e9},
	"frames":        {1, flight.MaxFrames},
	"level":         {0, uniform.MaxLevel},
	"max-error":     {lod.Negligible, 1e9},
	"max-fps":       {0, 1000},
	"max-triangles": {1, lod.MaxTriangles},
	"meter-every":   {1, flight.MaxFrames},
	"range":         {-1e9, 1e9},
	"runs":          {1, 1000},
	"scale":         {1e-12, 1e6},
	"supersample":   {1, render.MaxSupersample},
	"tile":          {2, mapfile.MaxSide},
}

func (l limit) holds(x float64) bool { return x >= l.least && x <= l.most }

func (l limit) String() string { return fmt.Sprintf("from %.8g to %.8g", l.least, l.most) }

// within refuses a value that a flag could not have had, such as one from a file.
func within[N int | float64](flag string, value N) error {
	if limits[flag].holds(float64(value)) {
		return nil
	}
	return badinput.Errorf("--%s is %v, but must be %v", flag, value, limits[flag])
}

// A length is in metres, and may be given with a unit.
type length float64

// numbers makes the parser read each flag of a type with parse, and hold it to its limit.
func numbers[N int | float64 | length](kind string, parse func(string) (float64, error)) kong.Option {
	return kong.TypeMapper(reflect.TypeFor[N](), kong.MapperFunc(func(context *kong.DecodeContext, target reflect.Value) error {
		var text string
		if err := context.Scan.PopValueInto("number", &text); err != nil {
			return err
		}
		allowed := limits[context.Value.Name]
		x, err := parse(text)
		if err != nil || !allowed.holds(x) || float64(N(x)) != x {
			return fmt.Errorf("%q is not %s %v", text, kind, allowed)
		}
		target.Set(reflect.ValueOf(N(x)))
		return nil
	}))
}

// limitOptions are what the parser needs to keep to the limits, and to state them.
func limitOptions() []kong.Option {
	return []kong.Option{
		numbers[int]("a whole number", setting.ParseNumber),
		numbers[float64]("a number", setting.ParseNumber),
		numbers[length]("a length, such as 2 or 5km, in metres", setting.ParseLength),
		kong.Vars{
			"stillSide": strconv.Itoa(maxStillSide), "frameSide": strconv.Itoa(maxFrameSide), "mapSide": strconv.Itoa(maxMapSide),
			"fileSide": strconv.Itoa(mapfile.MaxSide), "shards": strconv.Itoa(maxShards), "sheet": strconv.Itoa(maxSheet),
		},
		kong.ValueFormatter(func(value *kong.Value) string {
			if allowed, ok := limits[value.Name]; ok {
				return fmt.Sprintf("%s Range: %v.", value.Help, strings.TrimPrefix(allowed.String(), "from "))
			}
			return value.Help
		}),
	}
}

// checkLists refuses a list that was given empty or too long, or whose text the parser altered as it split it.
func checkLists(command *kong.Context) error {
	for _, step := range command.Path {
		switch f := step.Flag; {
		case f == nil || !f.IsSlice():
		case f.Target.Len() == 0 || f.Target.Len() > maxListItems:
			return fmt.Errorf("--%s has %d items, but must have from 1 to %d", f.Name, f.Target.Len(), maxListItems)
		case strings.ContainsRune(fmt.Sprint(f.Target), utf8.RuneError):
			return fmt.Errorf("--%s is not UTF-8 text", f.Name)
		}
	}
	return nil
}

func parseSize(text string, longest int) (size image.Point, err error) {
	width, height, _ := strings.Cut(strings.ToLower(text), "x")
	size.X, _ = strconv.Atoi(width) // a failure gives a number that is refused below
	size.Y, _ = strconv.Atoi(height)
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > longest {
		return size, fmt.Errorf("%q is not WIDTHxHEIGHT with each from 1 to %d, such as 1280x720", text, longest)
	}
	return size, nil
}

// checkFrame refuses a picture that is too large to be drawn in one piece.
func checkFrame(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxFrameSide {
		return badinput.Errorf("--size is %dx%d, but here each side must be from 1 to %d", size.X, size.Y, maxFrameSide)
	}
	return nil
}

// afford refuses a flag that asks for more items, of some bytes each, than memory holds.
func afford(flag string, items, bytes int) error {
	if err := memory.Check(int64(items) * int64(bytes)); err != nil {
		return badinput.Errorf("--%s is too large here: %w", flag, err)
	}
	return nil
}

// affordLevel refuses a uniform mesh that memory cannot hold as faces, as a mesh and as a model.
func affordLevel(level int) error {
	const triangleBytes = 300
	return afford("level", 20<<(2*level), triangleBytes)
}
