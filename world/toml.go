package world

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// booleans matches a key set to true or false, which TOML only knows in lower case.
var booleans = regexp.MustCompile(`(?im)^\s*[\w.]+\s*=\s*(true|false)\b`)

// maxNames bounds the keys and tables of a file, since the parser's time grows with the square of their number.
const maxNames = 10_000

// nameEnd matches the end of each key and table, and a little else.
var nameEnd = regexp.MustCompile(`[\w"'-][ \t]*[=\]]`)

func decode(file []byte) (map[string]any, error) {
	if len(file) > MaxFileSize {
		return nil, fmt.Errorf("a world file may be at most %d bytes", MaxFileSize)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the file is empty")
	}
	if len(nameEnd.FindAllIndex(text, maxNames+1)) > maxNames {
		return nil, fmt.Errorf("a world file may have at most %d keys", maxNames)
	}
	text = booleans.ReplaceAllFunc(text, bytes.ToLower)
	var document map[string]any
	if err := toml.Unmarshal(text, &document); err != nil {
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := located.Position()
			return nil, fmt.Errorf(
				"line %d is not valid TOML (text needs straight quotes, numbers a decimal point): %s", line, cause)
		}
		return nil, fmt.Errorf("not valid TOML: %s", cause)
	}
	return document, nil
}

// parse returns a file's values as text, by their dotted keys in lower case. The tables of which it may have many come
// apart from those, by their name.
func parse(file []byte) (values map[string]string, tables map[string][]map[string]string, err error) {
	document, err := decode(file)
	if err != nil {
		return nil, nil, err
	}
	values, tables = map[string]string{}, map[string][]map[string]string{}
	for _, written := range slices.Sorted(maps.Keys(document)) {
		name := strings.ToLower(written)
		if name != demTable && name != layerTable {
			continue
		}
		if _, twice := tables[name]; twice {
			return nil, nil, fmt.Errorf("[[%s]] is written in different letter case, which loses their order", name)
		}
		items, isList := document[written].([]any)
		if tables[name] = nil; !isList { // one pair of brackets, which can mean nothing else
			items = []any{document[written]}
		}
		for _, item := range items {
			table, isTable := item.(map[string]any)
			if !isTable {
				return nil, nil, fmt.Errorf("%[1]s must be tables, each under a line [[%[1]s]]", name)
			}
			keys := map[string]string{}
			if err := flatten(keys, "", table); err != nil {
				return nil, nil, err
			}
			tables[name] = append(tables[name], keys)
		}
		delete(document, written)
	}
	return values, tables, flatten(values, "", document)
}

func flatten(values map[string]string, prefix string, table map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := prefix + strings.ToLower(name)
		if _, twice := values[key]; twice {
			return fmt.Errorf("%s is given twice, in different letter case", key)
		}
		switch value := table[name].(type) {
		case map[string]any:
			if strings.Count(key, ".") > 2 {
				return fmt.Errorf("there is no table %q", key)
			}
			if err := flatten(values, key+".", value); err != nil {
				return err
			}
		case string, int64:
			values[key] = fmt.Sprint(value)
		default:
			if key == "seed" {
				return errors.New("seed must be a whole number, or text in quotes")
			}
			values[key] = textOf(value)
		}
	}
	return nil
}

// textOf returns a decoded value as --set would give it, so that one piece of code checks both.
func textOf(value any) string {
	array, ok := value.([]any)
	if !ok {
		return fmt.Sprint(value)
	}
	items := make([]string, len(array))
	for i, item := range array {
		items[i] = textOf(item)
	}
	return "[" + strings.Join(items, ", ") + "]"
}
