//go:build linux && !nowindow

package viewer

import (
	"image"
	"io"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/internal/testutil/xvfb"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

func openForTest(t *testing.T) *viewer {
	runtime.LockOSThread()
	// This world needs every pass, but is quick to compile.
	w := testworld.New(t, "sphere", "terrain.ground=1", "terrain.sea=true", "clouds.cover=0.3")
	at := viewpoint.Find(w.Terrain, viewpoint.Orbit)
	v, err := open(Options{
		World: w,
		Frame: render.Frame{
			View: lod.View{Camera: at.Camera(w.Terrain), Size: image.Pt(161, 91)}, Sun: at.Sun(),
			Show: render.Shaded, Quality: render.Low,
		},
		Target: lod.Target{Error: 4}, Methods: methods.All(), MethodOptions: gpu.Options{Level: 3},
		Output: io.Discard, Messages: io.Discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(glfw.Terminate)
	return v
}

// countObjects asks the driver about every name that it can have given out, by the kind of object.
func countObjects() (counts [8]int) {
	for name := range uint32(20_000) {
		for kind, exists := range [...]func(uint32) bool{
			gl.IsTexture, gl.IsBuffer, gl.IsFramebuffer, gl.IsProgram, gl.IsShader, gl.IsVertexArray, gl.IsQuery,
			gl.IsTransformFeedback,
		} {
			counts[kind] += int(gpu.Bool(exists(name)))
		}
	}
	return counts
}

func TestASoakLeavesNothingBehind(t *testing.T) {
	xvfb.Start(t)
	v, random := openForTest(t), rand.New(rand.NewPCG(1, 2))
	v.showPanel = true
	act := func(err error) {
		if err == nil {
			err = v.frame(1.0 / 60)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	// measure returns to one state first, so that only what has leaked can differ.
	measure := func() (objects [8]int, heap uint64) {
		v.Method, v.Frame.Show = 0, render.Shaded
		v.window.SetSize(161, 91)
		act(v.visit(0, -1))
		act(v.setWorld(v.World))
		runtime.GC()
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return countObjects(), memory.HeapAlloc
	}
	actions := 200
	if testing.Short() {
		actions = 48 // twice through the methods
	}
	objects, heap := measure()
	for i := range actions {
		switch i % 8 {
		case 0:
			act(v.nextSeed())
		case 1, 5:
			act(v.switchMethod(1))
		case 2, 6:
			act(v.visit(random.IntN(5), -1))
		case 3:
			act(toggleShow(ShowError)(v, 0, 1))
		default:
			v.window.SetSize(1+random.IntN(200), 1+random.IntN(120))
			act(nil)
		}
	}
	objectsAfter, heapAfter := measure()
	t.Logf("%v objects, then %v; %d kB of heap, then %d", objects, objectsAfter, heap>>10, heapAfter>>10)
	if objectsAfter != objects || heapAfter > heap+2<<20 {
		t.Fail()
	}
}

func TestNoFrameWaitsForTheGPU(t *testing.T) {
	xvfb.Start(t)
	v := openForTest(t)
	for _, c := range []clock{noClock, timestampClock, elapsedClock} {
		v.meter = frameMeter{clock: c}
		before := v.context.Calls()
		for range 10 {
			if err := v.frame(1.0 / 60); err != nil {
				t.Fatal(err)
			}
		}
		if waits := v.context.Calls().Sub(before).Waits; waits > 0 || v.meter.latest() <= 0 {
			t.Errorf("with clock %d there were %d waits, and the last frame took %v", c, waits, v.meter.latest())
		}
	}
}

// Under vsync a driver holds the CPU back at any call that it likes, while the GPU has time to spare.
func TestWaitingForTheScreenDoesNotKeepTheQualityDown(t *testing.T) {
	xvfb.Start(t)
	openForTest(t)
	for _, c := range []clock{timestampClock, elapsedClock} {
		m, p := frameMeter{clock: c}, newPacer("", false)
		p.current = 0
		for range 50 {
			m.begin()
			p.observe(m.latest())
			for _, name := range []string{"update", "terrain", ""} {
				m.mark(name)
			}
			m.pending[0][2].time = m.pending[0][2].time.Add(time.Second / 60)
			m.beginShowing()
			m.mark("")
		}
		if p.current != 1 {
			t.Errorf("with clock %d the pacer is on rung %d, and frames seem to take %v", c, p.current, m.latest())
		}
	}
}

func TestKeysAreLabelledAsOnTheKeyboard(t *testing.T) {
	xvfb.Start(t)
	if said, err := exec.Command("setxkbmap", "fr").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	openForTest(t)
	if got := (binding{keys: keys(glfw.KeyW, glfw.KeyA, glfw.KeyS, glfw.KeyD)}).name(); got != "Z Q S D" {
		t.Errorf("on AZERTY the keys of motion are called %s", got)
	}
}

func TestTheOverlayFollowsADenseScreen(t *testing.T) {
	xvfb.Start(t)
	if said, err := exec.Command("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
		"Xft.dpi: 120").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	runtime.LockOSThread()
	size := image.Pt(1001, 751)
	w, err := openWindow(size, false)
	if err != nil {
		t.Fatal(err)
	}
	defer glfw.Terminate()
	if w.scale() != 120.0/96 || w.pixels() != size {
		t.Errorf("%v pixels, and %v to a point", w.pixels(), w.scale())
	}
}

func TestThePacerFindsItsRungAndStays(t *testing.T) {
	for cost, want := range map[time.Duration]render.Quality{
		time.Millisecond: render.High, 3 * time.Millisecond: render.Medium, time.Second: render.Low,
	} {
		p, changes := newPacer("", false), 0
		for range 1000 {
			before := p.current
			p.observe(cost << p.current)
			changes += int(gpu.Bool(p.current != before))
		}
		if got, _ := p.choose(image.Pt(100, 100)); got != want || changes > 4 {
			t.Errorf("at %v for the lowest rung it chose %s, after %d changes", cost, got, changes)
		}
	}
}

func TestAShellReadsThePrintedFlagsBack(t *testing.T) {
	const seed = `it's $HOME; "a b"`
	spec := testworld.New(t, "tiny", "seed="+seed, "materials.rock.slope=30,80").Spec
	words, err := exec.Command("sh", "-c", `printf '%s\n' `+worldFlags(spec)).Output()
	want := []string{"--preset", "tiny", "--seed", seed, "--set", "materials.rock.slope=[30, 80]", ""}
	if err != nil || string(words) != strings.Join(want, "\n") {
		t.Errorf("the shell read %q: %v", words, err)
	}
}

func TestSplittingTwiceLeavesTheMethodAsItWas(t *testing.T) {
	xvfb.Start(t)
	v := openForTest(t)
	first, next := v.display.panes[0].name, func() error { return v.switchMethod(1) }
	split := func() error { return v.toggleSplit(wipe) }
	for _, between := range [][]func() error{nil, {next}, {v.nextSeed}, {next, v.nextSeed, v.toggleFreeze}} {
		for _, act := range slices.Concat([]func() error{split}, between, []func() error{split}) {
			if err := act(); err != nil {
				t.Fatal(err)
			}
		}
		if panes := v.display.panes; len(panes) != 1 || panes[0].name != first || v.Methods[v.Method].Name != first {
			t.Fatalf("after %d other keys, %s has become %s", len(between), first, v.Methods[v.Method].Name)
		}
	}
}

func TestTheSettingsScrollInASmallWindow(t *testing.T) {
	xvfb.Start(t)
	v := openForTest(t)
	frame := func() {
		if err := v.frame(0); err != nil {
			t.Fatal(err)
		}
	}
	v.showPanel = true
	for _, size := range [][2]int{{480, 270}, {320, 200}, {900, 180}} {
		v.window.SetSize(size[0], size[1])
		frame()
		frame()
		_, height := v.canvas.Size()
		panel, camera, seed := v.input.panel, v.pilot.Camera, v.World.Spec.Seed
		v.onMotion([2]float64{panel.X + 30, panel.Y + panel.Height - 22}) // "next seed", once the panel is at its end
		v.onWheel(-20)
		frame()
		moved := v.pilot.Camera != camera
		v.onButton(true)
		v.onButton(false)
		frame()
		frame()
		if panel.Y+panel.Height > height || moved || v.World.Spec.Seed == seed {
			t.Errorf("at %v the panel is %+v of %v; the camera moved: %t; the seed is %s",
				size, panel, height, moved, v.World.Spec.Seed)
		}
	}
}
