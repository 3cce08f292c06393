package website

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/internal/tiles"
)

// An Export is a shard's part in writing a site into a folder. Its pieces are the tiles, each with both its files.
// Every shard also writes whichever of the other files are not there yet.
type Export struct {
	*resume.Work
	site   *Site
	folder string
	tiles  []tiles.Tile
	swept  sync.Map // the folders that are free of what a killed process left
}

var kinds = []tiles.Kind{tiles.Terrain, tiles.Imagery}

// BeginExport claims a folder until [resume.Work.End], and finds which tiles it lacks.
func (s *Site) BeginExport(folder string, shard resume.Shard) (e *Export, err error) {
	e = &Export{site: s, folder: folder, tiles: slices.Collect(s.Tiles.All())}
	e.Work, err = resume.Job{
		Folder: folder, Name: "set of tiles", Plan: s.Documents[Manifest], Pieces: resume.Count(len(e.tiles)),
		Shard: shard, Adopt: func(bool) error { return e.adopt() },
		Whole: func(i int) bool {
			return !slices.ContainsFunc(kinds, func(kind tiles.Kind) bool {
				return !resume.Inspect(e.path(tiles.File{Kind: kind, Tile: e.tiles[i]}.Path()), kind.Whole)
			})
		},
	}.Begin()
	return e, err
}

func (e *Export) path(inSite string) string { return filepath.Join(e.folder, inSite) }

// adopt writes the manifest. Files that are in the way count only under the very same one.
func (e *Export) adopt() error {
	paths := append(slices.Collect(maps.Keys(e.site.Documents)), string(tiles.Terrain), string(tiles.Imagery))
	if e.site.Library != nil {
		paths = append(paths, libraryFolder)
	}
	for i := range paths {
		paths[i] = e.path(paths[i])
	}
	adopted, err := resume.Label(e.path(Manifest), e.site.Documents[Manifest], paths)
	if err == nil && !adopted {
		return badinput.Errorf("%s has a page or tiles of another world or set of flags; give an empty folder",
			e.folder)
	}
	return err
}

// Write writes what remains, the tiles on all cores. It tells progress how many of those are done.
func (e *Export) Write(progress func(done int)) error {
	for path, content := range e.site.Documents {
		if err := e.update(path, content); err != nil {
			return err
		}
	}
	if err := e.copyLibrary(); err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	var mutex sync.Mutex
	done := 0
	parallel.Chunks(len(e.Remaining), 1, func(i, _ int) {
		if err := e.writeTile(ctx, e.tiles[e.Remaining[i]]); err != nil {
			fail(err)
			return
		}
		mutex.Lock()
		defer mutex.Unlock()
		done++
		progress(done)
	})
	return context.Cause(ctx)
}

func (e *Export) writeTile(ctx context.Context, tile tiles.Tile) error {
	for _, kind := range kinds {
		file := tiles.File{Kind: kind, Tile: tile}
		content, err := e.site.Tiles.Make(ctx, file)
		if err == nil {
			err = e.update(file.Path(), content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *Export) copyLibrary() error {
	paths, err := e.site.Library.Paths()
	for i := 0; i < len(paths) && err == nil; i++ {
		var content []byte
		if content, err = e.site.Library.Read(paths[i]); err == nil {
			err = e.update(paths[i], content)
		}
	}
	return err
}

// update writes a file of the site, unless it is there already.
func (e *Export) update(inSite string, content []byte) error {
	path := e.path(inSite)
	if _, swept := e.swept.LoadOrStore(filepath.Dir(path), true); !swept {
		outfile.RemoveLeftovers(filepath.Dir(path))
	}
	if resume.Holds(path, content) {
		return nil
	}
	if err := outfile.Folder(filepath.Dir(path)); err != nil {
		return err
	}
	return outfile.WriteBytes(path, content)
}
