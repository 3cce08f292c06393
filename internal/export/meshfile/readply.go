package meshfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

type plyReader struct {
	*File
	vertices int // that the header promises
	polygons polygons
	corners  []uint32
}

func readPLY(content []byte, into *File) error {
	text, err := newLines(content)
	if err != nil {
		return err
	}
	header, err := readPLYHeader(text, &into.Placement)
	if err != nil {
		return err
	}
	var body plyBody = &plyText{lines: text}
	if order := plyFormats[header.format]; order != nil {
		body = plyBinary{text, order}
	}
	r := plyReader{File: into}
	for _, e := range header.elements {
		if e.count > len(text.rest) {
			return fmt.Errorf("the element %.40s has the count %d, but only %d bytes follow the header: "+
				"that count is wrong, or %w", e.name, e.count, len(text.rest), errTruncated)
		}
		if e.name == "vertex" {
			r.vertices += e.count
		}
	}
	for _, e := range header.elements {
		if err := r.element(e, body); err != nil {
			return err
		}
	}
	if extra := bytes.TrimSpace(text.rest); len(extra) > 0 {
		return fmt.Errorf("%d bytes follow the last element, so the header's counts or types are wrong", len(extra))
	}
	into.Triangles, into.Unfinished = r.polygons.triangulate(into.Positions), text.unfinished
	return nil
}

func (r *plyReader) element(e plyElement, body plyBody) error {
	if e.count == 0 {
		return nil
	}
	values := make([][]float64, len(e.properties))
	use, err := r.user(e, values)
	if err != nil {
		return err
	}
	for i := range e.count {
		err := body.row(e.properties, values)
		if err == nil {
			err = use()
		}
		if err != nil {
			return fmt.Errorf("%.40s %d of %d: %w", e.name, i+1, e.count, err)
		}
	}
	return nil
}

// user returns the function that takes in a row of an element, once that is in values.
func (r *plyReader) user(e plyElement, values [][]float64) (func() error, error) {
	column := func(list bool, names ...string) int {
		return slices.IndexFunc(e.properties, func(p plyProperty) bool {
			return slices.Contains(names, p.name) && (p.length.size > 0) == list
		})
	}
	x, y, z := column(false, "x"), column(false, "y"), column(false, "z")
	indices := column(true, "vertex_indices", "vertex_index")
	switch {
	case len(e.properties) == 0:
		return nil, fmt.Errorf("the element %.40s has no properties", e.name)
	case e.name == "vertex" && min(x, y, z) < 0:
		return nil, errors.New("the element vertex lacks one of the properties x, y and z")
	case e.name == "vertex":
		return func() error { return r.addPosition(mgl64.Vec3{values[x][0], values[y][0], values[z][0]}) }, nil
	case e.name != "face" && e.name != "tristrips":
		return func() error { return nil }, nil
	case indices < 0:
		return nil, fmt.Errorf("the element %s lacks the list vertex_indices", e.name)
	case e.name == "face":
		return func() error { return r.face(values[indices]) }, nil
	}
	return func() error { return r.strips(values[indices]) }, nil
}

// setCorners checks indices as it converts them.
func (r *plyReader) setCorners(indices []float64) error {
	r.corners = r.corners[:0]
	for _, index := range indices {
		if index < 0 || index >= float64(r.vertices) || index != math.Trunc(index) {
			return fmt.Errorf("the index %.10g is not one of the %d vertices, which count from 0", index, r.vertices)
		}
		r.corners = append(r.corners, uint32(index))
	}
	return nil
}

func (r *plyReader) face(indices []float64) error {
	if err := r.setCorners(indices); err != nil {
		return err
	}
	return r.polygons.add(r.corners)
}

// strips reads triangle strips with −1 between them.
func (r *plyReader) strips(indices []float64) error {
	for len(indices) > 0 {
		end := slices.Index(indices, -1)
		if end < 0 {
			end = len(indices)
		}
		if err := r.setCorners(indices[:end]); err != nil {
			return err
		}
		if err := unstrip(r.corners, func(t icosphere.Triangle) error { return r.polygons.add(t[:]) }); err != nil {
			return err
		}
		indices = indices[min(end+1, len(indices)):]
	}
	return nil
}
