// Package xvfb gives tests a screen of their own.
package xvfb

import (
	"bufio"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// Start runs an X server for the rest of a test, and sets DISPLAY to it.
func Start(t *testing.T, args ...string) {
	t.Helper()
	server := exec.CommandContext(t.Context(), "Xvfb", append(args, "-displayfd", "1", "-screen", "0", "1024x768x24", "-noreset")...)
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) } // so that it removes its socket
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it reports the signal
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}
