package app

import (
	"bufio"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/planet/planet/internal/fault"
	"github.com/planet/planet/internal/snapshot"
	"github.com/planet/planet/internal/spot"
	"github.com/planet/planet/world"
)

// worldFlags apply in the order of their fields.
type worldFlags struct {
	Preset string   `default:"earth" placeholder:"NAME" help:"The kind of world to start from: ${presets} (default earth)."`
	File   *string  `name:"world" placeholder:"FILE" help:"A TOML world file, or a PNG that planet wrote, which also brings its view."`
	Seed   *string  `placeholder:"SEED" help:"A whole number or any text (default ${seed}). \"random\" picks one and prints it."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Change one key of the world file, such as radius=1000km. May be repeated; \"planet world\" lists the keys."`
}

// A choice is the world that the flags give.
type choice struct {
	*world.World
	view *spot.Spot // that its picture was taken from, if it came from one
}

func (s *session) openWorld() (choice, error) {
	f := s.world
	spec, err := world.Preset(f.Preset)
	if err != nil {
		return choice{}, fault.Input("--preset: %w", err)
	}
	var notes snapshot.Notes
	var fingerprint string
	if f.File != nil {
		if notes, err = readWorldFile(*f.File); err == nil {
			fingerprint, err = spec.Read(notes.World)
		}
		if err != nil {
			return choice{}, fault.Input("--world %s: %w", *f.File, err)
		}
	}
	stored := spec
	if f.Seed != nil {
		if *f.Seed == "random" {
			*f.Seed = randomSeed()
			s.note("the seed is %s", *f.Seed)
		}
		if spec.Seed, err = world.ParseSeed(*f.Seed); err != nil {
			return choice{}, fault.Input("--seed: %w", err)
		}
	}
	for _, assignment := range f.Set {
		key, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return choice{}, fault.Input("--set %q: write it as KEY=VALUE, such as radius=1000km", assignment)
		}
		if err := spec.Set(key, value); err != nil {
			return choice{}, fault.Input("--set: %w", err)
		}
	}
	w, err := world.Build(spec)
	if err != nil {
		return choice{}, fault.Input("%w", err)
	}
	if fingerprint != "" && spec.Seed == stored.Seed && spec.Terrain == stored.Terrain && fingerprint != w.Fingerprint() {
		s.note("warning: %s has the fingerprint %s, but its heights give %s. If you edited it, delete that line.", *f.File, fingerprint, w.Fingerprint())
	}
	return choice{w, notes.View}, nil
}

func randomSeed() string {
	var random [4]byte
	_, _ = rand.Read(random[:]) // it never fails
	return strconv.FormatUint(uint64(binary.BigEndian.Uint32(random[:])), 10)
}

// readWorldFile reads a world file, or the notes of a PNG file, whatever its name.
func readWorldFile(path string) (notes snapshot.Notes, err error) {
	file, err := os.Open(path)
	if err != nil {
		return notes, withoutPath(err)
	}
	defer func() { _ = file.Close() }()
	reader := bufio.NewReader(file)
	if start, _ := reader.Peek(len(snapshot.Signature)); string(start) == snapshot.Signature {
		return snapshot.Read(reader)
	}
	notes.World, err = io.ReadAll(io.LimitReader(reader, world.MaxFileSize+1))
	return notes, withoutPath(err)
}

// withoutPath is for messages that name the file themselves.
func withoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
