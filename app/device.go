package app

import (
	"fmt"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/input/badinput"
)

// deviceFlag belongs to each command that opens OpenGL without a window.
type deviceFlag struct {
	Device *string `placeholder:"N|TEXT" help:"The graphics card, by its number in \"planet doctor\" or a part of its name. The default is the first that CUDA_VISIBLE_DEVICES allows."`
}

// open returns a headless context. It warns if that is a software renderer which nobody asked for.
func (f deviceFlag) open(s *session) (*gpu.Context, error) {
	choice := strings.TrimSpace(given(f.Device, ""))
	if f.Device != nil && choice == "" {
		return nil, badinput.Errorf(
			"--device is empty, but must be a number or a part of a name from \"planet doctor\"")
	}
	context, err := gpu.HeadlessOn(choice)
	switch {
	case badinput.Is(err):
		return nil, fmt.Errorf("--device: %w", err)
	case err == nil && context.Software && f.Device == nil:
		s.note("warning: no graphics card can be used, so this falls back to the software renderer %s, which is slow; "+
			"--device %d chooses it without this warning", context.Renderer, context.Device)
	}
	return context, err
}

// check refuses a device that does not exist, for a command that opens it only later, or perhaps never.
func (f deviceFlag) check(s *session) error {
	if f.Device == nil {
		return nil
	}
	context, err := f.open(s)
	if err == nil {
		context.Release()
	}
	return err
}
