//go:build linux && !nowindow

package viewer

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/testutil/xvfb"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// await draws frames until some work in the background is done.
func await(t *testing.T, v *viewer, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); must(t, v.frame(0)) {
		if time.Now().After(deadline) {
			t.Fatalf("no sign of %s", what)
		}
	}
}

// halves draws the panes again, and returns the pixels of the window's left and right.
func halves(t *testing.T, v *viewer) (left, right []byte) {
	size := v.window.pixels()
	for i := range v.display.panes {
		must(t, v.drawPane(i, v.Target, size))
	}
	v.meter.mark("")
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	read := func(x int) []byte {
		half := image.NewRGBA(image.Rect(0, 0, size.X/2, size.Y))
		gl.ReadPixels(int32(x), 0, int32(size.X/2), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(half.Pix))
		return half.Pix
	}
	return read(0), read(size.X / 2)
}

func TestSideBySideShowsTheSameGroundTwice(t *testing.T) {
	xvfb.Start(t)
	v := openForTest(t)
	// Both halves get the same mesh, and the picture is not symmetric.
	v.Methods = slices.DeleteFunc(v.Methods, func(r gpu.Registration) bool { return r.Name != "uniform" })
	v.Frame.Show = render.Mask
	v.pilot.Turn(5, 0)
	must(t, v.switchMethod(1))
	for _, l := range []layout{sideBySide, wipe, sideBySide} {
		must(t, v.toggleSplit(l))
		must(t, v.frame(0))
		width, height := v.canvas.Size()
		left, right := halves(t, v)
		samePixels := bytes.Equal(left, right)
		sameCursor := v.cursor(mgl64.Vec2{width / 8, height / 3}).ApproxEqual(
			v.cursor(mgl64.Vec2{width/2 + width/8, height / 3}))
		if want := l == sideBySide; samePixels != want || sameCursor != want {
			t.Errorf("in layout %d the halves have the same pixels: %t, and cursors: %t", l, samePixels, sameCursor)
		}
	}
}

func TestEachHalfReadsItsOwnErrorWithoutWaiting(t *testing.T) {
	xvfb.Start(t)
	v := openForTest(t)
	must(t, v.toggleSplit(sideBySide))
	v.Target.NoMorph, v.Frame.Show = true, render.Mask
	for range 5 {
		must(t, v.frame(0))
	}
	must(t, v.toggleFreeze())
	v.Frame.Show = ShowError
	before, panes := v.context.Calls(), v.display.panes
	await(t, v, "both readings", func() bool {
		return panes[0].gauge.Reading().Pixels > 0 && panes[1].gauge.Reading().Pixels > 0
	})
	if waits := v.context.Calls().Sub(before).Waits; waits > 0 {
		t.Errorf("there were %d waits", waits)
	}
	for _, p := range panes {
		faces, err := p.Capture()
		must(t, err)
		want := meter.Read(meter.Draw(faces, v.Frame.View, v.World.Terrain.Radius()).Errors(v.World.Terrain))
		if got := p.gauge.Reading(); math.Abs(got.P99/want.P99-1) > 0.02 {
			t.Errorf("%s reads %+v, and the meter %+v", p.name, got, want)
		}
	}
}
