package glwindow

import (
	"syscall"
	"testing"
	"time"
)

var strayed bool

// TestMain runs on the main goroutine, as the commands do.
func TestMain(m *testing.M) {
	for range 100 {
		woken := make(chan bool)
		time.AfterFunc(100*time.Microsecond, func() { close(woken) })
		<-woken // a goroutine that is not locked may go on in the thread that woke it
		strayed = strayed || syscall.Gettid() != syscall.Getpid()
	}
	m.Run()
}

func TestTheMainGoroutineKeepsTheFirstThread(t *testing.T) {
	if strayed {
		t.Error("it ran on another, where macOS allows no window")
	}
}
