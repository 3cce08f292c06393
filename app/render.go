package app

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/fault"
	"github.com/planet/planet/internal/outfile"
	"github.com/planet/planet/internal/snapshot"
	"github.com/planet/planet/render"
)

type renderCommand struct {
	Output string    `short:"o" required:"" placeholder:"FILE.png" help:"The picture to write. It carries its world and view, for --world."`
	Shot   shotFlags `embed:""`
}

// checkOutput refuses an output file that cannot be written, or that lacks the ending of its format.
func checkOutput(path, ending string) error {
	if !strings.EqualFold(filepath.Ext(path), ending) {
		return fault.Input("--output is %q, but must end in %s", path, ending)
	}
	return outfile.Check(path)
}

func (c *renderCommand) Run(s *session) error {
	if err := checkOutput(c.Output, ".png"); err != nil {
		return err
	}
	sh, err := c.Shot.shot(s)
	if err != nil {
		return err
	}
	context, err := gpu.Headless()
	if err != nil {
		return err
	}
	defer context.Release() // and with it all that it holds
	renderer, err := render.New(context, sh.world.World)
	if err != nil {
		return err
	}
	method, err := s.settled(sh.mesh, renderer.Scene(), sh.frame.View)
	if err != nil {
		return err
	}
	if err := renderer.Draw(method, sh.frame); err != nil {
		return err
	}
	return outfile.Write(c.Output, func(w io.Writer) error {
		return snapshot.Write(w, renderer.Image(), snapshot.Notes{World: sh.world.File(), View: &sh.spot})
	})
}
