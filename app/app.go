// Package app is the planet command. A program of your own can call [Main] with further methods of level of detail,
// which then work in every command.
package app

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/resume"
)

// A session is what every command runs with.
type session struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	methods        []gpu.Registration
	world          *worldFlags
	stored         *pngmeta.Notes // of --world, once that is read
	warned         map[string]bool
	onSignal       atomic.Pointer[func()] // saves what would be lost if a signal ended the program
}

// note tells the user of progress or a doubt.
func (s *session) note(format string, args ...any) {
	_, _ = fmt.Fprintf(s.stderr, "planet: "+format+"\n", args...) // there is nowhere to report a failure
}

// The exit statuses.
const (
	success   = 0
	failure   = 1
	badInput  = 2
	signalled = 128 // plus the signal's number, as shells report it
)

// Main runs the command line and exits. It must be called from the main goroutine. The extra methods are offered
// after planet's own.
func Main(extra ...gpu.Registration) {
	s := &session{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, methods: slices.Concat(methods.All(), extra)}
	go s.exitOnSignal(catchSignals())
	os.Exit(s.run(os.Args[1:]))
}

func catchSignals() <-chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // catching it would undo nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	return signals
}

func (s *session) exitOnSignal(signals <-chan os.Signal) {
	number, _ := (<-signals).(syscall.Signal)
	if save := s.onSignal.Load(); save != nil {
		(*save)()
	}
	outfile.Abandon()
	resume.Abandon()
	os.Exit(signalled + int(number))
}

func (s *session) run(args []string) (status int) {
	if err := methods.Check(s.methods); err != nil {
		s.note("%v", err)
		return failure
	}
	var cli commands
	done := false
	parser := s.parser(&cli, func() { done = true })
	if len(args) == 2 && args[0] == completeWord {
		for _, word := range s.complete(parser.Model.Node, args[1]) {
			_, _ = fmt.Fprintln(s.stdout, word) // the shell then offers nothing
		}
		return success
	}
	command, err := parser.Parse(joinValues(parser.Model.Node, args))
	if s.world = &cli.World; err == nil {
		err = checkLists(command)
	}
	switch {
	case done:
		return success
	case err != nil:
		s.note("%v\nRun \"planet --help\" or \"planet COMMAND --help\" for the flags.", err)
		return badInput
	}
	if err := command.Run(s); err != nil {
		s.note("%v", err)
		if badinput.Is(err) {
			return badInput
		}
		return failure
	}
	return success
}
