package app

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/fault"
	"github.com/planet/planet/internal/flight"
	"github.com/planet/planet/internal/outfile"
	"github.com/planet/planet/internal/progress"
	"github.com/planet/planet/internal/snapshot"
	"github.com/planet/planet/internal/spot"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
)

// showError is the picture that the meter draws, not the renderer.
const showError render.Show = "error"

type renderCommand struct {
	Output string    `short:"o" required:"" placeholder:"FILE.png|DIR" help:"The picture to write, or with --flight the folder. A picture carries its world and view, for --world."`
	Flight *string   `placeholder:"NAME|FILE" help:"Write the numbered frames, at 60 a second, of a flight file or one of ${flights}."`
	Frames *int      `placeholder:"N" help:"Write only those frames of the flight that \"planet bench --frames\" measures."`
	Shot   shotFlags `embed:""`
}

// checkOutput refuses an output file that cannot be written, or that lacks the ending of its format.
func checkOutput(path, ending string) error {
	if !strings.EqualFold(filepath.Ext(path), ending) {
		return fault.Input("--output is %q, but must end in %s", path, ending)
	}
	return outfile.Check(path)
}

func (c *renderCommand) check() error {
	switch view := &c.Shot.View; {
	case c.Flight == nil && c.Frames != nil:
		return fault.Input("--frames needs --flight")
	case c.Flight == nil:
		return checkOutput(c.Output, ".png")
	case view.At != nil || view.Look != nil:
		return fault.Input("--flight gives the camera, so it cannot go with --at or --look")
	}
	return within("frames", given(c.Frames, 1), 1, flight.MaxFrames)
}

// route returns the poses of --flight, with --fov, --sun and --time applied, or none for a still.
func (c *renderCommand) route(sh shot) (flight.Flight, error) {
	if c.Flight == nil {
		return nil, nil
	}
	named, err := findFlight(*c.Flight)
	if err != nil {
		return nil, err
	}
	poses, err := named.Over(sh.world.Terrain)
	for i := range poses {
		p, lit := &poses[i], sh.spot
		if lit.Latitude, lit.Longitude = p.Over.LatLon(); c.Shot.View.Sun != nil {
			p.Sun = lit.Sun()
		}
		if c.Shot.View.FOV != nil {
			p.FOV = sh.spot.FOV
		}
		if c.Shot.View.Time != nil {
			p.Time += sh.spot.Time
		}
	}
	return poses, cmp.Or(err, outfile.Folder(c.Output))
}

func (c *renderCommand) Run(s *session) error {
	if err := c.check(); err != nil {
		return err
	}
	sh, err := c.Shot.shot(s)
	if err != nil {
		return err
	}
	poses, err := c.route(sh)
	if err != nil {
		return err
	}
	context, err := gpu.Headless()
	if err != nil {
		return err
	}
	defer context.Release() // and with it all that it holds
	st := studio{shot: sh}
	if st.renderer, err = render.New(context, sh.world.World); err != nil {
		return err
	}
	if poses != nil {
		return st.film(s, c.Output, poses, poses.Stretches(given(c.Frames, len(poses))))
	}
	if st.method, err = s.settled(sh.mesh, st.renderer.Scene(), sh.frame.View); err != nil {
		return err
	}
	if err := st.write(c.Output); err != nil || sh.frame.Show != showError {
		return err
	}
	s.note("the error of %d pixels has a median of %.3g px, a 99th percentile of %.3g and a maximum of %.3g", st.reading.Pixels, st.reading.P50, st.reading.P99, st.reading.Max)
	return nil
}

// A studio takes pictures of a shot.
type studio struct {
	shot
	renderer *render.Renderer
	method   gpu.Method
	reading  meter.Reading // of the last picture of errors
}

// film updates the mesh once a frame, as the viewer does, so the pictures show any lag and popping.
func (st *studio) film(s *session, folder string, poses flight.Flight, stretches []lod.Range) (err error) {
	total, done := 0, 0
	for _, r := range stretches {
		total += r.To - r.From
	}
	if st.method, err = s.settled(st.mesh, st.renderer.Scene(), poses[stretches[0].From].View(st.frame.Size)); err != nil {
		return err
	}
	bar := progress.New(s.stderr, total, "frames")
	defer bar.Close()
	for _, r := range stretches {
		if _, err := gpu.Settle(st.method, poses[max(r.From-1, 0)].View(st.frame.Size), st.mesh.target); err != nil {
			return err
		}
		for i := r.From; i < r.To; i++ {
			p := poses[i]
			st.frame.Camera, st.frame.Sun, st.frame.Time = p.Camera, p.Sun, p.Time
			st.spot = spot.Of(st.world.Terrain, p.Camera, p.Sun)
			st.spot.Time = p.Time
			if _, err := st.method.Update(st.frame.View, st.mesh.target); err != nil {
				return err
			}
			if err := st.write(filepath.Join(folder, fmt.Sprintf("%06d.png", i))); err != nil {
				return err
			}
			done++
			bar.Set(done)
		}
	}
	return nil
}

func (st *studio) write(path string) error {
	picture, err := st.picture()
	if err != nil {
		return err
	}
	return outfile.Write(path, func(w io.Writer) error {
		return snapshot.Write(w, picture, snapshot.Notes{World: st.world.File(), View: &st.spot})
	})
}

func (st *studio) picture() (image.Image, error) {
	if st.frame.Show != showError {
		if err := st.renderer.Draw(st.method, st.frame); err != nil {
			return nil, err
		}
		return st.renderer.Image(), nil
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
