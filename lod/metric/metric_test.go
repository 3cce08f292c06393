package metric_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
)

var size = image.Pt(1280, 720)

func randomView(random *rand.Rand) lod.View {
	return lod.View{Size: size, Camera: lod.Camera{
		Over: icosphere.At(random.Float64()*180-90, random.Float64()*360), Height: math.Pow(10, 7*random.Float64()),
		Heading: random.Float64() * 360, Pitch: -90 * random.Float64(), FOV: 20 + 80*random.Float64(),
	}}
}

// randomPiece returns a small piece at height 0, anywhere from under the eye to beyond the horizon.
func randomPiece(random *rand.Rand, view lod.View, radius float64) metric.Piece {
	away := min(view.Height*math.Pow(10, 3*random.Float64()-1), 3*radius)
	width := view.Height / 200
	return metric.Piece{
		Centre: view.Over.Travel(random.Float64()*360, mgl64.RadToDeg(away/radius)).Unit().Mul(radius),
		Radius: width, Curve: width * width / (2 * radius), Relief: width * random.Float64() / 4,
	}
}

func TestPriorityIsTheErrorOnScreen(t *testing.T) {
	ground, random, seen := testworld.New(t, "sphere").Terrain, rand.New(rand.NewPCG(1, 1)), 0
	for range 20000 {
		view := randomView(random)
		view.Height += 100 // where no error is negligible
		m := *metric.New(ground, view, lod.Target{Error: 2})
		piece := randomPiece(random, view, m.Radius)
		c := m.ToCamera(piece.Centre)
		at := m.Pixel(c)
		if c[2] <= 0 || at[0] < 0 || at[1] < 0 || at[0] > 1280 || at[1] > 720 ||
			piece.Centre.Dot(m.Eye.Sub(piece.Centre)) < 0 {
			continue
		}
		seen++
		lifted := m.ToCamera(piece.Centre.Mul(1 + (piece.Curve+piece.Relief)/m.Radius))
		got, want := m.Rate(&piece).Priority, m.Pixel(lifted).Sub(at).Len()/2
		if got < 0.98*want || got > 1.1*want+0.05 {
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
	m := *metric.New(ground, view, lod.Target{Error: 2})
	// The horizon is 1.015° to the north.
	for latitude, visible := range map[float64]bool{0.1: true, 1: true, 1.5: false, -0.1: false} {
		piece := metric.Piece{Centre: icosphere.At(latitude, 0).Unit().Mul(m.Radius), Radius: 100, Relief: 1}
		if priority := m.Rate(&piece).Priority; priority > 0 != visible {
			t.Errorf("at latitude %g the priority is %g", latitude, priority)
		}
	}
}
