package app

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/internal/output/resume"
)

// A mapPart is one of the files of a map.
type mapPart struct {
	mapfile.File
	path string
}

// mapPartName matches what the name of a face or a tile has after that of its map.
var mapPartName = regexp.MustCompile(`^(_[pn][xyz]|_x\d+_y\d+){1,2}\.\w+$`)

// files cuts a map into faces, tiles, and as many bands as a file can hold.
func (c *mapCommand) files(style *mapfile.Style, g *grid) (files []mapPart, err error) {
	bands := []mapfile.Bands{{To: len(c.Layer.Bands())}}
	if style.Format == mapfile.PNG && bands[0].To > 4 {
		bands = []mapfile.Bands{{To: 4}, {From: 4, To: bands[0].To}}
	}
	tile, tiles := g.size(), image.Pt(1, 1)
	if c.Tile != nil {
		tile = image.Pt(*c.Tile, *c.Tile)
		tiles = image.Pt(max(g.Width-2, 0)/(*c.Tile-1)+1, max(g.Height-2, 0)/(*c.Tile-1)+1)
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
			corner := image.Pt(column*(tile.X-1), row*(tile.Y-1))
			area := image.Rectangle{Max: tile}.Add(corner).Intersect(image.Rectangle{Max: g.size()})
			for part, b := range bands {
				files = append(files, mapPart{
					mapfile.File{Style: style, Projection: projection, Area: area, Bands: b},
					name + []string{"", "_2"}[part] + ending,
				})
			}
		}
	}
	if first := &files[0]; max(first.Area.Dx(), first.Area.Dy()) > mapfile.MaxSide || first.Bytes() > mapfile.MaxBytes {
		return nil, badinput.Errorf(
			"--size: one file may have at most %d pixels a side and %d GB of them; use --tile, or a smaller one",
			mapfile.MaxSide, mapfile.MaxBytes/1_000_000_000)
	}
	return files, nil
}

// write writes a map with no tiles all at once, and tiles one by one, after their sidecar.
func (c *mapCommand) write(s *session, files []mapPart, notes sidecar) error {
	content, err := notes.file()
	if err != nil {
		return err
	}
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.path
	}
	if err := cmp.Or(s.spareWorld(mapFile, paths...), s.spareWorld(otherFile, c.sidecarPath())); err != nil {
		return err
	}
	if c.Tile == nil {
		if err := c.checkOwnership(paths, notes); err != nil {
			return err
		}
		return s.withProgress(files, func(outputs []outfile.File) error {
			return outfile.WriteAll(append(outputs,
				outfile.File{Path: c.sidecarPath(), Fill: outfile.Bytes(content)})...)
		})
	}
	work, err := resume.Job{
		Folder: filepath.Dir(c.Output), Name: "map " + filepath.Base(c.Output), Plan: content,
		Pieces: resume.Count(len(files)), Shard: c.Shard,
		Adopt: func(bool) error { return c.adoptTiles(paths, content) },
		Whole: func(i int) bool { return files[i].IsWhole(paths[i]) },
	}.Begin()
	if err != nil {
		return err
	}
	defer work.End()
	if work.Kept > 0 {
		s.note("keeping %d finished tiles", work.Kept)
	}
	var remaining []mapPart
	for _, i := range work.Remaining {
		remaining = append(remaining, files[i])
	}
	return s.withProgress(remaining, func(outputs []outfile.File) (err error) {
		for i := 0; i < len(outputs) && err == nil; i++ {
			err = outfile.WriteAll(outputs[i])
		}
		return err
	})
}

// withProgress hands files to a function that writes them, shows how far that has come, and warns of clipped heights.
func (s *session) withProgress(files []mapPart, write func([]outfile.File) error) error {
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
	err := write(outputs)
	if bar.Close(); err == nil && saturated > 0 {
		s.note("warning: %d heights lie beyond the scale, and are stored as its ends; widen --range", saturated)
	}
	return err
}

func (c *mapCommand) sidecarPath() string { return c.Output + ".json" }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// checkOwnership refuses to replace a file that the user did not name, unless it is of an earlier map of this name.
func (c *mapCommand) checkOwnership(paths []string, notes sidecar) error {
	const advice = "choose another name, or delete it"
	old := readSidecar(c.sidecarPath())
	switch {
	case old == nil && exists(c.sidecarPath()):
		return badinput.Errorf("%s would be replaced, but is not the description of a map; %s", c.sidecarPath(), advice)
	case old != nil && old.Tile > 0:
		return badinput.Errorf("%s describes the tiles of another map; %s", c.sidecarPath(), advice)
	}
	// A PNG file says itself who wrote it. The only other files that the user does not name are a cube's faces.
	wereFaces := old != nil && old.Projection == notes.Projection && endingOf(c.Output) != ".png"
	isMap := func(file io.Reader) bool {
		found, err := pngmeta.Read(file)
		return err == nil && found.View == nil
	}
	for _, path := range paths {
		if path != c.Output && exists(path) && !wereFaces && (old == nil || !resume.Inspect(path, isMap)) {
			return badinput.Errorf("%s would be replaced, but is no part of an earlier map %s; %s",
				path, c.Output, advice)
		}
	}
	return nil
}

// adoptTiles writes the sidecar. Tiles that exist count only under the very same one.
func (c *mapCommand) adoptTiles(paths []string, notes []byte) error {
	adopted, err := resume.Label(c.sidecarPath(), notes, paths)
	if !adopted {
		return badinput.Errorf("%s or its tiles are of another map; choose another name, or delete them",
			c.sidecarPath())
	}
	return err
}
