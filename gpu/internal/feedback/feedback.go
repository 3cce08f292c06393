// Package feedback chains passes of transform feedback. Each pass reads as many records as an earlier one wrote,
// without that number ever coming to the CPU.
package feedback

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

const vectorBytes = 16

// A Queue is records in a buffer, each of which a vertex shader reads as some ivec4. Only the GPU knows how many.
type Queue[T any] struct {
	*gpu.Buffer[T]
	array *gpu.VertexArray
	tape  tape
}

// A tape says where a queue's count is: in a stream of a transform feedback object, or else on the CPU.
type tape struct {
	own            uint32 // the object for passes whose first stream is this queue
	object, stream uint32
	count          int // if object is 0
}

func (t *tape) Release() { gl.DeleteTransformFeedbacks(1, &t.own) }

// NewQueue returns an empty queue, and adds its resources to a set.
func NewQueue[T any](set *gpu.Resources) *Queue[T] {
	var record T
	q := &Queue[T]{Buffer: gpu.Keep(set, gpu.NewBuffer[T]())}
	q.Reserve(1)
	q.array = gpu.Keep(set, gpu.NewVertexArray(q.ID(), int(unsafe.Sizeof(record))/vectorBytes))
	gl.GenTransformFeedbacks(1, &gpu.Keep(set, &q.tape).own)
	return q
}

// Set replaces the records.
func (q *Queue[T]) Set(records []T) {
	if q.tape.object, q.tape.count = 0, len(records); len(records) > 0 {
		q.Replace(records)
	}
}

// Draw runs the program in use on each record, as a point.
func (q *Queue[T]) Draw() {
	q.array.Bind()
	if q.tape.object != 0 {
		gl.DrawTransformFeedbackStream(gl.POINTS, q.tape.object, q.tape.stream)
	} else if q.tape.count > 0 {
		gl.DrawArrays(gl.POINTS, 0, int32(q.tape.count))
	}
}

// An Output is the part of a queue that a stream writes to. What does not fit is dropped.
type Output struct {
	tape        *tape
	buffer      uint32
	offset, end int // bytes
	counter     *Counter
}

// Refill returns the output that replaces the queue's records by at most some others. It makes room for them.
func (q *Queue[T]) Refill(most int) Output {
	if most > q.Cap() {
		q.Resize(most, 0)
	}
	return q.Part(0, most)
}

// Part returns the output that writes from one index up to another. There must be room.
func (q *Queue[T]) Part(from, to int) Output {
	var record T
	size := int(unsafe.Sizeof(record))
	return Output{tape: &q.tape, buffer: q.ID(), offset: from * size, end: to * size}
}

// Counted returns the same output, with a counter on its stream.
func (o Output) Counted(c *Counter) Output {
	o.counter = c
	return o
}

// Record runs some draws of points with the program in use, for their transform feedback alone. Its streams go to the
// outputs, in order.
func Record(draw func(), outputs ...Output) {
	object := outputs[0].tape.own
	gl.BindTransformFeedback(gl.TRANSFORM_FEEDBACK, object)
	for stream, o := range outputs {
		gl.BindBufferRange(gl.TRANSFORM_FEEDBACK_BUFFER, uint32(stream), o.buffer, o.offset, o.end-o.offset)
		if o.counter != nil {
			gl.BeginQueryIndexed(gl.PRIMITIVES_GENERATED, uint32(stream), o.counter.query)
		}
	}
	gl.Enable(gl.RASTERIZER_DISCARD)
	gl.BeginTransformFeedback(gl.POINTS)
	draw()
	gl.EndTransformFeedback()
	gl.Disable(gl.RASTERIZER_DISCARD)
	for stream, o := range outputs {
		if o.tape.object, o.tape.stream = object, uint32(stream); o.counter != nil {
			gl.EndQueryIndexed(gl.PRIMITIVES_GENERATED, uint32(stream))
		}
	}
	gl.BindTransformFeedback(gl.TRANSFORM_FEEDBACK, 0) // reading a buffer that is still bound to a stream is undefined
}

// Done ends a run of passes. Mesa would otherwise keep the next program in the place of the geometry stage, even once
// it is deleted.
func Done() { gl.UseProgram(0) }
