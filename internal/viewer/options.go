// Package viewer is the window that users fly in. A build with the tag nowindow leaves out its code, and GLFW.
package viewer

import (
	"io"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// Options say what the window starts with.
type Options struct {
	World         *world.World
	Frame         render.Frame
	Target        lod.Target
	Methods       []gpu.Registration
	Method        int // index in Methods
	MethodOptions gpu.Options
	Messages      io.Writer
}

// Keys describes the controls.
const Keys = `  drag or arrows  look around
  W A S D         fly; the speed follows the altitude, and Shift makes it five times that
  E, Q            climb, sink
  Tab             next method
  F               wireframe on or off
  Esc             quit
`

const withoutWindow = `To make a picture without one, run: planet render -o planet.png`
