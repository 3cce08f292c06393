package lod

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/portable"
)

// A Camera is a place and a direction to look in. It never rolls.
type Camera struct {
	Over    icosphere.Point // the point below the eye
	Height  float64         // of the eye, in metres above the radius
	Heading float64         // degrees: 0 is north, 90 east
	Pitch   float64         // degrees: 0 is level, −90 straight down
	FOV     float64         // vertical field of view in degrees
}

// Eye returns the camera's position in the frame of a planet of a radius in metres.
func (c Camera) Eye(radius float64) mgl64.Vec3 { return c.Over.Unit().Mul(radius + c.Height) }

// Rotation returns the matrix from the planet's axes to camera space. Its rows are right, up and ahead.
func (c Camera) Rotation() mgl64.Mat3 {
	east, north := c.Over.Compass()
	sinHeading, cosHeading := portable.SinCos(c.Heading)
	sinPitch, cosPitch := portable.SinCos(c.Pitch)
	level := north.Mul(cosHeading).Add(east.Mul(sinHeading))
	right := east.Mul(cosHeading).Sub(north.Mul(sinHeading))
	ahead := level.Mul(cosPitch).Add(c.Over.Unit().Mul(sinPitch))
	return mgl64.Mat3FromRows(right, right.Cross(ahead), ahead)
}

// A View is a camera with the size of its picture in pixels.
type View struct {
	Camera
	Size image.Point
}

// Check returns an error unless the view can be drawn: it is over a place, its numbers are finite, and it has pixels.
func (v View) Check() error {
	switch sum := v.Height + v.Heading + v.Pitch; {
	case min(v.Size.X, v.Size.Y) < 1:
		return fmt.Errorf("the view's Size is %dx%d, but each side must be 1 or more", v.Size.X, v.Size.Y)
	case !(v.FOV > 0 && v.FOV < 180):
		return fmt.Errorf("the view's FOV is %v, but must be between 0 and 180 degrees", v.FOV)
	case math.IsNaN(sum) || math.IsInf(sum, 0):
		return fmt.Errorf("the view's Height, Heading and Pitch are %v, %v and %v, but must be finite",
			v.Height, v.Heading, v.Pitch)
	case math.Abs(v.Over.Unit().Len()-1) > 1e-6:
		return fmt.Errorf("the view is Over %v, which is not on the sphere; was a coordinate NaN?", v.Over)
	}
	return nil
}

// Focal returns the focal length in pixels: the size on screen of one metre, one metre ahead.
func (v View) Focal() float64 { return float64(v.Size.Y) / 2 / math.Tan(mgl64.DegToRad(v.FOV)/2) }

// A Projection takes positions on a planet to camera space and to pixels, in float64.
type Projection struct {
	Radius   float64    // of the planet, in metres
	Eye      mgl64.Vec3 // in the planet's frame
	Rotation mgl64.Mat3 // see [Camera.Rotation]
	Focal    float64    // in pixels
	Centre   mgl64.Vec2 // of the picture, in pixels
}

// Projection returns the view's projection on a planet of a radius in metres.
func (v View) Projection(radius float64) Projection {
	return Projection{
		radius, v.Eye(radius), v.Rotation(), v.Focal(), mgl64.Vec2{float64(v.Size.X) / 2, float64(v.Size.Y) / 2},
	}
}

// ToCamera takes a position in the planet's frame to camera space.
func (p *Projection) ToCamera(position mgl64.Vec3) mgl64.Vec3 {
	return p.Rotation.Mul3x1(position.Sub(p.Eye))
}

// FromCamera is the inverse of ToCamera.
func (p *Projection) FromCamera(c mgl64.Vec3) mgl64.Vec3 {
	return p.Rotation.Transpose().Mul3x1(c).Add(p.Eye)
}

// Pixel projects a point in camera space that lies ahead. The origin is the picture's top left corner.
func (p *Projection) Pixel(c mgl64.Vec3) mgl64.Vec2 {
	return mgl64.Vec2{p.Centre[0] + p.Focal*c[0]/c[2], p.Centre[1] - p.Focal*c[1]/c[2]}
}

// Ray returns the point in camera space, one metre ahead, that projects to a position in the picture.
func (p *Projection) Ray(x, y float64) mgl64.Vec3 {
	return mgl64.Vec3{(x - p.Centre[0]) / p.Focal, (p.Centre[1] - y) / p.Focal, 1}
}
