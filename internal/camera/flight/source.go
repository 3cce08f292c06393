package flight

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/terrain"
)

// A Source is one of [Names], or a flight file and its name.
type Source struct {
	Name string `json:"name"`
	File string `json:"file,omitempty"`
}

// Over returns the flight's poses over a terrain.
func (f Source) Over(t *terrain.Terrain) (Flight, error) {
	if f.File == "" && slices.Contains(Names(), f.Name) {
		return New(t, f.Name), nil
	}
	keys, err := Unmarshal([]byte(f.File))
	if err != nil {
		return nil, fmt.Errorf("the flight %s: %w", f.Name, err)
	}
	return Through(t, keys), nil
}

// Find takes a flight's name or the path of its file.
func Find(name string) (Source, error) {
	if slices.Contains(Names(), name) {
		return Source{Name: name}, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return Source{}, badinput.Errorf("--flight is %q, but must be one of %s, or a file (%w)%s",
			name, strings.Join(Names(), ", "), badinput.WithoutPath(err), setting.Suggest(name, Names()))
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	if err == nil {
		var keys []Key
		if keys, err = Unmarshal(content); err == nil {
			content, err = Marshal(keys)
		}
	}
	if err != nil {
		return Source{}, badinput.Errorf("--flight %s: %w", name, badinput.WithoutPath(err))
	}
	return Source{Name: filepath.Base(name), File: string(content)}, nil
}
