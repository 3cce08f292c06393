// Package feedback holds the buffers and counters of methods that record triangles by transform feedback.
package feedback

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

const vectorBytes = 16

// A Queue is triangles in a buffer. T must be three corners, each of some ivec4.
type Queue[T any] struct {
	*gpu.Buffer[T]
	Whole   *gpu.VertexArray // reads each triangle as one vertex
	Corners *gpu.VertexArray // reads it as three
	Count   int
}

// NewQueue returns an empty queue, and adds its resources to a set.
func NewQueue[T any](set *gpu.Resources) *Queue[T] {
	const firstCapacity = 1024
	var triangle T
	vectors := int(unsafe.Sizeof(triangle)) / vectorBytes
	q := &Queue[T]{Buffer: gpu.Keep(set, gpu.NewBuffer[T]())}
	q.Reserve(firstCapacity)
	q.Whole, q.Corners = gpu.Keep(set, gpu.NewVertexArray(q.ID(), vectors)), gpu.Keep(set, gpu.NewVertexArray(q.ID(), vectors/3))
	return q
}

// Set replaces the triangles, and returns their size in bytes.
func (q *Queue[T]) Set(triangles []T) int {
	q.Count = len(triangles)
	q.Reserve(q.Count)
	return q.Write(0, triangles)
}

// Append makes a stream write after the queue's triangles, with room for some more. The caller adds them to Count.
func (q *Queue[T]) Append(stream uint32, more int) {
	if need := q.Count + more + 1; need > q.Cap() {
		q.Resize(need+need/4, q.Count)
	}
	q.Receive(stream, q.Count)
}

// Draw draws the triangles with the program in use.
func (q *Queue[T]) Draw() {
	q.Corners.Bind()
	gl.DrawArrays(gl.TRIANGLES, 0, int32(3*q.Count))
}

// All reads the triangles back.
func (q *Queue[T]) All() []T {
	triangles := make([]T, q.Count)
	q.Read(0, triangles)
	return triangles
}

// Counters are queries of the primitives sent to each of the four streams that OpenGL guarantees.
type Counters [4]uint32

// NewCounters returns counters.
func NewCounters() *Counters {
	c := &Counters{}
	gl.GenQueries(int32(len(c)), &c[0])
	return c
}

// Release frees the queries.
func (c *Counters) Release() { gl.DeleteQueries(int32(len(c)), &c[0]) }

// Count returns how many primitives a draw sends to each of the first streams, whether or not they have room. It
// waits for the GPU.
func (c *Counters) Count(streams int, draw func()) (sent [4]int) {
	for stream, query := range c[:streams] {
		gl.BeginQueryIndexed(gl.PRIMITIVES_GENERATED, uint32(stream), query)
	}
	draw()
	for stream := range streams {
		gl.EndQueryIndexed(gl.PRIMITIVES_GENERATED, uint32(stream))
	}
	for stream, query := range c[:streams] {
		var count uint32
		gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &count)
		sent[stream] = int(count)
	}
	return sent
}

// Done ends a run of passes. Mesa would otherwise keep the next program in the place of the geometry stage, even once
// it is deleted.
func Done() { gl.UseProgram(0) }

// Feed runs the program in use on each triangle as one point, for its transform feedback alone.
func (q *Queue[T]) Feed() {
	q.Whole.Bind()
	gpu.FeedBack(q.Count)
	for stream := range uint32(2) { // reading a buffer that is still bound to a stream is undefined
		gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, stream, 0)
	}
}
