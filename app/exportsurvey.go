package app

import (
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/export/sheet"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

type surveyCommand struct {
	Output      string         `short:"o" required:"" placeholder:"FILE.png" help:"The picture to write. The flags of each view are printed."`
	Count       int            `default:"12" placeholder:"N" help:"The number of places, each a row (default 12)."`
	Draw        int            `default:"1" placeholder:"N" help:"Which set of random places to take (default 1)."`
	Altitude    []length       `default:"2,300,10km,400km" placeholder:"A,B" help:"The heights above the ground, each a column (default 2,300,10km,400km)."`
	Size        pictureSize    `default:"480x270" placeholder:"WxH" help:"Size of each view in pixels (default 480x270)."`
	Quality     render.Quality `enum:"low,medium,high" default:"high" placeholder:"Q" help:"Of the shading: low, medium or high (default high)."`
	Supersample int            `default:"1" placeholder:"N" help:"Average N by N samples for each pixel (default 1)."`
	Device      deviceFlag     `embed:""`
}

func (c *surveyCommand) Run(s *session) error {
	size, columns := image.Point(c.Size), len(c.Altitude)
	if err := cmp.Or(checkOutput(c.Output, ".png"), s.spareWorld(otherFile, c.Output),
		limits.Memory("size", size.X*size.Y, 4*c.Count*columns)); err != nil {
		return err
	}
	w, err := s.openWorld()
	if err != nil {
		return err
	}
	context, err := c.Device.open(s)
	if err != nil {
		return err
	}
	defer context.Release() // and with it all that it holds
	renderer, err := render.New(context, w.World)
	if err != nil {
		return err
	}
	method, err := s.methods[0].Open(renderer.Scene(), gpu.Options{})
	if err != nil {
		return err
	}
	places := viewpoint.Random(w.Terrain, uint64(c.Draw), c.Count)
	bar, flags := progress.New(s.stderr, len(places)*columns, "views"), ""
	defer bar.Close()
	picture, err := sheet.New(len(places)*columns, columns, size, func(i int) (image.Image, string, error) {
		defer bar.Set(i + 1)
		at := places[i/columns].Raised(w.Terrain, float64(c.Altitude[i%columns]))
		frame := render.Frame{
			View: lod.View{Camera: at.Camera(w.Terrain), Size: size}, Sun: at.Sun(), Quality: c.Quality,
		}
		if _, err := gpu.Settle(method, frame.View, lod.Target{Error: 1}); err != nil {
			return nil, "", err
		}
		flags += at.Flags() + "\n"
		still, err := renderer.Still(method, frame, c.Supersample)
		from := fmt.Sprintf("%g m", at.Altitude)
		if at.Altitude >= 1000 {
			from = fmt.Sprintf("%g km", at.Altitude/1000)
		}
		return still, fmt.Sprintf("%.2f, %.2f from %s", at.Latitude, at.Longitude, from), err
	})
	if err != nil {
		return err
	}
	if err := outfile.Write(c.Output, func(w io.Writer) error { return png.Encode(w, picture) }); err != nil {
		return err
	}
	_, err = io.WriteString(s.stdout, flags)
	return err
}
