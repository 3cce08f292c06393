// Package versioned reads the version of a JSON file before the rest, whose layout a later planet may have changed.
package versioned

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// ErrNone means that a file is JSON, but not an object with a version from 1 on.
var ErrNone = errors.New(`it has no "version" that is a whole number from 1 on`)

// Check returns an error unless a file is a JSON object whose "version" is from 1 to the newest.
func Check(file []byte, newest int) error {
	var head struct{ Version float64 }
	err := json.Unmarshal(file, &head)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not JSON: %w", 1+bytes.Count(file[:syntax.Offset], []byte("\n")), err)
	}
	switch {
	case head.Version > float64(newest):
		return fmt.Errorf("its version is %v, but this planet only knows up to %d; the file needs a newer planet",
			head.Version, newest)
	case head.Version < 1 || head.Version != float64(int(head.Version)):
		return ErrNone
	}
	return nil
}
