package gpu

/*
#cgo LDFLAGS: -ldl -Wl,--as-needed
#include <stdlib.h>
#include "headless_linux.h"
*/
import "C"

import (
	"errors"
	"runtime"
	"unsafe"
)

// Headless opens a context that needs no display and has no default framebuffer. It locks the calling goroutine to
// its thread until the context is released.
func Headless() (*Context, error) {
	runtime.LockOSThread()
	var opened C.PlanetContext
	switch C.planetOpen(&opened) { //nolint:gocritic // it faults the code that cgo writes here
	case C.PLANET_NO_DRIVER:
		runtime.UnlockOSThread()
		return nil, errors.New("no OpenGL driver was found. " + Advice)
	case C.PLANET_TOO_OLD:
		runtime.UnlockOSThread()
		return nil, errors.New("OpenGL 4.1 is needed, but this machine's driver is older. " + Advice)
	}
	release := func() {
		C.planetClose(opened)
		runtime.UnlockOSThread()
	}
	c, err := Attach(func(name string) unsafe.Pointer {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		return C.planetProcAddress(text)
	})
	if err != nil {
		release()
		return nil, err
	}
	c.release = release
	return c, nil
}
