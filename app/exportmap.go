package app

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/world"
)

type mapCommand struct {
	Output string        `short:"o" required:"" placeholder:"FILE" help:"The map to write: .png, .tif or .raw. FILE.json beside it has the scale and offset."`
	Layer  mapfile.Layer `enum:"height,normal,slope,color,material,relief" default:"height" placeholder:"NAME" help:"One of ${enum} (default height). relief is an atlas picture."`
	Grid   gridFlags     `embed:""`
	Range  []length      `placeholder:"LOW,HIGH" help:"The heights that 16 bits span, as lengths. The default holds the whole map."`
	Tile   *int          `placeholder:"N" help:"Write tiles of N by N pixels, which share their borders. Given again, it resumes."`
	Shard  shard         `placeholder:"I/N" help:"Write only the Ith of N parts of the tiles, from 1. N is at most ${shards}."`
}

const sidecarVersion = 1

// A sidecar is the JSON file that says how to read a map.
type sidecar struct {
	Version  int           `json:"version"`
	Layer    mapfile.Layer `json:"layer"`
	Bands    []string      `json:"bands"`
	Bits     int           `json:"bits"`
	Scale    float64       `json:"scale"`
	Offset   float64       `json:"offset"`
	BottomUp bool          `json:"bottom_up,omitempty"`
	Tile     int           `json:"tile,omitempty"`
	grid
	Radius      float64    `json:"radius"`
	Seed        world.Seed `json:"seed"`
	Fingerprint string     `json:"fingerprint"`
	World       string     `json:"world"`
}

func (c *mapCommand) check(format mapfile.Format) error {
	switch engine := c.Grid.Engine; {
	case c.Shard.of > 0 && c.Tile == nil:
		return badinput.Errorf("--shard needs --tile")
	case c.Range != nil && (len(c.Range) != 2 || c.Range[0] >= c.Range[1]):
		return badinput.Errorf("--range must be LOW,HIGH with LOW below HIGH, such as -500,9km")
	case (c.Range != nil || engine != nil) && (c.Layer != mapfile.Height || format == mapfile.TIFF):
		return badinput.Errorf("--range and --engine are for --layer height in a .png or .raw file")
	case given(engine, "") == unity && format != mapfile.Raw:
		return badinput.Errorf("--engine unity needs a .raw file")
	}
	return outfile.Check(c.Output + ".json")
}

func (c *mapCommand) Run(s *session) error {
	format, err := byEnding(c.Output, map[string]mapfile.Format{".png": mapfile.PNG, ".tif": mapfile.TIFF, ".tiff": mapfile.TIFF, ".raw": mapfile.Raw, ".r16": mapfile.Raw})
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
	style := &mapfile.Style{World: w.World, Layer: c.Layer, Format: format, BottomUp: given(c.Grid.Engine, "") == unity}
	files, err := c.files(style, &g)
	if err != nil {
		return err
	}
	c.setScale(style, &g)
	notes, err := json.MarshalIndent(sidecar{
		sidecarVersion, c.Layer, c.Layer.Bands(), style.Bits(), style.Scale, style.Offset, style.BottomUp, given(c.Tile, 0), g,
		w.Terrain.Radius(), w.Spec.Seed, w.Fingerprint(), string(w.File()),
	}, "", " ")
	if err == nil {
		err = c.write(s, files, append(notes, '\n'))
	}
	if err != nil {
		return err
	}
	_, err = io.WriteString(s.stdout, c.engineSettings(style, &g))
	return err
}

func (c *mapCommand) setScale(style *mapfile.Style, g *grid) {
	var low, high float64
	if c.Range != nil {
		low, high = float64(c.Range[0]), float64(c.Range[1])
	} else if c.Layer == mapfile.Height && style.Format != mapfile.TIFF {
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
		return fmt.Sprintf("Unity, Import Raw: Depth 16 bit, Resolution %d, Byte Order Windows, no flip, Terrain Size X %.7g Y %.7g Z %.7g. Put the terrain at Y = %.7g.\n",
			side, metres, style.Scale*math.MaxUint16, metres, style.Offset)
	case unreal: // its unit is the centimetre, and a step is 1/128 of Z
		return fmt.Sprintf("Unreal, Import Landscape: Scale X %.7[1]g Y %.7[1]g Z %.7[2]g, Location Z 0.\n", 100*g.Spacing, 100*128*style.Scale)
	}
	return ""
}

type mapFile struct {
	mapfile.File
	path string
}

