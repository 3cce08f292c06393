package gpu_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/shaders"
	"github.com/planet/planet/terrain"
)

func TestTheGPUGivesTheHeightsOfTheCPU(t *testing.T) {
	for _, w := range [][]string{
		{"earth"}, {"earth", "radius=70000km"}, {"earth", "radius=1km"}, {"mars"}, {"moon"}, {"ice"}, {"ocean"},
		{"tiny"}, {"sphere"}, {"classic"}, {"classic", "noise.basis=perlin"},
		{"terra"}, {"terra", "radius=70000km"}, {"terra", "radius=1km"},
		{"classic", "noise.basis=opensimplex", "noise.octaves=8"},
	} {
		t.Run(strings.Join(w, " "), func(t *testing.T) { compareHeights(t, testworld.New(t, w[0], w[1:]...).Terrain) })
	}
	for _, name := range testworld.Additions {
		t.Run(name, func(t *testing.T) { compareHeights(t, testworld.With(t, name).Terrain) })
	}
}

func compareHeights(t *testing.T, ground *terrain.Terrain) {
	points := append(icosphere.Spiral(100_000), testworld.AroundData(ground, 20_000)...)
	onCPU, onGPU := make([]terrain.Sample, len(points)), make([]terrain.Sample, len(points))
	if err := gputest.Kept(gputest.Scene(t, ground).NewSampler())(t).Samples(points, onGPU); err != nil {
		t.Fatal(err)
	}
	ground.Samples(points, onCPU)
	var height, normal, fields float64
	for i, want := range onCPU {
		got := onGPU[i]
		height = max(height, math.Abs(float64(got.Height-want.Height)))
		normal = max(normal, got.Normal.Sub(want.Normal).Len())
		fields = max(fields,
			math.Abs(float64(got.Temperature-want.Temperature+got.Moisture-want.Moisture+got.Blend-want.Blend)))
	}
	t.Logf("heights differ by up to %g m, normals by %g", height, normal)
	if !(height <= 0.01 && normal <= 1e-3 && fields <= 1e-3) {
		t.Errorf("too far apart; other fields differ by %g", fields)
	}
}

func TestShaderErrorsGiveFileAndLine(t *testing.T) {
	files := fstest.MapFS{
		"main.vert": {Data: []byte(
			"#include \"view.glsl\"\n#include \"helper.glsl\"\nvoid main() {\n\n    gl_Position = second;\n}\n")},
		"helper.glsl": {Data: []byte("// A remark.\n#include \"point.glsl\"\nfloat helper() { return first; }\n")},
	}
	_, err := gputest.Context(t).NewProgram(gpu.Stages{
		Files: []string{"main.vert"}, Defines: []string{"A 1"}, Library: shaders.Library{Extra: files},
	})
	for _, want := range []string{"helper.glsl:3", "first", "main.vert:5", "second"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error should say %q, but is: %v", want, err)
		}
	}
}

func TestAFailedAllocationIsReportedAsSuch(t *testing.T) {
	context := gputest.Context(t)
	buffer := gpu.NewBuffer[byte]()
	defer buffer.Release()
	buffer.Reserve(1 << 50)
	buffer.Write(0, []byte{1}) // which fails in turn
	if err := context.Err(); !errors.Is(err, gpu.ErrMemory) {
		t.Errorf("got %v", err)
	}
}
