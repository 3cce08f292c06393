package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
)

type preset struct {
	name string
	spec func() Spec
}

// registered holds the presets that a program has added.
var registered []preset

// RegisterPreset adds a preset to this program, so that every command takes it as --preset. Call it at the start of
// main. It panics if the name is taken.
func RegisterPreset(name string, spec Spec) {
	if _, err := Preset(name); err == nil {
		panic(fmt.Sprintf("world: there is a preset %q already", name))
	}
	registered = append(registered, preset{name, func() Spec { return spec }})
}

var presets = []preset{
	{"earth", earth}, {"mars", mars}, {"moon", moon}, {"ice", ice},
	{"ocean", ocean}, {"tiny", tiny}, {"classic", classic}, {"sphere", sphere}, {"terra", terra},
}

// Presets returns the names that [Preset] knows.
func Presets() []string {
	var names []string
	for _, preset := range slices.Concat(presets, registered) {
		names = append(names, preset.name)
	}
	return names
}

// Preset returns a ready-made spec, with [DefaultSeed].
func Preset(name string) (Spec, error) {
	for _, preset := range slices.Concat(presets, registered) {
		if strings.EqualFold(name, preset.name) {
			return preset.spec(), nil
		}
	}
	names := Presets()
	return Spec{}, fmt.Errorf("%q is not one of the presets %s%s",
		name, strings.Join(names, ", "), setting.Suggest(name, names))
}

// Preset returns the name of the preset that the spec is a variation of: the first with the same generator and kind
// of terrain. If there is none, it is the first of all. It is never one from [RegisterPreset].
func (s Spec) Preset() string {
	for _, preset := range presets {
		t := preset.spec().Terrain
		if t.GeneratorNumber() == s.Terrain.GeneratorNumber() && t.Layers.Kind == s.Terrain.Layers.Kind {
			return preset.name
		}
	}
	return presets[0].name
}

type (
	color = texturing.Color
	band  = texturing.Band
)

// look returns a matt, moderately uneven material.
func look(main, accent color) texturing.Look { return finish(main, accent, 0.5, 0.9) }

func finish(main, accent color, bump, roughness float64) texturing.Look {
	return texturing.Look{Color: main, Accent: accent, Bump: bump, Roughness: roughness}
}

// layer returns a material that lies at any height.
func layer(l texturing.Look, slope, temperature, moisture band) texturing.Layer {
	layer := texturing.Everywhere(l)
	layer.Slope, layer.Temperature, layer.Moisture = slope, temperature, moisture
	return layer
}

var anyTemperature, anyMoisture = band{-300, 300}, band{0, 1}

func earth() Spec {
	return Spec{
		Seed: DefaultSeed,
		Terrain: terrain.Params{
			Radius: 6371e3,
			Layers: terrain.Layers{
				Kind: terrain.Earth, Sea: true, Land: 0.292, Relief: 1, Detail: 0.05,
				Mountains: 1, Erosion: 1, Volcanoes: 0.25, Faults: 1, Dunes: 1, Ground: 1, Stones: 0.7, DEMDetail: 1,
				Plates: 14, Uplift: 1, Rain: 1,
			},
			Climate: terrain.Climate{Equator: 27, Poles: -24, Lapse: 6.5, Moisture: 0.5},
			Textbook: terrain.Textbook{
				Basis: noise.Simplex, Frequency: 1.5, Octaves: 26, Lacunarity: 2, H: 0.96, Offset: 1, Gain: 2,
				FBM: 0.0011, Ridged: 0.08,
			},
		},
		Air: Air{
			Gas: 1, Dust: 1, DustColor: color{0.9, 0.9, 0.9}, DustForward: 0.8, Ozone: 1, ScaleHeight: 8000,
			DustHeight: 0.15,
		},
		Clouds: Clouds{Cover: 0.3, Base: 3200, Thickness: 2000, Wind: 15},
		Plants: DefaultPlants(), Formations: Formations{Amount: 1},
		Materials: texturing.Palette{
			Soil: look(color{0.23, 0.18, 0.105}, color{0.26, 0.16, 0.072}),
			Tundra: layer(look(color{0.095, 0.095, 0.05}, color{0.16, 0.13, 0.085}),
				band{0, 41}, band{-12, 4}, band{0.15, 1}),
			Grass: layer(finish(color{0.07, 0.11, 0.03}, color{0.2, 0.17, 0.07}, 0.6, 1),
				band{0, 41}, band{0, 300}, band{0.27, 1}),
			Forest: layer(finish(color{0.022, 0.05, 0.015}, color{0.045, 0.065, 0.022}, 0.7, 1),
				band{0, 41}, band{1.5, 300}, band{0.6, 1}),
			Sand: layer(finish(color{0.48, 0.4, 0.28}, color{0.5, 0.32, 0.16}, 0.2, 0.8),
				band{0, 5}, band{8, 300}, band{0, 0.08}),
			Rock: layer(finish(color{0.095, 0.096, 0.094}, color{0.14, 0.115, 0.085}, 0.8, 0.7),
				band{39, 90}, anyTemperature, anyMoisture),
			Snow: layer(finish(color{0.85, 0.87, 0.9}, color{0.8, 0.84, 0.9}, 0.08, 0.5),
				band{0, 44}, band{-300, -7}, anyMoisture),
		},
	}
}

func terra() Spec {
	s := earth()
	s.Terrain.Generator = 2
	return s
}

