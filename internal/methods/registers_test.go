//go:build registers

package methods_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/internal/viewer/errorview"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// mostVGPRs lets a SIMD of an RX 6800 hold four waves of 64, which it needs to hide the latency of memory.
const mostVGPRs = 128

// What Mesa's compilers for AMD and Intel report of each shader.
var (
	amdReport   = regexp.MustCompile(`VGPRS: (\d+) .*Scratch: (\d+) .*Spilled VGPRs: (\d+)`)
	intelReport = regexp.MustCompile(`SIMD\d+ shader: .* (\d+):\d+ spills:fills`)
)

// This needs the driver of a real card, which "make registers" supplies. It builds every program, and looks
// at no picture.
func TestShadersFitTheRegisters(t *testing.T) {
	for _, preset := range append(world.Presets(), testworld.Additions...) {
		t.Run(preset, func(t *testing.T) {
			context, program, unreported := gputest.Context(t), "", false
			err := context.Debug(func(message string) {
				if name, ok := strings.CutPrefix(message, "building "); ok {
					if unreported {
						t.Errorf("%s says nothing of the registers of %s", context.Renderer, program)
					}
					program, _, _ = strings.Cut(name, ", PALETTE")
					unreported = true
				} else if checkReport(t, program, message) {
					unreported = false
				}
			})
			if err != nil {
				t.Fatal(err)
			}
			buildEveryProgram(t, context, preset)
		})
	}
}

// checkReport returns whether a message reports on registers.
func checkReport(t *testing.T, program, message string) bool {
	amd, intel := amdReport.FindStringSubmatch(message), intelReport.FindStringSubmatch(message)
	switch {
	case amd != nil:
		if vgprs, _ := strconv.Atoi(amd[1]); vgprs > mostVGPRs || amd[3] != "0" {
			t.Errorf("%s takes %d VGPRs and spills %s", program, vgprs, amd[3])
		}
	case intel == nil:
		return false
	case intel[1] != "0":
		t.Errorf("%s has %s spills", program, intel[1])
	}
	t.Log(program, "\n", message)
	return true
}

func buildEveryProgram(t *testing.T, context *gpu.Context, preset string) {
	var w *world.World
	if slices.Contains(testworld.Additions, preset) {
		w = testworld.With(t, preset)
	} else {
		w = testworld.New(t, preset)
	}
	renderer := gputest.Kept(render.New(context, w))(t)
	gputest.Kept(renderer.Scene().NewSampler())(t)
	gputest.Kept(errorview.New(renderer.Scene()))(t)
	for _, registration := range methods.All() {
		gputest.Kept(registration.Open(renderer.Scene(), gpu.Options{}))(t)
	}
	openFractional(t, renderer.Scene())
	view := testworld.Descent(w.Terrain, size)[2].View
	sunken := view
	sunken.Height = -1
	distant := view
	distant.Height = 1e9
	frames := []render.Frame{{View: distant}, {View: view, Adapt: 1}, {View: view, Shading: render.FiniteDifference}}
	if preset == world.Presets()[0] { // the others differ only in their terrain and their palette
		for _, quality := range []render.Quality{render.Low, render.Medium, render.High} {
			for _, shading := range []render.Shading{render.Analytic, render.Cached} {
				frames = append(frames, render.Frame{View: sunken, Quality: quality, Shading: shading})
				for _, show := range render.Shows() {
					frames = append(frames, render.Frame{View: view, Quality: quality, Shading: shading, Show: show})
				}
			}
		}
	}
	near := testworld.Descent(w.Terrain, size)[3].View // among the plants
	frames = append(frames, render.Frame{View: near})
	if preset == world.Presets()[0] {
		frames = append(frames, render.Frame{View: near, Quality: render.Low},
			render.Frame{View: near, Quality: render.Medium})
	}
	atlas := formation.NewAtlas(w.Terrain, w.Spec.Formations.Amount)
	if cave := viewpoint.FindFormation(w.Terrain, atlas, viewpoint.Cave); cave != nil {
		mouth := lod.View{Camera: viewpoint.Before(w.Terrain, cave).Camera(w.Terrain), Size: size}
		if frames = append(frames, render.Frame{View: mouth}); preset == world.Presets()[0] {
			frames = append(frames, render.Frame{View: mouth, Quality: render.Low})
		}
	}
	method := openNamed(t, renderer.Scene(), "roam")
	for _, frame := range frames {
		if err := renderer.Draw(method, frame); err != nil {
			t.Fatal(err)
		}
	}
	for _, frame := range frames {
		if frame.View != near || preset != world.Presets()[0] && !w.Terrain.HasRivers() { // the rest add nothing
			continue
		}
		if _, _, err := renderer.StillWithLayers(method, frame, 1, render.LabelLayer|render.CloudLayer); err != nil {
			t.Fatal(err)
		}
	}
}
