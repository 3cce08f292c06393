// Package testworld builds the worlds and views that tests share. It needs no OpenGL.
package testworld

import (
	"fmt"
	"image"
	"strings"
	"sync"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

var built sync.Map

// New returns a preset with some keys changed, each written as KEY=VALUE. Worlds are built once and shared.
func New(t testing.TB, preset string, changes ...string) *world.World {
	t.Helper()
	spec, err := world.Preset(preset)
	for _, change := range changes {
		if key, value, _ := strings.Cut(change, "="); err == nil {
			err = spec.Set(key, value)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return build(t, spec)
}

func build(t testing.TB, spec world.Spec) *world.World {
	t.Helper()
	if w, ok := built.Load(spec); ok {
		return w.(*world.World)
	}
	w, err := world.Build(spec)
	if err != nil {
		t.Fatal(err)
	}
	built.Store(spec, w)
	return w
}

// A View is a view with a name for messages.
type View struct {
	lod.View
	Name string
}

// Descent returns views of a terrain's mountains from orbit, 10 km, 300 m and 2 m.
func Descent(t *terrain.Terrain, size image.Point) []View {
	views := []View{{lod.View{Camera: viewpoint.Find(t, viewpoint.Orbit).Camera(t), Size: size}, "orbit"}}
	near := viewpoint.Find(t, viewpoint.Peak)
	for _, altitude := range []float64{10e3, 300, 2} {
		s := viewpoint.Above(t, near.Latitude, near.Longitude, altitude)
		s.Heading = near.Heading + 90
		views = append(views, View{lod.View{Camera: s.Camera(t), Size: size}, fmt.Sprint(altitude, " m")})
	}
	return views
}

// Square returns a grid of points around a centre, some metres apart, row by row from the south-west.
func Square(t *terrain.Terrain, centre icosphere.Point, side int, spacing float64) []icosphere.Point {
	east, north := centre.Compass()
	points := make([]icosphere.Point, side*side)
	for i := range points {
		offset := east.Mul(float64(i%side - side/2)).Add(north.Mul(float64(i/side - side/2)))
		points[i] = icosphere.Toward(centre.Unit().Add(offset.Mul(spacing / t.Radius())))
	}
	return points
}
