package render

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
)

// columnStep returns the mean change of green from a column of a picture to the column some pixels on in another.
func columnStep(a, b *image.NRGBA, column, shift int) (sum float64) {
	for y := range a.Rect.Dy() {
		sum += math.Abs(float64(a.NRGBAAt(column, y).G) - float64(b.NRGBAAt(column+shift, y).G))
	}
	return sum / float64(a.Rect.Dy())
}

// The date line runs down the middle of each picture, and in two of them through a pole.
func TestGroundAndCloudsHaveNoSeamAtAPoleOrTheDateLine(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	r.target.Error = 2
	for _, latitude := range []float64{90, 20, -90} {
		s := viewpoint.Above(r.world.Terrain, latitude, 180, 800e3)
		s.Pitch, s.SunElevation, s.Time = -90, 50, 5e4 // when the wind has carried the clouds far
		picture := r.picture(r.frameAt(s))
		r.radiance()
		middle, beside := picture.Rect.Dx()/2-1, 0.0
		for _, away := range []int{-4, -3, -2, 2, 3, 4} {
			beside = max(beside, columnStep(picture, picture, middle+away, 1))
		}
		if across := columnStep(picture, picture, middle, 1); across > 1.5*beside+0.5 {
			t.Errorf("at latitude %v the picture changes by %.1f across the line, and by %.1f beside it",
				latitude, across, beside)
		}
	}
}

// Over level ground, a step sideways must move the picture by just the pixels that geometry says.
func TestTexturesStayPutOnTheGround(t *testing.T) {
	const altitude, shift = 2, 8
	r := newRig(t, testworld.New(t, "earth", "terrain.relief=0", "terrain.sea=false", "clouds.cover=0"))
	s := viewpoint.Above(r.world.Terrain, 35, 45, altitude)
	s.Pitch = -90
	f := r.frameAt(s)
	before := r.picture(f)
	metres := shift * 2 * altitude * math.Tan(mgl64.DegToRad(s.FOV)/2) / float64(f.Size.Y)
	f.Over = icosphere.At(35, 45).Travel(270, mgl64.RadToDeg(metres/r.world.Terrain.Radius()))
	after := r.picture(f)
	miss := func(by int) (sum float64) {
		for column := 20; column < f.Size.X-20; column++ {
			sum += columnStep(before, after, column, by)
		}
		return sum
	}
	if right, near := miss(shift), min(miss(shift-1), miss(shift+1)); !(right < near/3) {
		t.Errorf("the pictures differ by %.0f when shifted by %d pixels, and by %.0f a pixel from that",
			right, shift, near)
	}
}
