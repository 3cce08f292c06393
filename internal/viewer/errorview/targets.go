package errorview

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// targets are the textures whose size follows the picture's.
type targets struct {
	gpu.Resources
	size                       image.Point
	depths, errors, picture    *gpu.Texture
	geometry, measured, tinted *gpu.Framebuffer
}

func (t *targets) fit(size image.Point) {
	if t.size == size {
		return
	}
	t.Release()
	t.size = size
	t.depths, t.geometry = t.newTarget(gpu.Depth)
	t.errors, t.measured = t.newTarget(gpu.R32F)
	t.picture, t.tinted = t.newTarget(gpu.RGBA8)
}

func (t *targets) newTarget(format gpu.Format) (*gpu.Texture, *gpu.Framebuffer) {
	texture := gpu.Keep(&t.Resources, gpu.NewTexture(format, t.size))
	return texture, gpu.Keep(&t.Resources, gpu.NewFramebuffer(texture))
}

// drawDepths is the terrain pass of package render, less its levels.
func (t *targets) drawDepths(method gpu.Method) {
	t.geometry.Bind()
	gl.ClearDepth(0)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.GREATER)
	method.Draw()
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
}
