//go:build !nowindow

package viewer

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/planet/planet/elevation"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/render"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

var plainWord = regexp.MustCompile(`^[\w.,=+/-]+$`)

// quote protects a word from a POSIX shell.
func quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// worldFlags returns the flags that give a spec: its preset, and all that differs from that.
func worldFlags(spec world.Spec) string {
	name := spec.Preset()
	preset, _ := world.Preset(name) // it is one of the presets
	flags := "--preset " + name + " --seed " + quote(string(spec.Seed))
	if spec.Seed == "random" { // --seed would pick one
		flags = "--preset " + name + " --set seed=random"
	}
	flags += changes("", spec, preset)
	for i, source := range spec.Terrain.Data.Items() {
		source.SHA256, source.CompanionSHA256 = "", "" // they would only make the command long
		flags += " --dem " + quote(source.File) + changes(fmt.Sprintf("dem.%d.", i+1), source, elevation.Source{})
	}
	for i, layer := range spec.Terrain.Added.Items() {
		flags += changes(fmt.Sprintf("layer.%d.", i+1), layer, terrain.NewLayer(""))
	}
	return flags
}

// changes returns the flags that set each key of a table that differs from its usual value.
func changes[T any](table string, settings, usual T) (flags string) {
	before := setting.Of(&usual)
	for i, s := range setting.Of(&settings) {
		if s.String() != before[i].String() || s.IsZero() != before[i].IsZero() {
			flags += " --set " + quote(table+s.Key+"="+strings.Trim(s.String(), `"`))
		}
	}
	return flags
}

func (v *viewer) copyCommand() error {
	command := fmt.Sprintf("planet %s %s --lod %s --error %s",
		worldFlags(v.World.Spec), v.viewpoint().Rounded(v.World.Terrain.Radius()).Flags(),
		v.Methods[v.Method].Name, strconv.FormatFloat(v.Target.Error, 'f', -1, 64))
	if v.Frame.Show != render.Shaded {
		command += " --show " + string(v.Frame.Show)
	}
	if v.Frame.NoPlants {
		command += " --no-plants"
	}
	if v.Frame.Lamp && v.pilot.Underground() {
		command += " --lamp"
	}
	v.window.SetClipboardString(command)
	v.say("The command for this view is printed, and on the clipboard.")
	_, err := fmt.Fprintln(v.Output, command)
	return err
}
