package app

import (
	"image/png"
	"strings"
	"testing"
)

// brightness returns the mean green of the rows of a.png below a share of its height, from 0 to 1.
func (l lab) brightness(from float64) (mean float64) {
	picture, err := png.Decode(strings.NewReader(l.read("a.png")))
	l.must(err)
	size := picture.Bounds().Size()
	first, last := int(from*float64(size.Y)), size.Y
	for i := first * size.X; i < last*size.X; i++ {
		_, green, _, _ := picture.At(i%size.X, i/size.X).RGBA()
		mean += float64(green) / 0xffff / float64((last-first)*size.X)
	}
	return mean
}

func TestAnEyeOnTheGroundSeesItFromAbove(t *testing.T) {
	l := newLab(t)
	for _, at := range []string{"3,4,0", "3,4,1mm", "35,45,0", "-20,100,0 --preset moon", "0,0,0 --preset sphere"} {
		said := l.said("render --device 0 -o a.png --size 64x36 --show mask --look 0,-60 --at " + at)
		if ground := l.brightness(0.5); ground < 0.999 || said != "" {
			t.Errorf("from %s, %.2f of the picture's lower half is ground: %s", at, ground, said)
		}
	}
	for at, want := range map[string]bool{
		"3,4,-1": true, "0,0,-20km": true, "0,0,-1 --preset moon": true, "0,0,-5 --set terrain.land=0.1": false,
	} {
		said := l.said("render -o a.png --size 8x8 --show mask --at " + at)
		if strings.Contains(said, "under the ground") != want {
			t.Errorf("from %s it says: %s", at, said)
		}
	}
}

func TestPlacesAreFramedAndLitOnSteepWorlds(t *testing.T) {
	l := newLab(t)
	for _, flags := range []string{
		"--at valley --set terrain.relief=3", "--at coast --set terrain.relief=8",
		"--at plain --set terrain.relief=10", "--at peak --set terrain.relief=5 --seed 3",
		"--at valley --set terrain.mountains=2 --set terrain.erosion=2 --seed 4",
	} {
		line := "render -o a.png --size 64x36 --error 4 --quality low --set clouds.cover=0 " + flags
		l.expect(success, line+" --show mask")
		ground := l.brightness(0)
		if l.expect(success, line); ground > 0.95 || l.brightness(0.5) < 0.2 {
			t.Errorf("%s: %.2f of the picture is ground, and its lower half has the brightness %.2f",
				flags, ground, l.brightness(0.5))
		}
	}
}
