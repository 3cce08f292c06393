package soar

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
)

func TestMagnificationIsThatOfTheProjectionAndGrowsWithTheSphere(t *testing.T) {
	ground, random := testworld.New(t, "sphere").Terrain, rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		view := anywhere(random, ground)
		view.Height, view.Pitch, view.FOV = 1000, -90*random.Float64(), 10+110*random.Float64()
		view.Size = image.Pt(640, 360)
		m := metric.New(ground, view, lod.Target{Error: 1})
		s := newScreen(ground, m, false, 1)

		const lift = 1e-3 // metres
		point := m.FromCamera(m.Ray(640*random.Float64(), 360*random.Float64()).Mul(200 + 800*random.Float64()))
		want := m.Pixel(m.ToCamera(point.Add(point.Normalize().Mul(lift)))).Sub(m.Pixel(m.ToCamera(point))).Len() / lift
		inner := s.sphere(placeAt(point), 0)
		if got := s.magnification(inner); s.culls(inner) || math.Abs(got-want) > 1e-3*want+1e-4 {
			t.Fatalf("a metre in the picture spans %g px, want %g; culled: %v", got, want, s.culls(inner))
		}

		// Each sphere touches the last from outside.
		for radius := 0.0; radius < 5000; {
			away := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(1 + radius/2)
			point, radius = point.Add(away), 1.0001*(radius+away.Len())
			outer := s.sphere(placeAt(point), float32(radius))
			if s.culls(outer) || s.magnification(outer) < s.magnification(inner) {
				t.Fatalf("%+v is in sight and within %+v, but they have %g and %g px a metre; culled: %v",
					inner, outer, s.magnification(inner), s.magnification(outer), s.culls(outer))
			}
			inner = outer
		}
	}
}
