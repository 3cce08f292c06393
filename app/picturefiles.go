package app

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planet/planet/internal/export/camerafile"
	"github.com/planet/planet/internal/export/layerfile"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/render"
)

// pictureFiles says what is written for a still, or for each frame of a film. Its zero value is the picture alone.
type pictureFiles struct {
	layers   []layerKind
	format   layerfile.Format
	baseline float64 // metres to the right camera, or 0 for none
}

// An output is one of the files of a take.
type output struct {
	path  string
	fill  func(*take, io.Writer) error
	whole func(file io.Reader, size image.Point) bool
}

// beside returns the path of a picture with another ending.
func beside(picture, ending string) string {
	return strings.TrimSuffix(picture, filepath.Ext(picture)) + "." + ending
}

func cameraPath(picture string) string { return beside(picture, "camera.json") }

// pictures returns the path of each camera's picture, given that of the first.
func (f pictureFiles) pictures(path string) []string {
	if f.baseline == 0 {
		return []string{path}
	}
	return []string{path, beside(path, "right.png")}
}

// outputs returns the files of one camera's picture, in the order that they are to appear. The camera file vouches for
// the layers, so it comes first.
func (f pictureFiles) outputs(picture string) (all []output) {
	if f.layers != nil || f.baseline != 0 {
		all = append(all, output{
			cameraPath(picture), func(t *take, w io.Writer) error { return outfile.Bytes(t.cameraFile)(w) },
			func(file io.Reader, _ image.Point) bool { return camerafile.IsPicture(file) },
		})
	}
	for _, kind := range f.layers {
		all = append(all, output{
			beside(picture, kind.name+"."+string(f.format)),
			func(t *take, w io.Writer) error { return f.format.Write(w, kind.of(t)) },
			func(file io.Reader, size image.Point) bool { return f.format.Whole(file, kind.shape(size)) },
		})
	}
	return append(all, output{
		picture, func(t *take, w io.Writer) error { return pngmeta.Write(w, t.picture, t.notes) },
		func(file io.Reader, _ image.Point) bool { return pngmeta.Whole(file) },
	})
}

// paths returns those of all the files of all cameras.
func (f pictureFiles) paths(path string) (all []string) {
	for _, picture := range f.pictures(path) {
		for _, o := range f.outputs(picture) {
			all = append(all, o.path)
		}
	}
	return all
}

// write writes all the files of each camera's take, or none.
func (f pictureFiles) write(path string, takes []*take) error {
	var files []outfile.File
	for i, picture := range f.pictures(path) {
		for _, o := range f.outputs(picture) {
			fill := func(w io.Writer) error { return o.fill(takes[i], w) }
			files = append(files, outfile.File{Path: o.path, Fill: fill})
		}
	}
	return outfile.WriteConcurrently(files...)
}

// whole reports whether all the files of all cameras are there, and complete.
func (f pictureFiles) whole(path string, size image.Point) bool {
	for _, picture := range f.pictures(path) {
		for _, o := range f.outputs(picture) {
			if !resume.Inspect(o.path, func(file io.Reader) bool { return o.whole(file, size) }) {
				return false
			}
		}
	}
	return true
}

func (f pictureFiles) needs() (set render.LayerSet) {
	for _, kind := range f.layers {
		set |= kind.needs
	}
	return set
}

func (f pictureFiles) hasFlow() bool {
	return slices.ContainsFunc(f.layers, func(kind layerKind) bool { return kind.flag == flowLayer })
}

// memory returns the most bytes for each pixel that are held at once, given those of a picture.
func (f pictureFiles) memory(picture int) int {
	const floatBytes = 4
	bytes := picture
	for _, kind := range f.layers {
		bytes += floatBytes * kind.channels
	}
	copies := 1
	if f.hasFlow() { // which needs the next frame too
		copies++
	}
	if f.format == layerfile.EXR { // which is compressed in memory
		copies++
	}
	return bytes * copies * len(f.pictures(""))
}

// settings describes the files, for a picture's notes. It is empty for a picture alone.
func (f pictureFiles) settings() (text string) {
	for _, kind := range f.layers {
		text += fmt.Sprintf(", %s.%s", kind.name, f.format)
	}
	if f.baseline != 0 {
		text += fmt.Sprint(", stereo ", f.baseline)
	}
	return text
}

// checkBeside refuses a still whose other files cannot be written, or would replace the user's own. Those of an earlier
// still are known by its camera file. It warns of any of them that will stay.
func (f pictureFiles) checkBeside(s *session, path string) error {
	paths, earlier := f.paths(path), resume.Inspect(cameraPath(path), camerafile.IsPicture)
	for _, other := range paths {
		if other == path {
			continue
		}
		if err := cmp.Or(outfile.Check(other), s.spareWorld(pictureFile, other)); err != nil {
			return err
		}
		if exists(other) && !earlier {
			return badinput.Errorf("%s is in the way, and no camera file says that planet wrote it; remove it, or "+
				"choose another --output", other)
		}
	}
	var left []string
	for _, format := range layerfile.Formats() {
		for _, other := range (pictureFiles{layerKinds, format, 1}).paths(path) {
			if earlier && exists(other) && !slices.Contains(paths, other) && !slices.Contains(left, other) {
				left = append(left, other)
			}
		}
	}
	if left != nil {
		s.note("warning: these belong to an earlier %s, and are left as they are: %s", path, strings.Join(left, ", "))
	}
	return nil
}
