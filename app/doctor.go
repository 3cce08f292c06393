package app

import (
	"errors"
	"fmt"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/experiment/selftest"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/render"
)

type doctorCommand struct {
	Device deviceFlag `embed:""`
}

func (*doctorCommand) Help() string {
	return "It fails if there is no OpenGL, or if a method that this driver should run does not pass. " +
		"A window is drawn by the card that drives its screen, which on Linux may be another than the one tested."
}

func (c *doctorCommand) Run(s *session) (err error) {
	if err := c.Device.check(s); badinput.Is(err) {
		return err
	}
	w, err := s.openWorld()
	if err != nil {
		return err
	}
	var unwritten error
	say := func(topic, format string, args ...any) {
		_, err := fmt.Fprintf(s.stdout, "%-16s %s\n", topic, fmt.Sprintf(format, args...))
		unwritten = errors.Join(unwritten, err)
	}
	setup := experiment.Describe(gpu.Device{}, "")
	say("program", "%s, %s %s", version(), setup.Go, setup.System)
	say("processor", "%s, %d threads", setup.CPU, setup.Threads)
	say("noise kernel", "%s", setup.Kernel)
	for _, d := range gpu.Devices() {
		say("device", "%s", d)
	}
	context, err := c.Device.open(s)
	if err != nil {
		say("driver", "none: only world, sample, export and bench noise work, and those on the CPU")
		return err
	}
	defer context.Release()
	say("driver", "%s, OpenGL %s, by %s, on device %d",
		context.Renderer, context.Version, context.Vendor, context.Device)
	if context.Software {
		say("", "This is a software renderer: all is right, but slow, and its times say nothing about a GPU.")
	}
	say("timer", "%s", experiment.ChooseTimer(context))
	renderer, err := render.New(context, w.World)
	if err != nil {
		return err
	}
	defer renderer.Release()
	var broken []string
	for _, m := range s.methods {
		switch err := selftest.Quick(renderer, m, methods.IsAdaptive(m)); {
		case err == nil:
			say(m.Name, "works")
		case errors.Is(err, errors.ErrUnsupported):
			say(m.Name, "not available: %v", err)
		default:
			say(m.Name, "FAILS: %v", err)
			broken = append(broken, m.Name)
		}
	}
	if len(broken) > 0 {
		return fmt.Errorf("the self-test failed for %s", strings.Join(broken, ", "))
	}
	return unwritten
}
