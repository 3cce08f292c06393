// Package viewer is the window that users fly in. A build with the tag nowindow leaves out its code, and GLFW.
package viewer

import (
	"io"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// ShowError is a Show for [Options.Frame], besides those of package render: the map of each pixel's error.
const ShowError render.Show = "error"

// Options say what the window starts with.
type Options struct {
	World *world.World
	// WorldFile, if set, is watched. When it changes, Reload gives the new world.
	WorldFile string
	Reload    func() (*world.World, error)

	Frame  render.Frame  // with no Quality, the viewer picks one, and a resolution, to keep up
	Flight flight.Flight // if set, it is played first

	Target        lod.Target
	Methods       []gpu.Registration
	Method        int // index in Methods
	MethodOptions gpu.Options

	FullScreen, VSync bool
	MaxFPS            int       // or 0 for no cap
	Output, Messages  io.Writer // for printed commands, and for all else

	// OnSignal, if set, is given what to call, from any goroutine, before a signal ends the program.
	OnSignal func(save func())
}

const withoutWindow = `To make a picture without a window, run: planet render -o planet.png`
