package stream

import (
	"image"
	"math/bits"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// An edgeTable is the texture of edgetable.glsl.
type edgeTable struct {
	gpu.Resources
	texture *gpu.Texture
	target  *gpu.Framebuffer
	bits    int // of its width, and of its height
}

// fit makes the table large enough that few entries of some leaves collide.
func (b *edgeTable) fit(leaves int) {
	const slotsPerLeaf, leastBits = 4, 8
	if need := max((bits.Len(uint(slotsPerLeaf*leaves))+1)/2, leastBits); need > b.bits || need < b.bits-1 {
		b.Release()
		b.bits = need
		b.texture = gpu.Keep(&b.Resources, gpu.NewTexture(gpu.RGBA8, image.Pt(1<<need, 1<<need)))
		b.target = gpu.Keep(&b.Resources, gpu.NewFramebuffer(b.texture))
	}
}

// empty clears a framebuffer for entries, and makes it the target of drawing.
func empty(target *gpu.Framebuffer) {
	target.Bind()
	gl.Disable(gl.DITHER) // which is on at first, and is allowed to change an entry
	var nothing [4]float32
	gl.ClearBufferfv(gl.COLOR, 0, &nothing[0])
}

func (b *edgeTable) bytes() int { return 4 << (2 * b.bits) }
