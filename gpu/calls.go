package gpu

/*
#include <stdlib.h>
#include "calls.h"
*/
import "C"

import (
	"runtime/cgo"
	"unsafe"
)

// Calls counts the OpenGL calls that cost a graphics card much and a software renderer nothing. They are counted where
// the bindings enter the driver, so those that a method makes by itself are among them.
type Calls struct {
	// Waits block until the GPU has caught up: glFinish, a wait on a fence, and any read of a query, a buffer or
	// pixels. A read does not count if a poll has just found its query or fence ready.
	Waits int
	// Uploads write to a buffer: with data from the CPU, by mapping it, or by a copy from another.
	Uploads int
}

// Sub returns the calls made since an earlier count.
func (c Calls) Sub(earlier Calls) Calls {
	return Calls{c.Waits - earlier.Waits, c.Uploads - earlier.Uploads}
}

// Add returns the sum of two counts.
func (c Calls) Add(other Calls) Calls {
	return Calls{c.Waits + other.Waits, c.Uploads + other.Uploads}
}

// Calls returns the running count. Only the difference between two has a meaning.
func (c *Context) Calls() Calls {
	calls := C.planetCalls()
	return Calls{int(calls.waits), int(calls.uploads)}
}

// OnWait has a function called before each call that waits, in place of any earlier one; nil is none. The function
// may use OpenGL, and its own waits are not counted.
func (c *Context) OnWait(before func()) {
	if c.onWait != 0 {
		c.onWait.Delete()
	}
	if c.onWait = 0; before != nil {
		c.onWait = cgo.NewHandle(before)
	}
	C.planetOnWait(C.uintptr_t(c.onWait))
}

//export planetBeforeWait
func planetBeforeWait(handle C.uintptr_t) { cgo.Handle(handle).Value().(func())() }

// counting wraps a way to find the driver's functions, so that it finds the stand-ins of calls.c.
func counting(procAddress func(name string) unsafe.Pointer) func(name string) unsafe.Pointer {
	return func(name string) unsafe.Pointer {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		return C.planetCounted(text, procAddress(name))
	}
}
