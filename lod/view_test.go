package lod_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

func TestAMovedCameraKeepsItsAxes(t *testing.T) {
	const radius = 6371e3
	random := rand.New(rand.NewPCG(1, 2))
	within := func(most float64) float64 { return most * (2*random.Float64() - 1) }
	for i := range 1000 {
		c := lod.Camera{
			Over: icosphere.At([]float64{90, within(90)}[i%2], within(180)), Height: 100, Heading: within(360),
			Pitch: []float64{-90, 90, within(90)}[i%3], Roll: within(180),
		}
		metres := []float64{0, 1e-3, 1, 1e3, 1e6}[i%5]
		eye := c.Eye(radius).Add(mgl64.Vec3{within(metres), within(metres), within(metres)})
		moved := c.Moved(eye, radius)
		if moved.Eye(radius).Sub(eye).Len() > 1e-6 ||
			!moved.Rotation().ApproxFuncEqual(c.Rotation(), func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Fatalf("%+v has become %+v", c, moved)
		}
	}
}
