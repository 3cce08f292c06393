package app

import (
	"cmp"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/export/camerafile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/render"
)

// showError is the picture that the meter draws, not the renderer.
const showError render.Show = "error"

type renderCommand struct {
	Output      string       `short:"o" required:"" placeholder:"FILE.png|DIR" help:"The picture to write, or with --flight the folder. A picture carries its world and view, for --world."`
	Flight      *string      `placeholder:"NAME|FILE" help:"Write the numbered frames, at 60 a second, of a flight file or one of ${flights}, arch, cave."`
	Frames      *int         `placeholder:"N" help:"Write only those frames of the flight that \"planet bench --frames\" measures."`
	Shard       resume.Shard `placeholder:"I/N" help:"Write only the Ith of N equal parts of the flight's frames, for a job array. N is at most ${shards}."`
	Supersample int          `default:"1" placeholder:"N" help:"Average N by N samples for each pixel (default 1)."`
	Truth       truthFlags   `embed:"" group:"Ground truth"`
	Device      deviceFlag   `embed:""`
	Shot        shotFlags    `embed:""`
}

func (c *renderCommand) check() error {
	bytes := 4 // for each pixel
	if c.Shot.View.Show == showError {
		bytes = experiment.MeterBytes
	}
	pixels := c.Shot.View.Size.X * c.Shot.View.Size.Y
	switch err := cmp.Or(c.Truth.check(c.Shot.View.Show, c.Flight != nil),
		limits.Memory("size", pixels, c.Truth.plan(c.Flight != nil).memory(bytes))); {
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
	files := c.Truth.plan(c.Flight != nil)
	if c.Flight == nil {
		if err := files.checkBeside(s, c.Output); err != nil {
			return err
		}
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
	st := shotRenderer{
		shot: sh, files: files, supersample: c.Supersample, worldFile: sh.world.FileIn(folder),
		cameraFile: camerafile.NewPicture(sh.world.World, labelNames(), files.baseline),
	}
	if st.renderer, err = render.New(context, sh.world.World); err != nil {
		return err
	}
	if poses != nil {
		return st.film(s, c.Output, poses, poses.Stretches(given(c.Frames, len(poses))), c.Shard)
	}
	if err := st.still(s, c.Output); err != nil || sh.frame.Show != showError {
		return err
	}
	s.note("the error of %d pixels has a median of %.3g px, a 99th percentile of %.3g and a maximum of %.3g",
		st.reading.Pixels, st.reading.P50, st.reading.P99, st.reading.Max)
	return nil
}
