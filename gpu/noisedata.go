package gpu

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/noise"
)

// noiseDataUnit is the texture unit of a terrain's data. It is above any that [Program.SetTexture] gives out.
const noiseDataUnit = 47

// newNoiseData uploads [noise.Shader.Data]. If it does not fit, the context's next error says so.
func newNoiseData(data [][]int32) *Texture {
	const side = noise.DataSide
	rows := 0
	for _, words := range data {
		rows += (len(words) + side - 1) / side
	}
	format := Format{gl.R32I, gl.RED_INTEGER, gl.INT}
	t := newTexture(gl.TEXTURE_2D_ARRAY, gl.CLAMP_TO_EDGE, format, image.Pt(side, side), (rows+side-1)/side)
	gl.TexParameteri(t.target, gl.TEXTURE_MIN_FILTER, gl.NEAREST) // integers cannot be filtered
	gl.TexParameteri(t.target, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	row := 0
	for _, words := range data {
		for len(words) > 0 { // whole rows up to the end of a layer, and at last a part of one
			width, height := min(len(words), side), min(max(len(words)/side, 1), side-row%side)
			gl.TexSubImage3D(t.target, 0, 0, int32(row%side), int32(row/side), int32(width), int32(height), 1,
				format.layout, format.kind, unsafe.Pointer(&words[0]))
			words, row = words[width*height:], row+height
		}
	}
	return t
}

// bindTerrain gives shaders the terrain's numbers, and any data.
func (s *Scene) bindTerrain() {
	s.words.Bind()
	if s.data != nil {
		s.data.bind(noiseDataUnit)
	}
}
