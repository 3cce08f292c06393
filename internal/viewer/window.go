//go:build !nowindow

package viewer

import (
	"fmt"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/system/glwindow"
)

type window struct {
	*glfw.Window
	vsync    bool
	windowed image.Rectangle // where it was before it filled the screen
}

// openWindow starts GLFW and returns a window whose context is current. Call glfw.Terminate when done with it.
func openWindow(size image.Point, vsync bool) (*window, error) {
	opened, err := glwindow.Open(size, true)
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, withoutWindow)
	}
	glfw.SwapInterval(int(gpu.Bool(vsync)))
	return &window{Window: opened, vsync: vsync}, nil
}

func (w *window) pixels() image.Point { return image.Pt(w.GetFramebufferSize()) }

// scale returns the pixels in a point of the overlay: the screen's own, unless the window is too small for that.
func (w *window) scale() float64 {
	const leastWidth, leastHeight = 640, 520
	scale, _ := w.GetContentScale()
	size := w.pixels()
	return max(min(float64(scale), 4, float64(size.X)/leastWidth, float64(size.Y)/leastHeight), 0.7)
}

// toPixels converts a position of the mouse, which some systems give in larger units than pixels.
func (w *window) toPixels(x, y float64) (float64, float64) {
	width, _ := w.GetSize()
	ratio := float64(w.pixels().X) / float64(max(width, 1))
	return x * ratio, y * ratio
}

func (w *window) unseen() bool {
	size := w.pixels()
	return size.X == 0 || size.Y == 0 || w.GetAttrib(glfw.Iconified) == glfw.True ||
		w.GetAttrib(glfw.Visible) == glfw.False
}

func (w *window) toggleFullScreen() {
	if w.GetMonitor() != nil {
		w.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), 0)
	} else if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		at, mode := image.Pt(w.GetPos()), monitor.GetVideoMode()
		w.windowed = image.Rectangle{at, at.Add(image.Pt(w.GetSize()))}
		w.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
	glfw.SwapInterval(int(gpu.Bool(w.vsync))) // some drivers forget it
}
