package shaders_test

import (
	"io/fs"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/internal/testworld"
	"github.com/planet/planet/shaders"
	"github.com/planet/planet/texturing"
)

var (
	efforts = []string{
		"SHADOW_STEPS 8", "SKY_STEPS 8", "AIR_STEPS 8", "CLOUD_LEGS 2", "CLOUD_STEPS 4", "DETAIL_LEVELS 3",
		"PALETTE " + strings.Repeat(", Material(vec3(0.1), vec3(0.2), 1, 0.5, 1, vec4(0), vec4(1), vec4(1))", texturing.Count)[2:],
	}
	// optional finds the names that a shader can be compiled with or without.
	optional = regexp.MustCompile(`(?:#ifdef |defined\()(\w+)`)
	// Doubles make macOS fall back to software.
	doubles = regexp.MustCompile(`\b(double|dvec[234]|dmat[234])\b`)
	remarks = regexp.MustCompile(`//.*`)
)

// Khronos's reference compiler is stricter than Mesa's. All but compute shaders must be 4.10, which is what macOS has.
func TestEveryShaderIsValid(t *testing.T) {
	entries, err := fs.Glob(shaders.Files(), "*")
	if err != nil {
		t.Fatal(err)
	}
	// This world has a call of every kernel.
	noise := testworld.New(t, "classic", "noise.basis=opensimplex", "terrain.mountains=1", "terrain.erosion=1", "terrain.volcanoes=1",
		"terrain.craters=1", "terrain.dunes=1", "terrain.ground=1", "terrain.stones=1").Terrain.Shader().Source
	library := shaders.Library{Text: map[string]string{"noise.glsl": noise}}
	for _, entry := range slices.DeleteFunc(entries, func(name string) bool { return path.Ext(name) == ".glsl" }) {
		plain, err := library.Assemble(entry)
		if err != nil {
			t.Fatal(err)
		}
		stage := path.Ext(entry)[1:]
		if doubles.MatchString(remarks.ReplaceAllString(plain.Text, "")) || stage != "comp" && !strings.HasPrefix(plain.Text, "#version 410 core") {
			t.Errorf("%s needs more than OpenGL 4.1 on macOS gives", entry)
		}
		variants := []string{"THRIFTY 0"}
		if strings.Contains(plain.Text, "THRIFTY") {
			variants = append(variants, "THRIFTY 1")
		}
		for _, match := range optional.FindAllStringSubmatch(plain.Text, -1) {
			variants = append(variants, "THRIFTY 0,"+match[1]+" 1")
		}
		for _, variant := range slices.Compact(slices.Sorted(slices.Values(variants))) {
			source, _ := library.Assemble(entry, slices.Concat(efforts, strings.Split(variant, ","))...)
			validator := exec.Command("glslangValidator", "--stdin", "-S", stage)
			validator.Stdin = strings.NewReader(source.Text)
			if log, err := validator.CombinedOutput(); err != nil {
				t.Errorf("%s with %s: %v\n%s", entry, variant, err, source.Explain(string(log)))
			}
		}
	}
}
