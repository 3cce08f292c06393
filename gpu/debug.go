package gpu

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Debug passes the driver's remarks to a function, from now on. Mesa's include the registers that each shader takes.
// Before a program is built, the function gets "building", its files and its defines. It needs OpenGL 4.3, and only one
// context of a process may use it.
func (c *Context) Debug(listen func(message string)) error {
	if !c.AtLeast(4, 3) {
		return fmt.Errorf("%w: debug output needs OpenGL 4.3", errors.ErrUnsupported)
	}
	c.listen = listen
	gl.Enable(gl.DEBUG_OUTPUT)
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DONT_CARE, gl.DONT_CARE, 0, nil, true)
	gl.DebugMessageCallback(func(_, _, _, _ uint32, _ int32, message string, _ unsafe.Pointer) { listen(message) }, nil)
	return nil
}

func (c *Context) announce(stages Stages) {
	if c.listen != nil {
		c.listen("building " + strings.Join(stages.Files, " ") + ": " + strings.Join(stages.Defines, ", "))
	}
}
