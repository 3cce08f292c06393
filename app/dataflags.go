package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planet/planet/elevation"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

// addData applies --dem. A file takes the place of itself in the world, or of one with its name that is missing.
func addData(spec *world.Spec, names []string) error {
	sources := spec.Terrain.Data.Items()
	stored := len(sources)
	for _, name := range names {
		if name == "" {
			return badinput.Errorf("--dem is empty, but must name a file")
		}
		for _, path := range filesNamed(name) {
			if _, err := os.Stat(path); err != nil {
				return badinput.Errorf("--dem %s: %w", path, badinput.WithoutPath(err))
			}
			moved := slices.IndexFunc(sources[:stored], func(s elevation.Source) bool {
				return outfile.Same(s.File, path) || filepath.Base(s.File) == filepath.Base(path) && !exists(s.File)
			})
			if moved >= 0 {
				sources[moved].File = path
			} else {
				sources = append(sources, elevation.Source{File: path})
			}
		}
	}
	spec.Terrain.Data = terrain.ListOf(sources...)
	return nil
}

// filesNamed returns the file that has a name. If there is none, it returns those that match it as a pattern, or the
// faces and tiles of the map that was exported under it.
func filesNamed(name string) []string {
	if exists(name) {
		return []string{name}
	}
	found, _ := filepath.Glob(name) // a bad pattern is only a file that is missing
	if notes := readSidecar(name + ".json"); notes != nil {
		folder, stem := filepath.Dir(name), strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
		entries, _ := os.ReadDir(folder) // likewise
		for _, entry := range entries {
			part, ours := strings.CutPrefix(entry.Name(), stem)
			if ours && filepath.Ext(part) == filepath.Ext(name) && mapPartName.MatchString(part) {
				found = append(found, filepath.Join(folder, entry.Name()))
			}
		}
	}
	if len(found) == 0 {
		return []string{name}
	}
	return found
}

// spareData refuses outputs if one of them is an elevation file of the world, or a header of one.
func (s *session) spareData(outputs []string) error {
	r, err := s.readSpec()
	for _, source := range r.Terrain.Data.Items() {
		if err == nil {
			err = spare("--dem", source.Paths(), outputs)
		}
	}
	return err
}
