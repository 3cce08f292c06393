package score

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/planet/planet/internal/export/meshfile"
	"github.com/planet/planet/internal/input/badinput"
)

// Meshes are the paths of files, by the number of their frame.
type Meshes map[int]string

var lastNumber = regexp.MustCompile(`(\d+)\D*$`)

// List finds the meshes in a folder, for a flight of some frames. The last number in a file's name is its frame.
func List(folder string, frames int) (Meshes, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, badinput.Errorf("%s: %w; --flight needs a folder of numbered meshes",
			folder, badinput.WithoutPath(err))
	}
	meshes := Meshes{}
	for _, entry := range entries {
		// macOS leaves a hidden file of the same ending beside each that it copies.
		if !meshfile.Readable(entry.Name()) || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if err := meshes.add(path, frames); err != nil {
			return nil, badinput.Errorf("%s: %w", path, err)
		}
	}
	if len(meshes) == 0 {
		return nil, badinput.Errorf("%s has no meshes, such as 000000.ply, 000001.obj or 000002.glb", folder)
	}
	return meshes, nil
}

func (m Meshes) add(path string, frames int) error {
	digits := lastNumber.FindStringSubmatch(filepath.Base(path))
	if digits == nil {
		return fmt.Errorf("its name has no number of a frame, as 000000%s has", filepath.Ext(path))
	}
	frame, err := strconv.Atoi(digits[1])
	switch {
	case err != nil || frame >= frames:
		return fmt.Errorf("the flight has no frame %s; its frames count from 0 to %d", digits[1], frames-1)
	case m[frame] != "":
		return fmt.Errorf("frame %d is %s already", frame, m[frame])
	}
	m[frame] = path
	return nil
}
