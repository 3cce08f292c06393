package meshfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// A gltfDocument is what gives shape in a binary glTF 2.0 file. Offsets and counts are 32-bit, as the file's length is.
type gltfDocument struct {
	ExtensionsUsed, ExtensionsRequired []string

	Scene  int
	Scenes []struct{ Nodes []int }
	Nodes  []gltfNode
	Meshes []struct {
		Primitives []gltfPrimitive
		Weights    []float64
	}
	Accessors []struct {
		BufferView        *int
		ByteOffset, Count uint32
		ComponentType     int
		Normalized        bool
		Type              string
		Sparse            *struct{}
	}
	BufferViews []struct {
		Buffer                 int
		ByteOffset, ByteLength uint32
		ByteStride             uint8
	}
	Buffers []gltfBuffer

	binary []byte // the chunk that a buffer with no URI stands for
}

type gltfBuffer struct {
	URI     string
	decoded []byte
}

type gltfNode struct {
	Name               string
	Children           []int
	Mesh, Skin         *int
	Weights            []float64
	Matrix             *mgl64.Mat4
	Translation, Scale *mgl64.Vec3
	Rotation           *mgl64.Vec4
	Extras             json.RawMessage
}

type gltfPrimitive struct {
	Attributes    struct{ Position *int }
	Indices, Mode *int
}

// parseGLB splits a file into its chunks.
func parseGLB(content []byte) (*gltfDocument, error) {
	const headerSize, chunkHeaderSize = 12, 8
	switch {
	case !bytes.HasPrefix(content, []byte("glTF")):
		return nil, errors.New(`it is not binary glTF, which begins with "glTF"`)
	case len(content) < headerSize:
		return nil, errTruncated
	case order.Uint32(content[4:]) != 2:
		return nil, fmt.Errorf("it is version %d of glTF, but must be 2", order.Uint32(content[4:]))
	case int(order.Uint32(content[8:])) > len(content):
		return nil, fmt.Errorf("it has %d of its %d bytes: %w", len(content), order.Uint32(content[8:]), errTruncated)
	}
	chunks := map[string][]byte{}
	for rest := content[headerSize:]; len(rest) >= chunkHeaderSize; {
		end := chunkHeaderSize + int(order.Uint32(rest))
		if end > len(rest) {
			return nil, fmt.Errorf("a chunk runs past the end: %w", errTruncated)
		}
		chunks[string(rest[4:chunkHeaderSize])], rest = rest[chunkHeaderSize:end], rest[end:]
	}
	d := &gltfDocument{binary: chunks["BIN\x00"]}
	if err := json.Unmarshal(chunks["JSON"], d); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("%s cannot be the %.40s", wrong.Field, wrong.Value)
		}
		return nil, fmt.Errorf("its JSON is damaged: %w", err)
	}
	return d, d.checkExtensions()
}

// checkExtensions refuses those that would change the shape.
func (d *gltfDocument) checkExtensions() error {
	for _, name := range d.ExtensionsRequired {
		harmless := func(word string) bool { return strings.Contains(name, word) }
		switch {
		case name == "KHR_draco_mesh_compression":
			return errDraco
		case !slices.ContainsFunc([]string{"_materials_", "_texture_", "_lights_", "KHR_mesh_quantization"}, harmless):
			return fmt.Errorf("it needs the extension %.60s; write it without", name)
		}
	}
	if instancing := "EXT_mesh_gpu_instancing"; slices.Contains(d.ExtensionsUsed, instancing) {
		return fmt.Errorf("it uses the extension %s; write it without", instancing)
	}
	return nil
}

// transform returns the matrix from a node's space to its parent's.
func (n *gltfNode) transform() mgl64.Mat4 {
	if n.Matrix != nil {
		return *n.Matrix
	}
	m := mgl64.Ident4()
	if n.Translation != nil {
		m = mgl64.Translate3D(n.Translation.Elem())
	}
	if n.Rotation != nil {
		m = m.Mul4(mgl64.Quat{W: n.Rotation.W(), V: n.Rotation.Vec3()}.Normalize().Mat4())
	}
	if n.Scale != nil {
		m = m.Mul4(mgl64.Scale3D(n.Scale.Elem()))
	}
	return m
}

// lookUp returns an item of one of the document's lists.
func lookUp[T any](kind string, list []T, index int) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("it refers to %s %d, but has %d of those", kind, index, len(list))
	}
	return &list[index], nil
}
