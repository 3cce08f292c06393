package app

import (
	"cmp"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/internal/tiles"
)

const maxTiles = 1_000_000

type tilesCommand struct {
	Output    string         `short:"o" required:"" placeholder:"DIR" help:"The folder to write. Given again, it resumes."`
	Zoom      int            `required:"" placeholder:"N" help:"The deepest zoom. Its tiles are 180° over 2 to the N wide, and have 256 pixels a side."`
	Region    *coords.Region `placeholder:"S,W,N,E" help:"Only the tiles that overlap this part of the globe, in degrees. It may cross the date line."`
	GlobeZoom int            `default:"0" placeholder:"N" help:"With --region, the zoom down to which the rest of the planet is written too (default 0)."`
	Shard     resume.Shard   `placeholder:"I/N" help:"Write only the Ith of N parts of the tiles, from 1. N is at most ${shards}."`
	Site      websiteFlags   `embed:""`
}

func (c *tilesCommand) coverage() (tiles.Coverage, error) {
	coverage := tiles.Coverage{Region: given(c.Region, coords.Globe()), GlobeZoom: c.GlobeZoom, Zoom: c.Zoom}
	if c.GlobeZoom > c.Zoom {
		return coverage, badinput.Errorf("--globe-zoom is %d, but cannot be deeper than --zoom %d", c.GlobeZoom, c.Zoom)
	}
	if n := coverage.Count(); n > maxTiles {
		return coverage, badinput.Errorf("--zoom %d makes %d tiles, but an export may have at most %d; lower it, or "+
			"choose a smaller --region", c.Zoom, n, maxTiles)
	}
	return coverage, nil
}

func (c *tilesCommand) Run(s *session) error {
	coverage, err := c.coverage()
	if err := cmp.Or(err, outfile.CheckFolder(c.Output)); err != nil {
		return err
	}
	library, err := c.Site.library()
	if err != nil {
		return err
	}
	defer library.Close()
	w, err := s.openWorld()
	if err != nil {
		return err
	}
	site, err := c.Site.site(w, coverage, library)
	if err != nil {
		return err
	}
	export, err := site.BeginExport(c.Output, c.Shard)
	if err != nil {
		return err
	}
	defer export.End()
	if export.Kept > 0 {
		s.note("keeping %d finished tiles", export.Kept)
	}
	bar := progress.New(s.stderr, len(export.Remaining), "tiles")
	defer bar.Close()
	return export.Write(bar.Set)
}
