package experiment

import (
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32  = syscall.NewLazyDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	frequency = ask(kernel32.NewProc("QueryPerformanceFrequency"))
)

func ask(function *syscall.LazyProc) (answer int64) {
	_, _, _ = function.Call(uintptr(unsafe.Pointer(&answer))) // neither function fails
	return answer
}

// now is a clock for short spans. Go's own ticks only about once a millisecond on Windows.
func now() time.Time {
	ticks := ask(counter)
	return time.Unix(ticks/frequency, ticks%frequency*int64(time.Second)/frequency)
}
