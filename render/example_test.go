package render_test

import (
	"fmt"
	"image"
	"log"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
	"github.com/planet/planet/roam"
	"github.com/planet/planet/world"
)

// Render a picture with no window.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Panic(err)
		}
	}
	spec, err := world.Preset("sphere")
	check(err)
	w, err := world.Build(spec)
	check(err)
	context, err := gpu.Headless()
	check(err)
	defer context.Release()
	renderer, err := render.New(context, w)
	check(err)
	defer renderer.Release()
	method, err := renderer.Scene().Adapt(roam.New(w.Terrain))
	check(err)
	defer method.Release()

	over := icosphere.At(20, 30)
	view := lod.View{
		Camera: lod.Camera{Over: over, Height: 2 * w.Terrain.Radius(), Pitch: -90, FOV: 60}, Size: image.Pt(160, 90),
	}
	_, err = gpu.Settle(method, view, lod.Target{Error: 2})
	check(err)
	check(renderer.Draw(method, render.Frame{View: view, Sun: over.Unit(), Quality: render.Low}))
	picture := renderer.Image() // ready for png.Encode
	fmt.Println(picture.Rect.Size(), "lit in the middle:", picture.NRGBAAt(80, 45).G > picture.NRGBAAt(0, 0).G)
	// Output: (160,90) lit in the middle: true
}
