package app

import (
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
	"github.com/planet/planet/terrain"
)

// shotFlags are those of the commands that look at a world from one place.
type shotFlags struct {
	View viewFlags `embed:"" group:"Choosing a view"`
	Mesh meshFlags `embed:"" group:"Choosing a mesh"`
}

// A shot is a world, a view of it, and the way to mesh it.
type shot struct {
	world     choice
	viewpoint viewpoint.Viewpoint
	frame     render.Frame
	mesh      meshing
}

func (f *shotFlags) shot(s *session) (sh shot, err error) {
	if sh.mesh, err = f.Mesh.meshing(s); err != nil {
		return sh, err
	}
	if sh.world, err = s.openWorld(); err != nil {
		return sh, err
	}
	if sh.viewpoint, sh.frame, err = f.View.frame(sh.world); err != nil {
		return sh, err
	}
	if depth := burial(sh.world.Terrain, sh.world.atlas(), sh.frame.Camera); depth > 0 {
		s.note(
			"warning: the eye is %.4g m under the ground, which cannot be seen from below; raise the altitude of --at",
			depth)
	}
	return sh, nil
}

// burial returns the metres by which an eye is under the ground. That is 0 above it, and in a cave.
func burial(t *terrain.Terrain, atlas *formation.Atlas, c lod.Camera) float64 {
	if depth := t.Height(c.Over) - c.Height; depth > 0 && !atlas.InCave(c.Eye(t.Radius())) {
		return depth
	}
	return 0
}
