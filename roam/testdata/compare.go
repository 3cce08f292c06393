// This program flies a copy of package roam that lies in its own module, and the original beside it.
package main

import (
	"fmt"
	"image"
	"log"

	copied "example.com/outside/roam"

	"github.com/planet/planet/flight"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/roam"
	"github.com/planet/planet/world"
)

func main() {
	spec, err := world.Preset("earth")
	if err != nil {
		log.Fatal(err)
	}
	w, err := world.Build(spec)
	if err != nil {
		log.Fatal(err)
	}
	poses, err := flight.Over(w.Terrain, "skim")
	if err != nil {
		log.Fatal(err)
	}
	for _, method := range []lod.Refiner{roam.New(w.Terrain), copied.New(w.Terrain)} {
		triangles := 0
		for _, pose := range poses[:120] {
			mesh, _ := method.Refine(pose.View(image.Pt(320, 180)), lod.Target{Error: 2})
			triangles += mesh.Size()
		}
		fmt.Println(triangles)
	}
}
