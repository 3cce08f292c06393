// Package glwindow opens a window with an OpenGL core context, for the viewer, and for headless work on systems
// that have no EGL.
package glwindow

import (
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/planet/planet/internal/system/driverhelp"
)

// macOS only lets the first thread open windows, and initialisation is the one time that it can be claimed.
func init() { runtime.LockOSThread() }

// Open starts GLFW and returns a window whose context is current on this thread.
func Open(size image.Point, visible bool) (window *glfw.Window, err error) {
	if err := start(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True) // macOS has no other core context
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	if !visible {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	// Some drivers give the very version that is asked for, and compute shaders need 4.3.
	for _, minor := range []int{3, 1} {
		glfw.WindowHint(glfw.ContextVersionMajor, 4)
		glfw.WindowHint(glfw.ContextVersionMinor, minor)
		if err = attempt(func() (err error) {
			if window, err = glfw.CreateWindow(size.X, size.Y, "planet", nil, nil); window == nil && err == nil {
				return errors.New("no window was made")
			}
			return err
		}); err == nil {
			window.MakeContextCurrent()
			return window, nil
		}
	}
	return nil, fmt.Errorf("OpenGL 4.1 is needed, but the display's driver does not offer it (%w). %s",
		err, driverhelp.Advice())
}

func start() error {
	switch {
	case !mayOpen():
		return errors.New("on macOS, only the main goroutine can open OpenGL")
	case runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "":
		return errors.New("there is no display: DISPLAY is not set")
	}
	// When the display cannot be reached, Init succeeds and the next call panics.
	if err := attempt(func() error {
		err := glfw.Init()
		if err == nil {
			glfw.DefaultWindowHints()
		}
		return err
	}); err != nil {
		return fmt.Errorf("the display cannot be opened (%w)", err)
	}
	return nil
}

// attempt turns the other ways in which the bindings report a failure, the log and a panic, into an error.
func attempt(call func() error) (err error) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	defer log.SetFlags(log.Flags())
	log.SetOutput(&logged)
	log.SetFlags(0)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil && logged.Len() > 0 { // which has the first cause
			err = errors.New(strings.TrimSpace(logged.String()))
		}
	}()
	return call()
}
