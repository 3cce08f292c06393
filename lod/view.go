package lod

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/portable"
)

// A Camera is a place and a direction to look in.
type Camera struct {
	Over    icosphere.Point // the point below the eye
	Height  float64         // of the eye, in metres above the radius
	Heading float64         // degrees: 0 is north, 90 east
	Pitch   float64         // degrees: 0 is level, −90 straight down
	FOV     float64         // vertical field of view in degrees, as it is when the lens is not shifted
	Roll    float64         // degrees about the line of sight: a positive one lowers the camera's right side
	Lens    Lens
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
	up := right.Cross(ahead)
	if c.Roll != 0 {
		sin, cos := portable.SinCos(c.Roll)
		right, up = right.Mul(cos).Sub(up.Mul(sin)), up.Mul(cos).Add(right.Mul(sin))
	}
	return mgl64.Mat3FromRows(right, up, ahead)
}

// Moved returns the camera with its eye at another position, in the frame of a planet of a radius in metres. Its axes
// stay parallel to what they were, so its angles change with the compass.
func (c Camera) Moved(eye mgl64.Vec3, radius float64) Camera {
	right, _, ahead := c.Rotation().Rows()
	degrees := func(y, x float64) float64 { return mgl64.RadToDeg(math.Atan2(y, x)) }
	c.Over, c.Height, c.Roll = icosphere.Toward(eye), eye.Len()-radius, 0
	east, north := c.Over.Compass()
	c.Heading = degrees(ahead.Dot(east), ahead.Dot(north))
	c.Pitch = degrees(ahead.Dot(c.Over.Unit()), math.Hypot(ahead.Dot(east), ahead.Dot(north)))
	// Straight down, that heading may be anything. The roll makes up for it.
	unrolled := c.Rotation()
	c.Roll = degrees(-right.Dot(unrolled.Row(1)), right.Dot(unrolled.Row(0)))
	return c
}

// A View is a camera with the size of its picture in pixels.
type View struct {
	Camera
	Size image.Point
}

// Check returns an error unless the view can be drawn: it is over a place, its numbers are finite, and it has pixels.
func (v View) Check() error {
	switch sum := v.Height + v.Heading + v.Pitch + v.Roll; {
	case min(v.Size.X, v.Size.Y) < 1:
		return fmt.Errorf("the view's Size is %dx%d, but each side must be 1 or more", v.Size.X, v.Size.Y)
	case !(v.FOV > 0 && v.FOV < 180):
		return fmt.Errorf("the view's FOV is %v, but must be between 0 and 180 degrees", v.FOV)
	case math.IsNaN(sum) || math.IsInf(sum, 0):
		return fmt.Errorf("the view's Height, Heading, Pitch and Roll are %v, %v, %v and %v, but must be finite",
			v.Height, v.Heading, v.Pitch, v.Roll)
	case math.Abs(v.Over.Unit().Len()-1) > 1e-6:
		return fmt.Errorf("the view is Over %v, which is not on the sphere; was a coordinate NaN?", v.Over)
	}
	return v.Lens.Check()
}

// Focal returns the vertical focal length in pixels: the height on screen of one metre, one metre ahead.
func (v View) Focal() float64 { return float64(v.Size.Y) / 2 / math.Tan(mgl64.DegToRad(v.FOV)/2) }

// Extent returns the pixels from the principal point to the farther side of the picture, across and up. That is half
// its size, unless the lens is shifted.
func (v View) Extent() mgl64.Vec2 {
	return mgl64.Vec2{
		float64(v.Size.X) * (0.5 + math.Abs(v.Lens.Shift[0])), float64(v.Size.Y) * (0.5 + math.Abs(v.Lens.Shift[1])),
	}
}

// Tangent returns the tangents of half the fields of view, across and up, of the narrowest symmetric frustum that
// holds the picture. Methods refine for that frustum.
func (v View) Tangent() mgl64.Vec2 {
	tangent := v.Extent().Mul(1 / v.Focal())
	tangent[0] /= 1 + v.Lens.Stretch
	return tangent
}

// A Projection takes positions on a planet to camera space and to pixels, in float64.
type Projection struct {
	Radius   float64    // of the planet, in metres
	Eye      mgl64.Vec3 // in the planet's frame
	Rotation mgl64.Mat3 // see [Camera.Rotation]
	Focal    float64    // in pixels, vertically
	Centre   mgl64.Vec2 // the principal point, in pixels from the picture's top left corner
	Stretch  float64    // see [Lens]
}

// Projection returns the view's projection on a planet of a radius in metres.
func (v View) Projection(radius float64) Projection {
	centre := mgl64.Vec2{float64(v.Size.X) * (0.5 + v.Lens.Shift[0]), float64(v.Size.Y) * (0.5 + v.Lens.Shift[1])}
	return Projection{radius, v.Eye(radius), v.Rotation(), v.Focal(), centre, v.Lens.Stretch}
}

// FocalX returns the horizontal focal length in pixels.
func (p *Projection) FocalX() float64 { return p.Focal * (1 + p.Stretch) }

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
	return mgl64.Vec2{p.Centre[0] + p.FocalX()*c[0]/c[2], p.Centre[1] - p.Focal*c[1]/c[2]}
}

// Ray returns the point in camera space, one metre ahead, that projects to a position in the picture.
func (p *Projection) Ray(x, y float64) mgl64.Vec3 {
	return mgl64.Vec3{(x - p.Centre[0]) / p.FocalX(), (p.Centre[1] - y) / p.Focal, 1}
}
