package world

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/planet/planet/internal/input/setting"
)

func build(t testing.TB, preset string, changes ...string) *World {
	t.Helper()
	spec, err := Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := spec.Read([]byte(strings.Join(append(changes, "format = 1"), "\n"))); err != nil {
		t.Fatal(err)
	}
	w, err := Build(spec)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAFileGivesItsWorldBack(t *testing.T) {
	for _, preset := range Presets() {
		w := build(t, preset, `seed = "it's \"<b>&_%\\\n\t世界"`, "terrain.relief = 0.30000000000000004")
		spec := ice()
		if fingerprint, err := spec.Read(w.File()); err != nil || spec != w.Spec || fingerprint != w.Fingerprint() {
			t.Errorf("%s came back as %+v with the fingerprint %s: %v", preset, spec, fingerprint, err)
		}
	}
}

func TestBuildTakesASeedAsItsFileWould(t *testing.T) {
	spec := sphere()
	spec.Seed = " 07"
	if w, err := Build(spec); err != nil || w.Spec.Seed != "7" {
		t.Errorf("got %+v: %v", w, err)
	}
	spec.Seed = ""
	if _, err := Build(spec); err == nil {
		t.Error("an empty seed was taken")
	}
}

// This is what a file of today is to a later version with more keys.
func TestAFileTakesTheKeysThatItLacksFromItsOwnPreset(t *testing.T) {
	w, spec := build(t, "moon"), earth()
	file, _, found := bytes.Cut(w.File(), []byte("[climate]"))
	if _, err := spec.Read(file); err != nil || !found || spec != w.Spec {
		t.Errorf("got %+v: %v", spec, err)
	}
}

func TestEveryKeyIsExplained(t *testing.T) {
	for _, s := range setting.Of(new(earth())) {
		if !strings.HasSuffix(s.Doc, ".") {
			t.Errorf("%s has the description %q", s.Key, s.Doc)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	w := build(t, "mars")
	file := w.File()
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file)
	if err != nil {
		t.Fatal(err)
	}
	for name, variant := range map[string][]byte{
		"BOM": append([]byte("\ufeff"), file...), "CRLF": bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n")),
		"UTF-16": utf16, "upper case": bytes.ToUpper(file), "short": []byte(`Preset = "Mars"`),
	} {
		spec := earth()
		if _, err := spec.Read(variant); err != nil || spec != w.Spec {
			t.Errorf("%s gave %+v: %v", name, spec, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"raduis = 5000":                            `did you mean "radius"`,
		"land = 0.5":                               `did you mean "terrain.land"`,
		"[terain]\nland = 0.5":                     `did you mean "terrain.land"`,
		"radius = 999":                             "radius is \"999\", but must be a number from 1000 to 70000000 m",
		"[terrain]\nland = nan":                    "terrain.land",
		"[terrain]\nrelief = inf":                  "terrain.relief",
		"[terrain]\nsea = 1":                       "true or false",
		"noise.octaves = 2.5":                      "a whole number",
		"noise.basis = 'value'":                    "one of simplex, perlin, opensimplex",
		"materials.rock.slope = [50, 40]":          "a rising pair",
		"materials.rock.color = [0.5, 0.5]":        "3 numbers",
		"\n\nradius = 5,5":                         "line 3",
		"radius = 2000\nRadius = 3000":             "twice",
		"format = 3":                               "needs a newer planet",
		"generator = 3\nnovelty = 1":               "generator is 3",
		"seed = 1.5":                               "seed",
		"seed = ''":                                "empty",
		"preset = 'marz'":                          `did you mean "mars"`,
		" \n":                                      "empty",
		strings.Repeat("k = 1\n", 100_000):         "at most 10000 keys",
		"#" + strings.Repeat("x", MaxFileSize+100): "at most 1000000 bytes",
	} {
		spec := earth()
		if _, err := spec.Read([]byte(file)); err == nil || !strings.Contains(err.Error(), want) || spec != earth() {
			t.Errorf("%.40q should be refused with %q and change nothing, but gave: %v", file, want, err)
		}
	}
}

func TestSeeds(t *testing.T) {
	number := func(text string) int64 {
		seed, err := ParseSeed(text)
		if err != nil {
			t.Fatal(err)
		}
		return seed.Int64()
	}
	for text, want := range map[string]int64{
		"0": 0, "010": 10, "-1": -1, "9007199254740993": 9007199254740993, "-9223372036854775808": -1 << 63,
		"abc": -0x4587e94070fe3016, // the SHA-256 of "abc" begins ba7816bf8f01cfea (FIPS 180)
	} {
		if got := number(text); got != want {
			t.Errorf("%q is %d, not %d", text, got, want)
		}
	}
	if number(" 7\n") != 7 || number("caf\u00e9") != number("cafe\u0301") || number("Earth") == number("earth") ||
		number("9223372036854775808") == 1<<63-1 {
		t.Error("text should be normalised and keep its case, and a number too large should count as text")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(build(f, "tiny").File())
	f.Add([]byte("[[dem]]\nfile = 'a.tif'\nregion = [1, 2, 3, 4]\n[[layer]]\ntype = 'fbm'\nheight = [0, '1km']"))
	f.Add([]byte("preset = 'ice'\nseed = 5\n[materials.rock]\nslope = [1, 2]"))
	f.Fuzz(func(t *testing.T, file []byte) {
		spec := earth()
		if _, err := spec.Read(file); err != nil && spec != earth() {
			t.Error("a refused file changed the spec")
		}
		if err := setting.Check(&spec); err != nil {
			t.Error(err)
		}
	})
}

func FuzzSet(f *testing.F) {
	f.Add("radius", "12.5km")
	f.Add("materials.snow.color", "[1, 0.5, 0]")
	f.Add("seed", "e\u0301")
	f.Fuzz(func(t *testing.T, key, value string) {
		spec := earth()
		if spec.Set(key, value) != nil {
			return
		}
		if seed, err := ParseSeed(string(spec.Seed)); err != nil || seed != spec.Seed {
			t.Errorf("the seed %q reads back as %q: %v", spec.Seed, seed, err)
		}
		for _, s := range setting.Of(&spec) {
			if text := s.String(); s.Set(strings.Trim(text, `"`)) != nil || s.String() != text {
				t.Errorf("%s = %s does not read back", s.Key, text)
			}
		}
	})
}

func ExampleSpec_Set() {
	spec, _ := Preset("earth")
	fmt.Println(spec.Set("radius", "1000km"), spec.Terrain.Radius)
	fmt.Println(spec.Set("terrain.lnd", "0.5"))
	// Output:
	// <nil> 1e+06
	// there is no key "terrain.lnd" to set; did you mean "terrain.land"?
}

func TestAFilesGeneratorReachesTheTerrain(t *testing.T) {
	spec := earth()
	spec.Terrain.Generator = 99
	if _, err := Build(spec); err == nil {
		t.Error("a world was built by a generator that does not exist")
	}
	if _, err := spec.Read([]byte("generator = 1")); err != nil || spec.Terrain.Generator != 1 {
		t.Errorf("the generator is %d: %v", spec.Terrain.Generator, err)
	}
}

func TestEveryKeyIsInTheFileOrListedAfterIt(t *testing.T) {
	for _, preset := range []string{"sphere", "terra"} {
		w, spec := build(t, preset), earth()
		file := append(w.File(), w.OmittedKeyComments()...)
		for _, s := range setting.Of(new(w.Spec)) {
			if !bytes.Contains(file, []byte(s.Doc)) {
				t.Errorf("%s lacks %s", preset, s.Key)
			}
		}
		if _, err := spec.Read(file); err != nil || spec != w.Spec {
			t.Errorf("%s came back as %+v: %v", preset, spec, err)
		}
	}
}

func TestOnlyOtherPlantsNeedANewerFormat(t *testing.T) {
	if file := build(t, "sphere").File(); !bytes.Contains(file, []byte("format = 1")) ||
		bytes.Contains(file, []byte("[plants]")) {
		t.Errorf("release 1 could not open:\n%s", file)
	}
	w, spec := build(t, "sphere", "plants.enabled = false", "plants.wind = 0"), earth()
	if _, err := spec.Read(w.File()); err != nil || spec != w.Spec || !bytes.Contains(w.File(), []byte("format = 2")) {
		t.Errorf("got %+v: %v", spec.Plants, err)
	}
	spec.Plants = Plants{}
	if w, err := Build(spec); err != nil || w.Spec.Plants != DefaultPlants() {
		t.Errorf("a spec that says nothing of plants gives %+v: %v", w, err)
	}
}
