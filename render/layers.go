package render

import (
	"image"
	"math"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/system/parallel"
)

// A LayerSet says which of the [Layers] are wanted. Sets are joined with |.
type LayerSet uint

// The layers.
const (
	DepthLayer LayerSet = 1 << iota
	NormalLayer
	LabelLayer
	HeightLayer
	CloudLayer
	RadianceLayer

	surfaceLayers = DepthLayer | NormalLayer | LabelLayer | HeightLayer
)

// Layers are the ground truth of a picture. Each has its pixels row by row from the top left, and is nil unless it was
// wanted. The first four are of the surface at a pixel's centre, and never a blend of two surfaces.
type Layers struct {
	// Depth is the metres ahead of the first surface, water and plants included and clouds not, or +Inf for the sky.
	Depth []float32
	// Normal has three values a pixel: that surface's unit normal as right, down and forward, or zeros for the sky.
	// It faces the eye, and has none of the bumps and waves that only shading shows.
	Normal []float32
	Label  []Label
	// Height is that surface's metres above the radius, or NaN for the sky. On the ground it is the terrain's own,
	// which the picture is shaded by, where Depth is that of the mesh.
	Height []float32
	// Cloud is the share of that surface's light, or of the sky's, that clouds stop.
	Cloud []float32
	// Radiance has three values a pixel: linear red, green and blue before exposure, per steradian, as a share of the
	// sun's irradiance above the air.
	Radiance []float32
}

// sunIrradiance is in the units of the buffer of radiance.
const sunIrradiance = 10

func newLayers(wanted LayerSet, pixels int) *Layers {
	floats := func(layer LayerSet, channels int) []float32 {
		if wanted&layer == 0 {
			return nil
		}
		return make([]float32, channels*pixels)
	}
	l := &Layers{
		Depth: floats(DepthLayer, 1), Normal: floats(NormalLayer, 3), Cloud: floats(CloudLayer, 1),
		Height: floats(HeightLayer, 1), Radiance: floats(RadianceLayer, 3),
	}
	if wanted&LabelLayer != 0 {
		l.Label = make([]Label, pixels)
	}
	return l
}

// A stillTile says where the samples that were last drawn belong in a still.
type stillTile struct {
	width       int             // of the still
	pixels      image.Rectangle // that it fills
	samples     image.Rectangle // that were drawn, which overlap other tiles
	supersample int
}

// index returns where a sample is in a texture of the tile, whose rows run from the bottom.
func (t *stillTile) index(sample image.Point) int {
	return (t.samples.Max.Y-1-sample.Y)*t.samples.Dx() + sample.X - t.samples.Min.X
}

// each visits every pixel, with its index in the still and its first sample, from several goroutines.
func (t *stillTile) each(visit func(pixel int, first image.Point)) {
	parallel.Chunks(t.pixels.Dy(), 32, func(from, to int) {
		for y := t.pixels.Min.Y + from; y < t.pixels.Min.Y+to; y++ {
			for x := t.pixels.Min.X; x < t.pixels.Max.X; x++ {
				visit(y*t.width+x, image.Pt(x*t.supersample, y*t.supersample))
			}
		}
	})
}

// centre returns a pixel's middle sample. With an even number, that is half a sample above and left of the middle.
func (t *stillTile) centre(first image.Point) image.Point {
	return first.Add(image.Pt((t.supersample-1)/2, (t.supersample-1)/2))
}

// gatherLayers fills a tile's pixels of each layer from the last frame.
func (r *Renderer) gatherLayers(l *Layers, f *Frame, t *stillTile) {
	var labels []uint8
	if f.layers&surfaceLayers != 0 {
		labels = gpu.ReadTexels[uint8](r.targets.layers().labels)
	}
	if l.Depth != nil || l.Normal != nil {
		t.gatherGeometry(l, gpu.ReadTexels[float32](r.targets.layers().geometry), labels)
	}
	if l.Label != nil {
		t.each(func(pixel int, first image.Point) { l.Label[pixel] = Label(labels[t.index(t.centre(first))]) })
	}
	if l.Height != nil {
		heights := gpu.ReadTexels[float32](r.targets.layers().heights)
		t.each(func(pixel int, first image.Point) {
			sample := t.index(t.centre(first))
			if l.Height[pixel] = heights[sample]; Label(labels[sample]) == SkyLabel {
				l.Height[pixel] = float32(math.NaN())
			}
		})
	}
	if r.recordsClouds(f) {
		clouds := gpu.ReadTexels[float32](r.targets.layers().clouds)
		t.each(func(pixel int, first image.Point) { l.Cloud[pixel] = min(t.mean(clouds, 1, first), 1) })
	}
	if l.Radiance != nil {
		radiance := gpu.ReadTexels[float32](r.targets.radiance)
		t.each(func(pixel int, first image.Point) {
			for c := range 3 { // what water mirrors is added as a difference, which may round to below 0
				l.Radiance[3*pixel+c] = max(t.mean(radiance[c:], 4, first)/sunIrradiance, 0)
			}
		})
	}
}

// mean returns the mean of a pixel's samples, of values that are a stride apart.
func (t *stillTile) mean(values []float32, stride int, first image.Point) (sum float32) {
	for y := range t.supersample {
		row := t.index(image.Pt(first.X, first.Y+y))
		for x := range t.supersample {
			sum += values[stride*(row+x)]
		}
	}
	return sum / float32(t.supersample*t.supersample)
}

func (t *stillTile) gatherGeometry(l *Layers, geometry []float32, labels []uint8) {
	t.each(func(pixel int, first image.Point) {
		centre := t.centre(first)
		texel := geometry[4*t.index(centre):][:4]
		if l.Normal != nil {
			*(*[3]float32)(l.Normal[3*pixel:]) = [3]float32(texel)
		}
		switch inverse := texel[3]; {
		case l.Depth == nil:
		case inverse == 0:
			l.Depth[pixel] = float32(math.Inf(1))
		case t.supersample%2 == 0 && Label(labels[t.index(centre)]) < TreeLabel: // leaves are too small for a slope
			// Toward the horizon the steps may be as great as the value, which must stay above 0.
			steps := t.step(geometry, centre, image.Pt(1, 0)) + t.step(geometry, centre, image.Pt(0, 1))
			l.Depth[pixel] = 1 / max(inverse+steps/2, inverse/2)
		default:
			l.Depth[pixel] = 1 / inverse
		}
	})
}

// step returns how inverse depth changes on a sample's own surface, over one sample along an axis. It is the lesser of
// the changes on two sides, as in the limiter minmod: exact on a plane, and blind to a silhouette.
func (t *stillTile) step(geometry []float32, sample, axis image.Point) float32 {
	change := func(from int) float32 {
		a, b := sample.Add(axis.Mul(from)), sample.Add(axis.Mul(from+1))
		if !b.In(t.samples) {
			return 0
		}
		return geometry[4*t.index(b)+3] - geometry[4*t.index(a)+3]
	}
	side := -1
	if !sample.Sub(axis).In(t.samples) { // at the picture's edge
		side = 1
	}
	after, other := change(0), change(side)
	return max(min(after, other), min(max(after, other), 0))
}
