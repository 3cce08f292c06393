// Package score measures meshes that other programs wrote, with the meter that scores planet's own methods.
// It needs no OpenGL.
package score

import (
	"fmt"
	"image"

	"github.com/planet/planet/internal/export/meshfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/terrain"
)

// A Scorer measures files against a terrain. Its errors are bad input, and name the file.
type Scorer struct {
	Terrain *terrain.Terrain
	Frame   Frame
	Warn    func(doubt string) // is told of the first doubt of each kind

	warned map[string]bool
}

func (s *Scorer) warn(m *mesh, format string, args ...any) {
	if s.warned == nil {
		s.warned = map[string]bool{}
	}
	if !s.warned[format] {
		s.warned[format] = true
		s.Warn(m.path + ": " + fmt.Sprintf(format, args...))
	}
}

// A Spread sums up some values in pixels. With no values, its fields are nil.
type Spread struct {
	P50 *float64 `json:"p50"`
	P99 *float64 `json:"p99"`
	Max *float64 `json:"max"`
}

func spreadOf(r meter.Reading) Spread {
	if r.Pixels == 0 {
		return Spread{}
	}
	return Spread{&r.P50, &r.P99, &r.Max}
}

// Figures are those of one mesh in one view. What was not measured is nil.
type Figures struct {
	Triangles int      `json:"triangles"`
	Cracks    *int     `json:"crack_pixels"`
	Error     Spread   `json:"error_px"`
	Pixels    int      `json:"measured_pixels"` // that show dry ground
	Coverage  *float64 `json:"coverage"`        // see [meter.Picture.Coverage]
}

// A Still is a mesh, measured in a view.
type Still struct {
	Figures
	faces   []lod.Face
	picture *meter.Picture
	errors  []float32
	cracks  []int
}

// Map draws the errors against a target in pixels, as [meter.Picture.Map] does.
func (s *Still) Map(target float64) *image.NRGBA { return s.picture.Map(s.errors, s.cracks, target) }

func (s *Still) seen() bool { return s.Cracks != nil }

// Still measures a file in a view, which must see it.
func (s *Scorer) Still(path string, view lod.View) (*Still, error) {
	still, err := s.measure(path, view)
	if err == nil && !still.seen() {
		return nil, badinput.Errorf("%s: %w, nor need it see any ground; "+
			"give the camera and the frame that it was made for", path, errUnseen)
	}
	return still, err
}

// measure lets a view look at the sky alone.
func (s *Scorer) measure(path string, view lod.View) (*Still, error) {
	file, err := meshfile.Read(path)
	if err != nil {
		return nil, err
	}
	m := &mesh{File: file, path: path}
	if err := s.place(m, view); err != nil {
		return nil, badinput.Errorf("%s: %w", path, err)
	}
	p := meter.Draw(m.faces, view, s.Terrain.Radius())
	sight := sightOf(p, s.Terrain)
	if err := sight.check(); err != nil {
		return nil, badinput.Errorf("%s: %w", path, err)
	}
	still := &Still{Figures: Figures{Triangles: len(m.faces)}, faces: m.faces, picture: p}
	if sight.seen == 0 {
		return still, nil
	}
	still.errors, still.cracks = p.Errors(s.Terrain), p.Cracks()
	reading := meter.Read(still.errors)
	still.Cracks, still.Error, still.Pixels = new(len(still.cracks)), spreadOf(reading), reading.Pixels
	if sight.due > 0 {
		still.Coverage = new(p.Coverage(s.Terrain))
	}
	switch {
	case sight.below > sight.seen/2:
		s.warn(m, "the view sees mostly its underside, which counts as cracks: it lies above the eye")
	case sight.due > 0 && *still.Coverage < 0.9:
		s.warn(m, "it fills only %.0f%% of the pixels that must show ground, and the rest have no error; "+
			"was it made for this view?", 100**still.Coverage)
	case reading.Pixels == 0:
		s.warn(m, "the view shows only sea, where no error is measured")
	}
	return still, nil
}
