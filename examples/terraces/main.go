// Terraces is the planet command with a type of layer and a preset of its own:
//
//	go run . --preset tablelands --at peak
//	go run . bench --preset tablelands -o out
package main

import (
	"log"

	"github.com/planet/planet/app"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

const cliffs = 4

// terraces cuts a fractal into flat steps, which rise by the layer's amplitude in all.
func terraces(g *noise.Graph, _ terrain.Layer, dials noise.Fractal, _ noise.Field) noise.Field {
	hills, height := g.Sum(dials).Times(1/dials.Amplitude), g.Constant(0)
	for i := range cliffs {
		foot := 0.2*float64(i) - 0.2
		height = height.Add(hills.Step(foot, foot+0.04))
	}
	return height.Times(dials.Amplitude / cliffs)
}

func main() {
	terrain.RegisterLayer("terraces", terraces)

	spec, err := world.Preset("mars")
	if err != nil {
		log.Fatal(err)
	}
	layer := terrain.NewLayer("terraces")
	layer.Wavelength, layer.Amplitude = 20e3, 1200
	spec.Terrain.Added = terrain.ListOf(layer)
	world.RegisterPreset("tablelands", spec)

	app.Main()
}
