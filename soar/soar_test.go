package soar_test

import (
	"image"
	"testing"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/soar"
)

var (
	size      = image.Pt(128, 72)
	twoPixels = lod.Target{Error: 2}
)

func settled(t *testing.T, r *soar.Refiner, view lod.View, target lod.Target) []lod.Face {
	t.Helper()
	var mesh *lod.Mesh
	if _, err := lod.Settle(func() (stats lod.Stats, _ error) {
		mesh, stats = r.Refine(view, target)
		return stats, nil
	}); err != nil {
		t.Fatal(err)
	}
	return mesh.Faces()
}

// At rest every vertex is on the ground, even one whose error is barely above the threshold.
func TestStoppingAndStartingDoNotPop(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	poses, r := flight.New(ground, flight.Spin), soar.New(ground)
	last, worst, at := settled(t, r, poses[0].View(size), twoPixels), 0.0, 0
	for frame, moves := range ">>>>>>>>>>>>>>>>...>>.>" {
		if moves == '>' {
			at++
		}
		mesh, _ := r.Refine(poses[at].View(size), twoPixels)
		faces := mesh.Faces()
		picture := meter.Draw(faces, poses[at].View(size), ground.Radius())
		if cracks := picture.Cracks(); len(cracks) > 0 {
			t.Errorf("frame %d has %d crack pixels", frame, len(cracks))
		}
		worst, last = max(worst, picture.Pop(ground, last)), faces
	}
	if worst == 0 || worst > 0.5 {
		t.Errorf("the surface moves by up to %g px in a frame", worst)
	}
}

// A search for the target that gives some measured error needs neither steps nor plateaus.
func TestTheErrorFollowsTheTarget(t *testing.T) {
	const stride = 1.15
	ground := testworld.New(t, "earth").Terrain
	view, before := flight.New(ground, flight.Skim)[600].View(size), 0.0
	for pixels := 1.5; pixels < 3; pixels *= stride {
		faces := settled(t, soar.New(ground), view, lod.Target{Error: pixels})
		reading := meter.Read(meter.Draw(faces, view, ground.Radius()).Errors(ground))
		if growth := reading.P99 / before; before > 0 && (growth < 1.05 || growth > 1.25) || !reading.Keeps(pixels) {
			t.Errorf("a target of %.2f gives %+v, after a 99th percentile of %.2f", pixels, reading, before)
		}
		before = reading.P99
	}
}

func TestIsotropicErrorsIgnoreTheDirectionOfView(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	view := testworld.Descent(ground, size)[2].View
	view.Pitch = -90
	r := soar.NewIsotropic(ground)
	down := settled(t, r, view, twoPixels)
	if reading := meter.Read(meter.Draw(down, view, ground.Radius()).Errors(ground)); !reading.Keeps(2) {
		t.Errorf("the errors are %+v", reading)
	}
	tilted := view
	tilted.Pitch = -75
	// The second look down finds the errors as saturated as the tilted one left them.
	after, before := settled(t, r, tilted, twoPixels), settled(t, r, view, twoPixels)
	if pop := meter.Draw(after, tilted, ground.Radius()).Pop(ground, before); pop > 0 {
		t.Errorf("a turn moves the surface by %g px", pop)
	}
}
