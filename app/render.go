package app

import (
	"cmp"
	"image"
	"io"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
)

// showError is the picture that the meter draws, not the renderer.
const showError render.Show = "error"

type renderCommand struct {
	Output      string       `short:"o" required:"" placeholder:"FILE.png|DIR" help:"The picture to write, or with --flight the folder. A picture carries its world and view, for --world."`
	Flight      *string      `placeholder:"NAME|FILE" help:"Write the numbered frames, at 60 a second, of a flight file or one of ${flights}."`
	Frames      *int         `placeholder:"N" help:"Write only those frames of the flight that \"planet bench --frames\" measures."`
	Shard       resume.Shard `placeholder:"I/N" help:"Write only the Ith of N equal parts of the flight's frames, for a job array. N is at most ${shards}."`
	Supersample int          `default:"1" placeholder:"N" help:"Average N by N samples for each pixel (default 1)."`
	Device      deviceFlag   `embed:""`
	Shot        shotFlags    `embed:""`
}

func (c *renderCommand) check() error {
	bytes := 4 // for each pixel
	if c.Shot.View.Show == showError {
		bytes = experiment.MeterBytes
	}
	switch err := limits.Memory("size", c.Shot.View.Size.X*c.Shot.View.Size.Y, bytes); {
	case err != nil:
		return err
	case c.Flight == nil && (c.Frames != nil || c.Shard != resume.Shard{}):
		return badinput.Errorf("--frames and --shard need --flight")
	case c.Flight == nil:
		return checkOutput(c.Output, ".png")
	}
	return outfile.CheckFolder(c.Output)
}

func (c *renderCommand) Run(s *session) error {
	if err := cmp.Or(c.check(), s.spareWorld(pictureFile, c.Output)); err != nil {
		return err
	}
	sh, err := c.Shot.shot(s)
	if err != nil {
		return err
	}
	poses, err := c.Shot.View.route(c.Flight, sh)
	if err != nil {
		return err
	}
	context, err := c.Device.open(s)
	if err != nil {
		return err
	}
	defer context.Release() // and with it all that it holds
	folder := c.Output
	if poses == nil {
		folder = folderOf(c.Output)
	}
	st := shotRenderer{shot: sh, supersample: c.Supersample, worldFile: sh.world.FileIn(folder)}
	if st.renderer, err = render.New(context, sh.world.World); err != nil {
		return err
	}
	if poses != nil {
		return st.film(s, c.Output, poses, poses.Stretches(given(c.Frames, len(poses))), c.Shard)
	}
	if st.method, err = s.settled(sh.mesh, st.renderer.Scene(), sh.frame.View); err != nil {
		return err
	}
	if err := st.write(c.Output); err != nil || sh.frame.Show != showError {
		return err
	}
	s.note("the error of %d pixels has a median of %.3g px, a 99th percentile of %.3g and a maximum of %.3g",
		st.reading.Pixels, st.reading.P50, st.reading.P99, st.reading.Max)
	return nil
}

// A shotRenderer renders a shot, and writes its pictures.
type shotRenderer struct {
	shot
	supersample int
	worldFile   []byte
	renderer    *render.Renderer
	method      gpu.Method
	reading     meter.Reading // of the last picture of errors
}

func (st *shotRenderer) write(path string) error {
	picture, err := st.picture()
	if err != nil {
		return err
	}
	return outfile.Write(path, func(w io.Writer) error {
		return pngmeta.Write(w, picture, st.notes())
	})
}

func (st *shotRenderer) picture() (image.Image, error) {
	if st.frame.Show != showError {
		return st.renderer.Still(st.method, st.frame, st.supersample)
	}
	faces, err := st.method.Capture()
	if err != nil {
		return nil, err
	}
	picture := meter.Draw(faces, st.frame.View, st.world.Terrain.Radius())
	errors := picture.Errors(st.world.Terrain)
	st.reading = meter.Read(errors)
	return picture.Map(errors, picture.Cracks(), st.mesh.target.Error), nil
}
