package gpu

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A Buffer is an array in GPU memory. Its elements must hold no pointers.
type Buffer[T any] struct {
	id       uint32
	capacity int
}

// NewBuffer returns a buffer with room for nothing.
func NewBuffer[T any]() *Buffer[T] {
	b := &Buffer[T]{}
	gl.GenBuffers(1, &b.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id) // the name is only a buffer once it has been bound
	return b
}

func (b *Buffer[T]) bytes(elements int) int {
	var element T
	return elements * int(unsafe.Sizeof(element))
}

// ID returns OpenGL's name for the buffer. It never changes.
func (b *Buffer[T]) ID() uint32 { return b.id }

// Cap returns the number of elements that there is room for.
func (b *Buffer[T]) Cap() int { return b.capacity }

// Bytes returns the memory that the buffer holds.
func (b *Buffer[T]) Bytes() int { return b.bytes(b.capacity) }

// Reserve makes room for n elements, and half as many again, if there is not room for n. Then the contents are
// lost, and it returns true.
func (b *Buffer[T]) Reserve(n int) (lost bool) {
	if n <= b.capacity {
		return false
	}
	b.capacity = n + n/2
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, b.Bytes(), nil, gl.DYNAMIC_DRAW)
	return true
}

// Resize makes room for exactly n elements, and keeps the first of those that the buffer has.
func (b *Buffer[T]) Resize(n, keep int) {
	spare := NewBuffer[T]()
	defer spare.Release()
	spare.Reserve(keep)
	spare.Copy(b, keep)
	b.capacity = n
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, b.Bytes(), nil, gl.DYNAMIC_COPY)
	b.Copy(spare, keep)
}

// Write stores elements from an index on, and returns their size in bytes. There must be room. If earlier draws still
// read the buffer, some drivers wait for them; [Buffer.Replace] never does.
func (b *Buffer[T]) Write(at int, elements []T) int {
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, b.bytes(at), b.bytes(len(elements)),
		unsafe.Pointer(unsafe.SliceData(elements)))
	return b.bytes(len(elements))
}

// Replace makes elements the buffer's first, drops the others, and returns their size in bytes. The buffer gets fresh
// memory, with more room if it needs that, and earlier draws go on reading the old.
func (b *Buffer[T]) Replace(elements []T) int {
	if !b.Reserve(len(elements)) {
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
		gl.BufferData(gl.COPY_WRITE_BUFFER, b.Bytes(), nil, gl.DYNAMIC_DRAW)
	}
	return b.Write(0, elements)
}

// stream is like Replace, for what is read once or twice. It leaves no room to spare.
func (b *Buffer[T]) stream(elements []T) int {
	b.capacity = len(elements)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, b.Bytes(), unsafe.Pointer(unsafe.SliceData(elements)), gl.STREAM_DRAW)
	return b.Bytes()
}

// Read fills elements from an index on. It waits for the GPU.
func (b *Buffer[T]) Read(at int, elements []T) {
	gl.BindBuffer(gl.COPY_READ_BUFFER, b.id)
	gl.GetBufferSubData(gl.COPY_READ_BUFFER, b.bytes(at), b.bytes(len(elements)),
		unsafe.Pointer(unsafe.SliceData(elements)))
}

// Copy replaces the first n elements by those of another buffer, without their leaving the GPU.
func (b *Buffer[T]) Copy(from *Buffer[T], n int) {
	gl.BindBuffer(gl.COPY_READ_BUFFER, from.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, b.bytes(n))
}

// Receive makes the buffer, from an index before its end on, the target of a transform feedback binding.
func (b *Buffer[T]) Receive(binding uint32, at int) {
	gl.BindBufferRange(gl.TRANSFORM_FEEDBACK_BUFFER, binding, b.id, b.bytes(at), b.bytes(b.capacity-at))
}

// Release frees the buffer.
func (b *Buffer[T]) Release() { gl.DeleteBuffers(1, &b.id) }

// A VertexArray feeds a buffer to a vertex shader.
type VertexArray struct{ id uint32 }

// NewVertexArray returns the array that reads each vertex as some ivec4, at locations from 0 on, with no gaps.
// It is left bound.
func NewVertexArray(buffer uint32, vectors int) *VertexArray {
	const vectorBytes = 16
	a := &VertexArray{}
	gl.GenVertexArrays(1, &a.id)
	a.Bind()
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	for i := range vectors {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribIPointerWithOffset(uint32(i), 4, gl.INT, int32(vectors*vectorBytes), uintptr(i*vectorBytes))
	}
	return a
}

// VertexVectors is the size of a lod.Vertex, in ivec4.
const VertexVectors = 2

// Bind makes the array the one that draws.
func (a *VertexArray) Bind() { gl.BindVertexArray(a.id) }

// Release frees the array, but not its buffers.
func (a *VertexArray) Release() { gl.DeleteVertexArrays(1, &a.id) }

// A Block is a uniform block, which all programs share by its name. T must have the block's std140 layout,
// padded to a multiple of 16 bytes.
type Block[T any] struct {
	buffer  *Buffer[T]
	binding uint32
}

// NewBlock returns the storage for the uniform block of a name. It panics if T is not padded, or is over 16 kB.
func NewBlock[T any](c *Context, name string) *Block[T] {
	b := &Block[T]{NewBuffer[T](), c.blockBinding(name)}
	// A driver may round a block's size up, and reading from a smaller buffer is undefined. It need take no
	// more than 16 kB.
	if size := b.buffer.bytes(1); size%16 != 0 || size > 16384 {
		panic(fmt.Sprintf("gpu: the block %s has %d bytes", name, size))
	}
	b.buffer.Reserve(1)
	return b
}

// Set stores the block's content, and binds it.
func (b *Block[T]) Set(content *T) {
	b.buffer.Replace(unsafe.Slice(content, 1))
	b.Bind()
}

// Bind makes this the block that programs read, of all with its name.
func (b *Block[T]) Bind() { gl.BindBufferBase(gl.UNIFORM_BUFFER, b.binding, b.buffer.id) }

// Release frees the block.
func (b *Block[T]) Release() { b.buffer.Release() }

// A Resource is anything that must be released.
type Resource interface{ Release() }

// Resources are released together.
type Resources []Resource

// Keep adds a resource to a set, and returns it.
func Keep[R Resource](set *Resources, resource R) R {
	*set = append(*set, resource)
	return resource
}

// Release frees each resource, and empties the set.
func (set *Resources) Release() {
	for _, resource := range *set {
		resource.Release()
	}
	*set = nil
}
