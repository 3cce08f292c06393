// Package layerfile writes a layer of a picture as a NumPy array or an OpenEXR image. Both keep every bit.
package layerfile

import (
	"image"
	"io"
)

// A Format is a kind of file, named by its ending.
type Format string

// The formats.
const (
	NPY Format = "npy"
	EXR Format = "exr"
)

// Formats returns every format.
func Formats() []Format { return []Format{NPY, EXR} }

// A Shape is the layout of a layer: pixels row by row from the top left, each with one to three values.
type Shape struct {
	Size     image.Point
	Channels int
	Bytes    bool // the values are uint8, not float32
}

// A Layer has the values of its shape in one of its two slices.
type Layer struct {
	Shape
	Float32 []float32
	Uint8   []uint8
}

// Write writes a layer.
func (f Format) Write(w io.Writer, l Layer) error {
	if f == EXR {
		return writeEXR(w, l)
	}
	return writeNPY(w, l)
}

// Whole reports whether a file is all that Write writes for a layer of a shape.
func (f Format) Whole(file io.Reader, s Shape) bool {
	if f == EXR {
		return wholeEXR(file, s)
	}
	return wholeNPY(file, s)
}

// begins reports whether the next bytes of a file are those of a header.
func begins(file io.Reader, header []byte) bool {
	found := make([]byte, len(header))
	_, err := io.ReadFull(file, found)
	return err == nil && string(found) == string(header)
}

// endsAfter reports whether just some bytes of a file are left.
func endsAfter(file io.Reader, bytes int) bool {
	left, err := io.Copy(io.Discard, file)
	return err == nil && left == int64(bytes)
}
