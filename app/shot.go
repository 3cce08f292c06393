package app

import (
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/render"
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
	sh.viewpoint, sh.frame, err = f.View.frame(sh.world)
	if depth := sh.world.Terrain.Height(sh.frame.Over) - sh.frame.Height; err == nil && depth > 0 &&
		!sh.world.atlas().InCave(sh.frame.Eye(sh.world.Terrain.Radius())) {
		s.note(
			"warning: the eye is %.4g m under the ground, which cannot be seen from below; raise the altitude of --at",
			depth)
	}
	return sh, err
}
