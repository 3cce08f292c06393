package patch

import "github.com/planet/planet/lod"

// A mover lets the mesh's vertices grow without a pause. Clearing a larger array, or moving them all there, takes tens
// of milliseconds. So another goroutine makes the array, each extension moves a part ahead of time, and writes go to
// both arrays meanwhile.
type mover struct {
	making chan []lod.Vertex // not nil while the next array is being made
	moved  []lod.Vertex      // the first of the vertices, in the next array
}

// extend returns the vertices with some more at the end. It only works ahead, which takes memory, if a pause matters.
func (m *mover) extend(vertices []lod.Vertex, more int, smoothly bool) []lod.Vertex {
	length := len(vertices) + more
	full := length > cap(vertices)
	switch {
	case m.making != nil && (full || len(m.making) > 0):
		m.moved, m.making = <-m.making, nil
	case smoothly && m.making == nil && m.moved == nil && 2*length > cap(vertices) && !full:
		making := make(chan []lod.Vertex, 1)
		go func() { making <- make([]lod.Vertex, 0, 2*cap(vertices)) }()
		m.making = making
	}
	if full {
		if cap(m.moved) < length {
			m.moved = make([]lod.Vertex, 0, 2*length)
		}
		vertices, m.moved = append(m.moved, vertices[len(m.moved):]...), nil
	}
	if m.moved != nil { // four times as many as are added, so as to be done before the array is full
		m.moved = append(m.moved, vertices[len(m.moved):min(len(m.moved)+4*more, len(vertices))]...)
	}
	return vertices[:length]
}

// follow repeats a write to a range of the vertices.
func (m *mover) follow(vertices []lod.Vertex, r lod.Range) {
	if r.From < len(m.moved) {
		copy(m.moved[r.From:], vertices[r.From:r.To])
	}
}
