package app

import (
	"io"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/meshfile"
	"github.com/planet/planet/internal/outfile"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/terrain"
)

type meshCommand struct {
	Output string    `short:"o" required:"" placeholder:"FILE.ply" help:"The mesh to write."`
	Shot   shotFlags `embed:""`
}

func (*meshCommand) Help() string {
	return "With --at, it writes the very triangles that --lod draws there. Without, it writes the whole planet at --level."
}

func (c *meshCommand) Run(s *session) error {
	if err := checkOutput(c.Output, ".ply"); err != nil {
		return err
	}
	sh, err := c.Shot.shot(s)
	if err != nil {
		return err
	}
	if c.Shot.View.At == nil {
		sh.mesh.NewRefiner = func(t *terrain.Terrain, o gpu.Options) lod.Refiner { return uniform.New(t, o.Level) }
	}
	faces, err := s.drawnFaces(sh)
	if err != nil {
		return err
	}
	return outfile.Write(c.Output, func(w io.Writer) error { return meshfile.WritePLY(w, lod.Weld(faces), sh.world.Terrain.Radius()) })
}

// drawnFaces returns a shot's triangles once they have settled. Only a method on the GPU needs OpenGL for that.
func (s *session) drawnFaces(sh shot) ([]lod.Face, error) {
	if sh.mesh.NewRefiner != nil {
		refiner := sh.mesh.NewRefiner(sh.world.Terrain, sh.mesh.options)
		var mesh *lod.Mesh
		stats, err := lod.Settle(func() (stats lod.Stats, _ error) {
			mesh, stats = refiner.Refine(sh.frame.View, sh.mesh.target)
			return stats, nil
		})
		s.noteBudget(stats)
		return mesh.Faces(), err
	}
	context, err := gpu.Headless()
	if err != nil {
		return nil, err
	}
	defer context.Release()
	method, err := s.settled(sh.mesh, context.NewScene(sh.world.Terrain), sh.frame.View)
	if err != nil {
		return nil, err
	}
	return method.Capture()
}
