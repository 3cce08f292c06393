package pngmeta

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
)

// Begins reports whether a file starts as [Write] starts a picture of a size with some notes. One that was cut short
// counts if it agrees as far as it goes.
func Begins(file io.Reader, size image.Point, notes Notes) bool {
	chunks, err := notes.chunks()
	if err != nil {
		return false
	}
	head := []byte(Signature + "\x00\x00\x00\x0dIHDR")
	head = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(head, uint32(size.X)), uint32(size.Y))
	start, err := io.ReadAll(io.LimitReader(file, int64(headerEnd+len(chunks))))
	// The rest of the header, which gives the format of the pixels, is the encoder's choice.
	return err == nil && bytes.HasPrefix(head, start[:min(len(head), len(start))]) &&
		bytes.HasPrefix(chunks, start[min(headerEnd, len(start)):])
}

// Whole reports whether a PNG file has all its chunks up to the last, each with the right checksum.
func Whole(file io.Reader) bool {
	if _, err := io.CopyN(io.Discard, file, int64(len(Signature))); err != nil {
		return false
	}
	for {
		var head struct {
			Length uint32
			Kind   [4]byte
		}
		if binary.Read(file, binary.BigEndian, &head) != nil {
			return false
		}
		sum, stored := crc32.NewIEEE(), uint32(0)
		_, err := io.CopyN(sum, io.MultiReader(bytes.NewReader(head.Kind[:]), file), 4+int64(head.Length))
		if err != nil || binary.Read(file, binary.BigEndian, &stored) != nil || stored != sum.Sum32() {
			return false
		}
		if string(head.Kind[:]) == "IEND" {
			return true
		}
	}
}
