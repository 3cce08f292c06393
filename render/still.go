package render

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/texturing"
)

// MaxSupersample is the most samples each way that a pixel of a still can have.
const MaxSupersample = 8

// Still returns a picture of any size, with each pixel the mean of supersample × supersample samples. It is drawn in
// tiles, so the driver's limits do not apply. The mesh is the one that the method has now.
//
// Only pictures of light are averaged as light. Normals are averaged as vectors. The other kinds hold labels, which a
// mean would falsify, so they are never supersampled.
func (r *Renderer) Still(method gpu.Method, frame Frame, supersample int) (*image.NRGBA, error) {
	still, _, err := r.StillWithLayers(method, frame, supersample, 0)
	return still, err
}

// StillWithLayers is [Renderer.Still] with the picture's ground truth, from the same render. If any layer is wanted,
// the frame must show [Shaded] or [Wire].
func (r *Renderer) StillWithLayers(
	method gpu.Method, frame Frame, supersample int, wanted LayerSet,
) (*image.NRGBA, *Layers, error) {
	const tileSamples = 2040
	if supersample < 1 || supersample > MaxSupersample || min(frame.Size.X, frame.Size.Y) < 1 {
		return nil, nil, fmt.Errorf("a still of %v pixels cannot have %d samples each way", frame.Size, supersample)
	}
	switch frame.layers = wanted; {
	case frame.Show == "" || frame.lit():
	case wanted != 0:
		return nil, nil, fmt.Errorf("a picture that shows %q has no layers", frame.Show)
	case frame.Show != Normal:
		supersample = 1
	}
	return r.tiled(method, frame, supersample, tileSamples/supersample)
}

// tiled is StillWithLayers with tiles of a side in pixels.
func (r *Renderer) tiled(method gpu.Method, frame Frame, supersample, side int) (*image.NRGBA, *Layers, error) {
	const overlap = 15 // samples that a tile's filters can reach beyond it
	still := image.NewNRGBA(image.Rectangle{Max: frame.Size})
	layers := newLayers(frame.layers, frame.Size.X*frame.Size.Y)
	frame.Size, frame.Adapt = frame.Size.Mul(supersample), 0
	for y := 0; y < still.Rect.Max.Y; y += side {
		for x := 0; x < still.Rect.Max.X; x += side {
			pixels := image.Rect(x, y, x+side, y+side).Intersect(still.Rect)
			tile := image.Rectangle{pixels.Min.Mul(supersample), pixels.Max.Mul(supersample)}.Inset(-overlap)
			tile = tile.Intersect(image.Rectangle{Max: frame.Size})
			if err := r.drawTile(method, frame, tile); err != nil {
				return nil, nil, err
			}
			samples := r.Image()
			samples.Rect = tile
			reduce(still, pixels, samples, supersample, frame.Show)
			r.gatherLayers(layers, &frame, &stillTile{still.Rect.Dx(), pixels, tile, supersample})
		}
	}
	return still, layers, nil
}

// reduce fills some pixels of a still from their samples.
func reduce(still *image.NRGBA, pixels image.Rectangle, samples *image.NRGBA, supersample int, show Show) {
	if supersample == 1 {
		draw.Draw(still, pixels, samples, pixels.Min, draw.Src)
		return
	}
	mean := meanLight
	if show == Normal {
		mean = meanNormal
	}
	block := make([]rgb, supersample*supersample)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			for i := range block {
				at := samples.PixOffset(x*supersample+i%supersample, y*supersample+i/supersample)
				block[i] = rgb(samples.Pix[at:])
			}
			c := mean(block)
			still.SetNRGBA(x, y, color.NRGBA{uint8(255*c[0] + 0.5), uint8(255*c[1] + 0.5), uint8(255*c[2] + 0.5), 255})
		}
	}
}

type rgb [3]uint8

// linear holds the light of each value of sRGB.
var linear = func() (light [256]float64) {
	for i := range light {
		if light[i] = float64(i) / 255 / 12.92; i > 10 {
			light[i] = math.Pow((float64(i)/255+0.055)/1.055, 2.4)
		}
	}
	return light
}()

// meanLight returns the sRGB, from 0 to 1, of the mean light of some samples.
func meanLight(samples []rgb) [3]float64 {
	var sum mgl64.Vec3
	for _, s := range samples {
		sum = sum.Add(mgl64.Vec3{linear[s[0]], linear[s[1]], linear[s[2]]})
	}
	return texturing.Color(sum.Mul(1 / float64(len(samples)))).SRGB()
}

// meanNormal returns the direction of the sum of some normals, with each component from 0 to 1 as theirs are. Black is
// the sky, which takes the pixel only if it has most of the samples.
func meanNormal(samples []rgb) [3]float64 {
	var sum mgl64.Vec3
	ground, half := 0, mgl64.Vec3{0.5, 0.5, 0.5}
	for _, s := range samples {
		if s != (rgb{}) {
			ground++
			sum = sum.Add(mgl64.Vec3{float64(s[0]), float64(s[1]), float64(s[2])}.Mul(1.0 / 255).Sub(half))
		}
	}
	if 2*ground < len(samples) {
		return [3]float64{}
	}
	return sum.Mul(0.5 / max(sum.Len(), 1e-9)).Add(half)
}
