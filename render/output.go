package render

import (
	"image"
	"slices"

	"github.com/planet/planet/gpu"
)

// Present stretches the last frame over a part of the window, whose origin is at the bottom left.
func (r *Renderer) Present(to image.Rectangle) { r.targets.output.Present(to) }

// Image returns the last frame.
func (r *Renderer) Image() *image.NRGBA {
	size := r.targets.size
	return &image.NRGBA{
		Pix: topDown(gpu.ReadTexels[uint8](r.targets.picture), size.Y), Stride: 4 * size.X,
		Rect: image.Rectangle{Max: size},
	}
}

// Depths returns the metres ahead of the terrain at each pixel of the last frame, row by row from the top left,
// and +Inf where there is none.
func (r *Renderer) Depths() []float32 {
	depths := topDown(gpu.ReadTexels[float32](r.targets.depths), r.targets.size.Y)
	for i, d := range depths {
		depths[i] = near / d
	}
	return depths
}

// topDown reverses the order of a picture's rows.
func topDown[C gpu.Channel](texels []C, rows int) []C {
	slices.Reverse(texels)
	for row := range slices.Chunk(texels, len(texels)/rows) {
		slices.Reverse(row)
	}
	return texels
}

// near is the metres ahead of the eye at which the picture starts.
const near = 0.01
