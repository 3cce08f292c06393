package layerfile

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// npyHeader is that of version 1.0 of the format. A layer of one channel has no axis for it.
func npyHeader(s Shape) []byte {
	const magic, lengthBytes, alignment = "\x93NUMPY\x01\x00", 2, 64
	kind, axes := "<f4", fmt.Sprintf("%d, %d", s.Size.Y, s.Size.X)
	if s.Bytes {
		kind = "|u1"
	}
	if s.Channels > 1 {
		axes += fmt.Sprintf(", %d", s.Channels)
	}
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", kind, axes)
	text += strings.Repeat(" ", alignment-1-(len(magic)+lengthBytes+len(text))%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(text))), text...)
}

func writeNPY(w io.Writer, l Layer) error {
	const chunkValues = 1 << 16
	if _, err := w.Write(npyHeader(l.Shape)); err != nil {
		return err
	}
	buffer := make([]byte, 4*chunkValues)
	for chunk := range slices.Chunk(l.Float32, chunkValues) {
		for i, x := range chunk {
			binary.LittleEndian.PutUint32(buffer[4*i:], math.Float32bits(x))
		}
		if _, err := w.Write(buffer[:4*len(chunk)]); err != nil {
			return err
		}
	}
	_, err := w.Write(l.Uint8)
	return err
}

func wholeNPY(file io.Reader, s Shape) bool {
	bytes := s.Size.X * s.Size.Y * s.Channels
	if !s.Bytes {
		bytes *= 4
	}
	return begins(file, npyHeader(s)) && endsAfter(file, bytes)
}
