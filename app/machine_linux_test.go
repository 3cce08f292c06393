package app

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// ends runs a process, and checks its status and a phrase of all that it says.
func (l lab) ends(command *exec.Cmd, status int, phrase string) string {
	l.Helper()
	said, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != status || !strings.Contains(string(said), phrase) {
		l.Errorf("%v: want status %d and %q, got %d and: %.500s", command.Args[1:], status, phrase, got, said)
	}
	return string(said)
}

func TestAMachineThatLacksSomethingIsToldWhatToDo(t *testing.T) {
	l := newLab(t)
	l.write("places.csv", "1,2")
	const noDriver = "__EGL_VENDOR_LIBRARY_FILENAMES=none.json"
	l.ends(l.command("--seed 1", "DISPLAY="), failure, "planet render -o")
	said := l.ends(l.command("--seed 1", "DISPLAY=nonsense"), failure, "planet render -o")
	if !strings.HasPrefix(said, "planet: ") {
		t.Errorf("a library spoke first: %s", said)
	}
	l.ends(l.command("render -o a.png", noDriver), failure, "no OpenGL driver was found. Install")
	l.ends(l.command("render -o a.png", "MESA_GL_VERSION_OVERRIDE=3.3"), failure, "OpenGL 4.1 is needed")
	l.ends(l.command("sample places.csv", noDriver), success, "lat,lon")
	l.ends(l.command("export mesh --at peak --size 64x36 -o a.ply", noDriver), success, "")
}

// longJobs would each take minutes, and write one of the kept files.
var longJobs = []string{
	"export map --size 30000x30000 -o kept.tif", "export mesh --max-error 1km -o kept.ply",
	"render --size 8000x8000 -o kept.png",
}

func TestWhatCannotBeWrittenIsRefusedBeforeTheWork(t *testing.T) {
	l := guarded(t)
	unprivileged := func(line string) *exec.Cmd {
		command := l.command(line)
		if os.Getuid() == 0 { // who may write anywhere
			const nobody = 65534
			command.Path = "/proc/self/exe"
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		return command
	}
	protect := func(folder, files os.FileMode) {
		l.must(os.Chmod(".", folder))
		for _, name := range kept {
			l.must(os.Chmod(name, files))
		}
	}
	protect(0o555, 0o666)
	for _, line := range append(longJobs, "world -o new.toml", "export sheet -o new.png",
		"export map --tile 99 -o new.tif", "bench -o .", "bench -o new", "render --flight skim -o .") {
		l.ends(unprivileged(line), badInput, "permission denied")
	}
	protect(0o777, 0o444)
	l.ends(unprivileged("world -o kept.toml"), badInput, "cannot write kept.toml: permission denied")
}

// limited returns a command that runs under a shell's ulimit.
func (l lab) limited(limit, line string) *exec.Cmd {
	command := l.command(line, "GOMAXPROCS=2") // each thread takes address space
	command.Path = "/bin/sh"
	command.Args = append([]string{"sh", "-c", "ulimit " + limit + `; exec "$@"`, "sh"}, command.Args...)
	return command
}

func TestACapOnMemoryIsNamed(t *testing.T) {
	const cap2GB = "-v 2000000"
	l := guarded(t)
	for line, want := range map[string]string{
		"render -o kept.png --size 32768x32768":               "needs about 4294 MB",
		"render -o kept.png --size 8000x8000 --show error":    "MB of memory",
		"render -o kept.png --size 99999x99999":               "from 1 to 32768",
		"bench -o out --size 16384x16384":                     "MB of memory",
		"export mesh -o kept.ply --level 9":                   "MB of memory",
		"export map -o kept.png --size 999999x999999":         "--tile",
		"export map -o kept.png --size 999999x99999 --tile 9": "files",
		"world --world /dev/zero":                             "at most 1000000 bytes",
		"render -o out --flight /dev/zero":                    "at most 86400000 bytes",
		"bench -o out --manifest /dev/zero":                   "plain file",
		"sample /dev/zero":                                    "too long",
	} {
		l.ends(l.limited(cap2GB, line), badInput, want)
	}
}

func TestAFileThatOutgrowsItsRoomHarmsNothing(t *testing.T) {
	l := guarded(t)
	l.ends(l.limited("-f 4", "export map -o kept.tif --size 64x32"), failure, "cannot write kept.tif: file too large")
}

func TestSignalsLeaveNoPartOfAFile(t *testing.T) {
	l := guarded(t)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		command := l.command(longJobs[0])
		l.must(command.Start())
		for deadline, begun := time.Now().Add(time.Minute), false; !begun &&
			time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			drafts, _ := filepath.Glob(".planet-*")
			for _, name := range drafts {
				info, err := os.Stat(name)
				begun = err == nil && info.Size() > 0
			}
		}
		l.must(command.Process.Signal(signal))
		if err := command.Wait(); fmt.Sprint(err) != fmt.Sprint("exit status ", 128+int(signal)) {
			t.Errorf("after %v it ended with %v", signal, err)
		}
	}
}
