package meshfile

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
)

// Writers holds the writer of each format, by its ending. Each should be given a buffered output.
var Writers = map[string]func(io.Writer, *Model) error{
	".ply": writePLY, ".glb": writeGLB, ".obj": writeOBJ, ".stl": writeSTL,
}

var order = binary.LittleEndian

// An output keeps its first error, and writes nothing after it.
type output struct {
	w      io.Writer
	record []byte
	err    error
}

// each writes n records, which fill appends to an empty slice.
func (o *output) each(n int, fill func(record []byte, i int) []byte) {
	for i := 0; i < n && o.err == nil; i++ {
		o.record = fill(o.record[:0], i)
		_, o.err = o.w.Write(o.record)
	}
}

func (o *output) write(content []byte) { o.each(1, func([]byte, int) []byte { return content }) }

func appendFloats(record []byte, v mgl64.Vec3) []byte {
	for _, x := range v {
		record = order.AppendUint32(record, math.Float32bits(float32(x)))
	}
	return record
}

func (m *Model) appendCorners(record []byte, triangle int) []byte {
	for _, v := range m.triangles[triangle] {
		record = order.AppendUint32(record, v)
	}
	return record
}

// writePLY writes binary little-endian PLY, with positions as doubles.
func writePLY(w io.Writer, m *Model) error {
	o := output{w: w}
	o.write(fmt.Appendf(nil, "ply\nformat binary_little_endian 1.0\ncomment %s\n"+
		"element vertex %d\nproperty double x\nproperty double y\nproperty double z\n"+
		"element face %d\nproperty list uchar int vertex_indices\nend_header\n",
		m.describe(), len(m.positions), len(m.triangles)))
	o.each(len(m.positions), func(record []byte, i int) []byte {
		for _, x := range m.positions[i] {
			record = order.AppendUint64(record, math.Float64bits(x))
		}
		return record
	})
	o.each(len(m.triangles), func(record []byte, i int) []byte { return m.appendCorners(append(record, 3), i) })
	return o.err
}

// writeOBJ writes positions with all their digits, and normals.
func writeOBJ(w io.Writer, m *Model) error {
	o, normals := output{w: w}, m.normals()
	o.write([]byte("# " + m.describe() + "\no planet\n"))
	o.each(len(m.positions), func(record []byte, i int) []byte {
		record = append(record, 'v')
		for _, x := range m.positions[i] {
			record = strconv.AppendFloat(append(record, ' '), x, 'g', -1, 64)
		}
		return fmt.Appendf(record, "\nvn %.6f %.6f %.6f\n", normals[i][0], normals[i][1], normals[i][2])
	})
	o.each(len(m.triangles), func(record []byte, i int) []byte {
		t := m.triangles[i]
		return fmt.Appendf(record, "f %[1]d//%[1]d %[2]d//%[2]d %[3]d//%[3]d\n", t[0]+1, t[1]+1, t[2]+1)
	})
	return o.err
}

// writeSTL writes binary STL.
func writeSTL(w io.Writer, m *Model) error {
	o := output{w: w}
	o.write(order.AppendUint32(fmt.Appendf(nil, "%-80s", "planet"), uint32(len(m.triangles))))
	o.each(len(m.triangles), func(record []byte, i int) []byte {
		record = appendFloats(record, unit(m.normal(m.triangles[i])))
		for _, v := range m.triangles[i] {
			record = appendFloats(record, m.positions[v])
		}
		return append(record, 0, 0)
	})
	return o.err
}

// gltf is the JSON of a binary glTF 2.0 file with one mesh. Each vertex is three vectors of float32: the position,
// the normal and the linear colour. The indices follow, as uint32.
const gltf = `{"asset":{"version":"2.0","generator":"planet"},"scene":0,"scenes":[{"nodes":[0]}],
"nodes":[{"name":"planet","mesh":0,"extras":%[1]s}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"COLOR_0":2},"indices":3,"material":0}]}],
"materials":[{"name":"ground","pbrMetallicRoughness":{"metallicFactor":0}}],
"accessors":[
{"bufferView":0,"componentType":5126,"count":%[2]d,"type":"VEC3","min":%[3]s,"max":%[4]s},
{"bufferView":0,"byteOffset":12,"componentType":5126,"count":%[2]d,"type":"VEC3"},
{"bufferView":0,"byteOffset":24,"componentType":5126,"count":%[2]d,"type":"VEC3"},
{"bufferView":1,"componentType":5125,"count":%[5]d,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":%[6]d,"byteStride":36,"target":34962},
{"buffer":0,"byteOffset":%[6]d,"byteLength":%[7]d,"target":34963}],
"buffers":[{"byteLength":%[8]d}]}`

func yUp(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0], v[2], -v[1]} }

// writeGLB turns the model's Z into glTF's Y, which is up. The node's extras say where it lies on the planet.
func writeGLB(w io.Writer, m *Model) error {
	extras, err := json.Marshal(m.extras())
	if err != nil {
		return err
	}
	low, high := bounds(m.positions)
	low[1], high[1] = high[1], low[1] // that axis is turned round
	stored := func(v mgl64.Vec3) string {
		return fmt.Sprintf("[%v,%v,%v]", float64(float32(v[0])), float64(float32(v[1])), float64(float32(v[2])))
	}
	vertexBytes, indexBytes := 36*len(m.positions), 12*len(m.triangles)
	text := fmt.Appendf(nil, gltf, extras, len(m.positions), stored(yUp(low)), stored(yUp(high)), 3*len(m.triangles),
		vertexBytes, indexBytes, vertexBytes+indexBytes)
	text = append(text, "   "[:-len(text)&3]...)

	o, normals, colors := output{w: w}, m.normals(), m.colors()
	o.write(order.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(28+len(text)+vertexBytes+indexBytes)))
	o.write(append(append(order.AppendUint32(nil, uint32(len(text))), "JSON"...), text...))
	o.write(append(order.AppendUint32(nil, uint32(vertexBytes+indexBytes)), "BIN\x00"...))
	o.each(len(m.positions), func(record []byte, i int) []byte {
		return appendFloats(appendFloats(appendFloats(record, yUp(m.positions[i])), yUp(normals[i])),
			mgl64.Vec3(colors[i]))
	})
	o.each(len(m.triangles), m.appendCorners)
	return o.err
}