// files cuts a map into faces, tiles, and as many bands as a file can hold.
func (c *mapCommand) files(style *mapfile.Style, g *grid) (files []mapFile, err error) {
	bands := []mapfile.Bands{{To: len(c.Layer.Bands())}}
	if style.Format == mapfile.PNG && bands[0].To > 4 {
		bands = []mapfile.Bands{{To: 4}, {From: 4, To: bands[0].To}}
	}
	tile, tiles := g.size(), image.Pt(1, 1)
	if c.Tile != nil {
		tile, tiles = image.Pt(*c.Tile, *c.Tile), image.Pt(max(g.Width-2, 0)/(*c.Tile-1)+1, max(g.Height-2, 0)/(*c.Tile-1)+1)
	}
	if n := float64(tiles.X) * float64(tiles.Y) * float64(len(g.faces)*len(bands)); n > maxMapFiles {
		return nil, badinput.Errorf("--size and --tile make %.0f files, but a map may have at most %d", n, maxMapFiles)
	}
	ending := filepath.Ext(c.Output)
	for face, projection := range g.faces {
		for i := range tiles.X * tiles.Y {
			name, column, row := strings.TrimSuffix(c.Output, ending), i%tiles.X, i/tiles.X
			if len(g.faces) > 1 {
				name += "_" + mapfile.CubeFaces[face]
			}
			if c.Tile != nil {
				name += fmt.Sprintf("_x%d_y%d", column, row)
			}
			area := image.Rectangle{Max: tile}.Add(image.Pt(column*(tile.X-1), row*(tile.Y-1))).Intersect(image.Rectangle{Max: g.size()})
			for part, b := range bands {
				files = append(files, mapFile{mapfile.File{Style: style, Projection: projection, Area: area, Bands: b}, name + []string{"", "_2"}[part] + ending})
			}
		}
	}
	if first := &files[0]; max(first.Area.Dx(), first.Area.Dy()) > mapfile.MaxSide || first.Bytes() > mapfile.MaxBytes {
		return nil, badinput.Errorf("--size: one file may have at most %d pixels a side and %d GB of them; use --tile, or a smaller one", mapfile.MaxSide, mapfile.MaxBytes/1_000_000_000)
	}
	return files, nil
}

// write writes a map with no tiles all at once, and tiles one by one, after their sidecar.
func (c *mapCommand) write(s *session, files []mapFile, notes []byte) (err error) {
	if c.Tile != nil {
		if files, err = c.missingTiles(s, files, notes); err != nil {
			return err
		}
	}
	total, done, saturated := 0, 0, 0
	for _, f := range files {
		total += f.Area.Dx() * f.Area.Dy()
	}
	bar := progress.New(s.stderr, total, "pixels")
	outputs := make([]outfile.File, len(files))
	for i := range files {
		files[i].Progress = func(pixels, beyond int) {
			done, saturated = done+pixels, saturated+beyond
			bar.Set(done)
		}
		outputs[i] = outfile.File{Path: files[i].path, Fill: files[i].Write}
	}
	if c.Tile == nil {
		err = outfile.WriteAll(append(outputs, outfile.File{Path: c.Output + ".json", Fill: outfile.Bytes(notes)})...)
	}
	for i := 0; c.Tile != nil && i < len(outputs) && err == nil; i++ {
		err = outfile.WriteAll(outputs[i])
	}
	if bar.Close(); err == nil && saturated > 0 {
		s.note("warning: %d heights lie beyond the scale, and are stored as its ends; widen --range", saturated)
	}
	return err
}

// missingTiles returns the shard's tiles that are still to write. Tiles that exist count only under the same sidecar.
func (c *mapCommand) missingTiles(s *session, tiles []mapFile, notes []byte) (missing []mapFile, err error) {
	found, kept := false, 0
	for i, tile := range tiles {
		_, absent := os.Stat(tile.path)
		if found = found || absent == nil; c.Shard.has(i) && absent == nil {
			kept++
		} else if c.Shard.has(i) {
			missing = append(missing, tile)
		}
	}
	// Other shards write the sidecar before their tiles, so it is read after them.
	if old, absent := os.ReadFile(c.Output + ".json"); !bytes.Equal(old, notes) && (found || absent == nil) {
		return nil, badinput.Errorf("%s.json or its tiles are of another map; choose another name, or delete them", c.Output)
	}
	if kept > 0 {
		s.note("keeping %d finished tiles", kept)
	}
	return missing, outfile.WriteBytes(c.Output+".json", notes)
}
