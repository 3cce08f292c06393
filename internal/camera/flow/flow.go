// Package flow finds the optical flow from one picture of a still scene to another, from their depths and cameras.
package flow

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/lod"
)

// A DepthMap is a view and the metres ahead of its pixels, row by row from the top left, with +Inf for the sky.
type DepthMap struct {
	lod.View
	Depth []float32
}

// A Field has a value for each pixel of a picture.
type Field struct {
	// Flow is the pixels, right and down, by which the point that it shows moves. The sky is infinitely far away.
	// It is 0 for a point that ends up behind the camera.
	Flow []float32
	// Occluded is 1 if the other picture does not show that point, because it is hidden or out of view, and else 0.
	Occluded []uint8
}

// None returns the field of a picture that no other follows.
func None(size image.Point) Field {
	f := Field{make([]float32, 2*size.X*size.Y), make([]uint8, size.X*size.Y)}
	for i := range f.Occluded {
		f.Occluded[i] = 1
	}
	return f
}

// Between returns the field from one picture to another of its size, over a planet of a radius in metres.
func Between(from, to DepthMap, radius float64) Field {
	before, after := from.Projection(radius), to.Projection(radius)
	turn, move := after.Rotation.Mul3(before.Rotation.Transpose()), after.ToCamera(before.Eye)
	size, f := from.Size, None(from.Size)
	parallel.Chunks(size.Y, 32, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			ray, step := turn.Mul3x1(before.Ray(0.5, float64(y)+0.5)), turn.Col(0).Mul(1/before.FocalX())
			for x := range size.X {
				// The point over its old depth, which keeps the sky finite. Scalars stay in registers.
				i, column := y*size.X+x, float64(x)
				inverse := 1 / float64(from.Depth[i])
				ahead := ray[2] + column*step[2] + inverse*move[2]
				if ahead <= 0 {
					continue
				}
				at := after.Pixel(mgl64.Vec3{
					ray[0] + column*step[0] + inverse*move[0], ray[1] + column*step[1] + inverse*move[1], ahead,
				})
				f.Flow[2*i], f.Flow[2*i+1] = float32(at[0]-(column+0.5)), float32(at[1]-(float64(y)+0.5))
				if at[0] >= 0 && at[1] >= 0 && at[0] < float64(size.X) && at[1] < float64(size.Y) {
					// What is shown there must be no nearer than the point.
					shown := ahead / float64(to.Depth[int(at[1])*size.X+int(at[0])])
					if limit := (1 + depthTolerance) * inverse; shown <= limit || shown <= limit+from.slant(x, y) {
						f.Occluded[i] = 0
					}
				}
			}
		}
	})
	return f
}

// depthTolerance is the share of its depth by which a point may be behind the surface that shows, and count as on it.
// The depths of impostors have steps of up to half this, and a mesh that morphs moves by less.
const depthTolerance = 0.01

// slant returns how much inverse depth changes within a pixel's own surface, over one pixel each way. A point lands up
// to half a pixel from the centre whose depth is known, and a morph may move it by nearly as much.
func (m *DepthMap) slant(x, y int) float64 {
	here := 1 / float64(m.Depth[y*m.Size.X+x])
	change := func(dx, dy int) float64 {
		if !image.Pt(x+dx, y+dy).In(image.Rectangle{Max: m.Size}) {
			return math.Inf(1)
		}
		return math.Abs(1/float64(m.Depth[(y+dy)*m.Size.X+x+dx]) - here)
	}
	// The greater of two sides may be a silhouette. On a twig both are, so no slant counts for more than the depth.
	return min(min(change(-1, 0), change(1, 0))+min(change(0, -1), change(0, 1)), here)
}
