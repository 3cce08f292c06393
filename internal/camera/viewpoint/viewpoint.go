// Package viewpoint describes a view as users give it, and finds the named places of a world.
package viewpoint

import (
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A Viewpoint is where the eye is, where it looks, and how the scene is lit. Angles are in degrees.
type Viewpoint struct {
	Latitude  float64 `json:"lat" key:"latitude" range:"-90 90"`
	Longitude float64 `json:"lon" key:"longitude" range:"-1000000 1000000"`
	// Altitude is above the ground, or the sea where there is sea.
	Altitude     float64 `json:"alt" key:"altitude" unit:"m" range:"-1000000 10000000000"`
	Heading      float64 `json:"heading" key:"heading" range:"-1000000 1000000"`
	Pitch        float64 `json:"pitch" key:"pitch" range:"-90 90"`
	Roll         float64 `json:"roll,omitzero" key:"roll" range:"-1000000 1000000"`
	FOV          float64 `json:"fov" key:"fov" range:"1 150"`
	SunAzimuth   float64 `json:"sun_azimuth" key:"azimuth" range:"-1000000 1000000"`
	SunElevation float64 `json:"sun_elevation" key:"elevation" range:"-90 90"`
	Time         float64 `json:"time" key:"time" unit:"s" range:"-1000000000 1000000000"`

	Lens lod.Lens `json:"-" key:"-"`
}

// Above returns the viewpoint at an altitude over a place. It looks north with the horizon in the upper part of the
// picture, or straight down from so high that there is no horizon to speak of.
func Above(t *terrain.Terrain, latitude, longitude, altitude float64) Viewpoint {
	s := Viewpoint{
		Latitude: latitude, Longitude: longitude, Altitude: altitude, FOV: 60, SunAzimuth: 245, SunElevation: 28,
	}
	dip := mgl64.RadToDeg(math.Acos(t.Radius() / (t.Radius() + max(altitude, 0))))
	if s.Pitch = -dip - 12; dip > 50 {
		s.Pitch, s.SunElevation = -90, 42
	}
	return s
}

// Of returns the viewpoint of a camera and a direction toward the sun.
func Of(t *terrain.Terrain, c lod.Camera, sun mgl64.Vec3) Viewpoint {
	s := Viewpoint{
		Altitude: c.Height - t.Floor(c.Over), Heading: c.Heading, Pitch: c.Pitch, Roll: c.Roll, FOV: c.FOV,
		Lens: c.Lens,
	}
	s.Latitude, s.Longitude = c.Over.LatLon()
	s.SunAzimuth = Bearing(c.Over, sun)
	s.SunElevation = mgl64.RadToDeg(math.Asin(mgl64.Clamp(sun.Dot(c.Over.Unit()), -1, 1)))
	return s
}

// Bearing returns the heading at a point of a direction in the planet's frame, from 0 up to 360.
func Bearing(at icosphere.Point, direction mgl64.Vec3) float64 {
	east, north := at.Compass()
	return math.Mod(mgl64.RadToDeg(math.Atan2(direction.Dot(east), direction.Dot(north)))+360, 360)
}

// Point returns the point below the eye.
func (s Viewpoint) Point() icosphere.Point { return icosphere.At(s.Latitude, s.Longitude) }

// leastClearance is the metres that an eye on the ground or the sea is lifted by. Nearer than this, a mesh that keeps
// its promise may still pass over it.
const leastClearance = 5 * lod.Negligible

// Camera returns the viewpoint's camera on a terrain.
func (s Viewpoint) Camera(t *terrain.Terrain) lod.Camera {
	if s.Altitude >= 0 {
		s.Altitude = max(s.Altitude, leastClearance)
	}
	return lod.Camera{
		Over: s.Point(), Height: t.Floor(s.Point()) + s.Altitude, Heading: s.Heading, Pitch: s.Pitch, FOV: s.FOV,
		Roll: s.Roll, Lens: s.Lens,
	}
}

// Sun returns the unit vector toward the sun.
func (s Viewpoint) Sun() mgl64.Vec3 { return s.Point().Travel(s.SunAzimuth, 90-s.SunElevation).Unit() }

// Rounded returns the viewpoint with no more digits than show on a planet of a radius. The picture moves by about a
// hundred-thousandth of its height.
func (s Viewpoint) Rounded(radius float64) Viewpoint {
	const share = 1e-5
	round := func(x *float64, step float64) {
		decimals := max(int(math.Ceil(-math.Log10(step))), 0)
		*x, _ = strconv.ParseFloat(strconv.FormatFloat(*x, 'f', decimals, 64), 64)
		*x += 0 // which turns −0 into 0
	}
	degrees := 2 * share * s.FOV
	metres := max(math.Abs(s.Altitude), 1) * mgl64.DegToRad(degrees)
	arc := min(mgl64.RadToDeg(metres/(radius+max(s.Altitude, 0))), degrees)
	round(&s.Latitude, arc)
	round(&s.Longitude, arc)
	round(&s.Altitude, metres)
	for _, angle := range []*float64{&s.Heading, &s.Pitch, &s.Roll, &s.FOV} {
		round(angle, degrees)
	}
	for _, x := range []*float64{&s.SunAzimuth, &s.SunElevation, &s.Time} {
		round(x, 0.01)
	}
	return s
}

// Flags returns the command-line flags that give the viewpoint back exactly, but for its lens.
func (s Viewpoint) Flags() string {
	n := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	look := n(s.Heading) + "," + n(s.Pitch)
	if s.Roll != 0 {
		look += "," + n(s.Roll)
	}
	return fmt.Sprintf("--at %s,%s,%s --look %s --fov %s --sun %s,%s --time %s",
		n(s.Latitude), n(s.Longitude), n(s.Altitude), look, n(s.FOV), n(s.SunAzimuth), n(s.SunElevation), n(s.Time))
}
