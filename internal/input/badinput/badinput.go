// Package badinput tells the user's mistakes from other failures, so that the command can exit with 2 or with 1.
package badinput

import (
	"errors"
	"fmt"
	"io/fs"
)

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// Errorf is like fmt.Errorf, and marks the error as caused by bad usage or input.
func Errorf(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// Is reports whether err, or one that it wraps, came from [Errorf].
func Is(err error) bool {
	_, ok := errors.AsType[inputError](err)
	return ok
}

// WithoutPath is for messages that name the file themselves.
func WithoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
