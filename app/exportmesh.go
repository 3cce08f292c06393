package app

import (
	"cmp"
	"io"
	"math"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/export/mesher"
	"github.com/planet/planet/internal/export/meshfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/terrain"
)

type meshCommand struct {
	Output     string         `short:"o" required:"" placeholder:"FILE" help:"The mesh to write: .ply, .glb, .obj or .stl."`
	MaxError   *length        `placeholder:"LENGTH" help:"Refine the planet or the region until sampling finds it nowhere farther from the ground than this."`
	Region     *coords.Region `placeholder:"S,W,N,E" help:"A part of the globe, in degrees. As .stl it gets walls and a base, for printing."`
	Exaggerate float64        `default:"1" placeholder:"TIMES" help:"Multiply heights."`
	Scale      float64        `default:"1" placeholder:"TIMES" help:"Multiply all lengths. With 1e-5, a unit of the file is 100 km."`
	Frame      *string        `enum:"planet,local" placeholder:"NAME" help:"planet, or local for an origin at the region or under the eye. The default is local for those as .glb or .stl, whose numbers are too short for planet."`
	Formations bool           `help:"Add the arches, caves and the like of the view or the region."`
	NoWater    bool           `help:"Leave the sea, lakes and rivers out of a view's .glb. No other mesh has them."`
	Device     deviceFlag     `embed:""`
	Shot       shotFlags      `embed:""`
}

func (*meshCommand) Help() string {
	return "With --at, it writes the very triangles that --lod draws there, and in .glb the camera and the " +
		"water too. Without, it writes the whole planet or --region, at --level or --max-error."
}

func (c *meshCommand) check() error {
	view := c.Shot.View.At != nil
	switch {
	case view && (c.MaxError != nil || c.Region != nil):
		return badinput.Errorf("--at cannot go with --max-error or --region; a view has --error, in pixels")
	case !view && c.Region == nil && given(c.Frame, "") == "local":
		return badinput.Errorf("--frame local needs --at or --region")
	case c.Shot.Mesh.MaxTriangles != nil && (c.MaxError != nil || c.Region != nil):
		return badinput.Errorf("--max-triangles cannot go with --max-error or --region")
	}
	if !view && c.MaxError == nil && c.Region == nil {
		return affordLevel(c.Shot.Mesh.Level)
	}
	return nil
}

func (c *meshCommand) Run(s *session) error {
	write, err := byEnding(c.Output, meshfile.Writers)
	if err := cmp.Or(err, c.check(), c.checkFormations(),
		s.spareWorld(otherFile, c.Output), c.Device.check(s)); err != nil {
		return err
	}
	sh, err := c.Shot.shot(s)
	if err != nil {
		return err
	}
	mesh, err := c.mesh(s, sh)
	if err != nil {
		return err
	}
	ground, err := c.addFormations(s, sh, mesh)
	if err != nil {
		return err
	}
	model, err := c.place(s, sh, mesh)
	if err != nil {
		return err
	}
	model.Outcrops = mesh.Triangles[ground:]
	if c.Shot.View.At != nil && endingOf(c.Output) == ".glb" {
		c.addScene(sh, model)
	}
	if err := outfile.Write(c.Output, func(w io.Writer) error { return write(w, model) }); err != nil {
		return err
	}
	if size := model.Size(); c.Scale != 1 {
		s.note("the model has %d triangles, and measures %.4g by %.4g by %.4g",
			model.Triangles(), size[0], size[1], size[2])
	}
	return nil
}

func (c *meshCommand) mesh(s *session, sh shot) (mesh *lod.Mesh, err error) {
	const coarseCells, coarseLevel = 32, 2 // enough to follow a parallel, and to estimate the size by
	t := sh.world.Terrain
	switch {
	case c.Region != nil && c.MaxError == nil:
		return mesher.Grid(t, *c.Region, 2<<c.Shot.Mesh.Level), nil
	case c.Region != nil:
		mesh = mesher.Grid(t, *c.Region, coarseCells)
	case c.MaxError != nil:
		mesh = uniform.Build(t, coarseLevel)
	default:
		if c.Shot.View.At == nil {
			sh.mesh.NewRefiner = func(t *terrain.Terrain, o gpu.Options) lod.Refiner { return uniform.New(t, o.Level) }
		}
		faces, err := s.drawnFaces(sh, c.Device)
		if err == nil && len(faces) == 0 {
			err = badinput.Errorf("no ground is in view; change --look, or add --no-cull")
		}
		return lod.Weld(faces), err
	}
	bar := progress.New(s.stderr, 100, "percent")
	defer bar.Close()
	report := func(share float64) { bar.Set(int(math.Ceil(100 * share))) }
	if err := mesher.Refine(t, mesh, float64(*c.MaxError), report); err != nil {
		return nil, badinput.Errorf("--max-error is too small: %w; raise it, or choose a smaller --region", err)
	}
	return mesh, nil
}

func (c *meshCommand) place(s *session, sh shot, mesh *lod.Mesh) (*meshfile.Model, error) {
	radius, ending := sh.world.Terrain.Radius(), endingOf(c.Output)
	for _, v := range mesh.Vertices {
		if c.Exaggerate*float64(v.Height) <= -radius {
			return nil, badinput.Errorf("--exaggerate is %v, which takes low ground through the planet's centre",
				c.Exaggerate)
		}
	}
	patch := c.Region != nil && *c.Region != coords.Globe()
	frame, centre := "planet", sh.frame.Over
	if c.Region != nil {
		centre = icosphere.At(c.Region.Centre().Latitude, c.Region.Centre().Longitude)
	}
	if (patch || c.Shot.View.At != nil) && (ending == ".glb" || ending == ".stl") {
		frame = "local"
	}
	if given(c.Frame, frame) == "planet" {
		return meshfile.NewModel(sh.world.World, mesh, c.Exaggerate, meshfile.PlanetFrame(c.Scale)), nil
	}
	// The origin is on the ground, where float32 then has its finest steps.
	height := c.Exaggerate * sh.world.Terrain.Height(centre)
	model := meshfile.NewModel(sh.world.World, mesh, c.Exaggerate, meshfile.LocalFrame(centre, radius+height, c.Scale))
	if patch && ending == ".stl" {
		if err := model.Solidify(); err != nil {
			return nil, badinput.Errorf(
				"--region: %w; choose a smaller one, or add --frame planet for the open surface", err)
		}
	}
	latitude, longitude := centre.LatLon()
	s.note("the origin is on the ground at %.8f,%.8f, at a height of %.3f m", latitude, longitude, height)
	return model, nil
}

// addScene gives a view's model its camera and its water.
func (c *meshCommand) addScene(sh shot, model *meshfile.Model) {
	if model.Camera = &sh.frame.View; c.NoWater {
		return
	}
	if water := mesher.Water(sh.world.Terrain, sh.frame.View, sh.mesh.target); len(water.Triangles) > 0 {
		model.Water = meshfile.NewModel(sh.world.World, water, c.Exaggerate, model.Placement)
	}
}

// drawnFaces returns a shot's triangles once they have settled. Only a method on the GPU needs OpenGL for that.
func (s *session) drawnFaces(sh shot, device deviceFlag) ([]lod.Face, error) {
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
	context, err := device.open(s)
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
