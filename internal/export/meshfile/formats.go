package meshfile

import (
	"encoding/binary"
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
