// Package background keeps slow work out of the window's frames.
package background

import "time"

// A Value is worked out again and again on another goroutine. None of its methods waits. At first it is zero.
type Value[T any] struct {
	latest  T
	pending chan T // nil unless work is under way
	started time.Time
}

// Latest returns the result of the last work that has ended.
func (v *Value[T]) Latest() T {
	select {
	case v.latest = <-v.pending:
		v.pending = nil
	default:
	}
	return v.latest
}

// Due reports whether the last work has ended, and began at least an interval ago.
func (v *Value[T]) Due(interval time.Duration) bool {
	v.Latest()
	return v.pending == nil && time.Since(v.started) >= interval
}

// Start begins work on the next value. The result of any that is under way is dropped.
func (v *Value[T]) Start(work func() T) {
	result := make(chan T, 1)
	v.pending, v.started = result, time.Now()
	go func() { result <- work() }()
}
