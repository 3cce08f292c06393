package app

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/resume"
)

type mapCommand struct {
	Output string        `short:"o" required:"" placeholder:"FILE" help:"The map to write: .png, .tif or .raw. FILE.json beside it has the scale and offset."`
	Layer  mapfile.Layer `enum:"height,normal,slope,color,material,relief,water,discharge,temperature,moisture" default:"height" placeholder:"NAME" help:"One of ${enum} (default height). relief is an atlas picture. material as .png keeps the forest in alpha, so it looks transparent in a viewer."`
	Grid   gridFlags     `embed:""`
	Range  []length      `placeholder:"LOW,HIGH" help:"The heights that 16 bits span, as lengths. The default holds the whole map."`
	Tile   *int          `placeholder:"N" help:"Write tiles of N by N pixels, which share their borders. Given again, it resumes."`
	Shard  resume.Shard  `placeholder:"I/N" help:"Write only the Ith of N parts of the tiles, from 1. N is at most ${shards}."`
}

func (c *mapCommand) check(format mapfile.Format) error {
	switch engine := c.Grid.Engine; {
	case c.Shard.Of > 0 && c.Tile == nil:
		return badinput.Errorf("--shard needs --tile")
	case c.Range != nil && (len(c.Range) != 2 || c.Range[0] >= c.Range[1]):
		return badinput.Errorf("--range must be LOW,HIGH with LOW below HIGH, such as -500,9km")
	case (c.Range != nil || engine != nil) && (c.Layer != mapfile.Height || format == mapfile.TIFF):
		return badinput.Errorf("--range and --engine are for --layer height in a .png or .raw file")
	case given(engine, "") == unity && format != mapfile.Raw:
		return badinput.Errorf("--engine unity needs a .raw file")
	}
	return outfile.Check(c.sidecarPath())
}

func (c *mapCommand) Run(s *session) error {
	format, err := byEnding(c.Output, map[string]mapfile.Format{
		".png": mapfile.PNG, ".tif": mapfile.TIFF, ".tiff": mapfile.TIFF, ".raw": mapfile.Raw, ".r16": mapfile.Raw,
	})
	if err := cmp.Or(err, c.check(format)); err != nil {
		return err
	}
	w, err := s.openWorld()
	if err != nil {
		return err
	}
	g, err := c.Grid.grid(w, c.Tile)
	if err != nil {
		return err
	}
	style := &mapfile.Style{
		World: w.World, WorldFile: w.FileIn(folderOf(c.Output)), Layer: c.Layer, Format: format,
		BottomUp: given(c.Grid.Engine, "") == unity,
	}
	files, err := c.files(style, &g)
	if err != nil {
		return err
	}
	c.setScale(style, &g)
	notes := sidecar{
		sidecarVersion, c.Layer, c.Layer.Bands(), style.Bits(), style.Scale, style.Offset, style.BottomUp,
		given(c.Tile, 0), g, w.Terrain.Radius(), w.Spec.Seed, w.Fingerprint(), string(style.WorldFile),
	}
	if err := c.write(s, files, notes); err != nil {
		return err
	}
	_, err = io.WriteString(s.stdout, c.engineSettings(style, &g))
	return err
}

func (c *mapCommand) setScale(style *mapfile.Style, g *grid) {
	var low, high float64
	if c.Range != nil {
		low, high = float64(c.Range[0]), float64(c.Range[1])
	} else if (c.Layer == mapfile.Height || c.Layer == mapfile.Water) && style.Format != mapfile.TIFF {
		low, high = mapfile.HeightRange(style.World.Terrain, g.size(), g.faces)
	}
	if style.Span(low, high); given(c.Grid.Engine, "") == unreal {
		style.Scale = max(-low, high) / math.MaxInt16
		style.Offset = math.MinInt16 * style.Scale
	}
}

// engineSettings returns what to type into a game engine.
func (c *mapCommand) engineSettings(style *mapfile.Style, g *grid) string {
	switch side := given(c.Tile, g.Width); given(c.Grid.Engine, "") {
	case unity:
		metres := g.Spacing * float64(side-1)
		return fmt.Sprintf("Unity, Import Raw: Depth 16 bit, Resolution %d, Byte Order Windows, no flip, Terrain "+
			"Size X %.7g Y %.7g Z %.7g. Put the terrain at Y = %.7g.\n",
			side, metres, style.Scale*math.MaxUint16, metres, style.Offset)
	case unreal: // its unit is the centimetre, and a step is 1/128 of Z
		return fmt.Sprintf("Unreal, Import Landscape: Scale X %.7[1]g Y %.7[1]g Z %.7[2]g, Location Z 0.\n",
			100*g.Spacing, 100*128*style.Scale)
	}
	return ""
}
