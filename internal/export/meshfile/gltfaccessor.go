package meshfile

import (
	"encoding/base64"
	"fmt"
	"strings"
)

var (
	gltfComponents = map[int]scalar{
		5120: int8s, 5121: uint8s, 5122: int16s, 5123: uint16s, 5125: uint32s, 5126: float32s,
	}
	gltfWidths = map[string]int{"SCALAR": 1, "VEC3": 3}
)

// An accessor is a table of numbers, which lies wholly within its data.
type accessor struct {
	data          []byte
	count, stride int // rows, and bytes from one to the next
	component     scalar
	normalized    bool
}

func (a *accessor) at(row, column int) float64 {
	x := a.component.decode(a.data[row*a.stride+column*a.component.size:], order)
	if a.normalized {
		return a.component.normalise(x)
	}
	return x
}

// accessor opens one that must have a type of [gltfWidths].
func (d *gltfDocument) accessor(index int, wanted string) (*accessor, error) {
	stated, err := lookUp("accessor", d.Accessors, index)
	switch {
	case err != nil:
		return nil, err
	case stated.Type != wanted || gltfComponents[stated.ComponentType].size == 0:
		return nil, fmt.Errorf("accessor %d is a %.20q of the component type %d, but must be a %s of one in glTF 2.0",
			index, stated.Type, stated.ComponentType, wanted)
	case stated.Sparse != nil || stated.BufferView == nil:
		return nil, fmt.Errorf("accessor %d is sparse or has no data; write it in full", index)
	}
	a := &accessor{
		count: int(stated.Count), component: gltfComponents[stated.ComponentType], normalized: stated.Normalized,
	}
	if a.data, a.stride, err = d.bufferView(*stated.BufferView); err != nil {
		return nil, err
	}
	rowSize := gltfWidths[wanted] * a.component.size
	a.stride = max(a.stride, rowSize)
	if a.count == 0 || int(stated.ByteOffset)+(a.count-1)*a.stride+rowSize > len(a.data) {
		return nil, fmt.Errorf("accessor %d has the count %d, which does not suit the %d bytes of its buffer view",
			index, a.count, len(a.data))
	}
	a.data = a.data[stated.ByteOffset:]
	return a, nil
}

func (d *gltfDocument) bufferView(index int) (data []byte, stride int, err error) {
	view, err := lookUp("buffer view", d.BufferViews, index)
	if err != nil {
		return nil, 0, err
	}
	data, err = d.buffer(view.Buffer)
	end := int(view.ByteOffset) + int(view.ByteLength)
	switch {
	case err != nil:
		return nil, 0, err
	case end > len(data):
		return nil, 0, fmt.Errorf("buffer view %d ends at byte %d of %d: %w", index, end, len(data), errTruncated)
	}
	return data[view.ByteOffset:end], int(view.ByteStride), nil
}

// buffer returns the binary chunk, or the content of a data URI, as Open3D writes.
func (d *gltfDocument) buffer(index int) ([]byte, error) {
	b, err := lookUp("buffer", d.Buffers, index)
	switch {
	case err != nil:
		return nil, err
	case b.URI == "":
		return d.binary, nil
	case b.decoded != nil:
		return b.decoded, nil
	}
	_, encoded, ok := strings.Cut(b.URI, ";base64,")
	if !ok {
		return nil, fmt.Errorf("buffer %d is in another file, %.60q; write all into one .glb", index, b.URI)
	}
	if b.decoded, err = base64.StdEncoding.DecodeString(encoded); err != nil {
		return nil, fmt.Errorf("buffer %d: %w", index, err)
	}
	return b.decoded, nil
}
