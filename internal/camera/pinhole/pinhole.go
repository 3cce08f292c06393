// Package pinhole describes a view to other programs, in the conventions of OpenCV.
package pinhole

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod"
)

// A Camera has x right, y down and z forward, and the first pixel's centre at (0, 0). Its matrices are lists of rows.
type Camera struct {
	Width            int           `json:"width"`
	Height           int           `json:"height"`
	K                [3]mgl64.Vec3 `json:"K"`                  // the intrinsic matrix, in pixels
	PlanetFromCamera [4]mgl64.Vec4 `json:"planet_from_camera"` // in metres
}

// Of returns the camera of a view, on a planet of a radius in metres.
func Of(view lod.View, radius float64) Camera {
	p, axes := view.Projection(radius), Axes(view.Camera)
	// Intrinsics that were typed come back with the same digits, though they have been through a field of view.
	n := func(pixels float64) float64 { return math.Round(pixels*1e9) / 1e9 }
	return Camera{
		Width: view.Size.X, Height: view.Size.Y,
		K: [3]mgl64.Vec3{{n(p.FocalX()), 0, n(p.Centre[0] - 0.5)}, {0, n(p.Focal), n(p.Centre[1] - 0.5)}, {0, 0, 1}},
		PlanetFromCamera: [4]mgl64.Vec4{
			axes.Col(0).Vec4(p.Eye[0]), axes.Col(1).Vec4(p.Eye[1]), axes.Col(2).Vec4(p.Eye[2]), {0, 0, 0, 1},
		},
	}
}

// Intrinsics are the numbers of K, in pixels.
type Intrinsics struct{ FX, FY, CX, CY float64 }

// Lens returns the vertical field of view in degrees, and the lens, that give a picture of a size those intrinsics.
func (k Intrinsics) Lens(size image.Point) (fov float64, lens lod.Lens) {
	width, height := float64(size.X), float64(size.Y)
	return mgl64.RadToDeg(2 * math.Atan2(height/2, k.FY)),
		lod.Lens{Shift: mgl64.Vec2{(k.CX+0.5)/width - 0.5, (k.CY+0.5)/height - 0.5}, Stretch: k.FX/k.FY - 1}
}

// Axes returns the matrix whose rows are a camera's right, down and forward, in the planet's frame.
func Axes(c lod.Camera) mgl64.Mat3 {
	right, up, ahead := c.Rotation().Rows()
	return mgl64.Mat3FromRows(right, up.Mul(-1), ahead)
}
