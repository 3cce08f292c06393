package meter_test

import (
	"slices"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/lod/uniform"
)

// splitFirst splits the first edge of the first face alone, at a vertex that is some metres above that edge.
func splitFirst(faces []lod.Face, radius float64, rise float32) []lod.Face {
	a, b, c := faces[0][0], faces[0][1], faces[0][2]
	middle := a.Position(radius).Add(b.Position(radius)).Mul(0.5)
	m := lod.Vertex{Point: icosphere.Toward(middle), Height: float32(middle.Len()-radius) + rise}
	return append([]lod.Face{{a, m, c}, {m, b, c}}, faces[1:]...)
}

// skirted hangs a skirt of some metres from the first edges of the first two faces.
func skirted(faces []lod.Face, depth float32) []lod.Face {
	for _, f := range faces[:2] {
		a, b := f[0], f[1]
		a.Height, b.Height = a.Height-depth, b.Height-depth
		faces = append(slices.Clip(faces), lod.Face{f[1], f[0], a}, lod.Face{f[1], a, b})
	}
	return faces
}

func TestSeamsTellJunctionsAndSkirtsFromGaps(t *testing.T) {
	sphere := testworld.New(t, "sphere").Terrain
	radius, whole := sphere.Radius(), uniform.Build(sphere, 3).Faces() // with edges of about 900 km
	raised := splitFirst(whole, radius, 5000)
	for name, c := range map[string]struct {
		faces []lod.Face
		want  meter.Seams
	}{
		"closed":        {whole, meter.Seams{}},
		"a hole":        {whole[1:], meter.Seams{Gaping: 3}},
		"a T-junction":  {splitFirst(whole, radius, 0), meter.Seams{Flush: 3}},
		"a step up":     {raised, meter.Seams{Gaping: 2, Buried: 1}},
		"a step down":   {splitFirst(whole, radius, -5000), meter.Seams{Gaping: 1, Buried: 2}},
		"a skirt":       {skirted(raised, 6000), meter.Seams{Buried: 3}},
		"a short skirt": {skirted(raised, 3000), meter.Seams{Gaping: 2, Buried: 1}},
	} {
		if got := meter.ReadSeams(c.faces, radius); got != c.want {
			t.Errorf("%s has %+v, want %+v", name, got, c.want)
		}
	}
}

func TestOnlyHairlinesArePinholes(t *testing.T) {
	sphere := testworld.New(t, "sphere").Terrain
	radius, whole := sphere.Radius(), uniform.Build(sphere, 3).Faces()
	for _, rise := range []float32{100, 100e3} { // a hundredth of a pixel, and some pixels
		faces := splitFirst(whole, radius, rise)
		top, beyond := faces[0][1], faces[0][1].Point.Unit().Mul(5).Sub(faces[0][2].Point.Unit().Mul(4))
		top.Height -= rise / 2
		view := sighting(icosphere.Toward(beyond), 1000e3, radius, top.Position(radius))
		picture := meter.Draw(faces, view, radius)
		cracks := picture.Cracks()
		left := picture.WithoutPinholes(cracks)
		if len(cracks) == 0 || rise == 100 && len(left) > 0 || rise > 100 && len(left) < len(cracks)*9/10 {
			t.Errorf("a gap of %v m has %d crack pixels, and %d without pinholes", rise, len(cracks), len(left))
		}
	}
}
