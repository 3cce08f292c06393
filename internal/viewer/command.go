//go:build !nowindow

package viewer

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

var plainWord = regexp.MustCompile(`^[\w.,=+-]+$`)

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
	usual := setting.Of(&preset)
	for i, s := range setting.Of(&spec) {
		if s.String() != usual[i].String() {
			flags += " --set " + quote(s.Key+"="+strings.Trim(s.String(), `"`))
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
	v.window.SetClipboardString(command)
	v.say("The command for this view is printed, and on the clipboard.")
	_, err := fmt.Fprintln(v.Output, command)
	return err
}
