//go:build !linux

package gpu

import "errors"

// Headless fails, because this system has no EGL. Open a hidden window and call [Attach] instead.
func Headless() (*Context, error) {
	return nil, errors.New("OpenGL without a window is only available on Linux")
}
