package meshfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/system/memory"
	"github.com/planet/planet/lod"
)

// maxVertices lets every triangle have three of its own.
const maxVertices = 3 * lod.MaxTriangles

// A File is the triangles that a file holds: one or more, with finite positions and valid indices.
type File struct {
	Positions []mgl64.Vec3 // as in the file, after any transforms of its nodes
	Triangles []icosphere.Triangle

	Placement Placement // that the file states, with Z up; or else the planet's frame in metres
	YUp       bool      // whether the format's convention is that Y is up
	// Unfinished is text whose last line has no end. If that was cut in a number, nothing else shows it.
	Unfinished bool
}

// readers holds the reader of each format, by its ending.
var readers = map[string]func(content []byte, into *File) error{".ply": readPLY, ".obj": readOBJ, ".glb": readGLB}

func endingOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Readable reports whether a file's name has the ending of a format that [Read] knows.
func Readable(path string) bool { return readers[endingOf(path)] != nil }

// Read reads PLY, OBJ or binary glTF. Its errors are bad input, and name the file.
func Read(path string) (*File, error) {
	f, err := read(path)
	if err != nil {
		return nil, badinput.Errorf("%s: %w", path, badinput.WithoutPath(err))
	}
	return f, nil
}

func read(path string) (*File, error) {
	const swelling = 8 // bytes of memory for each of the file's, until its triangles are faces
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !Readable(path):
		return nil, errors.New("a mesh must end in .ply, .obj or .glb")
	}
	if err := memory.Check(swelling * info.Size()); err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return decode(content, endingOf(path))
}

func decode(content []byte, ending string) (*File, error) {
	switch {
	case len(content) == 0:
		return nil, errors.New("it is empty")
	case bytes.HasPrefix(content, []byte("DRACO")):
		return nil, errDraco
	}
	f := &File{Placement: PlanetFrame(1)}
	switch err := readers[ending](content, f); {
	case err != nil:
		return nil, err
	case len(f.Triangles) == 0:
		return nil, errors.New("it has no faces: it is truncated, or holds only points or lines")
	}
	return f, nil
}

var (
	errDraco     = errors.New("it is compressed with Draco, which also rounds positions; write it without")
	errTruncated = errors.New("the file is truncated")
	errTooLarge  = fmt.Errorf("a mesh may have at most %d triangles and %d vertices", lod.MaxTriangles, maxVertices)
)

func finite(v mgl64.Vec3) bool {
	return math.Abs(v[0])+math.Abs(v[1])+math.Abs(v[2]) <= math.MaxFloat64
}

func (f *File) addPosition(v mgl64.Vec3) error {
	switch {
	case !finite(v):
		return fmt.Errorf("the position %v is not finite", v)
	case len(f.Positions) == maxVertices:
		return errTooLarge
	}
	f.Positions = append(f.Positions, v)
	return nil
}

// unstrip calls add with each triangle of a strip, but for those that only join its runs.
func unstrip(strip []uint32, add func(icosphere.Triangle) error) error {
	for i := 0; i+2 < len(strip); i++ {
		if a, b, c := strip[i+i%2], strip[i+1-i%2], strip[i+2]; a != b && b != c && c != a {
			if err := add(icosphere.Triangle{a, b, c}); err != nil {
				return err
			}
		}
	}
	return nil
}
