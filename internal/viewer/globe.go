//go:build !nowindow

package viewer

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/internal/viewer/overlay"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
	"github.com/planet/planet/world"
)

// paint returns a picture of a world made on the CPU. For each pixel, look gives a place and how brightly it is lit.
func paint(w *world.World, size image.Point, look func(x, y float64) (icosphere.Point, float64)) *image.RGBA {
	picture, painter := image.NewRGBA(image.Rectangle{Max: size}), w.Spec.Materials.Painter()
	parallel.Chunks(size.Y, 1, func(y, _ int) {
		points := make([]icosphere.Point, size.X)
		light, samples := make([]float64, size.X), make([]terrain.Sample, size.X)
		for x := range points {
			points[x], light[x] = look((float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y))
		}
		w.Terrain.Samples(points, samples)
		for x, s := range samples {
			s.Blend, s.Stone, s.Slope = 0, 0, s.Slope/2 // these vary within a pixel, and would only speckle it
			albedo := painter.Albedo(&s)
			if w.Terrain.HasSea() && s.Height < 0 {
				albedo = texturing.Color{0.008, 0.03, 0.085}
			}
			c := texturing.Color(mgl64.Vec3(albedo).Mul(1.4 * light[x])).SRGB()
			picture.SetRGBA(x, y,
				color.RGBA{uint8(255 * min(c[0], 1)), uint8(255 * min(c[1], 1)), uint8(255 * min(c[2], 1)), 255})
		}
	})
	return picture
}

func worldMap(w *world.World) *image.RGBA {
	return paint(w, image.Pt(384, 192), func(x, y float64) (icosphere.Point, float64) {
		return icosphere.At(90-180*y, 360*x-180), 1
	})
}

// splash shows the planet as a globe at once, since a driver may take seconds over the shaders the first time.
func (v *viewer) splash() error {
	const side, rim = 256, 1.12
	axes := v.pilot.Camera
	axes.Pitch = -90
	toPlanet := axes.Rotation().Transpose()
	v.canvas.SetPicture(paint(v.World, image.Pt(side, side), func(x, y float64) (icosphere.Point, float64) {
		x, y = rim*(2*x-1), rim*(1-2*y)
		depth := 1 - x*x - y*y
		up := toPlanet.Mul3x1(mgl64.Vec3{x, y, -math.Sqrt(max(depth, 0))})
		return icosphere.Toward(up), mgl64.Clamp(depth*side/4, 0, 1) * (0.02 + max(up.Dot(v.Frame.Sun), 0))
	}))
	if err := v.canvas.Begin(v.window.pixels(), v.window.scale()); err != nil {
		return err
	}
	width, height := v.canvas.Size()
	v.canvas.Picture(overlay.Box{X: (width - height) / 2, Width: height, Height: height})
	v.canvas.Notice(height-margin, "Compiling shaders. Only the first start takes long.", overlay.Faint)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	v.canvas.Paint()
	v.window.SwapBuffers()
	v.canvas.SetPicture(worldMap(v.World))
	return nil
}
