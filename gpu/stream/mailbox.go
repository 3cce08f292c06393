package stream

import (
	"image"
	"math/bits"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// A mailbox is the texture of mail.glsl.
type mailbox struct {
	gpu.Resources
	texture *gpu.Texture
	target  *gpu.Framebuffer
	bits    int // of its width, and of its height
}

// fit makes the mailbox large enough that few letters of some leaves collide.
func (b *mailbox) fit(leaves int) {
	const boxesPerLeaf, leastBits = 4, 8
	if need := max((bits.Len(uint(boxesPerLeaf*leaves))+1)/2, leastBits); need > b.bits || need < b.bits-1 {
		b.Release()
		b.bits = need
		b.texture = gpu.Keep(&b.Resources, gpu.NewTexture(gpu.RGBA8, image.Pt(1<<need, 1<<need)))
		b.target = gpu.Keep(&b.Resources, gpu.NewFramebuffer(b.texture))
	}
}

// empty clears a framebuffer for letters, and makes it the target of drawing.
func empty(target *gpu.Framebuffer) {
	target.Bind()
	gl.Disable(gl.DITHER) // which is on at first, and is allowed to change a letter
	var nothing [4]float32
	gl.ClearBufferfv(gl.COLOR, 0, &nothing[0])
}

func (b *mailbox) bytes() int { return 4 << (2 * b.bits) }
