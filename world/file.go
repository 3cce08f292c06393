package world

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/terrain"
)

// Format is the newest version of the world file. Version 2 added elevation data, layers, generator 2 and the dials
// of plants and formations. A world with none of those is still written as version 1, so that an older planet opens it.
const Format = 2

// addedKeys are those that version 1 lacks.
var addedKeys = []string{
	"terrain.dem_detail", "terrain.plates", "terrain.uplift", "terrain.rain",
	"plants.enabled", "plants.trees", "plants.shrubs", "plants.grass", "plants.rocks", "plants.height", "plants.wind",
	"formations.amount",
}

// format returns the oldest version that can hold the spec.
func (s Spec) format() int {
	t, usual := s.Terrain, earth()
	if !t.Data.Empty() || !t.Added.Empty() || t.GeneratorNumber() > 1 {
		return Format
	}
	defaults := setting.Of(&usual)
	for i, key := range setting.Of(&s) {
		if slices.Contains(addedKeys, key.Key) && key.String() != defaults[i].String() {
			return Format
		}
	}
	return 1
}

// MaxFileSize is the size in bytes of the largest world file. One with every key is about 15 kB.
const MaxFileSize = 1_000_000

// Fingerprint returns 16 hexadecimal digits that stand for the radius and the heights' bits at 4096 places, and
// at 1024 more in each grid of data.
func (w *World) Fingerprint() string {
	points := icosphere.Spiral(4096)
	if data := w.Terrain.Data(); data != nil {
		for _, grid := range data.Grids {
			points = append(points, grid.Spread(1024, 0)...)
		}
	}
	shapes := make([]terrain.Shape, len(points))
	w.Terrain.Shapes(points, shapes)
	data := binary.LittleEndian.AppendUint64(nil, math.Float64bits(w.Terrain.Radius()))
	for _, s := range shapes {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(s.Height))
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}

// File returns the world file: TOML with every key, and its meaning, unit and range. It names
// [Spec.Preset], from which a later version takes any key that it has added. Paths of data count from the
// working folder.
func (w *World) File() []byte { return w.FileIn(".") }

// FileIn is [World.File] for a file that will lie in a folder.
func (w *World) FileIn(folder string) []byte {
	format := w.Spec.format()
	seed, err := toml.Marshal(map[string]Seed{"seed": w.Spec.Seed})
	if err != nil {
		panic(err) // any string is valid TOML
	}
	file := fmt.Appendf(nil, `# A world for planet. Open it with: planet --world FILE
# Any key may be left out, and then keeps the value that this preset gives it.
preset = %q

# The versions of this file's layout, and of the code that turns it into heights.
format = %d
generator = %d
# Stands for the heights. Delete it when you change them, or planet warns that they differ.
fingerprint = %q

# A whole number, or any other text, in quotes.
%s`, w.Spec.Preset(), format, w.Spec.Terrain.GeneratorNumber(), w.Fingerprint(), seed)

	spec, table := w.Spec, ""
	for _, s := range setting.Of(&spec) {
		if format == 1 && slices.Contains(addedKeys, s.Key) {
			continue
		}
		dot := strings.LastIndex(s.Key, ".")
		if next := s.Key[:max(dot, 0)]; next != table {
			table, file = next, fmt.Appendf(file, "\n[%s]\n", next)
		}
		file = appendKey(file, s.Key[dot+1:], s)
	}
	return spec.appendLists(file, folder)
}

// OmittedKeyComments returns text to put after [World.File]. It lists the keys that its format lacks, if any.
func (w *World) OmittedKeyComments() []byte {
	if w.Spec.format() == Format {
		return nil
	}
	comments := []byte(`
# These keys are newer than this file's format. They are only comments, so that an older planet opens it.
# To change one, give it to --set, or add it to its table.
`)
	for _, s := range setting.Of(new(w.Spec)) {
		if slices.Contains(addedKeys, s.Key) {
			comments = appendKey(append(comments, '\n'), "# "+s.Key, s)
		}
	}
	return comments
}

func appendKey(file []byte, name string, s setting.Setting) []byte {
	allowed := s.Allowed()
	return fmt.Appendf(file, "# %s %s%s.\n%s = %s\n", s.Doc, strings.ToUpper(allowed[:1]), allowed[1:], name, s)
}

// Set changes one key of the world file, such as "radius" to "1000km". "dem.scale" is a key of the last [[dem]] table,
// and "layer.2.gain" one of the second [[layer]]; one more than there are adds a table. On an error the spec stays as
// it was.
func (s *Spec) Set(key, value string) error {
	key = strings.ToLower(strings.TrimSpace(key))
	if key == "seed" {
		seed, err := ParseSeed(value)
		if err == nil {
			s.Seed = seed
		}
		return err
	}
	if table, rest, dotted := strings.Cut(key, "."); table == demTable || table == layerTable {
		if !dotted {
			return fmt.Errorf("%[1]s is a list of tables: write [[%[1]s]] in a file, or set %[1]s.KEY", table)
		}
		return s.setListed(table, rest, value)
	}
	known := []string{"seed"}
	for _, field := range setting.Of(s) {
		if field.Key == key {
			return field.Set(value)
		}
		known = append(known, field.Key)
	}
	hint := setting.Suggest(key, append(known, "format", "generator", "fingerprint", "preset"))
	if hint == "" || strings.Contains(hint, strconv.Quote(key)) {
		hint = `; "planet world" lists them all`
	}
	return fmt.Errorf("there is no key %q to set%s", key, hint)
}

// Read applies a world file to the spec, and returns the file's fingerprint if it has one. A file with the key
// "preset" starts from that preset instead. Letter case does not matter, except in the seed. The text is UTF-8,
// or UTF-16 with a byte order mark. Its [[dem]] or [[layer]] tables replace the spec's, and paths in them count
// from the working folder. On an error the spec stays as it was.
func (s *Spec) Read(file []byte) (fingerprint string, err error) { return s.ReadIn(".", file) }

// ReadIn is [Spec.Read] for a file that lies in a folder.
func (s *Spec) ReadIn(folder string, file []byte) (fingerprint string, err error) {
	values, tables, err := parse(file)
	if err != nil {
		return "", err
	}
	take := func(key string) (string, bool) {
		value, ok := values[key]
		delete(values, key)
		return value, ok
	}
	version := func(key string, newest int) (int, error) {
		text, given := take(key)
		n, err := strconv.Atoi(text)
		switch {
		case given && (err != nil || n < 1):
			return 0, fmt.Errorf("%s is %q, but must be a whole number from 1 to %d", key, text, newest)
		case n > newest:
			return 0, fmt.Errorf("%s is %d, but this planet only knows up to %d; the file needs a newer planet",
				key, n, newest)
		}
		return n, nil
	}
	if _, err := version("format", Format); err != nil {
		return "", err
	}
	generator, err := version("generator", terrain.Generator)
	if err != nil {
		return "", err
	}
	spec := *s
	if name, ok := take("preset"); ok {
		if spec, err = Preset(name); err != nil {
			return "", fmt.Errorf("preset: %w", err)
		}
	}
	if generator != 0 && generator != spec.Terrain.GeneratorNumber() {
		spec.Terrain.Generator = generator
	}
	if err := spec.readLists(tables, folder); err != nil {
		return "", err
	}
	fingerprint, _ = take("fingerprint")
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := spec.Set(key, values[key]); err != nil {
			return "", err
		}
	}
	*s = spec
	return strings.ToLower(fingerprint), nil
}
