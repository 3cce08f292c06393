package flow

import (
	"image"
	"math"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

const radius = 1e6

// With a field of view of 90°, the focal length is 20 pixels.
var view = lod.View{Camera: lod.Camera{Over: icosphere.At(10, 20), Height: 50, FOV: 90}, Size: image.Pt(60, 40)}

// scene returns the sky in the top ten rows, and below that a wall at 20 m behind a post at 4 m.
func scene(v lod.View, postFrom int) DepthMap {
	m := DepthMap{v, make([]float32, 60*40)}
	for i := range m.Depth {
		switch x := i % 60; {
		case i/60 < 10:
			m.Depth[i] = float32(math.Inf(1))
		case x >= postFrom && x < postFrom+6:
			m.Depth[i] = 4
		default:
			m.Depth[i] = 20
		}
	}
	return m
}

// A step of 2 m to the right moves the post 10 pixels, the wall 2, and the sky not at all.
func TestAPostHidesTheWallThatItMovesOver(t *testing.T) {
	moved := view
	moved.Camera = view.Moved(view.Eye(radius).Add(view.Rotation().Row(0).Mul(2)), radius)
	before := scene(view, 30)
	f := Between(before, scene(moved, 20), radius)
	for i, depth := range before.Depth {
		x, want := i%60, -40/float64(depth)
		hidden := depth == 20 && (x < 2 || x >= 22 && x < 28)
		if math.Hypot(float64(f.Flow[2*i])-want, float64(f.Flow[2*i+1])) > 1e-5 || (f.Occluded[i] == 1) != hidden {
			t.Fatalf("pixel %d,%d moves by %v with the mask %d", x, i/60, f.Flow[2*i:][:2], f.Occluded[i])
		}
	}
}

func TestARollTurnsThePictureTheOtherWay(t *testing.T) {
	rolled := view
	rolled.Roll = 90
	f := Between(scene(view, 30), scene(rolled, 30), radius)
	for i := range f.Occluded {
		x, y := float64(i%60)-29.5, float64(i/60)-19.5 // what was on the right is then at the top
		if math.Hypot(x+float64(f.Flow[2*i])-y, y+float64(f.Flow[2*i+1])+x) > 1e-4 {
			t.Fatalf("pixel %d moves by %v", i, f.Flow[2*i:][:2])
		}
	}
}

func TestWhatEndsUpBehindIsOccluded(t *testing.T) {
	turned := view
	turned.Heading = 180
	f := Between(scene(view, 30), scene(turned, 30), radius)
	for i, occluded := range f.Occluded {
		if occluded != 1 || f.Flow[2*i] != 0 {
			t.Fatalf("pixel %d moves by %v with the mask %d", i, f.Flow[2*i:][:2], occluded)
		}
	}
}
