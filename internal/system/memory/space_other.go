//go:build !linux

package memory

import "math"

// addressSpace returns no limit, as these systems enforce none.
func addressSpace() int64 { return math.MaxInt64 }
