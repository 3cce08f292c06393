package pngmeta

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// EncodeRGB returns a PNG file with no notes, of three bytes a pixel from the top left. It suits smooth pictures that
// are made on demand. Package png tries five filters on each row, so even at its fastest it is much slower.
func EncodeRGB(pixels []byte, size image.Point) []byte {
	const channels, bits, trueColor, average = 3, 8, 2, 3 // the last two are PNG's numbers for a type and a filter
	stride := channels * size.X
	data := bytes.NewBufferString("IDAT")
	compressor, _ := zlib.NewWriterLevel(data, zlib.BestSpeed) // the level is valid, and a buffer takes all
	above, line := make([]byte, stride), append([]byte{average}, make([]byte, stride)...)
	for row := range slices.Chunk(pixels, stride) {
		for i := range channels {
			line[1+i] = row[i] - above[i]/2
		}
		for i := channels; i < stride; i++ {
			line[1+i] = row[i] - byte((uint(row[i-channels])+uint(above[i]))/2)
		}
		_, _ = compressor.Write(line)
		above = row
	}
	_ = compressor.Close()
	header := binary.BigEndian.AppendUint32([]byte("IHDR"), uint32(size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(size.Y))
	return slices.Concat([]byte(Signature), appendChunk(nil, append(header, bits, trueColor, 0, 0, 0)),
		appendChunk(nil, data.Bytes()), appendChunk(nil, []byte("IEND")))
}
