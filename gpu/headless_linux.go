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

	"github.com/planet/planet/internal/system/driverhelp"
)

// platformDevices returns EGL's devices.
func platformDevices() (devices []device) {
	list := make([]C.PlanetDevice, C.PLANET_MAX_DEVICES)
	for _, d := range list[:C.planetDevices(unsafe.SliceData(list))] {
		start := func() (platformContext, error) { return openEGL(d) }
		devices = append(devices, device{nvidia: d.nvidia != 0, cuda: int(d.cuda), start: start})
	}
	return devices
}

func openEGL(d C.PlanetDevice) (platformContext, error) {
	var opened C.PlanetContext
	switch C.planetOpen(d, &opened) { //nolint:gocritic // it faults the code that cgo writes here
	case C.PLANET_NO_DRIVER:
		return platformContext{}, errNoDriver
	case C.PLANET_TOO_OLD:
		return platformContext{}, errors.New("OpenGL 4.1 is needed, but this machine's driver is older. " +
			driverhelp.Advice())
	}
	procAddress := func(name string) unsafe.Pointer {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		return C.planetProcAddress(text)
	}
	return platformContext{procAddress, func() { C.planetClose(opened) }}, nil
}
