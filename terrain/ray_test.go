package terrain_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestCastMeetsASphereWhereGeometrySays(t *testing.T) {
	sphere := testworld.New(t, "sphere").Terrain
	r := sphere.Radius()
	if metres, hit := sphere.Cast(mgl64.Vec3{3 * r, 0.6 * r, 0}, mgl64.Vec3{-2, 0, 0}); !hit ||
		math.Abs(metres-2.2*r) > 1e-3 {
		t.Errorf("got %v, %v, want %v", metres, hit, 2.2*r)
	}
	for _, direction := range []mgl64.Vec3{{1, 0, 0}, {-1, 1, 0}, {}} {
		if _, hit := sphere.Cast(mgl64.Vec3{3 * r, 0, 0}, direction); hit {
			t.Errorf("a ray toward %v hits", direction)
		}
	}
}

func TestCastFindsTheFirstGroundThatAWalkFinds(t *testing.T) {
	earth := testworld.New(t, "earth").Terrain
	from := viewpoint.Find(earth, viewpoint.Peak)
	from.Altitude, from.Pitch = 100, -50
	for from.Heading = 0; from.Heading < 360; from.Heading += 45 {
		camera := from.Camera(earth)
		eye, ahead := camera.Eye(earth.Radius()), camera.Rotation().Row(2)
		walked := 0.0
		for at := eye; at.Len() > earth.Radius()+earth.Height(icosphere.Toward(at)); at = eye.Add(ahead.Mul(walked)) {
			walked += 0.25
		}
		if metres, hit := earth.Cast(eye, ahead); !hit || math.Abs(metres-walked) > 0.26 {
			t.Errorf("heading %v: got %v, %v, but a walk finds %v", from.Heading, metres, hit, walked)
		}
	}
}
