package app

import (
	"image"
	"slices"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/viewer"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/world"
)

type flyCommand struct {
	Flight     *string   `placeholder:"NAME|FILE" help:"Start by playing a flight file, or one of ${flights}, arch, cave."`
	FullScreen bool      `name:"fullscreen" help:"Fill the screen."`
	VSync      bool      `name:"vsync" default:"true" negatable:"" help:"Wait for the screen's refresh (the default)."`
	MaxFPS     int       `name:"max-fps" placeholder:"N" help:"Draw at most this many frames a second. The default, 0, is no cap."`
	Shot       shotFlags `embed:""`
}

func (*flyCommand) Help() string {
	return "Drag to turn, scroll to zoom, and double-click to fly to a spot. H lists the keys. The --world file " +
		"reloads when it is saved."
}

func (c *flyCommand) Run(s *session) error {
	if err := limits.Frame(image.Point(c.Shot.View.Size)); err != nil {
		return err
	}
	if c.Shot.View.Intrinsics != nil {
		return badinput.Errorf("--intrinsics are for a picture of one size, which a window is not; use --fov")
	}
	sh, err := c.Shot.shot(s)
	if err != nil {
		return err
	}
	sh.frame.Lens = lod.Lens{} // a picture given as --world may have brought one
	options := viewer.Options{
		World: sh.world.World, WorldFile: given(s.world.File, ""), Frame: sh.frame,
		Target: sh.mesh.target, Methods: s.methods, MethodOptions: sh.mesh.options,
		FullScreen: c.FullScreen, VSync: c.VSync, MaxFPS: c.MaxFPS, Output: s.stdout, Messages: s.stderr,
		OnSignal: func(save func()) { s.onSignal.Store(&save) },
		Reload: func() (*world.World, error) {
			s.stored = nil
			w, err := s.openWorld()
			return w.World, err
		},
	}
	if options.Method = slices.Index(methods.Names(s.methods), sh.mesh.Name); options.Method < 0 { // it has parameters
		options.Method, options.Methods = 0, slices.Concat([]gpu.Registration{sh.mesh.Registration}, s.methods)
	}
	if options.Flight, err = c.Shot.View.route(c.Flight, sh); err != nil {
		return err
	}
	return viewer.Run(options)
}
