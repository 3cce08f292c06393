//go:build !windows

package bench

import "time"

// now is a clock for short spans.
func now() time.Time { return time.Now() }
