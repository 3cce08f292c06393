package gpu

import (
	"fmt"
	"unsafe"

	"github.com/planet/planet/internal/system/memory"
)

// A platformContext is a current context, as the system gives it.
type platformContext struct {
	procAddress func(name string) unsafe.Pointer
	close       func()
}

// Headless opens a context to draw into textures with. It locks the calling goroutine to its thread until the context
// is released. On Linux it needs no display. Elsewhere it uses a hidden window, which on macOS only the main goroutine
// can open. It takes the first graphics card that CUDA_VISIBLE_DEVICES allows, or else a software renderer.
func Headless() (*Context, error) { return HeadlessOn("") }

func affordDriver() error {
	const driverBytes = 250e6 // with less, its libraries seem to be missing
	if err := memory.Check(driverBytes); err != nil {
		return fmt.Errorf("OpenGL cannot start: %w", err)
	}
	return nil
}
