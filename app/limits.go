package app

import (
	"fmt"
	"image"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/output/resume"
)

const (
	maxStillSide = 32768   // a square one takes 4 GB of memory
	maxMapSide   = 1 << 24 // in tiles
	maxMapFiles  = 1_000_000
	maxListItems = 1000
)

// A length is in metres, and may be given with a unit.
type length float64

// numbers makes the parser read each flag of a type with parse, and hold it to its limit.
func numbers[N int | float64 | length](kind string, parse func(string) (float64, error)) kong.Option {
	return kong.TypeMapper(reflect.TypeFor[N](),
		kong.MapperFunc(func(context *kong.DecodeContext, target reflect.Value) error {
			var text string
			if err := context.Scan.PopValueInto("number", &text); err != nil {
				return err
			}
			allowed := limits.Flags[context.Value.Name]
			x, err := parse(text)
			if err != nil || !allowed.Holds(x) || float64(N(x)) != x {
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
			"stillSide": strconv.Itoa(maxStillSide), "frameSide": strconv.Itoa(limits.FrameSide),
			"mapSide": strconv.Itoa(maxMapSide), "fileSide": strconv.Itoa(mapfile.MaxSide),
			"shards": strconv.Itoa(resume.MaxShards), "sheet": strconv.Itoa(limits.SheetSeeds),
		},
		kong.ValueFormatter(func(value *kong.Value) string {
			if allowed, ok := limits.Flags[value.Name]; ok {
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

// affordLevel refuses a uniform mesh that memory cannot hold as faces, as a mesh and as a model.
func affordLevel(level int) error {
	const triangleBytes = 300
	return limits.Memory("level", 20<<(2*level), triangleBytes)
}
