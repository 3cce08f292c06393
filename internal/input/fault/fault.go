// Package fault tells the user's mistakes from other failures, so that the command can exit with 2 or with 1.
// It also has the advice that errors of several packages share.
package fault

import (
	"errors"
	"fmt"
	"runtime"
)

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// Input is like fmt.Errorf, and marks the error as caused by bad usage or input.
func Input(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// IsInput reports whether err, or one that it wraps, came from [Input].
func IsInput(err error) bool {
	_, ok := errors.AsType[inputError](err)
	return ok
}

// DriverAdvice says how to get an OpenGL driver that is new enough.
func DriverAdvice() string {
	if runtime.GOOS != "linux" {
		return "Install your graphics card's own driver"
	}
	return "Install your graphics card's driver, or for a software one on Debian or Ubuntu: " +
		"sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri"
}
