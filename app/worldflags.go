package app

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/world"
)

// worldFlags apply in the order of their fields.
type worldFlags struct {
	Preset *string  `placeholder:"NAME" help:"The kind of world to start from: ${presets} (default earth)."`
	File   *string  `name:"world" placeholder:"FILE" help:"A TOML world file, or a PNG that planet wrote, which also brings its view."`
	Seed   *string  `placeholder:"SEED" help:"A whole number, or any text of up to 1000 bytes (default ${seed}). \"random\" picks one and prints it."`
	DEM    []string `name:"dem" sep:"none" placeholder:"FILE" help:"Real heights: GeoTIFF, SRTM, ESRI ASCII or BIL, PDS, PNG or RAW. May be repeated, or be a pattern in quotes, such as 'tiles/*.hgt'; later files lie on top."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Change one key of the world file, such as radius=1000km. May be repeated; \"planet world\" lists the keys."`
}

func (f *worldFlags) preset() string { return given(f.Preset, "earth") }

// A choice is the world that the flags give.
type choice struct {
	*world.World
	view *viewpoint.Viewpoint // that its picture was taken from, if it came from one
}

func (s *session) openWorld() (choice, error) {
	r, err := s.readSpec()
	if err != nil {
		return choice{}, err
	}
	return s.build(r)
}

func (s *session) build(r recipe) (choice, error) {
	w, err := world.Build(r.Spec)
	if err != nil {
		return choice{}, badinput.Errorf("%w", err)
	}
	if r.fingerprint != "" && r.fingerprint != w.Fingerprint() {
		s.note("warning: %s has the fingerprint %s, but its heights give %s. If you edited it, delete that line.",
			r.file, r.fingerprint, w.Fingerprint())
	}
	s.warnOfWorld(w, r.start)
	return choice{w, r.view}, nil
}

// A recipe is a choice before its world is built.
type recipe struct {
	world.Spec
	start       world.Spec // the preset, before the other flags
	view        *viewpoint.Viewpoint
	file        string // that it was read from, if any
	fingerprint string // that the file promises, unless other flags change its heights
}

// readSpec applies the flags. A command that needs no world calls it too, so that no mistake passes.
func (s *session) readSpec() (recipe, error) { return s.world.read(s) }

func (f *worldFlags) read(s *session) (r recipe, err error) {
	if r.Spec, err = world.Preset(f.preset()); err != nil {
		return r, badinput.Errorf("--preset: %w", err)
	}
	if r.start = r.Spec; f.File != nil {
		notes, err := s.storedWorld(*f.File)
		if r.view, r.file = notes.View, *f.File; err == nil {
			r.fingerprint, err = r.ReadIn(folderOf(*f.File), notes.World)
		}
		if err != nil {
			return r, badinput.Errorf("--world %s: %w", *f.File, err)
		}
	}
	stored := r.Spec
	if f.Seed != nil {
		if *f.Seed == "random" {
			*f.Seed = fmt.Sprint(rand.Uint32())
			s.note("the seed is %s", *f.Seed)
		}
		if r.Seed, err = world.ParseSeed(*f.Seed); err != nil {
			return r, badinput.Errorf("--seed: %w", err)
		}
	}
	if err := addData(&r.Spec, f.DEM); err != nil {
		return r, err
	}
	for _, assignment := range f.Set {
		key, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return r, badinput.Errorf("--set %q: write it as KEY=VALUE, such as radius=1000km", assignment)
		}
		if err := r.Set(key, value); err != nil {
			return r, badinput.Errorf("--set: %w", err)
		}
	}
	if r.Seed != stored.Seed || r.Terrain != stored.Terrain {
		r.fingerprint = ""
	}
	return r, nil
}

// storedWorld returns what --world holds. It reads that only once, since it may be a pipe.
func (s *session) storedWorld(path string) (pngmeta.Notes, error) {
	if s.stored == nil {
		notes, _, err := readWorldFile(path)
		if err != nil {
			return notes, err
		}
		s.stored = &notes
	}
	return *s.stored, nil
}

// folderOf returns the folder that a file really lies in, which is another if its path is a link.
func folderOf(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return filepath.Dir(path)
}

// readWorldFile reads a world file, or the notes of a PNG file, whatever its name.
func readWorldFile(path string) (notes pngmeta.Notes, isPNG bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return notes, false, badinput.WithoutPath(err)
	}
	defer func() { _ = file.Close() }()
	reader := bufio.NewReader(file)
	if start, _ := reader.Peek(len(pngmeta.Signature)); string(start) == pngmeta.Signature {
		notes, err = pngmeta.Read(reader)
		return notes, true, err
	}
	notes.World, err = io.ReadAll(io.LimitReader(reader, world.MaxFileSize+1))
	return notes, false, badinput.WithoutPath(err)
}
