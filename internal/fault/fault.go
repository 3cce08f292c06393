// Package fault tells the user's mistakes from other failures, so that the command can exit with 2 or with 1.
package fault

import (
	"errors"
	"fmt"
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
