package render

import (
	"image"
	"math"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
)

func TestTheLookOfWaterStaysAsItIs(t *testing.T) {
	r := newRig(t, testworld.New(t, "terra"))
	r.compareGolden("river", r.place(viewpoint.River), High)
	sunken := r.place(viewpoint.Lake)
	sunken.Altitude, sunken.Pitch = -1, 30
	r.compareGolden("under-lake", sunken, Medium)
}

// From ten pixels wide to a tenth of one, the pixels' shares of water must add up to what samples on the CPU find.
func TestARiverKeepsItsWidthFromAfar(t *testing.T) {
	r := newRig(t, testworld.New(t, "terra", "clouds.cover=0"))
	ground, at := r.world.Terrain, r.place(viewpoint.River)
	half := 3 * math.Sqrt(float64(ground.WaterAt(at.Point()).Discharge))
	for _, pixel := range []float64{half / 5, 2 * half, 4 * half} {
		const side, samples = 48, 600
		at.Pitch, at.Heading, at.FOV = -90, 0, 10
		at.Altitude = pixel * side / 2 / math.Tan(5*math.Pi/180)
		f := r.frameAt(at)
		f.Size = image.Pt(side, side)
		r.picture(f)
		var drawn, found float64
		texels := gpu.ReadTexels[float32](r.targets.perPixel.waters)
		for i := 2; i < len(texels); i += 4 {
			drawn += float64(texels[i]) * 4 / float64(len(texels))
		}
		waters := make([]terrain.Water, samples*samples)
		ground.Waters(testworld.Square(ground, at.Point(), samples, pixel*side/samples), waters)
		for _, w := range waters {
			found += float64(w.Cover) / float64(len(waters))
		}
		if t.Logf("at %.0f m a pixel, %.4f is drawn as water, of %.4f", pixel, drawn,
			found); math.Abs(drawn/found-1) > 0.2 {
			t.Fail()
		}
	}
}
