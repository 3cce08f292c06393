//go:build linux && !nowindow

package app

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/xvfb"
)

// A user drives the real window with xdotool, and reads its title.
type user struct {
	lab
	planet *exec.Cmd
	window string
}

func newUser(t *testing.T, flags string, prepare func(lab)) *user {
	xvfb.Start(t)
	u := &user{lab: newLab(t)}
	prepare(u.lab)
	u.planet = u.command("--size 640x520 " + flags)
	log, err := os.Create("log")
	u.must(err)
	u.planet.Stdout, u.planet.Stderr = log, log
	u.must(u.planet.Start())
	u.must(log.Close())
	u.await("the window", func() bool {
		found, _ := exec.Command("xdotool", "search", "--name", "altitude").Output()
		u.window = strings.TrimSpace(string(found))
		return u.window != ""
	})
	u.do("mousemove 330 300")
	return u
}

func (u *user) do(line string) string {
	u.Helper()
	said, err := exec.Command("xdotool",
		strings.Fields(strings.ReplaceAll(line, "WINDOW", u.window))...).CombinedOutput()
	if err != nil {
		u.Fatalf("xdotool %s: %v: %s\n%s", line, err, said, u.read("log"))
	}
	return string(said)
}

// await allows for a driver that has yet to compile its shaders, on a busy machine.
func (u *user) await(what string, done func() bool) {
	u.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatalf("no sign of %s. The log is:\n%s", what, u.read("log"))
		}
	}
}

func (u *user) see(line, inTitle string) {
	u.Helper()
	u.do(line)
	u.await(inTitle, func() bool { return strings.Contains(u.do("getwindowname WINDOW"), inTitle) })
}

func (u *user) hear(phrase string) {
	u.Helper()
	u.await(phrase, func() bool { return strings.Contains(u.read("log"), phrase) })
}

func (u *user) altitude() (metres float64) {
	_, rest, _ := strings.Cut(u.do("getwindowname WINDOW"), "altitude")
	_, err := fmt.Sscan(rest, &metres)
	u.must(err)
	return metres
}

func (u *user) descend(line string, factor float64) {
	u.Helper()
	start := u.altitude()
	u.do(line)
	u.await("a descent by "+line, func() bool { return u.altitude() < start/factor })
}

func TestAVisitToTheWindow(t *testing.T) {
	u := newUser(t, "--lod roam --error 6 --set terrain.land=0.3", func(l lab) { l.write("planet-001.png", "taken") })
	u.descend("click 4", 1.2)
	u.descend("click --repeat 2 --delay 30 1", 5)
	u.descend("keydown Shift_L keydown w", 100)
	u.see("keyup w keyup Shift_L key g", "altitude 1.7 m")
	u.see("key Tab", "| "+methodAfter("roam")+" |")
	u.see("key shift+Tab f", "| roam | wire |")
	u.see("key o x z m h Escape z x f", "| roam | shaded |")
	u.see("mousemove 500 38 mousedown 1 mousemove 630 38 mouseup 1", "error 16 px")
	u.see("mousemove 440 440 click 1", "seed 43")
	u.see("key o windowsize WINDOW 333 211", "333x211")

	u.do("key r shift+3")
	u.await("the jump", func() bool { return u.altitude() > 100 })
	u.do("key r t p c")
	u.hear("--set terrain.land=0.3 --at")
	u.hear("--no-plants")
	u.do("key Escape")
	u.must(u.planet.Wait())

	keys, err := flight.Unmarshal([]byte(u.read("flight-001.json")))
	if err != nil || keys[0].Altitude > 2 || keys[len(keys)-1].Altitude < 100 {
		t.Errorf("the flight is %+v: %v", keys, err)
	}
	if header, err := png.DecodeConfig(strings.NewReader(u.read("planet-002.png"))); err != nil ||
		header.Width != 333 || u.read("planet-001.png") != "taken" {
		t.Errorf("the screenshot is %+v: %v", header, err)
	}
	if files, _ := filepath.Glob("*.png"); len(files) != 2 {
		t.Errorf("one press left %v", files)
	}
	_, printed, _ := strings.Cut(u.read("log"), "\nplanet --preset")
	printed, _, _ = strings.Cut(printed, "\n")
	u.expect(success, "render -o printed.png --show mask --size 64x36 --preset"+printed)
	u.expect(success, "render -o reopened.png --show mask --size 64x36 --world planet-002.png")
	a, b := u.notes("printed.png"), u.notes("reopened.png")
	b.View.Time = a.View.Time // the clock ran between the keys
	if !bytes.Equal(a.World, b.World) || *a.View != b.View.Rounded(6371e3) ||
		regexp.MustCompile(`\.\d{9}`).MatchString(printed) {
		t.Errorf("the command gives %+v, and the screenshot %+v", a.View, b.View)
	}
}

func TestASignalSavesTheRecording(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			u := newUser(t, "--preset sphere --show mask", func(lab) {})
			u.do("key r")
			u.hear("Recording")
			u.descend("click 4", 1.2)
			u.must(u.planet.Process.Signal(signal))
			_ = u.planet.Wait()
			keys, err := flight.Unmarshal([]byte(u.read("flight-001.json")))
			status := u.planet.ProcessState.ExitCode()
			if err != nil || len(keys) < 2 || status != signalled+int(signal) {
				t.Errorf("status %d, and %d keys: %v", status, len(keys), err)
			}
		})
	}
}

func TestTheWindowShowsErrorsAsRenderDoes(t *testing.T) {
	const flags = "--preset sphere --show error --lod uniform --level 3"
	u := newUser(t, flags, func(lab) {})
	u.see("key b i", "| shaded |")
	u.see("key b i", "| uniform | error |")
	u.do("key p")
	u.hear("Saved")
	u.do("key Escape")
	u.must(u.planet.Wait())
	u.must(u.command("render -o rendered.png --size 640x520 " + flags).Run())
	saved, err := png.Decode(strings.NewReader(u.read("planet-001.png")))
	u.must(err)
	rendered, err := png.Decode(strings.NewReader(u.read("rendered.png")))
	u.must(err)
	if !reflect.DeepEqual(saved, rendered) {
		t.Error("the screenshot is not the picture that render draws")
	}
}

func methodAfter(name string) string {
	all := methods.All()
	return all[slices.IndexFunc(all, func(r gpu.Registration) bool { return r.Name == name })+1].Name
}

func TestTheWindowFollowsItsWorldFileAndIdlesUnseen(t *testing.T) {
	u := newUser(t, "--world w.toml --show mask --flight walk", func(l lab) { l.write("w.toml", "seed = 1") })
	u.write("w.toml", "seed = 2\nradios = 5")
	u.hear(`did you mean "radius"`)
	u.see("key u", "seed 1 |")
	u.write("w.toml", "seed = 3")
	u.see("key u", "seed 3 |")

	// While it is hidden it draws nothing, so it cannot notice that the file has changed.
	u.do("windowunmap --sync WINDOW sleep 1")
	u.write("w.toml", "seed = 44")
	u.see("sleep 1", "seed 3 |")
	u.see("windowmap WINDOW", "seed 44 |")
	u.do("key Escape")
	u.must(u.planet.Wait())
}
