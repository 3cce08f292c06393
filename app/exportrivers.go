package app

import (
	"cmp"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/export/riverfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/output/outfile"
)

type riversCommand struct {
	Output       string         `short:"o" required:"" placeholder:"FILE.geojson" help:"The file to write."`
	Region       *coords.Region `placeholder:"S,W,N,E" help:"A part of the globe, in degrees. It may cross the date line."`
	MinDischarge *float64       `placeholder:"N" help:"Leave out streams with less than N m³/s. The default is 10 for each million km² of the region."`
}

func (c *riversCommand) Run(s *session) error {
	if err := cmp.Or(checkOutput(c.Output, ".geojson"), s.spareWorld(otherFile, c.Output)); err != nil {
		return err
	}
	w, err := s.openWorld()
	if err != nil {
		return err
	}
	if !w.Terrain.HasRivers() {
		return badinput.Errorf("this world has no rivers; they need --preset terra, with its sea and no global --dem")
	}
	region, radius := given(c.Region, coords.Globe()), w.Terrain.Radius()
	squareMetres := radius * radius * mgl64.DegToRad(region.East-region.West) *
		(math.Sin(mgl64.DegToRad(region.North)) - math.Sin(mgl64.DegToRad(region.South)))
	least, count := given(c.MinDischarge, 10*squareMetres/1e12), 0
	err = outfile.Write(c.Output, func(file io.Writer) (err error) {
		count, err = riverfile.Write(file, w.Terrain, region, least)
		return err
	})
	if err == nil && count == 0 {
		s.note("warning: no stream in the region has %.3g m³/s", least)
	}
	return err
}
