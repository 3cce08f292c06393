package app

import (
	"cmp"
	"image"
	"io"

	"github.com/planet/planet/internal/export/camerafile"
	"github.com/planet/planet/internal/output/outfile"
)

type flightCommand struct {
	Flight *string     `arg:"" optional:"" help:"A flight file, or one of ${flights}, arch, cave. Without it, the one camera of --at."`
	Output string      `short:"o" required:"" placeholder:"FILE.json" help:"The file to write."`
	Camera cameraFlags `embed:"" group:"Choosing a view"`
}

func (*flightCommand) Help() string {
	return "Each frame has width, height, K as in OpenCV, and planet_from_camera. A program can make a mesh for " +
		`each, and "planet score --flight" then measures those.`
}

func (c *flightCommand) Run(s *session) error {
	err := cmp.Or(checkOutput(c.Output, ".json"), s.spareWorld(otherFile, c.Output),
		spare("flight", []string{given(c.Flight, "")}, []string{c.Output}))
	if err != nil {
		return err
	}
	w, poses, err := c.Camera.poses(s, c.Flight)
	if err != nil {
		return err
	}
	return outfile.Write(c.Output, func(file io.Writer) error {
		return camerafile.Write(file, w.World, poses, image.Point(c.Camera.Size))
	})
}
