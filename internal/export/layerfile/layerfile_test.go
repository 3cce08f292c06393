package layerfile

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"
)

// What the files hold is checked by numpy and OpenImageIO, in "make readers".
func TestOnlyAllOfAFileIsWhole(t *testing.T) {
	random, size := rand.New(rand.NewPCG(1, 2)), image.Pt(3, 35)
	noise := Layer{Shape: Shape{Size: size, Channels: 2}}
	for range 2 * size.X * size.Y {
		noise.Float32 = append(noise.Float32, float32(random.NormFloat64()))
	}
	blank := Layer{Shape: Shape{size, 1, true}, Uint8: make([]uint8, size.X*size.Y)}
	for _, format := range Formats() {
		for _, l := range []Layer{noise, blank} {
			var file bytes.Buffer
			if err := format.Write(&file, l); err != nil {
				t.Fatal(err)
			}
			content := append(file.Bytes(), 0)
			for length := range len(content) + 1 {
				if whole := format.Whole(bytes.NewReader(content[:length]), l.Shape); whole != (length == file.Len()) {
					t.Fatalf("%s: %d bytes of %d count as whole: %v", format, length, file.Len(), whole)
				}
			}
			if l.Size = image.Pt(size.Y, size.X); format.Whole(&file, l.Shape) {
				t.Errorf("%s: it passes for a file of another shape", format)
			}
		}
	}
}
