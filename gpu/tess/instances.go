package tess

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/lod"
)

// An instance is a patch as tess.vert reads it.
type instance struct {
	corners lod.Face
	// With equal spacing, the first is the share of its morph, from 1 on its parent's surface to 0 on the ground.
	// With fractional spacing, they are its factors.
	controls [4]float32
}

// instances are the patches to draw. Making each an instance avoids a fault of llvmpipe, which corrupts a draw of more
// than 65,536 vertices.
type instances struct {
	list   []instance
	buffer *gpu.Buffer[instance]
	array  *gpu.VertexArray
}

// newInstances returns none, and adds their resources to a set.
func newInstances(set *gpu.Resources) *instances {
	const vectors = unsafe.Sizeof(instance{}) / unsafe.Sizeof([4]int32{})
	in := &instances{buffer: gpu.Keep(set, gpu.NewBuffer[instance]())}
	in.array = gpu.Keep(set, gpu.NewVertexArray(in.buffer.ID(), int(vectors)))
	for location := range uint32(vectors) {
		gl.VertexAttribDivisor(location, 1)
	}
	return in
}

func (in *instances) upload() (bytes int) { return in.buffer.Replace(in.list) }

// draw runs the program in use on some of the buffer's instances, from the first on.
func (in *instances) draw(count int) {
	in.array.Bind()
	gl.PatchParameteri(gl.PATCH_VERTICES, 1)
	gl.DrawArraysInstanced(gl.PATCHES, 0, 1, int32(count))
}
