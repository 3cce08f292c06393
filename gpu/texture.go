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
	RGBA16F = Format{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	RGBA32F = Format{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	Depth   = Format{gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT}
)

// A Texture is a picture in GPU memory. It starts out filtered bilinearly and clamped at its edges.
type Texture struct {
	id, target uint32
	format     Format
	size       image.Point
}

// NewTexture returns a texture whose texels are undefined.
func NewTexture(format Format, size image.Point) *Texture {
	t := &Texture{target: gl.TEXTURE_2D, format: format, size: size}
	gl.GenTextures(1, &t.id)
	t.bind()
	gl.TexImage2D(t.target, 0, format.internal, int32(size.X), int32(size.Y), 0, format.layout, format.kind, nil)
	gl.TexParameteri(t.target, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	t.wrap(gl.CLAMP_TO_EDGE)
	return t
}

func (t *Texture) bind() { gl.BindTexture(t.target, t.id) }

func (t *Texture) wrap(mode int32) {
	gl.TexParameteri(t.target, gl.TEXTURE_WRAP_S, mode)
	gl.TexParameteri(t.target, gl.TEXTURE_WRAP_T, mode)
}

// Size returns the width and height in texels.
func (t *Texture) Size() image.Point { return t.size }

// Repeat makes the texture tile.
func (t *Texture) Repeat() {
	t.bind()
	t.wrap(gl.REPEAT)
}

// Mipmap builds the texture's reductions from what it holds now, and filters between them.
func (t *Texture) Mipmap() {
	t.bind()
	gl.GenerateMipmap(t.target)
	gl.TexParameteri(t.target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
}

// Release frees the texture.
func (t *Texture) Release() { gl.DeleteTextures(1, &t.id) }

// A Channel is the type of one channel of a texel, as it is read or written.
type Channel interface{ uint8 | float32 }

// channels returns the number of values in the whole texture. It panics if they are not of type C.
func channels[C Channel](t *Texture) int {
	if (unsafe.Sizeof(C(0)) == 1) != (t.format.kind == gl.UNSIGNED_BYTE) {
		panic("gpu: the texture's channels are of another type")
	}
	if t.format.layout == gl.RGBA {
		return 4 * t.size.X * t.size.Y
	}
	return t.size.X * t.size.Y
}

// WriteTexels fills a texture, row by row from the bottom.
func WriteTexels[C Channel](t *Texture, texels []C) {
	texels = texels[:channels[C](t)]
	t.bind()
	gl.TexSubImage2D(t.target, 0, 0, 0, int32(t.size.X), int32(t.size.Y), t.format.layout, t.format.kind, unsafe.Pointer(&texels[0]))
}

// ReadTexels returns a texture's content, row by row from the bottom. It waits for the GPU.
func ReadTexels[C Channel](t *Texture) []C {
	texels := make([]C, channels[C](t))
	t.bind()
	gl.GetTexImage(t.target, 0, t.format.layout, t.format.kind, unsafe.Pointer(&texels[0]))
	return texels
}

// A Framebuffer is textures of one size to draw into.
type Framebuffer struct {
	id   uint32
	size image.Point
}

// NewFramebuffer attaches textures: one of format [Depth] as the depth buffer, and the others as outputs, in order.
func NewFramebuffer(textures ...*Texture) *Framebuffer {
	f := &Framebuffer{size: textures[0].size}
	gl.GenFramebuffers(1, &f.id)
	f.Bind()
	var outputs []uint32
	for _, t := range textures {
		attachment := uint32(gl.DEPTH_ATTACHMENT)
		if t.format != Depth {
			attachment = gl.COLOR_ATTACHMENT0 + uint32(len(outputs))
			outputs = append(outputs, attachment)
		}
		gl.FramebufferTexture(gl.FRAMEBUFFER, attachment, t.id, 0)
	}
	gl.DrawBuffers(int32(len(outputs)), unsafe.SliceData(outputs))
	return f
}

// Bind makes all of the framebuffer the target of drawing.
func (f *Framebuffer) Bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, f.id)
	gl.Viewport(0, 0, int32(f.size.X), int32(f.size.Y))
}

// Present stretches the first output over a part of the window, whose origin is at the bottom left. It leaves
// the window as the target of drawing.
func (f *Framebuffer) Present(to image.Rectangle) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, f.id)
	gl.BlitFramebuffer(0, 0, int32(f.size.X), int32(f.size.Y),
		int32(to.Min.X), int32(to.Min.Y), int32(to.Max.X), int32(to.Max.Y), gl.COLOR_BUFFER_BIT, gl.LINEAR)
}

// Release frees the framebuffer, but not its textures.
func (f *Framebuffer) Release() { gl.DeleteFramebuffers(1, &f.id) }