// barren returns a dry world of a kind, with no plants, snow or air.
func barren(kind terrain.Kind, radius float64, soil, sand, rock texturing.Look) Spec {
	s := earth()
	s.Terrain.Radius, s.Terrain.Climate.Moisture = radius, 0
	s.Terrain.Layers.Kind, s.Terrain.Layers.Sea, s.Terrain.Layers.Land = kind, false, 0.5
	s.Air.Gas, s.Air.Dust, s.Air.Ozone, s.Clouds.Cover = 0, 0, 0, 0
	m := &s.Materials
	m.Tundra.Cover, m.Grass.Cover, m.Forest.Cover, m.Snow.Cover = 0, 0, 0, 0
	m.Soil, m.Sand.Look, m.Rock.Look = soil, sand, rock
	m.Sand.Bump, m.Rock.Bump = soil.Bump/4, soil.Bump*1.5
	m.Sand.Temperature = band{300, 300} // so that it lies on dunes only
	return s
}

func mars() Spec {
	s := barren(terrain.Mars, 3390e3,
		look(color{0.31, 0.15, 0.072}, color{0.075, 0.052, 0.04}),
		look(color{0.33, 0.175, 0.085}, color{0.1, 0.07, 0.055}),
		look(color{0.21, 0.125, 0.075}, color{0.11, 0.08, 0.06}))
	l := &s.Terrain.Layers
	l.Erosion, l.Volcanoes, l.Craters, l.Stones = 0.8, 0.03, 0.8, 1
	s.Terrain.Climate = terrain.Climate{Equator: -50, Poles: -120, Lapse: 1}
	s.Air = Air{
		Gas: 0.03, Dust: 36, DustColor: color{0.96, 0.74, 0.52}, DustForward: 0.55, ScaleHeight: 11000, DustHeight: 1,
	}
	s.Materials.Snow = layer(look(color{0.8, 0.76, 0.7}, color{0.7, 0.58, 0.47}),
		band{0, 30}, band{-300, -113}, anyMoisture)
	return s
}

func moon() Spec {
	regolith := look(color{0.3, 0.285, 0.26}, color{0.048, 0.048, 0.05})
	s := barren(terrain.Moon, 1737e3, regolith, regolith, look(color{0.3, 0.29, 0.275}, color{0.08, 0.078, 0.076}))
	l := &s.Terrain.Layers
	l.Erosion, l.Volcanoes, l.Faults, l.Craters, l.Dunes, l.Ground, l.Stones = 0, 0, 0.15, 1, 0, 0.8, 0.5
	s.Terrain.Climate = terrain.Climate{Equator: -50, Poles: -170}
	return s
}

func ice() Spec {
	frost := finish(color{0.42, 0.47, 0.53}, color{0.24, 0.13, 0.07}, 0.35, 0.5)
	s := barren(terrain.Ice, 1561e3, frost, frost, look(color{0.22, 0.36, 0.5}, color{0.2, 0.17, 0.15}))
	l := &s.Terrain.Layers
	l.Erosion, l.Volcanoes, l.Faults, l.Craters, l.Dunes, l.Stones = 0, 0, 0.4, 0.04, 0, 0.4
	s.Terrain.Climate = terrain.Climate{Equator: -160, Poles: -220}
	return s
}

func ocean() Spec {
	s := earth()
	l := &s.Terrain.Layers
	l.Kind, l.Land, l.Volcanoes, l.Faults, l.Dunes = terrain.Ocean, 0.04, 0.3, 0, 0
	s.Terrain.Climate = terrain.Climate{Equator: 30, Poles: 4, Lapse: 3.2, Moisture: 0.62}
	s.Materials.Sand.Color, s.Materials.Sand.Accent = color{0.68, 0.62, 0.48}, color{0.6, 0.52, 0.38}
	s.Materials.Rock.Color, s.Materials.Rock.Accent = color{0.1, 0.095, 0.09}, color{0.15, 0.1, 0.075}
	return s
}

func tiny() Spec {
	s := earth()
	s.Terrain.Radius = 2000
	l := &s.Terrain.Layers
	l.Kind, l.Land, l.Mountains, l.Erosion = terrain.Tiny, 0.6, 1.2, 0.5
	l.Volcanoes, l.Faults, l.Dunes, l.Stones = 0, 0, 0, 0.4
	s.Terrain.Climate = terrain.Climate{Equator: 24, Poles: -4, Lapse: 4, Moisture: 0.54}
	s.Air.Gas, s.Air.ScaleHeight = 0.5, 100
	s.Clouds = Clouds{Cover: 0.08, Base: 240, Thickness: 110, Wind: 3}
	return s
}

func classic() Spec {
	s := earth()
	s.Terrain.Layers = terrain.Layers{
		Kind: terrain.Classic, Sea: true, Land: 0.4, Relief: 1, Detail: 0.05, DEMDetail: 1,
		Plates: 14, Uplift: 1, Rain: 1,
	}
	return s
}

func sphere() Spec {
	grey := finish(color{0.3, 0.3, 0.3}, color{0.3, 0.3, 0.3}, 0.2, 1)
	s := barren(terrain.Sphere, 6371e3, grey, grey, grey)
	s.Terrain.Layers = terrain.Layers{
		Kind: terrain.Sphere, Land: 0.5, Relief: 1, Detail: 0.05, DEMDetail: 1,
		Plates: 14, Uplift: 1, Rain: 1,
	}
	return s
}
