package meter_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/roam"
	"github.com/planet/planet/terrain"
)

var size = image.Pt(320, 180)

// sighting returns a view from over one point, with a position at the centre of the picture's middle pixel.
func sighting(over icosphere.Point, height, radius float64, position mgl64.Vec3) lod.View {
	c := lod.Camera{Over: over, Height: height, FOV: 40}
	east, north := over.Compass()
	d := position.Sub(c.Eye(radius)).Normalize()
	c.Heading = mgl64.RadToDeg(math.Atan2(d.Dot(east), d.Dot(north)))
	c.Pitch = mgl64.RadToDeg(math.Asin(d.Dot(over.Unit())))
	return lod.View{Camera: c, Size: image.Pt(201, 201)}
}

// radialShift is the pixels that a point at the picture's centre moves when it rises by some metres.
func radialShift(view lod.View, radius float64, position mgl64.Vec3, rise float64) float64 {
	sight := position.Sub(view.Eye(radius))
	cos := sight.Normalize().Dot(position.Normalize())
	return view.Focal() * rise * math.Sqrt(1-cos*cos) / (sight.Len() + rise*cos)
}

func TestErrorOnASphereIsTheChords(t *testing.T) {
	sphere := testworld.New(t, "sphere").Terrain
	radius := sphere.Radius()
	// The middle face of each level is equilateral. Its corners lie at an angle from its centre whose tangent
	// halves with each level, so the centre sags by R(1 − cos angle).
	tangent := 3 - math.Sqrt(5)
	for level := range 6 {
		faces := uniform.Build(sphere, level).Faces()
		face := faces[1<<(2*level)-1]
		up := face[0].Point.Unit().Add(face[1].Point.Unit()).Add(face[2].Point.Unit()).Normalize()
		sag := radius * (1 - 1/math.Hypot(1, tangent))
		centre := up.Mul(radius - sag)
		for _, arc := range []float64{10, 25, 40} {
			view := sighting(icosphere.Toward(up).Travel(70, arc), radius, radius, centre)
			errors := meter.Draw(faces, view, radius).Errors(sphere)
			got, want := float64(errors[len(errors)/2]), radialShift(view, radius, centre, sag)
			if math.Abs(got/want-1) > 1e-4 {
				t.Errorf("level %d from %v° aside: the error is %.5f px, want %.5f", level, arc, got, want)
			}
		}
		tangent /= 2
	}
}

func TestPopIsTheMoveOfAVertex(t *testing.T) {
	sphere := testworld.New(t, "sphere").Terrain
	radius := sphere.Radius()
	const rise = 20e3
	mesh := uniform.Build(sphere, 4)
	flat := mesh.Faces()
	foot := mesh.Vertices[700].Position(radius)
	mesh.Vertices[700].Height = rise
	raised := mesh.Faces()
	view := sighting(mesh.Vertices[700].Point.Travel(20, 15), 2000e3, radius, foot)
	want := radialShift(view, radius, foot, rise)
	for name, got := range map[string]float64{
		"rising":  meter.Draw(raised, view, radius).Pop(sphere, flat),
		"sinking": meter.Draw(flat, view, radius).Pop(sphere, raised),
	} {
		if math.Abs(got/want-1) > 0.02 {
			t.Errorf("%s: the pop is %.3f px, want %.3f", name, got, want)
		}
	}

	culled := slices.DeleteFunc(slices.Clone(flat), func(f lod.Face) bool { return !slices.Contains(raised, f) })
	if pop := meter.Draw(raised, view, radius).Pop(sphere, culled); pop != 0 {
		t.Errorf("a vertex that was culled pops by %v px", pop)
	}
	shuffled := slices.Clone(flat)
	slices.Reverse(shuffled)
	if pop := meter.Draw(shuffled, view, radius).Pop(sphere, flat); pop != 0 {
		t.Errorf("the same faces in another order pop by %v px", pop)
	}
}

func settled(t *testing.T, ground *terrain.Terrain, view lod.View, pixels float64) []lod.Face {
	t.Helper()
	refiner := roam.New(ground)
	var mesh *lod.Mesh
	if _, err := lod.Settle(func() (stats lod.Stats, _ error) {
		mesh, stats = refiner.Refine(view, lod.Target{Error: pixels})
		return stats, nil
	}); err != nil {
		t.Fatal(err)
	}
	return mesh.Faces()
}

// A mesh much finer than another stands in for the true surface, so the pop between them is the coarse one's error.
func TestPopToAFineMeshIsTheError(t *testing.T) {
	earth := testworld.New(t, "earth").Terrain
	view := testworld.Descent(earth, image.Pt(160, 90))[2].View
	coarse := meter.Draw(settled(t, earth, view, 4), view, earth.Radius())
	pop, worst := coarse.Pop(earth, settled(t, earth, view, 0.3)), meter.Read(coarse.Errors(earth)).Max
	if pop < 0.8*worst || pop > 1.6*worst {
		t.Errorf("the pop is %.2f px and the worst error %.2f", pop, worst)
	}
}

func TestCracksAreThePixelsOfMissingFaces(t *testing.T) {
	earth := testworld.New(t, "earth").Terrain
	for i, view := range testworld.Descent(earth, size) {
		view.Roll = 45 * float64(i)
		faces := settled(t, earth, view.View, 2)
		whole := meter.Draw(faces, view.View, earth.Radius())
		if cracks, coverage := whole.Cracks(), whole.Coverage(earth); len(cracks) > 0 || coverage < 0.99 {
			t.Errorf("%s: a whole mesh has %d crack pixels and a coverage of %v", view.Name, len(cracks), coverage)
		}

		// Without the faces that look away, as if culled, a hole shows only background or ground behind it.
		var holed []lod.Face
		for i, f := range faces {
			a := f[0].Position(earth.Radius())
			if i%23 != 0 &&
				f[1].Position(earth.Radius()).Sub(a).Cross(f[2].Position(earth.Radius()).Sub(a)).Dot(whole.Eye.Sub(a)) >
					0 {
				holed = append(holed, f)
			}
		}
		picture := meter.Draw(holed, view.View, earth.Radius())
		lost := 0
		for i := range picture.Depth {
			if !math.IsInf(whole.Depth[i], 1) && math.IsInf(picture.Depth[i], 1) {
				lost++
			}
		}
		cracks := picture.Cracks()
		if len(cracks) > lost || float64(len(cracks)) < 0.8*float64(lost) || lost == 0 {
			t.Errorf("%s: %d crack pixels, of %d that were lost", view.Name, len(cracks), lost)
		}
		if coverage := meter.Draw(nil, view.View, earth.Radius()).Coverage(earth); coverage != 0 {
			t.Errorf("%s: no faces have a coverage of %v", view.Name, coverage)
		}
	}
}

func TestCracksShowTheFarSide(t *testing.T) {
	sphere := testworld.New(t, "sphere").Terrain
	faces := uniform.Build(sphere, 1).Faces()
	view := lod.View{Camera: lod.Camera{Over: faces[0][0].Point, Height: 2 * sphere.Radius(),
		Pitch: -90, FOV: 60}, Size: size}
	if cracks := meter.Draw(faces, view, sphere.Radius()).Cracks(); len(cracks) > 0 {
		t.Errorf("a coarse sphere has %d crack pixels", len(cracks))
	}
	area := meter.Read(meter.Draw(faces[:1], view, sphere.Radius()).Errors(sphere)).Pixels
	if cracks := meter.Draw(faces[1:], view, sphere.Radius()).Cracks(); len(cracks) != area || area == 0 {
		t.Errorf("a missing face of %d pixels gives %d crack pixels", area, len(cracks))
	}
}
