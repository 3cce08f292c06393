package methods_test

import (
	"image"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
)

func openFractional(t *testing.T, scene *gpu.Scene) gpu.Method {
	registration, err := named("tess").With("spacing=fractional")
	if err != nil {
		t.Fatal(err)
	}
	return gputest.Kept(registration.Open(scene, gpu.Options{}))(t)
}

func TestFractionalTessellationIsClosedAndKeepsThePromise(t *testing.T) {
	t.Parallel()
	w := testworld.New(t, "earth")
	renderer := gputest.Kept(render.New(gputest.Context(t), w))(t)
	r := rig{T: t, World: w, renderer: renderer, method: openFractional(t, renderer.Scene())}
	small := image.Pt(128, 72)
	views := append(testworld.Descent(w.Terrain, small),
		testworld.View{View: lod.View{Camera: r.above(icosphere.At(90, 0), 100).Camera, Size: small}, Name: "the pole"})
	for _, view := range views {
		for _, target := range []lod.Target{
			{Error: 2, NoCull: true},
			{Error: 0.01, Budget: 3000, NoCull: true}, {Error: 0.01, Budget: named("tess").BaseTriangles, NoCull: true},
		} {
			stats, faces := r.settle(view.View, target), r.capture()
			// The count is worked out from OpenGL's rules, and a capture leaves out what has no area.
			if len(faces) != stats.Triangles || len(faces) > target.Limit() || stats.OverBudget != (target.Budget > 0) {
				t.Errorf("from %s, %+v gives %d triangles and %+v", view.Name, target, len(faces), stats)
			}
			if err := lod.Weld(faces).CheckClosed(); err != nil {
				t.Errorf("from %s with %+v: %v", view.Name, target, err)
			}
			if target.Budget > 0 {
				continue
			}
			picture := meter.Draw(faces, view.View, w.Terrain.Radius())
			reading, misdrawn := meter.Read(picture.Errors(w.Terrain)), differ(r.depths(view.View), picture.Depth, 0.01)
			if cracks := len(picture.Cracks()); !reading.Keeps(2) || cracks > 0 || misdrawn > len(picture.Depth)/500 {
				t.Errorf("from %s it has errors of %+v, %d crack pixels, and %d that are not drawn as captured",
					view.Name, reading, cracks, misdrawn)
			}
		}
	}
}

// With whole factors, a slightly lower target would change the mesh in leaps or not at all.
func TestFractionalFactorsSlideVerticesBeforeTheyAddAny(t *testing.T) {
	t.Parallel()
	ground := testworld.New(t, "sphere").Terrain
	scene, view := gputest.Scene(t, ground), testworld.Descent(ground, size)[0].View
	f := flyer{openFractional(t, scene), t, scene}
	before := lod.Weld(f.settled(view, lod.Target{Error: 0.2})).Vertices
	after := lod.Weld(f.settled(view, lod.Target{Error: 0.19})).Vertices
	had := map[icosphere.Point]bool{}
	for _, v := range before {
		had[v.Point] = true
	}
	moved := 0
	for _, v := range after {
		if !had[v.Point] {
			moved++
		}
	}
	if moved < len(after)/2 || len(after) > len(before)*5/4 {
		t.Errorf("%d vertices become %d, of which %d are in new places", len(before), len(after), moved)
	}
}
