package gpu

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/planet/planet/internal/memory"
)

// A platformContext is a current context, as the system gives it.
type platformContext struct {
	procAddress func(name string) unsafe.Pointer
	close       func()
}

// Headless opens a context to draw into textures with. It locks the calling goroutine to its thread until the context
// is released. On Linux it needs no display. Elsewhere it uses a hidden window, which on macOS only the main goroutine
// can open.
func Headless() (*Context, error) {
	const driverBytes = 250e6 // with less, its libraries seem to be missing
	if err := memory.Check(driverBytes); err != nil {
		return nil, fmt.Errorf("OpenGL cannot start: %w", err)
	}
	runtime.LockOSThread()
	opened, err := openHeadless()
	if err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	release := func() {
		opened.close()
		runtime.UnlockOSThread()
	}
	c, err := Attach(opened.procAddress)
	if err != nil {
		release()
		return nil, err
	}
	c.release = release
	return c, nil
}
