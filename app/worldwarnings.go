package app

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
	"github.com/planet/planet/world"
)

// warnOnce is note for a doubt that each world of a sweep may raise again.
func (s *session) warnOnce(warning string) {
	if !s.warned[warning] {
		s.note("warning: %s", warning)
	}
	if s.warned == nil {
		s.warned = map[string]bool{}
	}
	s.warned[warning] = true
}

// warnOfWorld says where a world is not what its keys ask for. The spec that they were applied to is start.
func (s *session) warnOfWorld(w *world.World, start world.Spec) {
	spec := w.Spec
	preset, _ := world.Preset(spec.Preset()) // it is one of the presets
	usual, before := setting.Of(&preset), setting.Of(&start)
	for i, key := range setting.Of(&spec) {
		why := cmp.Or(whyHidden(w, key.Key), whyInert(&spec, key.Key))
		if why != "" && key.String() != usual[i].String() && key.String() != before[i].String() {
			s.warnOnce(fmt.Sprintf("%s has no effect on this world, since %s", key.Key, why))
		}
	}
	s.warnOfAdditions(w)
	if spec.Terrain == preset.Terrain || w.Terrain.Data() != nil || !spec.Terrain.Added.Empty() ||
		whyInert(&spec, "terrain.land") != "" {
		return
	}
	// A hundredth is near enough, or less where there is little land or little sea.
	want, got := spec.Terrain.Layers.Land, landShare(w.Terrain)
	if math.Abs(got-want) > min(0.01, min(want, 1-want)/3) {
		s.warnOnce(fmt.Sprintf("terrain.land is %v, but generator %d reaches a share of %.3f with the seed %s",
			want, spec.Terrain.GeneratorNumber(), got, spec.Seed))
	}
}

// warnOfAdditions passes on what reading the data found, and names the keys of layers that have no effect.
func (s *session) warnOfAdditions(w *world.World) {
	if data := w.Terrain.Data(); data != nil {
		for _, warning := range data.Warnings {
			s.warnOnce(warning)
		}
	}
	for n, layer := range w.Spec.Terrain.Added.Items() {
		usual := setting.Of(new(terrain.NewLayer(layer.Type)))
		for i, key := range setting.Of(&layer) {
			if !layer.Reads(key.Key) && key.String() != usual[i].String() {
				s.warnOnce(fmt.Sprintf("layer %d: %s has no effect on this %s layer", n+1, key.Key, layer.Type))
			}
		}
		if layer.Wavelength < w.Spec.Terrain.Layers.Detail {
			s.warnOnce(fmt.Sprintf("layer %d has no effect, since its wavelength is below terrain.detail", n+1))
		}
		masked := func(l terrain.Layer) bool { return l.Mask != "" && l.Mask == layer.Name }
		if layer.Hidden && !slices.ContainsFunc(w.Spec.Terrain.Added.Items(), masked) {
			s.warnOnce(fmt.Sprintf("layer %d has no effect, since it is hidden and no layer's mask", n+1))
		}
	}
	limit := terrain.LayersLimit * w.Terrain.Radius()
	flattened := func(p icosphere.Point) bool { return math.Abs(w.Terrain.Height(p)) > 0.9*limit }
	if !w.Spec.Terrain.Added.Empty() && slices.ContainsFunc(icosphere.Spiral(1000), flattened) {
		s.warnOnce(fmt.Sprintf("the layers are cut off at ±%.7g m, which is %v of the radius; lower their amplitude",
			limit, terrain.LayersLimit))
	}
}

// whyHidden is whyInert for the keys that global data hides.
func whyHidden(w *world.World, key string) string {
	hidden := strings.Fields("terrain.land terrain.mountains terrain.volcanoes terrain.faults terrain.dunes " +
		"terrain.plates terrain.uplift terrain.rain")
	if data := w.Terrain.Data(); data != nil && data.Grids[0].Global() &&
		(slices.Contains(hidden, key) || strings.HasPrefix(key, "noise.")) {
		return "its elevation data covers the planet"
	}
	return ""
}

