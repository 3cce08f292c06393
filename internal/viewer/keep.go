//go:build !nowindow

package viewer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// A keeper holds what the viewer needs for the files that it writes and watches.
type keeper struct {
	recording []flight.Key // nil unless one is being made
	recorded  float64      // seconds
	cut       bool         // the camera has jumped since the last key

	seen    fileState
	checked time.Time
}

type fileState struct {
	modified time.Time
	size     int64
}

// watch reports whether a file has changed since the last call. One that is missing or empty is being saved.
func (k *keeper) watch(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return false
	}
	before := k.seen
	k.seen = fileState{info.ModTime(), info.Size()}
	return k.seen != before
}

func (v *viewer) reloadIfSaved() {
	const interval = 300 * time.Millisecond
	if v.WorldFile == "" || time.Since(v.keeper.checked) < interval {
		return
	}
	if v.keeper.checked = time.Now(); !v.keeper.watch(v.WorldFile) {
		return
	}
	w, err := v.Reload()
	if err == nil {
		err = v.setWorld(w)
	}
	if err != nil {
		v.complain(fmt.Errorf("%w. This is still the last good world", err))
		return
	}
	v.say("Reloaded %s.", v.WorldFile)
}

// save writes a file in the current folder, under the first name of a pattern that is not taken.
func save(pattern string, fill func(io.Writer) error) (string, error) {
	for number := 1; ; number++ {
		name := fmt.Sprintf(pattern, number)
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			return name, outfile.Write(name, fill)
		} else if err != nil {
			return name, err
		}
	}
}

func (v *viewer) viewpoint() viewpoint.Viewpoint {
	s := viewpoint.Of(v.World.Terrain, v.pilot.Camera, v.Frame.Sun)
	s.Time = v.Frame.Time
	return s
}

// screenshot draws the view again at the window's full size, with a settled mesh and no overlay.
func (v *viewer) screenshot() error {
	frame, target, method := v.Frame, v.Target, v.display.panes[len(v.display.panes)-1]
	frame.Camera, frame.Size, target.Time = v.pilot.Camera, v.window.pixels(), 0
	if v.display.frozen == nil {
		if _, err := gpu.Settle(method, frame.View, target); err != nil {
			return err
		}
	}
	v.display.renderer.OnPass = nil
	if err := v.display.renderer.Draw(method, frame); err != nil {
		return err
	}
	v.pacer.rest()
	name, err := save("planet-%03d.png", func(w io.Writer) error {
		return pngmeta.Write(w, v.display.renderer.Image(), pngmeta.Notes{World: v.World.File(), View: new(v.viewpoint())})
	})
	if err == nil {
		v.say("Saved %s. To come back here: planet --world %[1]s", name)
	}
	return err
}

func (v *viewer) saveWorld() error {
	name, err := save("world-%03d.toml", outfile.Bytes(v.World.File()))
	if err == nil {
		v.say("Saved %s. To open it: planet --world %[1]s", name)
	}
	return err
}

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
	command := fmt.Sprintf("planet %s %s --lod %s --error %s", worldFlags(v.World.Spec), v.viewpoint().Flags(),
		v.Methods[v.Method].Name, strconv.FormatFloat(v.Target.Error, 'f', -1, 64))
	if v.Frame.Show != render.Shaded {
		command += " --show " + string(v.Frame.Show)
	}
	v.window.SetClipboardString(command)
	v.say("The command for this view is printed, and on the clipboard.")
	_, err := fmt.Fprintln(v.Output, command)
	return err
}

func (v *viewer) toggleRecording() error {
	if v.keeper.recording != nil {
		return v.saveRecording()
	}
	v.keeper.recording, v.keeper.recorded, v.keeper.cut = []flight.Key{flight.Record(0, v.viewpoint(), false)}, 0, false
	v.say("Recording. The same key stops and saves.")
	return nil
}

// record adds a key for this frame, unless the flight's clock has not ticked since the last.
func (v *viewer) record(seconds float64) {
	k := &v.keeper
	if k.recording == nil {
		return
	}
	k.recorded += seconds
	switch frame := int(k.recorded * flight.Rate); {
	case frame >= flight.MaxFrames:
		v.later(v.saveRecording)
	case frame > k.recording[len(k.recording)-1].Frame:
		k.recording, k.cut = append(k.recording, flight.Record(frame, v.viewpoint(), k.cut)), false
	}
}

// saveRecording keeps the recording if it fails, so that the user can try again.
func (v *viewer) saveRecording() error {
	content, err := flight.Marshal(v.keeper.recording)
	if err != nil {
		return err
	}
	name, err := save("flight-%03d.json", outfile.Bytes(content))
	if err == nil {
		v.keeper.recording = nil
		v.say("Saved %s. To play it: planet %s --flight %s", name, worldFlags(v.World.Spec), name)
	}
	return err
}
