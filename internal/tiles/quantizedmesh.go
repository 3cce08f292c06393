package tiles

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// This file writes quantized-mesh 1.0, which github.com/CesiumGS/quantized-mesh specifies. A tile here has too few
// vertices to need its 32-bit indices.

// quanta is the steps from one side of a tile to the other, and from its lowest vertex to its highest.
const quanta = 32767

// The numbers of the extensions.
const normalsExtension, waterMaskExtension = 1, 2

var order = binary.LittleEndian

// A header has positions in the planet's frame, in metres.
type header struct {
	Centre       mgl64.Vec3
	Low, High    float32 // heights
	SphereCentre mgl64.Vec3
	SphereRadius float64
	Occlusion    mgl64.Vec3 // in radii of the planet: if this is below the horizon, so is the whole tile
}

func encodeQuantizedMesh(s *surface, m *mesh) []byte {
	h, mask, count := newHeader(s, m), s.waterMask(), len(m.vertices)
	const borderBytes = 4 * (4 + 2*(cells+1))
	out := make([]byte, 0, binary.Size(h)+4+6*count+4+2*len(m.corners)+borderBytes+5+2*count+5+len(mask))
	out, _ = binary.Append(out, order, h) // its size is fixed
	out = order.AppendUint32(out, uint32(count))
	out = appendDeltas(out, m.vertices, func(n node) int { return quantize(n.x) })
	out = appendDeltas(out, m.vertices, func(n node) int { return quantize(n.y) })
	perMetre := quanta / (float64(h.High) - float64(h.Low))
	out = appendDeltas(out, m.vertices, func(n node) int {
		return int(math.RoundToEven((float64(s.height(n)) - float64(h.Low)) * perMetre))
	})
	out = appendBorders(appendTriangles(out, m.corners), m.vertices)

	out = order.AppendUint32(append(out, normalsExtension), uint32(2*count))
	for _, n := range m.vertices {
		out = appendOctahedral(out, s.normal(n))
	}
	return append(order.AppendUint32(append(out, waterMaskExtension), uint32(len(mask))), mask...)
}

func newHeader(s *surface, m *mesh) (h header) {
	h.Low, h.High = float32(math.Inf(1)), float32(math.Inf(-1))
	for _, n := range m.vertices {
		h.Low, h.High = min(h.Low, s.height(n)), max(h.High, s.height(n))
	}
	if h.Low == h.High { // readers divide by the difference
		h.High = math.Nextafter32(h.Low+1e-3, math.MaxFloat32)
	}
	up := s.lattice.up(margin+cells/2, margin+cells/2)
	h.Centre = up.Mul(s.radius + float64(h.Low+h.High)/2)

	// The farthest places from the middle of a tile are its corners, and no vertex is higher or lower than these.
	cosine := 1.0
	for _, corner := range [2]node{{0, 0}, {0, cells}} {
		toward := s.lattice.up(margin+corner.x, margin+corner.y)
		for _, height := range [2]float32{h.Low, h.High} {
			h.SphereRadius = max(h.SphereRadius, toward.Mul(s.radius+float64(height)).Sub(h.Centre).Len())
		}
		cosine = min(cosine, toward.Dot(up))
	}
	h.SphereCentre = h.Centre

	// A corner is seen from as far round the planet as its own horizon lies. Where the ground dips below height 0,
	// Cesium takes that lower sphere for the horizon.
	const farthest = 1e6 // radii, for a tile that is seen from a hemisphere or more
	core := s.radius + min(float64(h.Low), 0)
	angle := math.Acos(cosine) + math.Acos(min(core/(s.radius+float64(h.High)), 1))
	h.Occlusion = up.Mul(1 / max(math.Cos(angle), 1/farthest))
	return h
}

// appendDeltas stores each vertex's value as its difference from the last, zigzag-encoded.
func appendDeltas(out []byte, vertices []node, value func(node) int) []byte {
	last := 0
	for _, n := range vertices {
		delta := value(n) - last
		out, last = order.AppendUint16(out, uint16(delta<<1^delta>>31)), last+delta
	}
	return out
}

// appendTriangles stores each index as its distance below the first one not yet used.
func appendTriangles(out []byte, corners []uint16) []byte {
	out = order.AppendUint32(out, uint32(len(corners)/3))
	var next uint16
	for _, corner := range corners {
		if out = order.AppendUint16(out, next-corner); corner == next {
			next++
		}
	}
	return out
}

// appendBorders lists the vertices of the western, southern, eastern and northern side, from which Cesium hangs skirts.
func appendBorders(out []byte, vertices []node) []byte {
	var sides [4][cells + 1]uint16
	for i, n := range vertices {
		if n.x%cells == 0 {
			sides[2*n.x/cells][n.y] = uint16(i)
		}
		if n.y%cells == 0 {
			sides[1+2*n.y/cells][n.x] = uint16(i)
		}
	}
	for _, side := range sides {
		out, _ = binary.Append(order.AppendUint32(out, cells+1), order, side[:])
	}
	return out
}

// appendOctahedral stores a direction in two bytes (Cigolle and others, 2014).
func appendOctahedral(out []byte, v mgl64.Vec3) []byte {
	scale := 1 / (math.Abs(v[0]) + math.Abs(v[1]) + math.Abs(v[2]))
	x, y := v[0]*scale, v[1]*scale
	if v[2] < 0 {
		x, y = math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
	}
	return append(out, byte(127.5*x+128), byte(127.5*y+128))
}

// wholeQuantizedMesh reports whether a tile has all that its counts promise, both extensions, and no more.
func wholeQuantizedMesh(content io.Reader) bool {
	skip := func(bytes int64) bool {
		_, err := io.CopyN(io.Discard, content, bytes)
		return err == nil
	}
	// Each part has some bytes before its count, and some for each item.
	type part struct{ before, each int64 }
	parts := []part{{int64(binary.Size(header{})), 6}, {0, 6}, {0, 2}, {0, 2}, {0, 2}, {0, 2}, {1, 1}, {1, 1}}
	return !slices.ContainsFunc(parts, func(p part) bool {
		var count uint32
		return !skip(p.before) || binary.Read(content, order, &count) != nil || count == 0 || !skip(p.each*int64(count))
	}) && !skip(1)
}
