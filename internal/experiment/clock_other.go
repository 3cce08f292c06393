//go:build !windows

package experiment

import "time"

// now is a clock for short spans.
func now() time.Time { return time.Now() }
