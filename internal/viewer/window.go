//go:build !nowindow

package viewer

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/planet/planet/gpu"
)

// macOS only lets the first thread open windows, and initialisation is the one time that it can be claimed.
func init() { runtime.LockOSThread() }

// openWindow starts GLFW and returns a window whose context is current. Call glfw.Terminate when done with it.
func openWindow(size image.Point) (window *glfw.Window, err error) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return nil, errors.New("there is no display for the window: DISPLAY is not set. " + withoutWindow)
	}
	// When the display cannot be reached, glfw.Init succeeds and the next call panics.
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("the display %q cannot be opened. %s", os.Getenv("DISPLAY"), withoutWindow)
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, fmt.Errorf("no window can be opened: %w. %s", err, withoutWindow)
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	if window, err = glfw.CreateWindow(size.X, size.Y, "planet", nil, nil); err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("OpenGL 4.1 is needed, but the display's driver does not offer it (%w). %s", err, gpu.Advice)
	}
	window.MakeContextCurrent()
	glfw.SwapInterval(1)
	return window, nil
}
