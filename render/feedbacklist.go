package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// A feedbackList is what a geometry shader emitted. Its length never comes to the CPU.
type feedbackList[T any] struct {
	*gpu.Buffer[T]
	array  *gpu.VertexArray
	object feedbackObject
}

func newFeedbackList[T any](set *gpu.Resources, room, vectors int) *feedbackList[T] {
	l := &feedbackList[T]{Buffer: gpu.Keep(set, gpu.NewBuffer[T]())}
	l.Resize(room, 0)
	l.array = gpu.Keep(set, gpu.NewVertexArray(l.ID(), vectors))
	gl.GenTransformFeedbacks(1, &gpu.Keep(set, &l.object).id)
	return l
}

// record fills the list with the primitives of a draw.
func (l *feedbackList[T]) record(primitive uint32, draw func()) {
	gl.BindTransformFeedback(gl.TRANSFORM_FEEDBACK, l.object.id)
	l.Receive(0, 0)
	feedBack(primitive, draw)
	gl.BindTransformFeedback(gl.TRANSFORM_FEEDBACK, 0)
}

// feedBack runs a draw for its transform feedback alone.
func feedBack(primitive uint32, draw func()) {
	gl.Enable(gl.RASTERIZER_DISCARD)
	gl.BeginTransformFeedback(primitive)
	draw()
	gl.EndTransformFeedback()
	gl.Disable(gl.RASTERIZER_DISCARD)
}

func (l *feedbackList[T]) draw(primitive uint32) {
	l.array.Bind()
	gl.DrawTransformFeedback(primitive, l.object.id)
}

type feedbackObject struct{ id uint32 }

func (o *feedbackObject) Release() { gl.DeleteTransformFeedbacks(1, &o.id) }
