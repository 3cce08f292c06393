package gpu

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A Format is the layout of a texel.
type Format struct {
	internal     int32
	layout, kind uint32 // of the data that is read or written
}

// The formats. Those with floats are read and written as float32.
var (
	R8      = Format{gl.R8, gl.RED, gl.UNSIGNED_BYTE}
	RGBA8   = Format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	R32F    = Format{gl.R32F, gl.RED, gl.FLOAT}
	RGBA16F = Format{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	RGBA32F = Format{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	Depth   = Format{gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT}
)

// A Texture is a picture, or a stack of them, in GPU memory. It is filtered linearly. At first it has no mipmaps,
// and its texels are undefined.
type Texture struct {
	id, target uint32
	format     Format
	size       image.Point
	layers     int
}

// NewTexture returns a picture that is clamped at its edges.
func NewTexture(format Format, size image.Point) *Texture {
	return newTexture(gl.TEXTURE_2D, gl.CLAMP_TO_EDGE, format, size, 1)
}

// NewLayers returns an array of square pictures, each of which tiles.
func NewLayers(format Format, side, layers int) *Texture {
	return newTexture(gl.TEXTURE_2D_ARRAY, gl.REPEAT, format, image.Pt(side, side), layers)
}

// NewVolume returns a cube of texels that tiles.
func NewVolume(format Format, side int) *Texture {
	return newTexture(gl.TEXTURE_3D, gl.REPEAT, format, image.Pt(side, side), side)
}

// NewCubeMap returns a cube map. Its faces are its layers.
func NewCubeMap(format Format, side int) *Texture {
	return newTexture(gl.TEXTURE_CUBE_MAP, gl.CLAMP_TO_EDGE, format, image.Pt(side, side), 6)
}

func newTexture(target uint32, wrap int32, format Format, size image.Point, layers int) *Texture {
	t := &Texture{target: target, format: format, size: size, layers: layers}
	gl.GenTextures(1, &t.id)
	gl.BindTexture(target, t.id)
	t.store(nil)
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	for _, axis := range []uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		gl.TexParameteri(target, axis, wrap)
	}
	return t
}

func (t *Texture) store(texels unsafe.Pointer) {
	f, width, height := t.format, int32(t.size.X), int32(t.size.Y)
	switch t.target {
	case gl.TEXTURE_2D:
		gl.TexImage2D(t.target, 0, f.internal, width, height, 0, f.layout, f.kind, texels)
	case gl.TEXTURE_CUBE_MAP:
		for face := range uint32(t.layers) {
			gl.TexImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, 0, f.internal, width, height, 0, f.layout, f.kind, nil)
		}
	default:
		gl.TexImage3D(t.target, 0, f.internal, width, height, int32(t.layers), 0, f.layout, f.kind, texels)
	}
}

// NewBufferTexture returns the texture through which an isamplerBuffer reads a buffer, as ivec4.
func NewBufferTexture(buffer uint32) *Texture {
	t := &Texture{target: gl.TEXTURE_BUFFER}
	gl.GenTextures(1, &t.id)
	gl.BindTexture(t.target, t.id)
	gl.TexBuffer(t.target, gl.RGBA32I, buffer)
	return t
}

// Mipmap makes the texture's coarser levels from its texels. From then on it is read from the nearest level.
func (t *Texture) Mipmap() {
	gl.BindTexture(t.target, t.id)
	gl.TexParameteri(t.target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
	gl.GenerateMipmap(t.target)
}

func (t *Texture) bind(unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(t.target, t.id)
	gl.ActiveTexture(gl.TEXTURE0)
}

// Size returns the width and height in texels.
func (t *Texture) Size() image.Point { return t.size }

// Release frees the texture.
func (t *Texture) Release() { gl.DeleteTextures(1, &t.id) }

// A Channel is the type of one channel of a texel, as it is read or written.
type Channel interface{ uint8 | float32 }

// bindForCopy returns the number of values in the whole texture. It panics if they are not of type C.
func bindForCopy[C Channel](t *Texture) int {
	if (unsafe.Sizeof(C(0)) == 1) != (t.format.kind == gl.UNSIGNED_BYTE) || t.target == gl.TEXTURE_CUBE_MAP {
		panic("gpu: the texture's channels are of another type, or it is a cube map")
	}
	gl.BindTexture(t.target, t.id)
	if t.format.layout == gl.RGBA {
		return 4 * t.size.X * t.size.Y * t.layers
	}
	return t.size.X * t.size.Y * t.layers
}

// WriteTexels fills a texture other than a cube map, row by row from the bottom.
func WriteTexels[C Channel](t *Texture, texels []C) {
	t.store(unsafe.Pointer(&texels[:bindForCopy[C](t)][0]))
}

// ReadTexels returns the content of a texture other than a cube map, in the same order. It waits for the GPU.
func ReadTexels[C Channel](t *Texture) []C {
	texels := make([]C, bindForCopy[C](t))
	gl.GetTexImage(t.target, 0, t.format.layout, t.format.kind, unsafe.Pointer(&texels[0]))
	return texels
}
