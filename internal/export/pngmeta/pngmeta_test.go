package pngmeta

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/input/setting"
)

var notes = Notes{
	World: []byte("seed = \"世界\"\n"),
	View:  &viewpoint.Viewpoint{Latitude: 1.0 / 3, Longitude: -170, Altitude: 2, FOV: 60},
}

func written(t testing.TB) []byte {
	var file bytes.Buffer
	if err := Write(&file, image.NewGray(image.Rect(0, 0, 3, 2)), notes); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestNotesComeBackFromAValidPNG(t *testing.T) {
	if picture, err := png.Decode(bytes.NewReader(written(t))); err != nil || picture.Bounds().Dx() != 3 {
		t.Fatal(err)
	}
	if got, err := Read(bytes.NewReader(written(t))); err != nil || !bytes.Equal(got.World, notes.World) ||
		*got.View != *notes.View {
		t.Errorf("got %s and %v: %v", got.World, got.View, err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	var bare bytes.Buffer
	if err := png.Encode(&bare, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{
		"bare":    bare.Bytes(),
		"cut":     written(t)[:60],
		"damaged": bytes.Replace(written(t), []byte("seed"), []byte("weed"), 1),
	} {
		if _, err := Read(bytes.NewReader(file)); err == nil {
			t.Errorf("a %s file was read", name)
		}
	}
}

// carrying returns the least that Read takes for a PNG file with a view.
func carrying(view string) []byte {
	return append(appendText(appendText([]byte(Signature), worldKeyword, notes.World), viewKeyword, []byte(view)),
		"\x00\x00\x00\x00IEND"...)
}

func TestAViewOfALaterVersionIsRefusedAsSuch(t *testing.T) {
	_, err := Read(bytes.NewReader(carrying(`{"version": 3, "lat": "45N"}`)))
	if err == nil || !strings.Contains(err.Error(), "newer planet") {
		t.Error(err)
	}
}

// The view is also fuzzed apart, since a checksum would turn away every change to it.
func FuzzRead(f *testing.F) {
	f.Add(written(f), `{"version": 1, "lat": 1, "lon": 2, "alt": 3, "fov": 60}`)
	f.Fuzz(func(t *testing.T, file []byte, view string) {
		for _, file := range [][]byte{file, carrying(view)} {
			got, err := Read(bytes.NewReader(file))
			if err == nil && (got.World == nil || got.View != nil && setting.Check(got.View) != nil) {
				t.Errorf("took %+v", got)
			}
		}
	})
}
