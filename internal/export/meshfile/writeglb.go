package meshfile

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/camera/pinhole"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/texturing"
)

// waterName is that of the node, and the material, of a view's water.
const waterName = "water"

// The numbers that glTF takes from OpenGL.
const (
	gltfUint32, gltfFloat     = 5125, 5126
	vertexTarget, indexTarget = 34962, 34963
)

// A glbScene is the JSON of a binary glTF 2.0 file as it is written, and what fills its buffer.
type glbScene struct {
	Asset       json.RawMessage   `json:"asset"`
	Scene       int               `json:"scene"`
	Scenes      [1]glbRoots       `json:"scenes"`
	Nodes       []glbNode         `json:"nodes"`
	Cameras     []glbCamera       `json:"cameras,omitempty"`
	Meshes      []glbMesh         `json:"meshes"`
	Materials   []json.RawMessage `json:"materials"`
	Accessors   []glbAccessor     `json:"accessors"`
	BufferViews []glbView         `json:"bufferViews"`
	Buffers     [1]glbBuffer      `json:"buffers"`
	fills       []func(*output)
}

type (
	glbRoots struct {
		Nodes []int `json:"nodes"`
	}
	glbNode struct {
		Name        string           `json:"name"`
		Mesh        *int             `json:"mesh,omitempty"`
		Camera      *int             `json:"camera,omitempty"`
		Translation *mgl64.Vec3      `json:"translation,omitempty"`
		Rotation    *mgl64.Vec4      `json:"rotation,omitempty"`
		Extras      *placementExtras `json:"extras,omitempty"`
	}
	glbCamera struct {
		Type        string         `json:"type"`
		Perspective glbPerspective `json:"perspective"`
		Extras      pinhole.Camera `json:"extras"`
	}
	glbPerspective struct {
		AspectRatio float64 `json:"aspectRatio"`
		YFOV        float64 `json:"yfov"` // radians
		Near        float64 `json:"znear"`
		Far         float64 `json:"zfar"`
	}
	glbMesh struct {
		Primitives [1]glbPrimitive `json:"primitives"`
	}
	glbPrimitive struct {
		Attributes map[string]int `json:"attributes"`
		Indices    int            `json:"indices"`
		Material   int            `json:"material"`
	}
	glbAccessor struct {
		BufferView    int         `json:"bufferView"`
		ByteOffset    int         `json:"byteOffset,omitempty"`
		ComponentType int         `json:"componentType"`
		Count         int         `json:"count"`
		Type          string      `json:"type"`
		Min           *mgl64.Vec3 `json:"min,omitempty"`
		Max           *mgl64.Vec3 `json:"max,omitempty"`
	}
	glbView struct {
		Buffer     int `json:"buffer"`
		ByteOffset int `json:"byteOffset"`
		ByteLength int `json:"byteLength"`
		ByteStride int `json:"byteStride,omitempty"`
		Target     int `json:"target"`
	}
	glbBuffer struct {
		ByteLength int `json:"byteLength"`
	}
)

const (
	groundMaterial = `{"name":"ground","pbrMetallicRoughness":{"metallicFactor":0}}`
	waterMaterial  = `{"name":"` + waterName + `","doubleSided":true,
		"pbrMetallicRoughness":{"baseColorFactor":[0.01,0.05,0.1,1],"metallicFactor":0,"roughnessFactor":0.1}}`
)

func yUp(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0], v[2], -v[1]} }

// writeGLB turns the model's Z into glTF's Y, which is up. The first node is the ground, and its extras say where it
// lies on the planet.
func writeGLB(w io.Writer, m *Model) error {
	s := glbScene{Asset: json.RawMessage(`{"version":"2.0","generator":"planet"}`)}
	s.addNode(glbNode{Name: "planet", Mesh: s.addMesh(m, groundMaterial, m.colors()), Extras: new(m.extras())})
	if m.Water != nil {
		s.addNode(glbNode{Name: waterName, Mesh: s.addMesh(m.Water, waterMaterial, nil)})
	}
	if m.Camera != nil {
		s.addCamera(m)
	}
	text, err := json.Marshal(s)
	if err != nil {
		return err
	}
	text = append(text, "   "[:-len(text)&3]...)

	o, length := output{w: w}, s.Buffers[0].ByteLength
	o.write(order.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(28+len(text)+length)))
	o.write(append(append(order.AppendUint32(nil, uint32(len(text))), "JSON"...), text...))
	o.write(append(order.AppendUint32(nil, uint32(length)), "BIN\x00"...))
	for _, fill := range s.fills {
		fill(&o)
	}
	return o.err
}

