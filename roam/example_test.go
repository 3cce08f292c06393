package roam_test

import (
	"fmt"
	"image"
	"log"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/roam"
	"github.com/planet/planet/world"
)

// Refine a mesh for a camera, and measure it. None of this needs OpenGL.
func Example() {
	spec, err := world.Preset("moon")
	if err != nil {
		log.Fatal(err)
	}
	w, err := world.Build(spec)
	if err != nil {
		log.Fatal(err)
	}
	over := icosphere.At(35, 45)
	view := lod.View{
		Camera: lod.Camera{Over: over, Height: w.Terrain.Height(over) + 300, Pitch: -15, FOV: 60},
		Size:   image.Pt(320, 180),
	}

	// A game calls Refine once a frame. For a still, call it until the mesh stops changing.
	refiner := roam.New(w.Terrain)
	var mesh *lod.Mesh
	if _, err := lod.Settle(func() (stats lod.Stats, _ error) {
		mesh, stats = refiner.Refine(view, lod.Target{Error: 2})
		return stats, nil
	}); err != nil {
		log.Fatal(err)
	}
	errors := meter.Draw(mesh.Faces(), view, w.Terrain.Radius()).Errors(w.Terrain)
	fmt.Println("closed:", mesh.CheckClosed() == nil, "within 2 px:", meter.Read(errors).Keeps(2))
	// Output: closed: true within 2 px: true
}
