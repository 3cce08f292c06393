//go:build !linux || hiddenwindow

package gpu

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/planet/planet/internal/system/glwindow"
)

// platformDevices returns the one device that the system gives to windows. The tag hiddenwindow chooses this on Linux
// too, for tests.
func platformDevices() []device { return []device{{cuda: noCUDA, start: openHiddenWindow}} }

func openHiddenWindow() (platformContext, error) {
	window, err := glwindow.Open(image.Pt(1, 1), false)
	if err != nil {
		return platformContext{}, err
	}
	return platformContext{glfw.GetProcAddress, window.Destroy}, nil
}
