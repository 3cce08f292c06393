// Package meshfile writes meshes in the formats of other tools.
package meshfile

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/planet/planet/lod"
)

// WritePLY writes a mesh as binary little-endian PLY, with positions as doubles in the planet's frame. The writer
// should be buffered.
func WritePLY(w io.Writer, mesh *lod.Mesh, radius float64) error {
	if _, err := fmt.Fprintf(w, "ply\nformat binary_little_endian 1.0\ncomment metres from the planet's centre, +Z north\n"+
		"element vertex %d\nproperty double x\nproperty double y\nproperty double z\n"+
		"element face %d\nproperty list uchar int vertex_indices\nend_header\n", len(mesh.Vertices), len(mesh.Triangles)); err != nil {
		return err
	}
	var record []byte
	for i := range mesh.Vertices {
		record = record[:0]
		for _, x := range mesh.Vertices[i].Position(radius) {
			record = binary.LittleEndian.AppendUint64(record, math.Float64bits(x))
		}
		if _, err := w.Write(record); err != nil {
			return err
		}
	}
	for _, t := range mesh.Triangles {
		record = append(record[:0], byte(len(t)))
		for _, v := range t {
			record = binary.LittleEndian.AppendUint32(record, v)
		}
		if _, err := w.Write(record); err != nil {
			return err
		}
	}
	return nil
}
