// Package setting reads, checks and writes the fields of a struct of settings, as their tags describe them:
//
//	key:"land"        the field's name in files; a struct's key is a table, and one without a key is merged in
//	range:"0 1"       the least and greatest value of a number, or of each number in an array
//	unit:"m"          numbers in metres may also be given as text with a unit, such as "6371km"
//	choices:"a b c"   the values of a field that is written as text
//	takes:"…"         in words, the values of free text, or of a struct that reads and writes itself
//	doc:"…"           what the field means
package setting

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Setting is one field of a struct.
type Setting struct {
	Key      string // in lower case, with a dot after each table
	Doc      string
	Unit     string
	Min, Max float64
	Choices  []string
	takes    string
	field    reflect.Value
}

// Of returns the settings in a struct, in the order of its fields.
func Of[T any](settings *T) []Setting { return collect(reflect.ValueOf(settings).Elem(), "") }

func collect(v reflect.Value, table string) (settings []Setting) {
	for i := range v.NumField() {
		tag, field := v.Type().Field(i).Tag, v.Field(i)
		key, doc := tag.Get("key"), tag.Get("doc")
		switch {
		case key == "-":
		case tag.Get("takes") != "":
			settings = append(settings, Setting{Key: table + key, Doc: doc, takes: tag.Get("takes"), field: field})
		case field.Kind() == reflect.Struct && key == "":
			settings = append(settings, collect(field, table)...)
		case field.Kind() == reflect.Struct:
			settings = append(settings, collect(field, table+key+".")...)
		default:
			s := Setting{
				Key: table + key, Doc: doc, Unit: tag.Get("unit"), Choices: strings.Fields(tag.Get("choices")),
				field: field,
			}
			_, err := fmt.Sscan(tag.Get("range"), &s.Min, &s.Max)
			if err != nil && len(s.Choices) == 0 && field.Kind() != reflect.Bool {
				panic("setting: " + s.Key + " has neither a range nor choices")
			}
			settings = append(settings, s)
		}
	}
	return settings
}

// Check returns an error for the first setting that is out of its range.
func Check[T any](settings *T) error {
	for _, s := range Of(settings) {
		if err := s.check(s.field); err != nil {
			return err
		}
	}
	return nil
}

// CheckGiven is [Check] for a struct in which a setting with its zero value is left out.
func CheckGiven[T any](settings *T) error {
	for _, s := range Of(settings) {
		if err := s.check(s.field); err != nil && !s.IsZero() {
			return err
		}
	}
	return nil
}

// IsZero reports whether the setting has the zero value of its type.
func (s Setting) IsZero() bool { return s.field.IsZero() }

// Allowed says in words which values the setting takes.
func (s Setting) Allowed() string {
	span := strings.TrimSpace(number(s.Min) + " to " + number(s.Max) + " " + s.Unit)
	switch kind := s.field.Kind(); {
	case s.takes != "":
		return s.takes
	case len(s.Choices) > 0:
		return "one of " + strings.Join(s.Choices, ", ")
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Int:
		return "a whole number from " + span
	case kind == reflect.Array && s.field.Len() == 2:
		return "a rising pair of numbers from " + span
	case kind == reflect.Array:
		return fmt.Sprintf("%d numbers from %s", s.field.Len(), span)
	}
	return "a number from " + span
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// String returns the setting's value as TOML, with digits enough to read it back exactly.
func (s Setting) String() string { return s.format(s.field) }

func (s Setting) format(v reflect.Value) string {
	switch {
	case len(s.Choices) > 0 || v.Kind() == reflect.String:
		return strconv.Quote(fmt.Sprint(v))
	case v.Kind() == reflect.Float64:
		return number(v.Float())
	case v.Kind() == reflect.Array:
		items := make([]string, v.Len())
		for i := range items {
			items[i] = s.format(v.Index(i))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(v)
}

func (s Setting) check(v reflect.Value) error {
	if !s.allows(v) {
		return s.refusal(s.format(v))
	}
	return nil
}

func (s Setting) refusal(value string) error {
	return fmt.Errorf("%s is %s, but must be %s", s.Key, value, s.Allowed())
}

func (s Setting) allows(v reflect.Value) bool {
	switch {
	case len(s.Choices) > 0:
		return slices.Contains(s.Choices, fmt.Sprint(v))
	case v.CanFloat():
		return v.Float() >= s.Min && v.Float() <= s.Max
	case v.CanInt():
		return float64(v.Int()) >= s.Min && float64(v.Int()) <= s.Max
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			if !s.allows(v.Index(i)) {
				return false
			}
		}
		return v.Len() != 2 || v.Index(0).Float() <= v.Index(1).Float()
	}
	return true
}

// Set reads the setting from text. An array's items are separated by commas, and may be in brackets.
// On an error the setting is left as it was.
func (s Setting) Set(text string) error {
	v := reflect.New(s.field.Type()).Elem()
	if !s.parse(v, text) || !s.allows(v) {
		return s.refusal(strconv.Quote(text))
	}
	s.field.Set(v)
	return nil
}

func (s Setting) parse(v reflect.Value, text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if named, ok := reflect.TypeAssert[encoding.TextUnmarshaler](v.Addr()); ok {
		return named.UnmarshalText([]byte(text)) == nil
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(text)
		return true
	case reflect.Bool:
		v.SetBool(text == "true")
		return text == "true" || text == "false"
	case reflect.Int:
		n, err := strconv.ParseInt(text, 10, 32)
		v.SetInt(n)
		return err == nil
	case reflect.Array:
		items := strings.Split(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]"), ",")
		for i, item := range items {
			if len(items) != v.Len() || !s.parse(v.Index(i), item) {
				return false
			}
		}
		return true
	default:
		read := ParseNumber
		if s.Unit == "m" {
			read = ParseLength
		}
		x, err := read(text)
		v.SetFloat(x)
		return err == nil
	}
}
