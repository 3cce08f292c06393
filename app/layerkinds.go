package app

import (
	"image"

	"github.com/planet/planet/internal/export/layerfile"
	"github.com/planet/planet/render"
)

// A layerKind is one kind of file of ground truth. It has one of the two functions.
type layerKind struct {
	name     string    // in the file's name
	flag     layerName // that asks for it
	needs    render.LayerSet
	channels int
	floats   func(*take) []float32
	bytes    func(*take) []uint8
}

var layerKinds = []layerKind{
	{"depth", "depth", render.DepthLayer, 1, func(t *take) []float32 { return t.Depth }, nil},
	{"normal", "normal", render.NormalLayer, 3, func(t *take) []float32 { return t.Normal }, nil},
	{"label", "label", render.LabelLayer, 1, nil, labelBytes},
	{"height", "height", render.HeightLayer, 1, func(t *take) []float32 { return t.Height }, nil},
	{"cloud", "cloud", render.CloudLayer, 1, func(t *take) []float32 { return t.Cloud }, nil},
	{"radiance", "radiance", render.RadianceLayer, 3, func(t *take) []float32 { return t.Radiance }, nil},
	{"flow", flowLayer, render.DepthLayer, 2, func(t *take) []float32 { return t.Flow }, nil},
	{"occlusion", flowLayer, render.DepthLayer, 1, nil, func(t *take) []uint8 { return t.Occluded }},
}

func (k layerKind) shape(size image.Point) layerfile.Shape {
	return layerfile.Shape{Size: size, Channels: k.channels, Bytes: k.bytes != nil}
}

func (k layerKind) of(t *take) layerfile.Layer {
	if k.bytes != nil {
		return layerfile.Layer{Shape: k.shape(t.view.Size), Uint8: k.bytes(t)}
	}
	return layerfile.Layer{Shape: k.shape(t.view.Size), Float32: k.floats(t)}
}

func labelBytes(t *take) []uint8 {
	bytes := make([]uint8, len(t.Label))
	for i, label := range t.Label {
		bytes[i] = uint8(label)
	}
	return bytes
}

// labelNames returns those of the labels, in the order of their numbers.
func labelNames() (names []string) {
	for _, label := range render.Labels() {
		names = append(names, label.String())
	}
	return names
}
