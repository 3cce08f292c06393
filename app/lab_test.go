package app

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/methods"
)

// A lab runs commands in an empty folder, with roam and some methods of the test's own.
type lab struct {
	*testing.T
	methods []gpu.Registration
}

func newLab(t *testing.T, extra ...gpu.Registration) lab {
	t.Chdir(t.TempDir())
	roam := slices.DeleteFunc(methods.All(), func(r gpu.Registration) bool { return r.Name != "roam" })
	return lab{t, append(roam, extra...)}
}

// expect runs a command line, checks its status and some phrases of all it says, and returns its standard output.
func (l lab) expect(status int, line string, phrases ...string) string {
	l.Helper()
	var stdout, stderr bytes.Buffer
	got := (&session{stdout: &stdout, stderr: &stderr, methods: l.methods}).run(strings.Fields(line))
	said := stdout.String() + stderr.String()
	if got != status || slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(said, p) }) {
		l.Fatalf("planet %s: want status %d and %q, got %d and:\n%s", line, status, phrases, got, said)
	}
	return stdout.String()
}

func (l lab) read(path string) string {
	l.Helper()
	content, err := os.ReadFile(path)
	l.must(err)
	return string(content)
}

func (l lab) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

const asCommand = "PLANET_TEST_AS_COMMAND=1"

// TestMain lets the test binary stand in for planet, for what needs a process of its own.
func TestMain(m *testing.M) {
	if slices.Contains(os.Environ(), asCommand) {
		Main()
	}
	m.Run()
}

func (l lab) command(line string, environment ...string) *exec.Cmd {
	self, err := os.Executable()
	l.must(err)
	command := exec.CommandContext(l.Context(), self, strings.Fields(line)...)
	command.Env = slices.Concat(os.Environ(), environment, []string{asCommand})
	return command
}

func (l lab) write(path, content string) { l.must(os.WriteFile(path, []byte(content), 0o644)) }

func (l lab) notes(path string) pngmeta.Notes {
	notes, err := pngmeta.Read(strings.NewReader(l.read(path)))
	l.must(err)
	return notes
}

// said runs a command line that must succeed, and returns its standard error.
func (l lab) said(line string) string {
	l.Helper()
	var stderr strings.Builder
	status := (&session{stdout: io.Discard, stderr: &stderr, methods: l.methods}).run(strings.Fields(line))
	if status != success {
		l.Fatalf("planet %s: status %d and:\n%s", line, status, &stderr)
	}
	return stderr.String()
}
