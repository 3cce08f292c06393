//go:build !hiddenwindow

package gpu

/*
#cgo LDFLAGS: -ldl -Wl,--as-needed
#include <stdlib.h>
#include "headless_linux.h"
*/
import "C"

import (
	"errors"
	"unsafe"

	"github.com/planet/planet/internal/fault"
)

// openHeadless makes a context current through EGL.
func openHeadless() (platformContext, error) {
	var opened C.PlanetContext
	switch C.planetOpen(&opened) { //nolint:gocritic // it faults the code that cgo writes here
	case C.PLANET_NO_DRIVER:
		return platformContext{}, errors.New("no OpenGL driver was found. " + fault.DriverAdvice())
	case C.PLANET_TOO_OLD:
		return platformContext{}, errors.New("OpenGL 4.1 is needed, but this machine's driver is older. " + fault.DriverAdvice())
	}
	procAddress := func(name string) unsafe.Pointer {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		return C.planetProcAddress(text)
	}
	return platformContext{procAddress, func() { C.planetClose(opened) }}, nil
}
