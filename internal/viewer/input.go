//go:build !nowindow

package viewer

import (
	"slices"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/pilot"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/viewer/overlay"
	"github.com/planet/planet/render"
)

type input struct {
	pointer   overlay.Pointer
	cursor    mgl64.Vec2    // in points
	hovering  bool          // the cursor is in the window
	covered   []overlay.Box // by controls in the last frame, where presses are not for the camera
	panel     overlay.Box   // the settings, as they were last drawn
	lastClick time.Time
}

// A binding is a line of the help, with what its keys do. GLFW names a key by its place on a US keyboard, so WASD
// is the same cluster on every layout.
type binding struct {
	keys  []glfw.Key
	label string // for those whose keys have no names
	help  string
	act   func(v *viewer, key int, step int) error // key indexes keys; step is −1 with Shift, and else 1
}

func keys(k ...glfw.Key) []glfw.Key { return k }

func toggle(field func(*viewer) *bool) func(*viewer, int, int) error {
	return func(v *viewer, _, _ int) error {
		*field(v) = !*field(v)
		return nil
	}
}

func just(action func(*viewer) error) func(*viewer, int, int) error {
	return func(v *viewer, _, _ int) error { return action(v) }
}

func bindings() []binding {
	return []binding{
		{nil, "Drag", "turn the globe; lower down, or with the right button, look around", nil},
		{nil, "Scroll", "zoom toward the cursor, or move the settings", nil},
		{nil, "Double-click", "fly to that spot; on the map, one click does", nil},
		{keys(glfw.Key1, glfw.Key2, glfw.Key3, glfw.Key4, glfw.Key5, glfw.Key6, glfw.Key7, glfw.Key8), "1 to 8",
			"fly to orbit, peak, valley, coast, plain, river, lake, forest; Shift jumps", (*viewer).visit},
		{keys(glfw.Key9, glfw.Key0), "9, 0", "fly to an arch, a cave", (*viewer).visitFormation},
		{keys(glfw.KeyW, glfw.KeyA, glfw.KeyS, glfw.KeyD), "",
			"move, faster when higher; Shift hurries; the arrows turn", nil},
		{keys(glfw.KeyE, glfw.KeyQ), "", "climb; sink, also into water", nil},
		{keys(glfw.KeyG), "", "walk on the ground, or fly again", just((*viewer).toggleWalking)},
		{keys(glfw.KeyTab), "Tab", "next method of level of detail", func(v *viewer, _, step int) error {
			return v.switchMethod(step)
		}},
		{keys(glfw.KeyV), "", "next thing to show", (*viewer).nextShow},
		{keys(glfw.KeyF), "", "the wireframe", toggleShow(render.Wire)},
		{keys(glfw.KeyI), "", "each pixel's error, and their 99th percentile", toggleShow(ShowError)},
		{keys(glfw.KeyX), "", "split the picture between two methods", just(func(v *viewer) error {
			return v.toggleSplit(wipe)
		})},
		{keys(glfw.KeyB), "", "two methods side by side, both on the same ground", just(func(v *viewer) error {
			return v.toggleSplit(sideBySide)
		})},
		{keys(glfw.KeyZ), "", "freeze the mesh, to look at it from outside", just((*viewer).toggleFreeze)},
		{keys(glfw.KeyM), "", "morphing on or off", toggle(func(v *viewer) *bool { return &v.Target.NoMorph })},
		{keys(glfw.KeyT), "", "trees, grass and loose rocks on or off", toggle(func(v *viewer) *bool {
			return &v.Frame.NoPlants
		})},
		{keys(glfw.KeyL), "", "the lamp, which lights caves", toggle(func(v *viewer) *bool { return &v.Frame.Lamp })},
		{keys(glfw.KeyO), "", "settings: sun, clouds, terrain, seed and preset", toggle(func(v *viewer) *bool {
			return &v.showPanel
		})},
		{keys(glfw.KeyP), "", "save a screenshot, which --world opens at this view", just((*viewer).screenshot)},
		{keys(glfw.KeyC), "", "print and copy the command for this view", just((*viewer).copyCommand)},
		{keys(glfw.KeyR), "", "start or stop recording a flight", just((*viewer).toggleRecording)},
		{keys(glfw.KeyU), "", "hide the overlay", toggle(func(v *viewer) *bool { return &v.hideOverlay })},
		{keys(glfw.KeyF11), "F11", "full screen", just(func(v *viewer) error {
			v.window.toggleFullScreen()
			return nil
		})},
		{keys(glfw.KeyH, glfw.KeyF1), "", "this help", toggle(func(v *viewer) *bool {
			v.helped = true
			return &v.showHelp
		})},
		{keys(glfw.KeyEscape), "Esc", "close the help, or quit", just((*viewer).escape)},
	}
}

