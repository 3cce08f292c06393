package app

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestCompletionsFollowTheCommandLine(t *testing.T) {
	s := &session{methods: newLab(t).methods}
	root := s.parser(new(commands), nil).Model.Node
	for line, want := range map[string]string{
		"planet re":                           "render",
		"planet --seed export exp":            "export",
		"planet export m":                     "map mesh",
		"planet --fu":                         "--fullscreen",
		"planet --no-v":                       "--no-vsync",
		"planet bench --ru":                   "--runs",
		"planet bench noise --j":              "--json",
		"planet render --no-cull --at p":      "peak plain",
		"planet --preset=m":                   "--preset=mars --preset=moon",
		"planet bench --flight walk,s":        "walk,skim walk,spin",
		"planet export map --layer s":         "slope",
		"planet world --set terrain.cr":       "terrain.craters=",
		"planet completion ":                  "bash zsh fish",
		"planet render -o ":                   "",
		"planet render --world=some/folder/a": "",
	} {
		if got := strings.Join(s.complete(root, line), " "); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestBashCompletesWithItsScript(t *testing.T) {
	l := newLab(t)
	self, err := os.Executable()
	l.must(err)
	l.must(os.Symlink(self, "planet"))
	bash := exec.Command("bash", "-c",
		`eval "$(./planet completion bash)"; COMP_LINE="planet --preset=m"; COMP_POINT=99; _planet ./planet m =; echo "${COMPREPLY[*]}"`)
	bash.Env = append(os.Environ(), asCommand)
	if said, err := bash.CombinedOutput(); err != nil || string(said) != "mars moon\n" {
		t.Errorf("%s: %v", said, err)
	}
}

func TestVersionNamesTheGenerator(t *testing.T) {
	newLab(t).expect(success, "--version", "planet ", "terrain generators 1 to 2")
}
