package app

import (
	"cmp"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"os"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/experiment/score"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/progress"
)

type scoreCommand struct {
	Mesh   string      `arg:"" help:"A .ply, .obj or .glb file. With --flight, a folder of them, each named with the number of its frame, from 0."`
	Flight *string     `placeholder:"NAME|FILE" help:"Measure each mesh from its frame of a flight file or one of ${flights}, and popping too."`
	JSON   bool        `name:"json" help:"Print JSON, with null for what was not measured."`
	Output *string     `short:"o" placeholder:"FILE.png" help:"Also draw each pixel's error, with cracks in white."`
	Error  float64     `default:"2" placeholder:"PX" help:"The error that this picture shows as yellow (default 2)."`
	Frame  frameFlags  `embed:"" group:"What the mesh's coordinates mean"`
	Camera cameraFlags `embed:"" group:"Choosing a view"`
}

type frameFlags struct {
	Axes   *score.Axes   `name:"frame" enum:"planet,local,camera" placeholder:"NAME" help:"planet: its axes, from its centre. local: east, north and up, from the ground under the eye. camera: right, down and forward, from the eye."`
	Origin *score.Origin `placeholder:"X,Y,Z|eye" help:"Another origin: the eye, or a position in the planet's frame, each part up to 1e11."`
	Scale  *float64      `placeholder:"TIMES" help:"What lengths in metres were multiplied by: 0.001 for kilometres."`
	Up     *score.Up     `enum:"y,z" placeholder:"y|z" help:"With y, the frame's (x, y, z) is stored as (x, z, -y). The default is y for .glb, and else z."`
}

func (*scoreCommand) Help() string {
	return "It prints the triangles, the error in pixels and the cracks, as the benchmark measures them. " +
		`Coordinates are metres in the planet's frame, unless the flags say otherwise, or a file of "planet export ` +
		`mesh" does. "planet export flight" gives the cameras, and "planet sample" the heights.`
}

func (c *scoreCommand) check(s *session) error {
	size := c.Camera.Size
	switch err := limits.Memory("size", size.X*size.Y, 2*experiment.MeterBytes); { // popping takes two pictures
	case err != nil || c.Output == nil:
		return err
	case c.Flight != nil:
		return badinput.Errorf("--output draws one mesh, so it cannot go with --flight")
	}
	return cmp.Or(checkOutput(*c.Output, ".png"), s.spareWorld(otherFile, *c.Output))
}

func (c *scoreCommand) Run(s *session) error {
	if err := c.check(s); err != nil {
		return err
	}
	w, poses, err := c.Camera.poses(s, c.Flight)
	if err != nil {
		return err
	}
	f := c.Frame
	scorer := &score.Scorer{
		Terrain: w.Terrain,
		Frame:   score.Frame{Axes: given(f.Axes, ""), Origin: f.Origin, Scale: given(f.Scale, 0), Up: given(f.Up, "")},
		Warn:    func(doubt string) { s.note("warning: %s", doubt) },
	}
	if c.Flight != nil {
		return c.flight(s, scorer, poses)
	}
	return c.still(s, scorer, poses[0])
}

func (c *scoreCommand) still(s *session, scorer *score.Scorer, pose flight.Pose) error {
	if info, err := os.Stat(c.Mesh); err == nil && info.IsDir() {
		return badinput.Errorf("%s is a folder, which needs --flight", c.Mesh)
	}
	still, err := scorer.Still(c.Mesh, pose.View(image.Point(c.Camera.Size)))
	if err == nil && c.Output != nil {
		err = outfile.Write(*c.Output, func(file io.Writer) error { return png.Encode(file, still.Map(c.Error)) })
	}
	if err != nil {
		return err
	}
	return c.print(s, &still.Figures)
}

func (c *scoreCommand) flight(s *session, scorer *score.Scorer, poses flight.Flight) error {
	meshes, err := score.List(c.Mesh, len(poses))
	if err != nil {
		return err
	}
	bar := progress.New(s.stderr, len(meshes), "frames")
	figures, err := scorer.Flight(meshes, poses, image.Point(c.Camera.Size), bar.Set)
	if bar.Close(); err != nil {
		return err
	}
	return c.print(s, figures)
}

func (c *scoreCommand) print(s *session, figures interface{ Text() string }) error {
	if !c.JSON {
		_, err := io.WriteString(s.stdout, figures.Text())
		return err
	}
	encoder := json.NewEncoder(s.stdout)
	encoder.SetIndent("", " ")
	return encoder.Encode(figures)
}
