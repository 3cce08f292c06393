package app

import (
	"cmp"
	"image/png"
	"io"
	"strconv"

	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/world"
)

type sheetCommand struct {
	Output string   `short:"o" required:"" placeholder:"FILE.png" help:"The picture to write."`
	Seeds  []string `xor:"seeds" placeholder:"A,B" help:"The seeds to show, at most ${sheet}. Write a comma in a seed as \\,."`
	Count  *int     `xor:"seeds" placeholder:"N" help:"Show N whole numbers from --seed on, or from 1 (default 16)."`
}

func (c *sheetCommand) seeds(s *session) (seeds []string, err error) {
	switch {
	case len(c.Seeds) > limits.SheetSeeds:
		return nil, badinput.Errorf("--seeds has %d seeds, but a sheet may have at most %d",
			len(c.Seeds), limits.SheetSeeds)
	case c.Seeds != nil && s.world.Seed != nil:
		return nil, badinput.Errorf("--seeds cannot go with --seed")
	case c.Seeds != nil:
		return c.Seeds, nil
	}
	first := int64(1)
	if s.world.Seed != nil {
		chosen, err := s.readSpec()
		if err != nil {
			return nil, err
		}
		first = chosen.Seed.Int64()
	}
	for i := range int64(given(c.Count, 16)) {
		seeds = append(seeds, strconv.FormatInt(first+i, 10))
	}
	return seeds, nil
}

func (c *sheetCommand) Run(s *session) error {
	if err := cmp.Or(checkOutput(c.Output, ".png"), s.spareWorld(otherFile, c.Output)); err != nil {
		return err
	}
	seeds, err := c.seeds(s)
	if err != nil {
		return err
	}
	bar := progress.New(s.stderr, len(seeds), "worlds")
	defer bar.Close()
	sheet, err := mapfile.Sheet(len(seeds), func(i int) (*world.World, error) {
		s.world.Seed = &seeds[i]
		w, err := s.openWorld()
		bar.Set(i + 1)
		return w.World, err
	})
	if err != nil {
		return err
	}
	return outfile.Write(c.Output, func(w io.Writer) error { return png.Encode(w, sheet) })
}
