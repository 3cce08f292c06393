package layerfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"

	"github.com/planet/planet/internal/system/parallel"
)

// An EXR file here is one part of scan lines with ZIP compression, which takes this many lines together. All its
// channels are float32, since readers would scale integers.
const blockLines = 16

var little = binary.LittleEndian

// channelNames returns the names that most readers know, in the alphabetical order of the file. That is the reverse of
// the layer's.
func channelNames(channels int) string { return [...]string{1: "Y", 2: "GR", 3: "BGR"}[channels] }

func exrHeader(s Shape) []byte {
	const floatType, zipCompression, increasingY = 2, 3, 0
	words := func(values ...uint32) (encoded []byte) {
		for _, v := range values {
			encoded = little.AppendUint32(encoded, v)
		}
		return encoded
	}
	var channels []byte
	for _, name := range []byte(channelNames(s.Channels)) {
		channels = append(append(channels, name, 0), words(floatType, 0, 1, 1)...) // with no subsampling
	}
	window, one := words(0, 0, uint32(s.Size.X-1), uint32(s.Size.Y-1)), words(math.Float32bits(1))
	header := []byte("v/1\x01\x02\x00\x00\x00") // the magic number, and version 2
	attribute := func(name, kind string, value []byte) {
		header = append(little.AppendUint32(append(header, name+"\x00"+kind+"\x00"...), uint32(len(value))), value...)
	}
	attribute("channels", "chlist", append(channels, 0))
	attribute("compression", "compression", []byte{zipCompression})
	attribute("dataWindow", "box2i", window)
	attribute("displayWindow", "box2i", window)
	attribute("lineOrder", "lineOrder", []byte{increasingY})
	attribute("pixelAspectRatio", "float", one)
	attribute("screenWindowCenter", "v2f", words(0, 0))
	attribute("screenWindowWidth", "float", one)
	return append(header, 0)
}

func blockCount(s Shape) int { return (s.Size.Y + blockLines - 1) / blockLines }

// A blockHead comes before the data of each block.
type blockHead struct{ FirstLine, Bytes uint32 }

func writeEXR(w io.Writer, l Layer) error {
	const share = 8 // blocks that one compressor is made for
	blocks := make([][]byte, blockCount(l.Shape))
	parallel.Chunks(len(blocks), share, func(from, to int) {
		compressor, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // it fails only for an unknown level
		for i := from; i < to; i++ {
			data := compress(compressor, l.lines(i*blockLines, min((i+1)*blockLines, l.Size.Y)))
			blocks[i], _ = binary.Append(nil, little, blockHead{uint32(i * blockLines), uint32(len(data))})
			blocks[i] = append(blocks[i], data...)
		}
	})
	header := exrHeader(l.Shape)
	offset := len(header) + 8*len(blocks)
	for _, block := range blocks {
		header, offset = little.AppendUint64(header, uint64(offset)), offset+len(block)
	}
	for _, part := range append([][]byte{header}, blocks...) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// lines returns some rows as the file has them: each with all of one channel, and then all of the next.
func (l Layer) lines(from, to int) []byte {
	row := l.Size.X * l.Channels
	data := make([]byte, 0, 4*row*(to-from))
	for y := from; y < to; y++ {
		for channel := l.Channels - 1; channel >= 0; channel-- {
			for i := y*row + channel; i < (y+1)*row; i += l.Channels {
				if l.Bytes {
					data = little.AppendUint32(data, math.Float32bits(float32(l.Uint8[i])))
				} else {
					data = little.AppendUint32(data, math.Float32bits(l.Float32[i]))
				}
			}
		}
	}
	return data
}

// compress puts the even bytes before the odd ones, takes each from the one before, and deflates that. A block that
// would not shrink is stored as it is.
func compress(compressor *zlib.Writer, data []byte) []byte {
	predicted, half := make([]byte, len(data)), len(data)/2
	even, odd := byte(128), data[len(data)-2]
	for i := range half {
		predicted[i], predicted[half+i] = data[2*i]-even+128, data[2*i+1]-odd+128
		even, odd = data[2*i], data[2*i+1]
	}
	var packed bytes.Buffer
	compressor.Reset(&packed)
	_, _ = compressor.Write(predicted) // writing to memory cannot fail
	if _ = compressor.Close(); packed.Len() >= len(data) {
		return data
	}
	return packed.Bytes()
}

func wholeEXR(file io.Reader, s Shape) bool {
	skip := func(bytes int64) bool {
		_, err := io.CopyN(io.Discard, file, bytes)
		return err == nil
	}
	if !begins(file, exrHeader(s)) || !skip(8*int64(blockCount(s))) {
		return false
	}
	for i := range blockCount(s) {
		var head blockHead
		if binary.Read(file, little, &head) != nil || int(head.FirstLine) != i*blockLines || !skip(int64(head.Bytes)) {
			return false
		}
	}
	return endsAfter(file, 0)
}