// landShare returns the share of the planet above height 0, to about 0.002.
func landShare(t *terrain.Terrain) float64 {
	points := icosphere.Spiral(1 << 15)
	shapes, land := make([]terrain.Shape, len(points)), 0
	parallel.Chunks(len(points), 1024, func(from, to int) { t.Shapes(points[from:to], shapes[from:to]) })
	for _, s := range shapes {
		if s.Height >= 0 {
			land++
		}
	}
	return float64(land) / float64(len(points))
}

// whyInert returns why a key cannot affect a world, or nothing if it can.
func whyInert(spec *world.Spec, key string) string {
	l, air := &spec.Terrain.Layers, &spec.Air
	is := func(keys ...string) bool { return slices.Contains(keys, key) }
	table, name, _ := strings.Cut(key, ".")
	hasData, first := !spec.Terrain.Data.Empty(), spec.Terrain.GeneratorNumber() == 1
	smooth := !hasData && spec.Terrain.Added.Empty() &&
		l.Mountains+l.Volcanoes+l.Faults+l.Craters+l.Dunes+l.Ground+l.Stones == 0
	forest, sward := spec.Materials.Forest.Cover, spec.Materials.Grass.Cover+spec.Materials.Tundra.Cover
	for _, rule := range []struct {
		applies bool
		why     string
	}{
		{is("terrain.dem_detail") && !hasData, "it has no elevation data"},
		{is("terrain.plates", "terrain.uplift", "terrain.rain") && first,
			"generator 1 has no plates or rivers; try --preset terra"},
		{table == "noise" && l.Kind != terrain.Classic, "only the kind classic reads [noise]"},
		{is("noise.offset", "noise.gain") && spec.Terrain.Textbook.Ridged == 0, "noise.ridged is 0"},
		{is("noise.lacunarity", "noise.h", "noise.gain") && spec.Terrain.Textbook.Octaves == 1, "noise.octaves is 1"},
		{is("terrain.land", "terrain.mountains") && l.Kind == terrain.Sphere,
			"the kind sphere has no continents or ranges"},
		{is("terrain.erosion") && !hasData && first && (l.Mountains == 0 || l.Kind == terrain.Sphere) &&
			l.Volcanoes == 0,
			"it has no mountains or volcanoes to erode"},
		{is("terrain.relief", "terrain.detail") && l.Kind == terrain.Sphere && smooth, "it is a smooth sphere"},
		{is("terrain.stones") && !hasData && first && l.Ground+l.Craters == 0 && !slices.Contains(stonyKinds, l.Kind),
			"with terrain.ground and terrain.craters at 0 it has no stony ground"},
		{is("terrain.land", "climate.lapse") && l.Relief == 0, "terrain.relief is 0"},
		{is("air.dust_color", "air.dust_forward", "air.dust_height") && air.Dust == 0, "air.dust is 0"},
		{is("air.scale_height") && air.Gas+air.Dust+air.Ozone == 0, "it has no air"},
		{table == "clouds" && name != "cover" && spec.Clouds.Cover == 0, "clouds.cover is 0"},
		{table == "plants" && name != "enabled" && !spec.Plants.Enabled, "plants.enabled is false"},
		{is("plants.trees", "plants.shrubs") && forest == 0, "materials.forest.cover is 0"},
		{is("plants.grass", "plants.height", "plants.wind") && forest+sward == 0, "nothing grows on it"},
		{is("plants.wind") && air.Gas+air.Dust == 0, "it has no air"},
		{table == "formations" && l.Kind == terrain.Sphere, "the kind sphere has no formations"},
		{table == "formations" && spec.Terrain.Radius < formation.LeastRadius, "it is too small for formations"},
		{is("plants.rocks") && l.Stones == 0, "terrain.stones is 0"},
	} {
		if rule.applies {
			return rule.why
		}
	}
	for m, layer := range spec.Materials.Layers() {
		prefix := "materials." + texturing.Material(m).String() + "."
		// Surf has the colour of snow, even where there is none.
		if layer.Cover == 0 && strings.HasPrefix(key, prefix) && key != prefix+"cover" &&
			(key != "materials.snow.color" || !l.Sea) {
			return prefix + "cover is 0"
		}
	}
	return ""
}

// stonyKinds have stony ground of their own.
var stonyKinds = []terrain.Kind{terrain.Mars, terrain.Moon, terrain.Ice}
