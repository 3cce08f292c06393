package world

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/planet/planet/elevation"
	"github.com/planet/planet/internal/input/datapath"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/terrain"
)

// The names of the tables that a world file may have many of.
const demTable, layerTable = "dem", "layer"

// setItem changes a key of one of a list's items. The key is "N.NAME" for item N from 1, "all.NAME", or "NAME" for the
// last. One beyond the last adds an item, and so does the first key of an empty list.
func setItem[T comparable](
	list *terrain.List[T], table, key string, fresh T, set func(item *T, name string) error,
) error {
	items := list.Items()
	if name, all := strings.CutPrefix(key, "all."); all {
		for n := range max(len(items), 1) {
			if err := setItem(list, table, fmt.Sprint(n+1, ".", name), fresh, set); err != nil {
				return err
			}
		}
		return nil
	}
	number, name := max(len(items), 1), key
	if digits, rest, numbered := strings.Cut(key, "."); numbered {
		if number, _ = strconv.Atoi(digits); number < 1 || number > len(items)+1 {
			return fmt.Errorf("there is no %s %q: this world has %d, which count from 1", table, digits, len(items))
		}
		name = rest
	}
	if number > len(items) {
		items = append(items, fresh)
	}
	if err := set(&items[number-1], name); err != nil {
		return fmt.Errorf("%s %d: %w", table, number, err)
	}
	*list = terrain.ListOf(items...)
	return nil
}

// setKey changes a key of an item, which has some more keys besides its settings.
func setKey[T any](item *T, name, value string, more ...string) error {
	for _, s := range setting.Of(item) {
		if s.Key == name {
			return s.Set(value)
		}
		more = append(more, s.Key)
	}
	return fmt.Errorf("there is no key %q%s", name,
		cmp.Or(setting.Suggest(name, more), "; the keys are "+strings.Join(more, ", ")))
}

// setSource changes a key of a [[dem]] table. A path counts from a folder.
func setSource(s *elevation.Source, name, value, folder string) error {
	if name != "file" {
		return setKey(s, name, value, "file")
	}
	if s.File = datapath.Resolve(folder, value); value == "" {
		return errors.New("file is empty")
	}
	return nil
}

// setListed changes a key that begins with the name of one of those tables.
func (s *Spec) setListed(table, key, value string) error {
	if table == layerTable {
		return setItem(&s.Terrain.Added, table, key, terrain.NewLayer(terrain.FBM),
			func(l *terrain.Layer, name string) error { return setKey(l, name, value) })
	}
	return setItem(&s.Terrain.Data, table, key, elevation.Source{}, func(source *elevation.Source, name string) error {
		if source.File == "" && name != "file" {
			return errors.New("it has no file; name one with --dem")
		}
		return setSource(source, name, value, ".")
	})
}

// readItems returns the list that some tables give. Each must have one key.
func readItems[T comparable](
	tables []map[string]string, table, required string, fresh T, set func(item *T, name, value string) error,
) (list terrain.List[T], err error) {
	for i, values := range tables {
		item := fresh
		for _, name := range slices.Sorted(maps.Keys(values)) {
			err = cmp.Or(err, set(&item, name, values[name]))
		}
		if _, given := values[required]; !given {
			err = cmp.Or(err, fmt.Errorf("it lacks the key %s", required))
		}
		if err != nil {
			return list, fmt.Errorf("%s %d: %w", table, i+1, err)
		}
		list = list.With(item)
	}
	return list, nil
}

// readLists replaces those lists for which a file has tables.
func (s *Spec) readLists(tables map[string][]map[string]string, folder string) (err error) {
	if found, given := tables[demTable]; given {
		s.Terrain.Data, err = readItems(found, demTable, "file", elevation.Source{},
			func(source *elevation.Source, name, value string) error {
				return setSource(source, name, value, folder)
			})
	}
	if found, given := tables[layerTable]; given && err == nil {
		s.Terrain.Added, err = readItems(found, layerTable, "type", terrain.NewLayer(""),
			func(l *terrain.Layer, name, value string) error { return setKey(l, name, value) })
	}
	return err
}

// appendLists adds the tables to a file in a folder. Data has only the keys that are set.
func (s Spec) appendLists(file []byte, folder string) []byte {
	for _, source := range s.Terrain.Data.Items() {
		file = fmt.Appendf(file, "\n[[%s]]\n%s\n", demTable, datapath.Line(folder, source.File))
		for _, key := range setting.Of(&source) {
			if !key.IsZero() {
				file = fmt.Appendf(file, "%s = %s\n", key.Key, key)
			}
		}
	}
	for _, layer := range s.Terrain.Added.Items() {
		file = fmt.Appendf(file, "\n[[%s]]\n", layerTable)
		usual := setting.Of(new(terrain.NewLayer(layer.Type)))
		for i, key := range setting.Of(&layer) {
			if layer.Reads(key.Key) || key.String() != usual[i].String() {
				file = appendKey(file, key.Key, key)
			}
		}
	}
	return file
}