// keyName returns what is printed on a key of the user's keyboard.
func keyName(key glfw.Key) string { return strings.ToUpper(glfw.GetKeyName(key, 0)) }

func (b binding) name() string {
	if b.label != "" {
		return b.label
	}
	names := make([]string, len(b.keys))
	for i, key := range b.keys {
		names[i] = keyName(key)
	}
	return strings.Join(names, " ")
}

func (v *viewer) listen() {
	v.window.SetInputMode(glfw.StickyKeysMode, glfw.True) // so that a tap during a slow frame counts
	v.window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		for _, b := range bindings() {
			i := slices.Index(b.keys, key)
			if i >= 0 && b.act != nil && action == glfw.Press && mods&^glfw.ModShift == 0 {
				v.later(func() error { return b.act(v, i, 1-2*int(gpu.Bool(mods != 0))) })
			}
		}
	})
	v.window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		x, y = v.window.toPixels(x, y)
		v.onMotion(mgl64.Vec2{x, y}.Mul(1 / v.window.scale()))
	})
	v.window.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) { v.input.hovering = entered })
	v.window.SetMouseButtonCallback(func(
		_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey,
	) {
		if button == glfw.MouseButtonLeft {
			v.onButton(action == glfw.Press)
		}
	})
	v.window.SetScrollCallback(func(_ *glfw.Window, _, notches float64) {
		v.onWheel(notches)
	})
}

// onWheel scrolls the help, or the settings if the cursor is over them. Otherwise it zooms.
func (v *viewer) onWheel(notches float64) {
	const pointsPerNotch = 2 * overlay.SliderHeight
	switch {
	case v.showHelp:
		v.helpScroll -= notches * pointsPerNotch
	case v.showPanel && v.input.panel.Holds(v.input.cursor):
		v.scroll -= notches * pointsPerNotch
	default:
		v.Flight = nil
		v.pilot.Zoom(v.cursor(v.input.cursor), notches)
	}
}

// cursor returns a position of the overlay within the picture that it lies over.
func (v *viewer) cursor(at mgl64.Vec2) pilot.Cursor { return cursorIn(v.pictureAt(at), at) }

func cursorIn(picture overlay.Box, at mgl64.Vec2) pilot.Cursor {
	return pilot.Cursor{(2*(at[0]-picture.X) - picture.Width) / picture.Height, 1 - 2*at[1]/picture.Height}
}

func (in *input) onControls() bool {
	return slices.ContainsFunc(in.covered, func(b overlay.Box) bool { return b.Holds(in.pointer.PressedAt) })
}

func (v *viewer) onMotion(to mgl64.Vec2) {
	p := &v.input.pointer
	from, dragging := v.input.cursor, p.Down && !v.input.onControls()
	if v.input.cursor = to; !p.Released { // until the controls have seen where that was
		p.At = to
	}
	start, end := v.cursor(from), cursorIn(v.pictureAt(from), to) // so that nothing jumps at the edge of a half
	switch {
	case dragging && v.pilot.Aloft():
		// The sun turns along, as it would for a globe on a desk.
		v.Frame.Sun, v.Flight = v.pilot.Drag(start, end).Rotate(v.Frame.Sun).Normalize(), nil
	case dragging || v.window.GetMouseButton(glfw.MouseButtonRight) == glfw.Press:
		turn := end.Sub(start).Mul(v.pilot.FOV / 2)
		v.pilot.Turn(turn[0], turn[1])
	}
}

