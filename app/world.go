package app

import (
	"cmp"

	"github.com/planet/planet/internal/output/outfile"
)

type worldCommand struct {
	Output *string `short:"o" placeholder:"FILE" help:"Write to this file instead of standard output."`
}

func (c *worldCommand) Run(s *session) error {
	w, err := s.openWorld()
	if err != nil {
		return err
	}
	if c.Output == nil {
		_, err = s.stdout.Write(append(w.File(), w.OmittedKeyComments()...))
		return err
	}
	if err := cmp.Or(outfile.Check(*c.Output), s.spareWorld(worldFile, *c.Output)); err != nil {
		return err
	}
	return outfile.WriteBytes(*c.Output, append(w.FileIn(folderOf(*c.Output)), w.OmittedKeyComments()...))
}
