package app

import (
	"os"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
)

// A fileKind is what a file is to the user. An output may replace an input only if both are of one kind.
type fileKind int

const (
	otherFile fileKind = iota
	worldFile
	pictureFile // taken by a camera
	mapFile
)

// spareWorld refuses outputs of a kind if one of them is the --world file, and that is of another, or if
// one is the world's data.
func (s *session) spareWorld(kind fileKind, outputs ...string) error {
	if err := s.spareData(outputs); err != nil || s.world.File == nil {
		return err
	}
	err := spare("--world", []string{*s.world.File}, outputs)
	if err != nil && kind != otherFile && kind == kindOf(*s.world.File) {
		return nil
	}
	return err
}

// kindOf returns the kind of a file that --world takes.
func kindOf(path string) fileKind {
	switch notes, isPNG, _ := readWorldFile(path); {
	case !isPNG:
		return worldFile
	case notes.View != nil:
		return pictureFile
	}
	return mapFile
}

// spare refuses outputs if one of them is a file that a flag reads, by whatever path or link.
func spare(flag string, inputs, outputs []string) error {
	for _, input := range inputs {
		if info, err := os.Stat(input); err != nil || !info.Mode().IsRegular() {
			continue
		}
		for _, output := range outputs {
			if outfile.Same(input, output) {
				return badinput.Errorf("writing %s would destroy the input %s %s; choose another output",
					output, flag, input)
			}
		}
	}
	return nil
}
