package render

import (
	"errors"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
)

var update = flag.Bool("update", false, "write the golden pictures anew")

func TestTheLookStaysAsItIs(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	dusk, feet := r.place(viewpoint.Valley), r.place(viewpoint.Plain)
	dusk.SunElevation, feet.Altitude, feet.Pitch = 2, 2, -20
	for _, place := range []viewpoint.Place{viewpoint.Orbit, viewpoint.Coast, viewpoint.Peak} {
		r.compareGolden(string(place), r.place(place), High)
	}
	r.compareGolden("dusk", dusk, High)
	r.compareGolden("feet", feet, High)
	r.compareGolden("valley-low", r.place(viewpoint.Valley), Low)
	r.compareGolden("forest", r.place(viewpoint.Forest), Medium)
}

func TestTheLookOfMarsStaysAsItIs(t *testing.T) {
	r := newRig(t, testworld.New(t, "mars"))
	r.compareGolden("mars", r.place(viewpoint.Valley), Medium)
}

// compareGolden holds a picture to its file: as a whole, and block by block, so that a small thing cannot
// change unseen.
func (r *rig) compareGolden(name string, at viewpoint.Viewpoint, quality Quality) {
	const block = 20
	whole, inBlock := 0.4, 2.5 // of 255; versions of Mesa differ by a quarter of this
	if !r.scene.Software {
		whole, inBlock = 3*whole, 3*inBlock // GPUs filter textures more coarsely
	}
	f, path := r.frameAt(at), filepath.Join("testdata", name+".png")
	f.Size, f.Quality = image.Pt(320, 180), quality
	got := r.picture(f)
	if *update {
		r.save(path, got)
	}
	file, err := os.Open(path)
	r.must(err)
	decoded, err := png.Decode(file)
	r.must(errors.Join(err, file.Close()))
	golden, worst := (*image.NRGBA)(decoded.(*image.RGBA)), 0.0
	for y := 0; y < f.Size.Y; y += block {
		for x := 0; x < f.Size.X; x += block {
			area := image.Rect(x, y, x+block, y+block)
			worst = max(worst, difference(crop(got, area), crop(golden, area)))
		}
	}
	mean := difference(got, golden)
	if r.Logf("%s differs by %.2f, and in one block by %.2f", name, mean, worst); mean > whole || worst > inBlock {
		r.save(filepath.Join(r.ArtifactDir(), name+".png"), got)
		r.Errorf("%s has changed: see it with -artifacts, and accept it with -update", name)
	}
}

func crop(picture *image.NRGBA, area image.Rectangle) *image.NRGBA {
	part := image.NewNRGBA(area)
	draw.Draw(part, area, picture, area.Min, draw.Src)
	return part
}

func (r *rig) save(path string, picture image.Image) {
	file, err := os.Create(path)
	r.must(err)
	r.must(errors.Join(png.Encode(file, picture), file.Close()))
}
