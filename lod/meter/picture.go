// Package meter measures the quality of the triangles that a method drew. It rasterises them itself, in float64,
// so its readings owe nothing to the method's own estimates or to a driver.
package meter

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/lod"
)

// near is the distance in metres ahead of the eye at which the picture starts.
const near = 0.01

// A Picture records which point of a mesh each pixel's centre shows. Pixels run row by row from the top left.
type Picture struct {
	lod.Projection
	Size  image.Point // in pixels
	Depth []float64   // metres ahead, or +Inf where there is no triangle
	Back  []bool      // whether the pixel shows a triangle from inside the planet

	faces  []lod.Face
	shown  []int32   // the face at each covered pixel
	rights []float64 // the first coordinate of the rays of each column
}

// Draw rasterises faces from both sides, on a planet of a radius in metres. The picture keeps the faces, which must
// not be changed afterwards.
func Draw(faces []lod.Face, view lod.View, radius float64) *Picture {
	return rasterise(faces, view.Projection(radius), view.Size)
}

func rasterise(faces []lod.Face, projection lod.Projection, size image.Point) *Picture {
	pixels := size.X * size.Y
	p := &Picture{
		projection, size, make([]float64, pixels), make([]bool, pixels), faces, make([]int32, pixels),
		make([]float64, size.X),
	}
	for x := range p.rights {
		p.rights[x] = p.ray(x)[0]
	}
	for i := range p.Depth {
		p.Depth[i] = math.Inf(1)
	}
	corners, boxes := make([][3]mgl64.Vec3, len(faces)), make([]image.Rectangle, len(faces))
	parallel.Chunks(len(faces), 4096, func(from, to int) {
		for i := from; i < to; i++ {
			for corner := range 3 {
				corners[i][corner] = p.ToCamera(faces[i][corner].Position(p.Radius))
			}
			boxes[i] = p.box(&corners[i])
		}
	})
	parallel.Chunks(p.Size.Y, 64, func(top, bottom int) {
		for i, box := range boxes {
			if box.Min.Y < bottom && box.Max.Y > top {
				p.fill(i, &corners[i], box.Intersect(image.Rect(0, top, p.Size.X, bottom)))
			}
		}
	})
	return p
}

// box returns the pixels that the part of a triangle ahead of the eye may cover.
func (p *Picture) box(corners *[3]mgl64.Vec3) image.Rectangle {
	low, high := mgl64.Vec2{math.Inf(1), math.Inf(1)}, mgl64.Vec2{math.Inf(-1), math.Inf(-1)}
	include := func(c mgl64.Vec3) {
		for axis, x := range p.Pixel(c) {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	for i, a := range corners {
		b := corners[(i+1)%3]
		if a[2] >= near {
			include(a)
		}
		if (a[2] >= near) != (b[2] >= near) {
			include(a.Add(b.Sub(a).Mul((near - a[2]) / (b[2] - a[2]))))
		}
	}
	within := func(x float64, size int) int { return int(min(max(x, 0), float64(size))) }
	return image.Rectangle{
		image.Pt(within(low[0]+0.499, p.Size.X), within(low[1]+0.499, p.Size.Y)),
		image.Pt(within(high[0]+0.501, p.Size.X), within(high[1]+0.501, p.Size.Y)),
	}
}

// fill tests each pixel's ray against the planes through the eye and the three edges. Two triangles that share an
// edge get the same plane with opposite signs, so no ray slips between them.
func (p *Picture) fill(face int, c *[3]mgl64.Vec3, box image.Rectangle) {
	var planes [3]mgl64.Vec3
	for i := range planes {
		a, b := c[i], c[(i+1)%3]
		if a[0] < b[0] || a[0] == b[0] && (a[1] < b[1] || a[1] == b[1] && a[2] < b[2]) {
			planes[i] = a.Cross(b.Sub(a))
		} else {
			planes[i] = b.Cross(a.Sub(b)).Mul(-1)
		}
	}
	normal := c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))
	offset := normal.Dot(c[0]) // positive from the front, since camera space is left-handed
	for i := range planes {
		planes[i] = planes[i].Mul(math.Copysign(1, offset)) // so that the inside is positive from either side
	}
	// This runs for millions of pixels, so it is written in scalars, which stay in registers.
	for y := box.Min.Y; y < box.Max.Y; y++ {
		up := (p.Centre[1] - (float64(y) + 0.5)) / p.Focal
		first, second, third := planes[0][1]*up+planes[0][2], planes[1][1]*up+planes[1][2], planes[2][1]*up+planes[2][2]
		for x := box.Min.X; x < box.Max.X; x++ {
			right := p.rights[x]
			if planes[0][0]*right < -first || planes[1][0]*right < -second || planes[2][0]*right < -third {
				continue
			}
			i, depth := y*p.Size.X+x, offset/(normal[0]*right+normal[1]*up+normal[2])
			if depth >= near && depth < p.Depth[i] {
				p.Depth[i], p.Back[i], p.shown[i] = depth, offset < 0, int32(face)
			}
		}
	}
}

// point returns what a pixel shows, in camera space. The pixel must show a triangle.
func (p *Picture) point(pixel int) mgl64.Vec3 {
	return p.ray(pixel).Mul(p.Depth[pixel])
}

func (p *Picture) ray(pixel int) mgl64.Vec3 {
	return p.Ray(float64(pixel%p.Size.X)+0.5, float64(pixel/p.Size.X)+0.5)
}

// covered reports whether a pixel shows a triangle.
func (p *Picture) covered(pixel int) bool { return !math.IsInf(p.Depth[pixel], 1) }

// shift returns how far apart two points in camera space are on screen, in pixels. The first must lie ahead.
func (p *Picture) shift(from, to mgl64.Vec3) float64 {
	to[2] = max(to[2], near)
	return p.Pixel(to).Sub(p.Pixel(from)).Len()
}
