package meshfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// objIgnored are the statements of OBJ that shape no face. Any other is refused, since a vertex that was passed
// over would shift all later indices.
var objIgnored = strings.Fields(
	"vn vt vp o g s mg l p usemtl mtllib usemap maplib bevel c_interp d_interp lod shadow_obj trace_obj")

type objReader struct {
	*File
	polygons polygons
	corners  []uint32
}

func readOBJ(content []byte, into *File) error {
	text, err := newLines(content)
	if err != nil {
		return err
	}
	r := objReader{File: into}
	var statement []string
	for line, ok := text.next(); ok; line, ok = text.next() {
		line, comment, _ := strings.Cut(line, "#")
		line, continued := strings.CutSuffix(line, `\`)
		statement = slices.AppendSeq(statement, strings.FieldsSeq(line))
		err := into.Placement.heed(comment)
		if err == nil && len(statement) > 0 && !continued {
			err, statement = r.obey(statement[0], statement[1:]), statement[:0]
		}
		if err != nil {
			return text.blame(err)
		}
	}
	if len(statement) > 0 {
		return text.blame(errTruncated)
	}
	into.Triangles, into.Unfinished = r.polygons.triangulate(into.Positions), text.unfinished
	return nil
}

func (r *objReader) obey(keyword string, words []string) error {
	switch {
	case keyword == "v":
		return r.vertex(words)
	case keyword == "f":
		return r.face(words)
	case !slices.Contains(objIgnored, keyword):
		return fmt.Errorf("%.20q is no statement of an OBJ file of polygons", keyword)
	}
	return nil
}

// vertex passes over a weight or a colour after the position.
func (r *objReader) vertex(words []string) error {
	var position mgl64.Vec3
	for axis, word := range words {
		x, err := parseNumber(word)
		if err != nil {
			return err
		}
		if axis < len(position) {
			position[axis] = x
		}
	}
	if len(words) < len(position) {
		return fmt.Errorf("a vertex has %d coordinates, but needs 3", len(words))
	}
	return r.addPosition(position)
}

// face reads corners such as 7, 7/2, 7//3 or -1/2/3. A negative index counts back from the last vertex.
func (r *objReader) face(words []string) error {
	r.corners = r.corners[:0]
	for _, word := range words {
		digits, _, _ := strings.Cut(word, "/")
		index, err := strconv.Atoi(digits)
		if index < 0 {
			index += len(r.Positions) + 1
		}
		if err != nil || index < 1 || index > len(r.Positions) {
			return fmt.Errorf("the index %.40q is not one of the %d vertices so far, which count from 1",
				digits, len(r.Positions))
		}
		r.corners = append(r.corners, uint32(index-1))
	}
	return r.polygons.add(r.corners)
}
