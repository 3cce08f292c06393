package gpu

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A Framebuffer is textures of one size to draw into.
type Framebuffer struct {
	id          uint32
	textures    []*Texture
	attachments []uint32
}

// NewFramebuffer attaches textures: one of format [Depth] as the depth buffer, and the others as outputs, in order.
// It is left bound.
func NewFramebuffer(textures ...*Texture) *Framebuffer {
	f := &Framebuffer{textures: textures}
	gl.GenFramebuffers(1, &f.id)
	var outputs []uint32
	for _, t := range textures {
		attachment := uint32(gl.DEPTH_ATTACHMENT)
		if t.format != Depth {
			attachment = gl.COLOR_ATTACHMENT0 + uint32(len(outputs))
			outputs = append(outputs, attachment)
		}
		f.attachments = append(f.attachments, attachment)
	}
	f.BindLayer(0)
	if len(outputs) == 0 {
		outputs = []uint32{gl.NONE}
		gl.ReadBuffer(gl.NONE)
	}
	gl.DrawBuffers(int32(len(outputs)), &outputs[0])
	return f
}

// Bind makes all of the framebuffer the target of drawing.
func (f *Framebuffer) Bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, f.id)
	gl.Viewport(0, 0, int32(f.textures[0].size.X), int32(f.textures[0].size.Y))
}

// BindLayer is like Bind, and chooses the layer of its textures that is drawn into.
func (f *Framebuffer) BindLayer(layer int) {
	f.Bind()
	for i, t := range f.textures {
		switch t.target {
		case gl.TEXTURE_2D:
			gl.FramebufferTexture2D(gl.FRAMEBUFFER, f.attachments[i], t.target, t.id, 0)
		case gl.TEXTURE_CUBE_MAP:
			gl.FramebufferTexture2D(gl.FRAMEBUFFER, f.attachments[i],
				gl.TEXTURE_CUBE_MAP_POSITIVE_X+uint32(layer), t.id, 0)
		default:
			gl.FramebufferTextureLayer(gl.FRAMEBUFFER, f.attachments[i], t.id, 0, int32(layer))
		}
	}
}

// CopyTo copies the first output to a layer of an array of pictures of the same size.
func (f *Framebuffer) CopyTo(layers *Texture, layer int) {
	f.Bind()
	gl.BindTexture(layers.target, layers.id)
	gl.CopyTexSubImage3D(layers.target, 0, 0, 0, int32(layer), 0, 0, int32(layers.size.X), int32(layers.size.Y))
}

// CopyInto copies the first output to a part of a larger picture.
func (f *Framebuffer) CopyInto(picture *Texture, at image.Point) {
	f.Bind()
	size := f.textures[0].size
	gl.BindTexture(picture.target, picture.id)
	gl.CopyTexSubImage2D(picture.target, 0, int32(at.X), int32(at.Y), 0, 0, int32(size.X), int32(size.Y))
}

// CopyDepths stretches the depth buffer over that of another framebuffer, which is left bound.
func (f *Framebuffer) CopyDepths(to *Framebuffer) {
	from, into := f.textures[0].size, to.textures[0].size
	to.Bind()
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, f.id)
	gl.BlitFramebuffer(0, 0, int32(from.X), int32(from.Y), 0, 0, int32(into.X), int32(into.Y),
		gl.DEPTH_BUFFER_BIT, gl.NEAREST)
	to.Bind()
}

// Present stretches the first output over a part of the window, whose origin is at the bottom left. It leaves
// the window as the target of drawing.
func (f *Framebuffer) Present(to image.Rectangle) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, f.id)
	size := f.textures[0].size
	gl.BlitFramebuffer(0, 0, int32(size.X), int32(size.Y),
		int32(to.Min.X), int32(to.Min.Y), int32(to.Max.X), int32(to.Max.Y), gl.COLOR_BUFFER_BIT, gl.LINEAR)
}

// Release frees the framebuffer, but not its textures.
func (f *Framebuffer) Release() { gl.DeleteFramebuffers(1, &f.id) }
