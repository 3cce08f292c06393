package website

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// cdn is the makers' copy of the version in package.json, which the tests run.
	cdn = "https://cesium.com/downloads/cesiumjs/releases/1.140/Build/Cesium/"
	// libraryFolder is where a site has its own copy.
	libraryFolder = "cesium/"
)

// libraryParts are what CesiumJS loads from its folder. Nothing else there belongs to a site.
var libraryParts = []string{"Cesium.js", "Assets", "ThirdParty", "Widgets", "Workers"}

// A Library is a build of CesiumJS on disk. No path or link leads out of its folder.
type Library struct{ root *os.Root }

// OpenLibrary opens the folder that has Cesium.js, or a release or npm package that has it in Build/Cesium.
func OpenLibrary(folder string) (*Library, error) {
	top, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = top.Close() }()
	for _, below := range []string{".", filepath.Join("Build", "Cesium")} {
		if info, err := top.Stat(filepath.Join(below, libraryParts[0])); err == nil && info.Mode().IsRegular() {
			root, err := top.OpenRoot(below)
			return &Library{root}, err
		}
	}
	return nil, errors.New("it has no Cesium.js, nor Build/Cesium/Cesium.js")
}

// Close releases the folder. Like Open and Paths, it takes nil for a library with no files.
func (l *Library) Close() {
	if l != nil {
		_ = l.root.Close() // nothing was written
	}
}

// check returns an error unless there is a plain file at a path of the site.
func (l *Library) check(path string) error {
	name, inside := strings.CutPrefix(path, libraryFolder)
	part, _, _ := strings.Cut(name, "/")
	if l == nil || !inside || !slices.Contains(libraryParts, part) {
		return fs.ErrNotExist
	}
	info, err := fs.Stat(l.root.FS(), name) // which refuses "..", even where that stays inside
	if err == nil && !info.Mode().IsRegular() {
		return fs.ErrNotExist
	}
	return err
}

// Open opens the plain file at a path of the site.
func (l *Library) Open(path string) (*os.File, error) {
	if err := l.check(path); err != nil { // opening a pipe would wait
		return nil, err
	}
	return l.root.Open(strings.TrimPrefix(path, libraryFolder))
}

// Read returns the content of one of [Library.Paths].
func (l *Library) Read(path string) ([]byte, error) {
	return l.root.ReadFile(strings.TrimPrefix(path, libraryFolder))
}

// Paths returns those of all the files in the site.
func (l *Library) Paths() (paths []string, err error) {
	if l == nil {
		return nil, nil
	}
	for _, part := range libraryParts {
		err := fs.WalkDir(l.root.FS(), part, func(name string, _ fs.DirEntry, err error) error {
			if l.check(libraryFolder+name) == nil {
				paths = append(paths, libraryFolder+name)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return paths, nil
}