func (v *viewer) onButton(down bool) {
	const doubleClick, wobble = 400 * time.Millisecond, 5
	p := &v.input.pointer
	if p.Down = down; !down {
		p.Released = v.input.onControls()
		return
	}
	p.At = v.input.cursor
	// Both clicks may be seen at once after a slow frame, or a whole frame apart.
	again := time.Since(v.input.lastClick) < doubleClick+v.meter.latest() && p.At.Sub(p.PressedAt).Len() < wobble
	p.PressedAt, v.input.lastClick = p.At, time.Now()
	if again && !v.input.onControls() && v.pilot.Approach(v.cursor(p.At)) {
		v.Flight, p.Down = nil, false
	}
}

// controls returns the keys of motion that are held, and applies those that turn.
func (v *viewer) controls(seconds float64) pilot.Controls {
	held := func(key glfw.Key) float64 { return float64(gpu.Bool(v.window.GetKey(key) == glfw.Press)) }
	turn := v.pilot.FOV * min(seconds, 0.5)
	v.pilot.Turn(turn*(held(glfw.KeyRight)-held(glfw.KeyLeft)), turn*(held(glfw.KeyUp)-held(glfw.KeyDown)))
	return pilot.Controls{
		Ahead: held(glfw.KeyW) - held(glfw.KeyS), Right: held(glfw.KeyD) - held(glfw.KeyA),
		Up: held(glfw.KeyE) - held(glfw.KeyQ), Fast: held(glfw.KeyLeftShift)+held(glfw.KeyRightShift) > 0,
	}
}

func (v *viewer) visit(place, step int) error {
	places := append(viewpoint.Places(), viewpoint.River, viewpoint.Lake, viewpoint.Forest)
	v.travel(viewpoint.Find(v.World.Terrain, places[place]), step < 0)
	return nil
}

func (v *viewer) visitFormation(key, step int) error {
	place := []viewpoint.Place{viewpoint.Arch, viewpoint.Cave}[key]
	if found := viewpoint.FindFormation(v.World.Terrain, v.pilot.Formations, place); found != nil {
		v.travel(viewpoint.Before(v.World.Terrain, found), step < 0)
	} else {
		v.say("No %s was found on this world.", place)
	}
	return nil
}

func (v *viewer) travel(to viewpoint.Viewpoint, jump bool) {
	to.FOV, v.Flight, v.relight = v.pilot.FOV, nil, &[2]mgl64.Vec3{v.Frame.Sun, to.Sun()}
	v.pilot.GlideTo(to.Camera(v.World.Terrain))
	if jump {
		v.pilot.Place(to.Camera(v.World.Terrain))
		v.recorder.cut = true
	}
}

func (v *viewer) toggleWalking() error {
	v.Flight = nil
	v.pilot.SetWalking(!v.pilot.Walking)
	return nil
}

func (v *viewer) nextShow(_, step int) error {
	shows := append(render.Shows(), ShowError)
	v.Frame.Show = shows[(slices.Index(shows, v.Frame.Show)+step+len(shows))%len(shows)]
	return nil
}

// toggleShow switches between one kind of picture and the shaded one.
func toggleShow(show render.Show) func(*viewer, int, int) error {
	return func(v *viewer, _, _ int) error {
		if v.Frame.Show == show {
			v.Frame.Show = render.Shaded
		} else {
			v.Frame.Show = show
		}
		return nil
	}
}

func (v *viewer) escape() error {
	v.window.SetShouldClose(!v.showHelp)
	v.showHelp = false
	return nil
}
