package shaders_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/shaders"
	"github.com/planet/planet/texturing"
	"github.com/planet/planet/world"
)

var (
	efforts = []string{
		"SHADOW_STEPS 8", "SKY_STEPS 8", "AIR_STEPS 8", "CLOUD_LEGS 2", "CLOUD_STEPS 4", "DETAIL_LEVELS 3",
		"PARALLAX_STEPS 4", "MIRROR_STEPS 4", "GROWTH 1, 1, 1, 1, 1",
		"PALETTE " + strings.Repeat(", Material(vec3(0.1), vec3(0.2), 1, 0.5, 1, vec4(0), vec4(1), vec4(1))",
			texturing.Count)[2:],
	}
	// optional finds the names that a shader can be compiled with or without.
	optional = regexp.MustCompile(`(?:#ifdef |defined\()(\w+)`)
	// Doubles make macOS fall back to software.
	doubles  = regexp.MustCompile(`\b(double|dvec[234]|dmat[234])\b`)
	remarks  = regexp.MustCompile(`//.*`)
	function = regexp.MustCompile(`(?m)^void \w+\(`)
)

// folders returns the files in each of the module's folders that are named shaders, by the folder's path.
func folders(t *testing.T) map[string][]string {
	found := map[string][]string{}
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		if above, file, ok := strings.Cut(name, "shaders/"); ok && !entry.IsDir() && path.Ext(name) != ".go" {
			folder := "../" + above + "shaders"
			found[folder] = append(found[folder], file)
		}
		return err
	})
	if err != nil || found["../render/shaders"] == nil {
		t.Fatalf("found %v: %v", found, err)
	}
	return found
}

// Khronos's reference compiler is stricter than Mesa's. All but compute shaders must be 4.10, which is what macOS has.
func TestEveryShaderIsValid(t *testing.T) {
	noise := testworld.New(t, "earth").Terrain.Shader().Source
	for folder, files := range folders(t) {
		library := shaders.Library{Text: map[string]string{"noise.glsl": noise}, Extra: os.DirFS(folder)}
		for _, file := range files {
			if path.Ext(file) != ".glsl" {
				validate(t, library, file)
			}
		}
	}
}

// A terrain's shader has only the kernels that it calls, so this takes several worlds.
func TestEveryNoiseKernelIsValid(t *testing.T) {
	var sources string
	worlds := []*world.World{testworld.With(t, "stack"), testworld.With(t, "layers")}
	for _, w := range [][]string{
		{"earth", "terrain.craters=1"}, {"mars"}, {"moon"}, {"ice"}, {"ocean"}, {"tiny"}, {"terra", "radius=300km"},
		{"classic", "noise.basis=perlin"}, {"classic", "noise.basis=opensimplex"},
	} {
		worlds = append(worlds, testworld.New(t, w[0], w[1:]...))
	}
	for _, w := range worlds {
		noise := w.Terrain.Shader().Source
		validate(t, shaders.Library{Text: map[string]string{"noise.glsl": noise}}, "sample.vert")
		sources += noise
	}
	kernels, err := filepath.Glob("../noise/internal/kernel/glsl/*/*.glsl")
	if err != nil || len(kernels) == 0 {
		t.Fatalf("no kernels: %v", err)
	}
	for _, kernel := range kernels {
		// Only the CPU has lanes to shuffle, and a shader has its footprint as an argument.
		if name := filepath.Base(kernel); name == "shuffle.glsl" || name == "footprint.glsl" {
			continue
		}
		text, err := os.ReadFile(kernel)
		signature := function.Find(text)
		if err != nil || signature == nil || !strings.Contains(sources, string(signature)) {
			t.Errorf("no world here calls %s: %v", kernel, err)
		}
	}
}

// validate compiles an entry point with each name that it tests for defined in turn.
func validate(t *testing.T, library shaders.Library, entry string) {
	plain, err := library.Assemble(entry)
	if err != nil {
		t.Fatal(err)
	}
	stage := path.Ext(entry)[1:]
	if doubles.MatchString(remarks.ReplaceAllString(plain.Text, "")) ||
		stage != "comp" && !strings.HasPrefix(plain.Text, "#version 410 core") {
		t.Errorf("%s needs more than OpenGL 4.1 on macOS gives", entry)
	}
	variants := []string{"LOW_QUALITY 0"}
	if strings.Contains(plain.Text, "LOW_QUALITY") {
		variants = append(variants, "LOW_QUALITY 1")
	}
	for _, match := range optional.FindAllStringSubmatch(plain.Text, -1) {
		if match[1] != "RELAY" || stage == "frag" || entry == "frame/relay.vert" { // it relays to fragments alone
			variants = append(variants, "LOW_QUALITY 0,"+match[1]+" 1")
		}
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

// NVIDIA's compiler fails to link some shaders that index an array of inputs or outputs by a variable. Only the array
// of a primitive's vertices, which has no stated length, may be indexed so.
func TestInputsAndOutputsHaveConstantIndices(t *testing.T) {
	var (
		declaration = regexp.MustCompile(
			`(?m)^(?:layout\(.*\) )?(?:flat )?(?:in|out) (?:\w+ \{[^}]*\}|[^{;(]*;)|#define \w+ \w+ \{.*\}`)
		array   = regexp.MustCompile(`(\w+)\[\d+\]`)
		checked int
	)
	for folder, files := range folders(t) {
		for _, file := range files {
			if path.Ext(file) == ".glsl" {
				continue
			}
			library := shaders.Library{Text: map[string]string{"noise.glsl": ""}, Extra: os.DirFS(folder)}
			source, err := library.Assemble(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, declared := range declaration.FindAllString(source.Text, -1) {
				for _, name := range array.FindAllStringSubmatch(declared, -1) {
					checked++
					before := `[^.\w]`
					if strings.Contains(declared, "{") { // a member of a block
						before = `\.`
					}
					variable := regexp.MustCompile(before + name[1] + `\[[^\]]*[a-zA-Z][^\]]*\]`)
					if use := variable.FindString(remarks.ReplaceAllString(source.Text, "")); use != "" {
						t.Errorf("%s/%s has %s", folder, file, use)
					}
				}
			}
		}
	}
	if checked < 10 {
		t.Errorf("only %d arrays were found", checked)
	}
}
