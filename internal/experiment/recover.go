package experiment

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

var errPanic = errors.New("panic")

// Recovering runs a method's code, and turns a panic into an error that says where it was raised. It then switches
// off what the code may have left on in OpenGL, so that the next method is not harmed.
func Recovering(context *gpu.Context, run func() error) (err error) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		err = fmt.Errorf("%w at %s: %v", errPanic, panicSite(), cause)
		gl.EndTransformFeedback()
		for _, feature := range []uint32{
			gl.RASTERIZER_DISCARD, gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND, gl.SCISSOR_TEST,
		} {
			gl.Disable(feature)
		}
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
		gl.UseProgram(0)
		_ = context.Err() // such as ending feedback that never began
	}()
	return run()
}

// panicSite returns the file and line of the panic that its caller is recovering from.
func panicSite() string {
	const ownFrames = 2 // this function and the deferred one
	for skip := ownFrames; ; skip++ {
		address, file, line, ok := runtime.Caller(skip)
		if !ok || !strings.HasPrefix(runtime.FuncForPC(address).Name(), "runtime.") {
			return fmt.Sprintf("%s:%d", filepath.Base(file), line)
		}
	}
}
