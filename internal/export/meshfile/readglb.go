package meshfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

// The modes of a primitive. Lower ones are points and lines.
const (
	gltfTriangles = 4 + iota
	gltfStrip
	gltfFan
)

type glbReader struct {
	*File
	*gltfDocument
	visited map[int]bool // nodes
	placed  bool         // whether a node has stated the placement
}

// readGLB reads the default scene, less its water.
func readGLB(content []byte, into *File) error {
	document, err := parseGLB(content)
	if err != nil {
		return err
	}
	scene, err := lookUp("scene", document.Scenes, document.Scene)
	if err != nil {
		return err
	}
	into.YUp = true
	r := glbReader{File: into, gltfDocument: document, visited: map[int]bool{}}
	return r.walk(scene.Nodes, mgl64.Ident4(), 0)
}

func (r *glbReader) walk(nodes []int, parent mgl64.Mat4, depth int) error {
	const deepest = 1000
	for _, index := range nodes {
		node, err := lookUp("node", r.Nodes, index)
		switch {
		case err != nil:
			return err
		case r.visited[index]:
			return fmt.Errorf("node %d has two parents, or is its own ancestor", index)
		case depth > deepest:
			return fmt.Errorf("its nodes are nested more than %d deep", deepest)
		}
		r.visited[index] = true
		transform := parent.Mul4(node.transform())
		if err := cmp.Or(r.heed(node.Extras), r.mesh(node, transform)); err != nil {
			return fmt.Errorf("node %d: %w", index, err)
		}
		if err := r.walk(node.Children, transform, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// heed takes the placement from a node's extras, which may also be any other JSON.
func (r *glbReader) heed(extras json.RawMessage) error {
	var stated placementExtras
	if ours := json.Unmarshal(extras, &stated) == nil && stated.Axes != [3]mgl64.Vec3{}; !ours {
		return nil
	}
	if r.placed && r.Placement != stated.placement() {
		return errors.New("its extras state another frame than those of an earlier node")
	}
	r.Placement, r.placed = stated.placement(), true
	return r.Placement.check()
}

func (r *glbReader) mesh(node *gltfNode, transform mgl64.Mat4) error {
	if node.Mesh == nil || node.Name == waterName {
		return nil
	}
	mesh, err := lookUp("mesh", r.Meshes, *node.Mesh)
	if err != nil {
		return err
	}
	weights := node.Weights
	if weights == nil {
		weights = mesh.Weights
	}
	if node.Skin != nil || slices.ContainsFunc(weights, func(w float64) bool { return w != 0 }) {
		return errors.New("a skin or morph targets deform its mesh; apply them before writing it")
	}
	for _, p := range mesh.Primitives {
		if err := r.primitive(p, transform); err != nil {
			return err
		}
	}
	return nil
}

func (r *glbReader) primitive(p gltfPrimitive, transform mgl64.Mat4) error {
	mode := gltfTriangles
	if p.Mode != nil {
		mode = *p.Mode
	}
	if mode < gltfTriangles || p.Attributes.Position == nil {
		return nil
	}
	positions, err := r.accessor(*p.Attributes.Position, "VEC3")
	if err != nil {
		return err
	}
	indices, err := r.indices(p, positions.count)
	if err != nil {
		return err
	}
	first, mirrored := uint32(len(r.Positions)), transform.Det() < 0
	for i := range positions.count {
		stored := mgl64.Vec3{positions.at(i, 0), positions.at(i, 1), positions.at(i, 2)}
		if err := r.addPosition(transform.Mul4x1(stored.Vec4(1)).Vec3()); err != nil {
			return fmt.Errorf("vertex %d of %d: %w", i+1, positions.count, err)
		}
	}
	return assemble(mode, indices, func(t icosphere.Triangle) error {
		if len(r.Triangles) == lod.MaxTriangles {
			return errTooLarge
		}
		if mirrored {
			t[1], t[2] = t[2], t[1]
		}
		r.Triangles = append(r.Triangles, icosphere.Triangle{first + t[0], first + t[1], first + t[2]})
		return nil
	})
}

// indices returns those of a primitive. One that has none takes its vertices in order.
func (r *glbReader) indices(p gltfPrimitive, vertices int) ([]uint32, error) {
	if p.Indices == nil {
		indices := make([]uint32, vertices)
		for i := range indices {
			indices[i] = uint32(i)
		}
		return indices, nil
	}
	stored, err := r.accessor(*p.Indices, "SCALAR")
	if err != nil {
		return nil, err
	}
	indices := make([]uint32, stored.count)
	for i := range indices {
		index := stored.at(i, 0)
		if !(index >= 0 && index < float64(vertices)) {
			return nil, fmt.Errorf("the index %.10g is not one of the %d vertices, which count from 0", index, vertices)
		}
		indices[i] = uint32(index)
	}
	return indices, nil
}

// assemble calls add with each triangle of a primitive.
func assemble(mode int, indices []uint32, add func(icosphere.Triangle) error) (err error) {
	switch {
	case mode == gltfStrip:
		return unstrip(indices, add)
	case mode == gltfFan:
		for i := 2; i < len(indices) && err == nil; i++ {
			err = add(icosphere.Triangle{indices[0], indices[i-1], indices[i]})
		}
	case mode != gltfTriangles:
		return fmt.Errorf("a primitive has the mode %d, which glTF 2.0 lacks", mode)
	case len(indices)%3 != 0:
		return fmt.Errorf("a list of triangles has %d corners, which is no multiple of 3", len(indices))
	default:
		for i := 0; i < len(indices) && err == nil; i += 3 {
			err = add(icosphere.Triangle(indices[i:]))
		}
	}
	return err
}
