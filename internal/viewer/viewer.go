//go:build !nowindow

package viewer

import (
	"fmt"
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/pilot"
	"github.com/planet/planet/render"
)

type viewer struct {
	Options
	window   *glfw.Window
	renderer *render.Renderer
	method   gpu.Method
	opened   int // the index of method
	pilot    pilot.Pilot
	cursor   [2]float64
}

// Run shows the window until the user closes it. It must be called from the main goroutine.
func Run(options Options) error {
	window, err := openWindow(options.Frame.Size)
	if err != nil {
		return err
	}
	defer glfw.Terminate()
	context, err := gpu.Attach(glfw.GetProcAddress)
	if err != nil {
		return err
	}
	v := &viewer{Options: options, window: window, pilot: pilot.Pilot{Camera: options.Frame.Camera, Terrain: options.World.Terrain}}
	if v.renderer, err = render.New(context, options.World); err != nil {
		return err
	}
	// Half a frame, so that a teleport or a quick turn never freezes the picture. Software draws slow frames.
	if v.Target.Time = 8 * time.Millisecond; context.Software {
		v.Target.Time = 100 * time.Millisecond
	}
	window.SetKeyCallback(v.onKey)
	window.SetCursorPosCallback(v.onCursor)
	window.SetInputMode(glfw.StickyKeysMode, glfw.True) // so that a tap during a slow frame counts
	_, _ = fmt.Fprint(v.Messages, Keys)

	for last := time.Now(); !window.ShouldClose(); glfw.PollEvents() {
		now := time.Now()
		v.steer(now.Sub(last).Seconds())
		last = now
		if err := v.frame(); err != nil {
			return err
		}
	}
	return nil
}

func (v *viewer) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
	switch {
	case action != glfw.Press:
	case key == glfw.KeyEscape:
		v.window.SetShouldClose(true)
	case key == glfw.KeyTab:
		v.Method = (v.Method + 1) % len(v.Methods)
	case key == glfw.KeyF && v.Frame.Show == render.Wire:
		v.Frame.Show = render.Shaded
	case key == glfw.KeyF:
		v.Frame.Show = render.Wire
	}
}

func (v *viewer) onCursor(_ *glfw.Window, x, y float64) {
	if _, height := v.window.GetSize(); height > 0 && v.window.GetMouseButton(glfw.MouseButtonLeft) == glfw.Press {
		perPixel := v.pilot.FOV / float64(height)
		v.pilot.Turn((x-v.cursor[0])*perPixel, (v.cursor[1]-y)*perPixel)
	}
	v.cursor = [2]float64{x, y}
}

// steer applies the keys that are held. GLFW names keys by their place on a US keyboard, whatever the layout.
func (v *viewer) steer(seconds float64) {
	held := func(key glfw.Key) float64 { return float64(gpu.Bool(v.window.GetKey(key) == glfw.Press)) }
	turn := v.pilot.FOV * min(seconds, 0.5)
	v.pilot.Turn(turn*(held(glfw.KeyRight)-held(glfw.KeyLeft)), turn*(held(glfw.KeyUp)-held(glfw.KeyDown)))
	v.pilot.Fly(pilot.Controls{
		Ahead: held(glfw.KeyW) - held(glfw.KeyS), Right: held(glfw.KeyD) - held(glfw.KeyA), Up: held(glfw.KeyE) - held(glfw.KeyQ),
		Fast: held(glfw.KeyLeftShift)+held(glfw.KeyRightShift) > 0,
	}, seconds)
}

func (v *viewer) frame() error {
	size := image.Pt(v.window.GetFramebufferSize())
	if size.X == 0 || size.Y == 0 {
		glfw.WaitEvents()
		return nil
	}
	if v.method == nil || v.opened != v.Method {
		method, err := v.Methods[v.Method].Open(v.renderer.Scene(), v.MethodOptions)
		if err != nil {
			return err
		}
		if v.method != nil {
			v.method.Release()
		}
		v.method, v.opened = method, v.Method
	}
	v.Frame.Camera, v.Frame.Size = v.pilot.Camera, size
	stats, err := v.method.Update(v.Frame.View, v.Target)
	if err != nil {
		return err
	}
	if err := v.renderer.Draw(v.method, v.Frame); err != nil {
		return err
	}
	v.renderer.Present(image.Rectangle{Max: size})
	v.window.SwapBuffers()
	title := fmt.Sprintf("planet | %s | %s | altitude %.1f m | heading %.0f | %d triangles",
		v.Methods[v.opened].Name, v.Frame.Show, v.pilot.Altitude(), v.pilot.Heading, stats.Triangles)
	if stats.OverBudget {
		title += ", held back by the budget"
	}
	v.window.SetTitle(title)
	return nil
}
