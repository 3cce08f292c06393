package gpu

import "github.com/planet/planet/lod"

// A Mirror is a buffer that follows a slice which changes here and there. It never waits for the GPU, and takes a few
// calls however scattered the changes are. The size of an element must be a multiple of 4 bytes.
type Mirror[T any] struct {
	*Buffer[T]
	uploader *uploader
}

// NewMirror returns the mirror of an empty slice.
func NewMirror[T any](c *Context) (*Mirror[T], error) {
	u, err := newUploader(c)
	if err != nil {
		return nil, err
	}
	return &Mirror[T]{NewBuffer[T](), u}, nil
}

// Follow makes the buffer equal to elements, given the ranges that changed since the last call, and returns the bytes
// that it sent. It may change the bound program.
func (m *Mirror[T]) Follow(elements []T, changed []lod.Range) int {
	return upload(m.uploader, m.Buffer, elements, changed)
}

// Bytes returns the memory that the buffer holds, with that through which changes pass.
func (m *Mirror[T]) Bytes() int { return m.Buffer.Bytes() + m.uploader.staging.Bytes() }

// Release frees the mirror.
func (m *Mirror[T]) Release() {
	m.Buffer.Release()
	m.uploader.Release()
}
