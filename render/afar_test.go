package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
)

// From far enough the perspective no longer changes, so through a lens to match, the picture must not either.
func TestAPlanetLooksTheSameFromAnyDistance(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	from := func(metres float64, quality Quality) *image.NRGBA {
		s := viewpoint.Above(r.world.Terrain, 10, 20, metres)
		s.FOV = 2 * mgl64.RadToDeg(math.Atan(3000e3/metres)) // the middle of the disc, where there are no stars
		f := r.frameAt(s)
		f.Size, f.Quality = image.Pt(96, 96), quality
		return r.picture(f)
	}
	for _, quality := range []Quality{High, Low} {
		// Each pair is from nearly one distance. The first lies to both sides of the switch to distant.frag.
		for _, pair := range [][2]float64{{0.999e8, 1.001e8}, {4e8, 4.1e8}, {3e9, 4e9}, {4e9, 1e10}} {
			if d := difference(from(pair[0], quality), from(pair[1], quality)); d > 1 {
				t.Errorf("at %s quality, the pictures from %v m differ by %.2f", quality, pair, d)
			}
		}
	}
}

// With the sun behind the planet, the rim is all that is lit. Its light changes smoothly along it, so the sum of each
// column of pixels must too.
func TestAThinRimOfAirIsContinuous(t *testing.T) {
	for _, c := range []struct {
		preset   string
		altitude float64
		size     image.Point
	}{{"earth", 10000e3, image.Pt(320, 180)}, {"earth", 10000e3, image.Pt(160, 90)}, {"earth", 4000e3,
		image.Pt(320, 180)}, {"mars", 9000e3, image.Pt(200, 120)}} {
		t.Run(c.preset, func(t *testing.T) {
			r := newRig(t, testworld.New(t, c.preset))
			s := viewpoint.Above(r.world.Terrain, 10, 30, c.altitude)
			// The sun is a little below the top of the disc, and so hidden.
			limb := mgl64.RadToDeg(math.Asin(r.world.Terrain.Radius() / (r.world.Terrain.Radius() + c.altitude)))
			s.Heading, s.Pitch, s.SunAzimuth, s.SunElevation = 90, limb-90, 90, limb-92
			f := r.frameAt(s)
			f.Size = c.size
			r.picture(f)
			sums := make([]float64, c.size.X)
			for i, radiance := 0, r.radiance(); i < len(radiance); i += 4 {
				sums[i/4%c.size.X] += float64(radiance[i] + radiance[i+1] + radiance[i+2])
			}
			const star = 0.04 // the light of one that shows through the rim
			brightest, compared := slices.Max(sums), 0
			for x := 1; x+1 < len(sums); x++ {
				if around := (sums[x-1] + sums[x+1]) / 2; around > brightest/10 {
					if compared++; math.Abs(sums[x]-around) > around/10+star {
						t.Fatalf("%+v: the columns from %d have the light %.3g", c, x-1, sums[x-1:x+2])
					}
				}
			}
			if compared < 10 {
				t.Errorf("%+v: only %d columns are lit", c, compared)
			}
		})
	}
}
