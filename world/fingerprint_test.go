package world

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/terrain"
)

// Every value in this file was made by the code of release 1. Never change one.

// If this fails, users' seeds no longer give their worlds. "make portable" runs it for other processors too.
func TestFingerprints(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for i, golden := range []struct{ preset, change, fingerprint string }{
		{"earth", "", "f80f24c2e194de65"},
		{"mars", "", "1abad2f5843c20b3"},
		{"moon", "", "c85cee57ecb53461"},
		{"ice", "", "b8aca0a42abbde6b"},
		{"ocean", "", "1647205a455df1f2"},
		{"tiny", "", "4d47b4911b0f702b"},
		{"classic", "", "c694cfe83a2b95f1"},
		{"sphere", "", "cd4a62a3bd65d5ab"},
		{"earth", `seed = "Ærø"`, "62e92cdf15c7133d"},
		{"earth", `radius = 1234.5`, "0674174f7f3fb1d4"},
		{"mars", `radius = "69911km"`, "f03d2ede23a71da4"},
		{"classic", `noise = {basis = "perlin", lacunarity = 2.17}`, "82266183f88eb7a6"},
		{"classic", `noise.basis = "opensimplex"`, "bd84bf4256900fc0"},
	} {
		t.Run(golden.preset, func(t *testing.T) {
			runtime.GOMAXPROCS(1 + i%2*15)
			if got := build(t, golden.preset, golden.change).Fingerprint(); got != golden.fingerprint {
				t.Errorf("with %q the fingerprint is %s, not %s", golden.change, got, golden.fingerprint)
			}
		})
	}
}

// turned moves every dial of a terrain away from the value that any preset gives it.
const turned = `seed = 12
radius = "2900km"
terrain = {
	land = 0.45, relief = 1.3, detail = 0.9, mountains = 0.85, erosion = 1.2, volcanoes = 0.6, faults = 1.4,
		craters = 0.65, dunes = 1.5, ground = 1.25, stones = 0.85,
}
climate = {equator = 33, poles = -11, lapse = 5, moisture = 0.3}
noise = {basis = "perlin", frequency = 2.5, octaves = 17, lacunarity = 2.3, h = 0.9, offset = 0.85, gain = 1.7, fbm = 0.002, ridged = 0.06}`

var turnedWorlds = []struct{ preset, fingerprint, survey, turnedSurvey string }{
	{"earth", "0d2eda6bb82942ba", "b760692f73c78de8", "75c64aed072250c7"},
	{"mars", "ce3c3e6dd316294f", "b435f630ad74cca8", "547d43222e1b31b9"},
	{"moon", "79c40ab7335c71b0", "897180276cc7fffe", "6ef2b6028e5028d9"},
	{"ice", "a5a2a81733f52177", "aefed64d10686911", "d54f94959c830dee"},
	{"ocean", "a7f635f432d30ea9", "db94dcba402d84b5", "eec9971d65dede88"},
	{"tiny", "31bb72a610371286", "e05d02b81201a96e", "b25582a508caa69c"},
	{"classic", "5b61dbdd496b551e", "9f0192c31b3cf697", "290c2c8923f4c154"},
	{"sphere", "65d30f6a6181e171", "ccb3e3cc9c4d45ad", "8ab971dc1fbf36e5"},
}

// buildTurned also gives a sea to the presets that have none, and takes it from those that do.
func buildTurned(t *testing.T, preset string) *World {
	t.Helper()
	spec, err := Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	before := spec.Terrain
	if _, err := spec.Read([]byte(turned)); err != nil {
		t.Fatal(err)
	}
	spec.Terrain.Layers.Sea = !before.Layers.Sea
	after := setting.Of(&spec.Terrain)
	for i, s := range setting.Of(&before) {
		if s.Key != "terrain.kind" && !slices.Contains(addedKeys, s.Key) && s.String() == after[i].String() {
			t.Errorf("%s is still %s", s.Key, s.String())
		}
	}
	w, err := Build(spec)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestFingerprintsWithEveryDialTurned(t *testing.T) {
	for _, golden := range turnedWorlds {
		t.Run(golden.preset, func(t *testing.T) {
			if got := buildTurned(t, golden.preset).Fingerprint(); got != golden.fingerprint {
				t.Errorf("the fingerprint is %s, not %s", got, golden.fingerprint)
			}
		})
	}
}

// survey digests every field at so many points that it meets the floor of a single crater, which a fingerprint misses.
func survey(t *testing.T, w *World) string {
	t.Helper()
	points := icosphere.Spiral(1 << 18)
	samples, shapes := make([]terrain.Sample, len(points)), make([]terrain.Shape, len(points))
	parallel.Chunks(len(points), 4096, func(from, to int) {
		w.Terrain.Samples(points[from:to], samples[from:to])
		w.Terrain.Shapes(points[from:to], shapes[from:to])
	})
	var fields []float32
	for i, s := range samples {
		fields = append(fields, shapes[i].Height, shapes[i].Ruggedness, s.Height, s.Ruggedness,
			s.Temperature, s.Moisture, s.Sand, s.Stone, s.Tone, s.Ridges, s.Blend)
	}
	digest := sha256.New()
	if err := binary.Write(digest, binary.LittleEndian, fields); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

func TestEveryFieldKeepsItsBits(t *testing.T) {
	for _, golden := range turnedWorlds {
		t.Run(golden.preset, func(t *testing.T) {
			if got := survey(t, build(t, golden.preset)); got != golden.survey {
				t.Errorf("the preset's survey is %s, not %s", got, golden.survey)
			}
			if got := survey(t, buildTurned(t, golden.preset)); got != golden.turnedSurvey {
				t.Errorf("with every dial turned the survey is %s, not %s", got, golden.turnedSurvey)
			}
		})
	}
}
