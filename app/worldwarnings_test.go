package app

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

func TestAShareOfLandThatIsMissedIsSaid(t *testing.T) {
	l := newLab(t)
	for flags, want := range map[string]float64{
		"--set terrain.land=0.01": 0.034, "--preset moon --set terrain.land=0.95": 0.92,
	} {
		_, share, _ := strings.Cut(l.said("world -o w.toml "+flags), "reaches a share of")
		var got float64
		if _, err := fmt.Sscan(share, &got); err != nil || math.Abs(got-want) > 0.004 {
			t.Errorf("%s should reach %v, but says %q", flags, want, share)
		}
	}
	for _, flags := range []string{
		"--set terrain.land=0.4", "--preset ocean --seed 3", "--preset mars --set radius=1000km", "--preset sphere",
	} {
		if said := l.said("world -o w.toml " + flags); said != "" {
			t.Errorf("%s: %s", flags, said)
		}
	}
}

func TestAKeyWithNoEffectIsWarnedOf(t *testing.T) {
	l := newLab(t)
	l.write("w.toml", "preset = 'moon'\nclouds.wind = 5")
	for flags, key := range map[string]string{
		"--set noise.fbm=0.05":                       "noise.fbm",
		"--preset moon --set plants.trees=0.5":       "plants.trees",
		"--world w.toml":                             "clouds.wind",
		"--preset moon --set air.dust_height=1":      "air.dust_height",
		"--preset mars --set materials.grass.bump=1": "materials.grass.bump",
		"--preset sphere --set terrain.land=0.2":     "terrain.land",
	} {
		said := l.said("world -o out.toml " + flags)
		if !strings.Contains(said, key+" has no effect") || strings.Count(said, "\n") != 1 {
			t.Errorf("%s: %s", flags, said)
		}
	}
	if said := l.said("world -o out.toml --preset moon --set terrain.kind=mars"); strings.Contains(said, "no effect") {
		t.Error(said)
	}
}

// Brute force: turn each key of the terrain, and see whether any height or material changes.
func TestTheKeysCalledInertAreThoseThatChangeNothing(t *testing.T) {
	points := icosphere.Spiral(3000)
	survey := func(w *world.World) (values []float32) {
		samples := make([]terrain.Sample, len(points))
		w.Terrain.Samples(points, samples)
		for _, s := range samples {
			values = append(values, s.Height, s.Temperature, s.Moisture, s.Sand, s.Stone)
		}
		return values
	}
	alike := func(a, b float32) bool { return max(a-b, b-a) < 0.01 }
	for _, words := range [][]string{
		{"earth"}, {"moon"}, {"sphere"}, {"classic"},
		{"classic", "noise.octaves=1", "terrain.ground=1"}, {"classic", "noise.ridged=0"},
	} {
		w := testworld.New(t, words[0], words[1:]...)
		before := survey(w)
		for i, key := range setting.Of(new(w.Spec)) {
			value, err := strconv.ParseFloat(key.String(), 64)
			table, _, _ := strings.Cut(key.Key, ".")
			if err != nil || !slices.Contains([]string{"terrain", "noise"}, table) {
				continue
			}
			spec, other := w.Spec, key.Max
			if value > (key.Min+key.Max)/2 {
				other = key.Min
			}
			if err := setting.Of(&spec)[i].Set(strconv.FormatFloat(other, 'f', -1, 64)); err != nil {
				t.Fatal(err)
			}
			turned, err := world.Build(spec)
			if err != nil {
				t.Fatal(err)
			}
			if why := whyInert(&spec, key.Key); slices.EqualFunc(before, survey(turned), alike) != (why != "") {
				t.Errorf("on %v, %s is wrongly said to be inert for the reason %q", words, key.Key, why)
			}
		}
	}
}
