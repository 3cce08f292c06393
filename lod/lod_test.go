package lod_test

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
)

var size = image.Pt(1280, 720)

func TestProjectionFollowsTheCompass(t *testing.T) {
	// On the equator at longitude 0, facing east: ahead is +Y, up is +X, and south is to the right.
	view := lod.View{Camera: lod.Camera{Over: icosphere.At(0, 0), Height: 10, Heading: 90, FOV: 90}, Size: size}
	p := view.Projection(1000)
	position := mgl64.Vec3{1010 + 2, 4, -1}
	c := p.ToCamera(position)
	if pixel := p.Pixel(c); pixel.Sub(mgl64.Vec2{640 + 90, 360 - 180}).Len() > 1e-6 {
		t.Errorf("the pixel is %v", pixel)
	}
	if back := p.FromCamera(p.Ray(730, 180).Mul(4)); back.Sub(position).Len() > 1e-9 {
		t.Errorf("the ray leads to %v, want %v", back, position)
	}
}

func TestCheckClosedFindsEachFault(t *testing.T) {
	faces := uniform.Build(testworld.New(t, "tiny").Terrain, 2).Faces()
	if err := lod.Weld(faces).CheckClosed(); err != nil {
		t.Fatal(err)
	}
	for name, spoil := range map[string]func([]lod.Face) []lod.Face{
		"a hole":            func(f []lod.Face) []lod.Face { return f[1:] },
		"an overlap":        func(f []lod.Face) []lod.Face { return append(f, f[0]) },
		"a flipped face":    func(f []lod.Face) []lod.Face { f[3][0], f[3][1] = f[3][1], f[3][0]; return f },
		"a slit":            func(f []lod.Face) []lod.Face { f[5][0].Height += 0.001; return f },
		"a face of no area": func(f []lod.Face) []lod.Face { return append(f, lod.Face{f[0][0], f[0][0], f[0][1]}) },
		"two spheres": func(f []lod.Face) []lod.Face {
			return append(f, uniform.Build(testworld.New(t, "sphere").Terrain, 1).Faces()...)
		},
	} {
		if lod.Weld(spoil(slices.Clone(faces))).CheckClosed() == nil {
			t.Errorf("a mesh with %s passes", name)
		}
	}
}

func TestSettleGivesUp(t *testing.T) {
	if _, err := lod.Settle(func() (lod.Stats, error) { return lod.Stats{Unsettled: true}, nil }); err == nil {
		t.Error("a mesh that never settles gives no error")
	}
}

func TestCriterionNames(t *testing.T) {
	var c lod.Criterion
	err := c.UnmarshalText([]byte("edge"))
	if err != nil || c != lod.ByEdge || c.String() != "edge" || c.UnmarshalText([]byte("area")) == nil {
		t.Errorf("edge reads as %v, %v; or area is accepted", c, err)
	}
}
