package app

import (
	"github.com/planet/planet/internal/fault"
	"github.com/planet/planet/internal/viewer"
)

type flyCommand struct {
	Shot shotFlags `embed:""`
}

func (*flyCommand) Help() string { return "The controls are:\n\n" + viewer.Keys }

func (c *flyCommand) Run(s *session) error {
	if c.Shot.View.Show == showError {
		return fault.Input("--show error is too slow to fly with; use it with \"planet render\"")
	}
	sh, err := c.Shot.shot(s)
	if err != nil {
		return err
	}
	index, _ := s.findMethod(sh.mesh.Name)
	return viewer.Run(viewer.Options{
		World: sh.world.World, Frame: sh.frame, Messages: s.stderr,
		Target: sh.mesh.target, Methods: s.methods, Method: index, MethodOptions: sh.mesh.options,
	})
}