// add appends to one of the scene's lists, and returns the item's index.
func add[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func (s *glbScene) addNode(n glbNode) { add(&s.Scenes[0].Nodes, add(&s.Nodes, n)) }

// addView adds some records of a size to the buffer.
func (s *glbScene) addView(target, count, size int, fill func(record []byte, i int) []byte) int {
	view := glbView{ByteOffset: s.Buffers[0].ByteLength, ByteLength: count * size, Target: target}
	if target == vertexTarget {
		view.ByteStride = size
	}
	s.Buffers[0].ByteLength += view.ByteLength
	s.fills = append(s.fills, func(o *output) { o.each(count, fill) })
	return add(&s.BufferViews, view)
}

// addMesh stores each vertex as vectors of float32: its position, its normal, and its linear colour if it has one.
func (s *glbScene) addMesh(m *Model, material string, colors []texturing.Color) *int {
	const vectorSize = 12
	names, normals := []string{"POSITION", "NORMAL", "COLOR_0"}, m.normals()
	if colors == nil {
		names = names[:2]
	}
	vertices := s.addView(vertexTarget, len(m.positions), vectorSize*len(names), func(record []byte, i int) []byte {
		if record = appendFloats(appendFloats(record, yUp(m.positions[i])), yUp(normals[i])); colors != nil {
			record = appendFloats(record, mgl64.Vec3(colors[i]))
		}
		return record
	})
	p := glbPrimitive{Attributes: map[string]int{}, Material: add(&s.Materials, json.RawMessage(material))}
	for i, name := range names {
		a := glbAccessor{
			BufferView: vertices, ByteOffset: vectorSize * i, ComponentType: gltfFloat, Count: len(m.positions),
			Type: "VEC3",
		}
		if i == 0 {
			low, high := bounds(m.positions)
			low[1], high[1] = high[1], low[1] // that axis is turned round
			a.Min, a.Max = asStored(yUp(low)), asStored(yUp(high))
		}
		p.Attributes[name] = add(&s.Accessors, a)
	}
	p.Indices = add(&s.Accessors, glbAccessor{
		BufferView: s.addView(indexTarget, len(m.triangles), 12, m.appendCorners), ComponentType: gltfUint32,
		Count: 3 * len(m.triangles), Type: "SCALAR",
	})
	return new(add(&s.Meshes, glbMesh{[1]glbPrimitive{p}}))
}

func asStored(v mgl64.Vec3) *mgl64.Vec3 {
	return &mgl64.Vec3{float64(float32(v[0])), float64(float32(v[1])), float64(float32(v[2]))}
}

// addCamera adds one that looks along its −Z, with +Y up. Its planes lie round the model, so that a viewer's depth
// buffer has what precision it can.
func (s *glbScene) addCamera(m *Model) {
	view, radius, frame := *m.Camera, m.world.Terrain.Radius(), m.YUp()
	right, up, ahead := view.Rotation().Rows()
	turn := mgl64.Mat4ToQuat(frame.Axes.Mul3(mgl64.Mat3FromCols(right, up, ahead.Mul(-1))).Mat4()).Normalize()

	// The eye keeps its altitude, however heights are multiplied.
	floor, lifted := m.world.Terrain.Floor(view.Over), view
	lifted.Height += (m.exaggeration - 1) * floor
	eye, farthest := m.FromPlanet(lifted.Eye(radius)), 0.0
	for _, part := range []*Model{m, cmp.Or(m.Water, m)} {
		for _, p := range part.positions {
			farthest = max(farthest, p.Sub(eye).Len())
		}
	}
	const nearShare = 0.02 // of the altitude; only a cliff beside the eye comes nearer
	near := m.Scale * max(nearShare*(view.Height-floor), lod.Negligible)
	camera := glbCamera{"perspective", glbPerspective{
		float64(view.Size.X) / float64(view.Size.Y), mgl64.DegToRad(view.FOV), near, 2 * max(farthest, near),
	}, pinhole.Of(view, radius)}
	s.addNode(glbNode{
		Name: "camera", Camera: new(add(&s.Cameras, camera)), Translation: new(yUp(eye)),
		Rotation: new(turn.V.Vec4(turn.W)),
	})
}
