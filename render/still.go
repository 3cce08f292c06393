package render

import (
	"fmt"
	"image"
	"math"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/texturing"
)

// MaxSupersample is the most samples each way that a pixel of a still can have.
const MaxSupersample = 8

// Still returns a picture of any size, with each pixel the mean of supersample × supersample samples. It is drawn in
// tiles, so the driver's limits do not apply. The mesh is the one that the method has now. A [Mask] is never
// supersampled.
func (r *Renderer) Still(method gpu.Method, frame Frame, supersample int) (*image.NRGBA, error) {
	const tileSamples = 2040
	if supersample < 1 || supersample > MaxSupersample || min(frame.Size.X, frame.Size.Y) < 1 {
		return nil, fmt.Errorf("a still of %v pixels cannot have %d samples each way", frame.Size, supersample)
	}
	if frame.Show == Mask {
		supersample = 1
	}
	return r.tiled(method, frame, supersample, tileSamples/supersample)
}

// tiled is Still with tiles of a side in pixels.
func (r *Renderer) tiled(method gpu.Method, frame Frame, supersample, side int) (*image.NRGBA, error) {
	const overlap = 15 // samples that a tile's filters can reach beyond it
	still := image.NewNRGBA(image.Rectangle{Max: frame.Size})
	frame.Size, frame.Adapt = frame.Size.Mul(supersample), 0
	for y := 0; y < still.Rect.Max.Y; y += side {
		for x := 0; x < still.Rect.Max.X; x += side {
			pixels := image.Rect(x, y, x+side, y+side).Intersect(still.Rect)
			tile := image.Rectangle{pixels.Min.Mul(supersample), pixels.Max.Mul(supersample)}.Inset(-overlap)
			tile = tile.Intersect(image.Rectangle{Max: frame.Size})
			if err := r.drawTile(method, frame, tile); err != nil {
				return nil, err
			}
			samples := r.Image()
			samples.Rect = tile
			reduce(still, pixels, samples, supersample)
		}
	}
	return still, nil
}

// reduce averages samples into pixels, as light rather than as sRGB.
func reduce(still *image.NRGBA, pixels image.Rectangle, samples *image.NRGBA, supersample int) {
	var light [256]float64
	for i := range light {
		if light[i] = float64(i) / 255 / 12.92; i > 10 {
			light[i] = math.Pow((float64(i)/255+0.055)/1.055, 2.4)
		}
		light[i] /= float64(supersample * supersample)
	}
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		if supersample == 1 {
			copy(still.Pix[still.PixOffset(pixels.Min.X, y):][:4*pixels.Dx()], samples.Pix[samples.PixOffset(pixels.Min.X, y):])
			continue
		}
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			var mean texturing.Color
			for i := range supersample * supersample {
				sample := samples.Pix[samples.PixOffset(x*supersample+i%supersample, y*supersample+i/supersample):]
				mean = texturing.Color{mean[0] + light[sample[0]], mean[1] + light[sample[1]], mean[2] + light[sample[2]]}
			}
			pixel := still.Pix[still.PixOffset(x, y):]
			for channel, value := range mean.SRGB() {
				pixel[channel] = uint8(255*value + 0.5)
			}
			pixel[3] = 255
		}
	}
}
