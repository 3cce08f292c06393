//go:build !linux || hiddenwindow

package gpu

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/planet/planet/internal/glwindow"
)

// openHeadless makes a hidden window's context current. The tag hiddenwindow chooses it on Linux too, for tests.
func openHeadless() (platformContext, error) {
	window, err := glwindow.Open(image.Pt(1, 1), false)
	if err != nil {
		return platformContext{}, err
	}
	return platformContext{glfw.GetProcAddress, window.Destroy}, nil
}
