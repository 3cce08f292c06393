//go:build !nowindow

package viewer

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/pilot"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/viewer/background"
	"github.com/planet/planet/internal/viewer/overlay"
	"github.com/planet/planet/world"
)

type viewer struct {
	Options
	window   *window
	context  *gpu.Context
	canvas   *overlay.Canvas
	display  display
	pilot    pilot.Pilot
	input    input
	pacer    pacer
	meter    frameMeter
	watcher  watcher
	recorder recorder
	spot     background.Value[spot]

	// Callbacks only queue their work, to be done between frames, where it can fail.
	queue []func() error

	relight *[2]mgl64.Vec3 // the sun at the start and end of a glide
	played  float64        // seconds of Flight
	speed   float64        // metres a second

	scroll, helpScroll float64 // points by which the settings and the help are scrolled

	showHelp, showPanel, hideOverlay bool
	helped                           bool // the user has found the help
	notice                           notice
}

type notice struct {
	text  string
	ink   color.NRGBA
	until time.Time // zero for as long as it is not replaced
}

// Run shows the window until the user closes it. It must be called from the main goroutine.
func Run(options Options) error {
	v, err := open(options)
	if err != nil {
		return err
	}
	defer glfw.Terminate()
	if v.OnSignal != nil {
		v.OnSignal(v.rescueRecording)
	}
	for last := time.Now(); !v.window.ShouldClose() && err == nil; {
		if v.window.unseen() {
			glfw.WaitEventsTimeout(0.5)
			last = time.Now()
			continue
		}
		now := time.Now()
		err, last = v.frame(now.Sub(last).Seconds()), now
		if v.MaxFPS > 0 {
			time.Sleep(time.Second/time.Duration(v.MaxFPS) - time.Since(now))
		}
	}
	return errors.Join(err, v.saveRecording())
}

func open(options Options) (v *viewer, err error) {
	v = &viewer{Options: options, pilot: pilot.Pilot{Camera: options.Frame.Camera, Terrain: options.World.Terrain}}
	v.pilot.Formations, v.Frame.Lamp = atlasOf(v.World), true
	if v.window, err = openWindow(options.Frame.Size, options.VSync); err != nil {
		return nil, err
	}
	if options.FullScreen {
		v.window.toggleFullScreen()
	}
	if v.context, err = gpu.Attach(glfw.GetProcAddress); err != nil {
		return nil, err
	}
	if v.canvas, err = overlay.NewCanvas(v.context); err != nil {
		return nil, err
	}
	// Half a frame, so that a teleport or a quick turn never freezes the picture. Software draws slow frames.
	if v.Target.Time = 8 * time.Millisecond; v.context.Software {
		v.Target.Time = 60 * time.Millisecond
	}
	v.pacer, v.meter.clock = newPacer(options.Frame.Quality, v.context.Software), clockOf(v.context.Driver)
	v.watcher.watch(options.WorldFile)
	v.listen()
	if err := v.splash(); err != nil {
		return nil, err
	}
	return v, v.display.open(v.context, v.World, v.Methods[v.Method], v.MethodOptions)
}

func (v *viewer) frame(seconds float64) error {
	glfw.PollEvents()
	v.reloadIfSaved()
	for len(v.queue) > 0 {
		work := v.queue[0]
		v.queue = v.queue[1:]
		if err := work(); err != nil {
			v.complain(err)
		}
	}
	if v.window.unseen() {
		return nil
	}
	v.move(seconds)
	v.record(seconds)
	v.followCursor()
	if err := v.draw(seconds); err != nil {
		return err
	}
	v.input.pointer.Released, v.input.pointer.At = false, v.input.cursor
	return v.context.Err()
}

func (v *viewer) later(work func() error) { v.queue = append(v.queue, work) }

// move advances the clock, and the camera by the flight or the keys.
func (v *viewer) move(seconds float64) {
	radius := v.World.Terrain.Radius()
	before, controls := v.pilot.Eye(radius), v.controls(seconds)
	v.Frame.Time += seconds
	if frame := int(v.played * flight.Rate); len(v.Flight) > 0 && controls == (pilot.Controls{}) {
		pose := v.Flight[min(frame, len(v.Flight)-1)]
		v.pilot.Camera, v.Frame.Sun, v.Frame.Time = pose.Camera, pose.Sun, pose.Time
		if v.played += min(seconds, 1); frame >= len(v.Flight) {
			v.Flight = nil
			v.say("The flight has ended. You have the controls.")
		}
	} else {
		v.Flight = nil
		v.pilot.Move(controls, seconds)
	}
	if share, gliding := v.pilot.Gliding(); v.relight != nil {
		turn := mgl64.QuatSlerp(mgl64.QuatIdent(), mgl64.QuatBetweenVectors(v.relight[0], v.relight[1]),
			math.Round(share*200)/200)
		if v.Frame.Sun = turn.Rotate(v.relight[0]).Normalize(); !gliding {
			v.Frame.Sun, v.relight = v.relight[1], nil
		}
	}
	v.speed = v.pilot.Eye(radius).Sub(before).Len() / max(seconds, 1e-6)
	v.Frame.Camera = v.pilot.Camera
}

// setWorld shows another world. The camera keeps its place and its altitude, in proportion if it is far out.
func (v *viewer) setWorld(w *world.World) error {
	next, split := display{first: v.Method, layout: v.display.layout}, v.display.split()
	if split {
		next.first = v.display.first
	}
	if err := next.open(v.context, w, v.Methods[next.first], v.MethodOptions); err != nil {
		return err
	}
	if split {
		if err := next.add(v.Methods[v.Method], v.MethodOptions); err != nil {
			next.Release()
			return err
		}
	}
	camera, altitude := v.pilot.Camera, max(v.pilot.Altitude(), pilot.EyeHeight)
	if v.pilot.Underground() { // it stays there if the cave does
		altitude = v.pilot.Altitude()
	} else if v.pilot.Aloft() {
		altitude *= w.Terrain.Radius() / v.World.Terrain.Radius()
	}
	camera.Height = w.Terrain.Floor(camera.Over) + altitude
	v.display.Release()
	v.display, v.World, v.Flight, v.pilot.Terrain = next, w, nil, w.Terrain
	v.pilot.Formations = atlasOf(w)
	v.pilot.Place(camera)
	v.canvas.SetPicture(worldMap(w))
	v.pacer.rest()
	return nil
}

func atlasOf(w *world.World) *formation.Atlas {
	return formation.NewAtlas(w.Terrain, w.Spec.Formations.Amount)
}

// change builds the world with some of its spec changed, and shows it.
func (v *viewer) change(edit func(*world.Spec)) error {
	spec := v.World.Spec
	edit(&spec)
	w, err := world.Build(spec)
	if err != nil {
		return err
	}
	return v.setWorld(w)
}

// say shows a message for a few seconds, and prints it.
func (v *viewer) say(format string, args ...any) {
	v.notice = notice{fmt.Sprintf(format, args...), overlay.Ink, time.Now().Add(6 * time.Second)}
	_, _ = fmt.Fprintln(v.Messages, v.notice.text) // the window shows it anyway
}

// complain is like say, but the message stays until the next one.
func (v *viewer) complain(err error) {
	v.say("%v", err)
	v.notice.ink, v.notice.until = overlay.Alarm, time.Time{}
}
