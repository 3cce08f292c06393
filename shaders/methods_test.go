package shaders_test

import (
	"io/fs"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/planet/planet/internal/testworld"
	"github.com/planet/planet/shaders"
)

// Mesa forgives much that other drivers do not. Khronos's reference compiler does not.
func TestTheMethodsAreValidGLSL(t *testing.T) {
	library := shaders.Library{Text: map[string]string{"noise.glsl": testworld.New(t, "earth").Terrain.Shader().Source}}
	entries, err := fs.ReadDir(shaders.Files(), ".")
	if err != nil {
		t.Fatal(err)
	}
	ofAMethod := regexp.MustCompile(`^(mesh|surface|stream|rebuild|cbt|tess)[._]`)
	doubles := regexp.MustCompile(`(?m)^[^/]*\b(double|dvec\d|dmat\d)\b`)
	for _, entry := range entries {
		stage := path.Ext(entry.Name())[1:]
		if stage == "glsl" || !ofAMethod.MatchString(entry.Name()) {
			continue
		}
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			source, err := library.Assemble(entry.Name())
			if err != nil {
				t.Fatal(err)
			}
			if stage != "comp" && !strings.HasPrefix(source.Text, "#version 410 core\n") || doubles.MatchString(source.Text) {
				t.Error("it needs more than macOS has: a later version than 4.10, or doubles")
			}
			validator := exec.Command("glslangValidator", "--stdin", "-S", stage)
			validator.Stdin = strings.NewReader(source.Text)
			if log, err := validator.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, source.Explain(string(log)))
			}
		})
	}
}
