// Package flight gives the cameras that planet's commands use: the flights of --flight, and the places of --at. With
// them, a test or a program of your own sees the very views of the benchmark. It needs no OpenGL.
package flight

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// Rate is the frames in a second of flight.
const Rate = flight.Rate

// A Pose is a camera and its light.
type Pose struct {
	lod.Camera
	Sun  mgl64.Vec3 // the unit vector toward the sun
	Time float64    // seconds on the clock of clouds and waves
	Cut  bool       // the camera jumped here from the frame before
}

// View returns the pose's view in a picture of a size in pixels.
func (p Pose) View(size image.Point) lod.View { return lod.View{Camera: p.Camera, Size: size} }

// Names returns the flights that every world has.
func Names() []string { return flight.Names() }

// Over returns a pose for each frame of a flight over a terrain. The flight is one of [Names], or else the path of a
// flight file.
func Over(t *terrain.Terrain, nameOrPath string) ([]Pose, error) {
	source, err := flight.Find(nameOrPath)
	if err != nil {
		return nil, err
	}
	frames, err := source.Over(t)
	poses := make([]Pose, len(frames))
	for i, frame := range frames {
		poses[i] = Pose(frame)
	}
	return poses, err
}

// A Place is a kind of spot that every world has, more or less, such as "peak" or "coast".
type Place string

// Places returns every place.
func Places() (places []Place) {
	for _, place := range append(viewpoint.Places(), viewpoint.DEM) {
		places = append(places, Place(place))
	}
	return places
}

// At returns the pose at one of [Places] on a terrain. A later version may find a better spot.
func At(t *terrain.Terrain, place Place) (Pose, error) {
	if !slices.Contains(Places(), place) {
		return Pose{}, fmt.Errorf("the place is %q, but must be one of %q", place, Places())
	}
	at := viewpoint.Find(t, viewpoint.Place(place))
	return Pose{Camera: at.Camera(t), Sun: at.Sun(), Time: at.Time}, nil
}
