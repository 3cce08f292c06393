package lod_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testworld"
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

func randomView(random *rand.Rand) lod.View {
	return lod.View{Size: size, Camera: lod.Camera{
		Over: icosphere.At(random.Float64()*180-90, random.Float64()*360), Height: math.Pow(10, 7*random.Float64()),
		Heading: random.Float64() * 360, Pitch: -90 * random.Float64(), FOV: 20 + 80*random.Float64(),
	}}
}

// randomPiece returns a small piece at height 0, anywhere from under the eye to beyond the horizon.
func randomPiece(random *rand.Rand, view lod.View, radius float64) lod.Piece {
	away := min(view.Height*math.Pow(10, 3*random.Float64()-1), 3*radius)
	width := view.Height / 200
	return lod.Piece{
		Centre: view.Over.Travel(random.Float64()*360, mgl64.RadToDeg(away/radius)).Unit().Mul(radius),
		Radius: width, Curve: width * width / (2 * radius), Relief: width * random.Float64() / 4,
	}
}

func TestPriorityIsTheErrorOnScreen(t *testing.T) {
	ground, random, seen := testworld.New(t, "sphere").Terrain, rand.New(rand.NewPCG(1, 1)), 0
	for range 20000 {
		view := randomView(random)
		view.Height += 100 // where no error is negligible
		m := lod.NewMetric(ground, view, lod.Target{Error: 2})
		piece := randomPiece(random, view, m.Radius)
		c := m.ToCamera(piece.Centre)
		at := m.Pixel(c)
		if c[2] <= 0 || at[0] < 0 || at[1] < 0 || at[0] > 1280 || at[1] > 720 || piece.Centre.Dot(m.Eye.Sub(piece.Centre)) < 0 {
			continue
		}
		seen++
		lifted := m.ToCamera(piece.Centre.Mul(1 + (piece.Curve+piece.Relief)/m.Radius))
		if got, want := m.Judge(&piece).Priority, m.Pixel(lifted).Sub(at).Len()/2; got < 0.98*want || got > 1.1*want+0.05 {
			t.Fatalf("from %+v the priority of %+v is %g, want %g", view, piece, got, want)
		}
	}
	if seen < 1000 {
		t.Errorf("only %d pieces were in sight", seen)
	}
}

func TestWhatIsBehindHasNoPriority(t *testing.T) {
	ground := testworld.New(t, "sphere").Terrain
	view := lod.View{Camera: lod.Camera{Over: icosphere.At(0, 0), Height: 1000, FOV: 60}, Size: size}
	m := lod.NewMetric(ground, view, lod.Target{Error: 2})
	// The horizon is 1.015° to the north.
	for latitude, visible := range map[float64]bool{0.1: true, 1: true, 1.5: false, -0.1: false} {
		piece := lod.Piece{Centre: icosphere.At(latitude, 0).Unit().Mul(m.Radius), Radius: 100, Relief: 1}
		if priority := m.Judge(&piece).Priority; priority > 0 != visible {
			t.Errorf("at latitude %g the priority is %g", latitude, priority)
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
	if err := c.UnmarshalText([]byte("edge")); err != nil || c != lod.ByEdge || c.String() != "edge" || c.UnmarshalText([]byte("area")) == nil {
		t.Errorf("edge reads as %v, %v; or area is accepted", c, err)
	}
}
