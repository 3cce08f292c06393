package gpu

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A Parameter is a setting of one method, which users give as in --lod patch:grid=16. It is a [Range] or a [Choice].
// A method lists its own in [Registration.Parameters], and reads each from its [Options] with In.
type Parameter interface {
	// Key returns the name that users give.
	Key() string
	// Help returns its values, its meaning and its default.
	Help() string

	// canonical returns the one spelling of an allowed value, or else what the value must be.
	canonical(value string) (string, error)
	// examples returns its default, and then any other values that it lists.
	examples() []string
}

// parameterValue matches what stays whole in a list of methods, and in the names of rows.
var parameterValue = regexp.MustCompile(`^[\w.+-]+$`)

// A Range is a [Parameter] that takes any number from Min to Max.
type Range[T int | float64] struct {
	Name, Summary     string
	Default, Min, Max T
}

// In returns the parameter's value in some options.
func (p Range[T]) In(o Options) T {
	if value, err := setting.ParseNumber(o.value(p.Name)); err == nil {
		return T(value)
	}
	return p.Default
}

// Key returns the name.
func (p Range[T]) Key() string { return p.Name }

// Help returns a line such as "bias=0..2: how … (default 1)".
func (p Range[T]) Help() string {
	return fmt.Sprintf("%s=%v..%v: %s (default %v)", p.Name, p.Min, p.Max, p.Summary, p.Default)
}

func (p Range[T]) examples() []string { return []string{fmt.Sprint(p.Default)} }

func (p Range[T]) canonical(value string) (string, error) {
	x, err := setting.ParseNumber(value)
	switch {
	case err != nil || !parameterValue.MatchString(value) || x < float64(p.Min) || x > float64(p.Max):
		return "", fmt.Errorf("must be a number from %v to %v", p.Min, p.Max)
	case float64(T(x)) != x:
		return "", fmt.Errorf("must be a whole number from %v to %v", p.Min, p.Max)
	}
	return strconv.FormatFloat(x, 'f', -1, 64), nil
}

// A Choice is a [Parameter] that takes one of some words or numbers. A value is spelled as package fmt prints it.
type Choice[T ~int | ~string | ~bool] struct {
	Name, Summary string
	Default       T
	Values        []T
}

// In returns the parameter's value in some options.
func (p Choice[T]) In(o Options) T {
	if i := slices.Index(p.words(), o.value(p.Name)); i >= 0 {
		return p.Values[i]
	}
	return p.Default
}

// Key returns the name.
func (p Choice[T]) Key() string { return p.Name }

// Help returns a line such as "grid=4|8|16: cells … (default 8)".
func (p Choice[T]) Help() string {
	return fmt.Sprintf("%s=%s: %s (default %v)", p.Name, strings.Join(p.words(), "|"), p.Summary, p.Default)
}

func (p Choice[T]) examples() []string { return append([]string{fmt.Sprint(p.Default)}, p.words()...) }

func (p Choice[T]) words() []string {
	words := make([]string, len(p.Values))
	for i, value := range p.Values {
		words[i] = fmt.Sprint(value)
	}
	return words
}

func (p Choice[T]) canonical(value string) (string, error) {
	if !slices.Contains(p.words(), value) {
		return "", fmt.Errorf("must be one of %s%s", strings.Join(p.words(), ", "), setting.Suggest(value, p.words()))
	}
	return value, nil
}

// value returns the text that a parameter was given, or none.
func (o Options) value(key string) string {
	_, rest, _ := strings.Cut(o.settings, ":"+key+"=")
	value, _, _ := strings.Cut(rest, ":")
	return value
}

// With returns the method with some parameters set, from text such as "grid=16:bias=0.5". Its Name is then that which
// --lod takes for it, such as "patch:grid=16:bias=0.5", and it has no more parameters to set.
func (r Registration) With(settings string) (Registration, error) {
	keys := make([]string, len(r.Parameters))
	for i, p := range r.Parameters {
		keys[i] = p.Key()
	}
	var checked Options
	for pair := range strings.SplitSeq(settings, ":") {
		key, given, paired := strings.Cut(pair, "=")
		i := slices.Index(keys, key)
		switch {
		case len(keys) == 0:
			return r, fmt.Errorf("%s has no parameters", r.Name)
		case i < 0:
			return r, fmt.Errorf("%s has no parameter %q, only %s%s",
				r.Name, key, strings.Join(keys, ", "), setting.Suggest(key, keys))
		case !paired:
			return r, fmt.Errorf("%s needs a value, as in %s:%[1]s=%[3]s", key, r.Name, r.Parameters[i].examples()[0])
		case checked.value(key) != "":
			return r, fmt.Errorf("%s is given twice", key)
		}
		value, err := r.Parameters[i].canonical(given)
		if err != nil {
			return r, fmt.Errorf("%s is %q, but %w", key, given, err)
		}
		checked.settings += ":" + key + "=" + value
	}
	set := r
	set.Name, set.Parameters, set.settings = r.Name+":"+settings, nil, ":"+settings
	if r.NewRefiner != nil {
		set.NewRefiner = func(t *terrain.Terrain, o Options) lod.Refiner {
			o.settings = checked.settings
			return r.NewRefiner(t, o)
		}
	} else {
		set.NewMethod = func(s *Scene, o Options) (Method, error) {
			o.settings = checked.settings
			return r.NewMethod(s, o)
		}
	}
	return set, nil
}

// checkParameters returns an error for the first that is not properly declared.
func (r Registration) checkParameters() error {
	for i, p := range r.Parameters {
		values := p.examples()
		_, err := p.canonical(values[0])
		switch {
		case !methodName.MatchString(p.Key()):
			return fmt.Errorf("the name of %s's parameter %q must be %s", r.Name, p.Key(), nameRule)
		case slices.ContainsFunc(r.Parameters[:i], func(earlier Parameter) bool { return earlier.Key() == p.Key() }):
			return fmt.Errorf("%s has two parameters called %s", r.Name, p.Key())
		case err != nil:
			return fmt.Errorf("the default of %s:%s is %q, but %w", r.Name, p.Key(), values[0], err)
		case slices.ContainsFunc(values, func(v string) bool { return !parameterValue.MatchString(v) }):
			return fmt.Errorf("the values of %s:%s must be words or numbers, with no comma or space", r.Name, p.Key())
		}
	}
	return nil
}
