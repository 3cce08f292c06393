package meter

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod"
)

// An Edge is two positions in the planet's frame. Seen from above, its triangle lies to its left.
type Edge [2]mgl64.Vec3

// OpenEdges returns the edges along which no other face runs back between the very same vertices, on a planet of a
// radius in metres. They are the rims of holes, both sides of T-junctions, and the hems of skirts.
func OpenEdges(faces []lod.Face, radius float64) (open []Edge) {
	mesh, runs := lod.Weld(faces), make(map[[2]uint32]int, 3*len(faces))
	for _, t := range mesh.Triangles {
		for i, a := range t {
			runs[[2]uint32{a, t[(i+1)%3]}]++
		}
	}
	for _, t := range mesh.Triangles {
		for i, a := range t {
			if b := t[(i+1)%3]; runs[[2]uint32{a, b}] > runs[[2]uint32{b, a}] {
				open = append(open, Edge{mesh.Vertices[a].Position(radius), mesh.Vertices[b].Position(radius)})
			}
		}
	}
	return open
}

// Seams count the open edges of a mesh by how they meet the surface beyond them. They meet it if they are within
// a thousandth of their length, plus 2 mm for the rounding of heights. Upright edges are not counted.
type Seams struct {
	Flush  int // lie on it, as at a T-junction
	Buried int // dip below it, as the hem of a skirt does
	Gaping int // rise above it somewhere, or have none beyond them
}

// ReadSeams tries several points along each open edge. A mesh covers its planet without a gap if none is gaping.
func ReadSeams(faces []lod.Face, radius float64) (seams Seams) {
	open := OpenEdges(faces, radius)
	if len(open) == 0 {
		return seams
	}
	ground := newSurface(faces, slices.Repeat([]bool{true}, len(faces)), radius)
	for _, e := range open {
		along := e[1].Sub(e[0])
		outward := along.Cross(e[0].Normalize())
		if outward.Len() <= 1e-3*along.Len() {
			continue
		}
		const points, step = 7, 1e-4 // the step out is short enough for no slope to matter, and longer than rounding
		lowest, highest := math.Inf(1), math.Inf(-1)
		for i := range points {
			height := ground.clearance(e[0].Add(along.Mul(float64(i+1) / (points + 1))).Add(outward.Mul(step)))
			lowest, highest = min(lowest, height), max(highest, height)
		}
		switch slack := 1e-3*along.Len() + 0.002; {
		case highest > slack:
			seams.Gaping++
		case lowest < -slack:
			seams.Buried++
		default:
			seams.Flush++
		}
	}
	return seams
}

// clearance returns the metres by which a position is above the highest triangle on its radius, or +Inf with none.
func (s *surface) clearance(position mgl64.Vec3) float64 {
	up, least := position.Normalize(), math.Inf(1)
	for triangle := range s.candidates(up) {
		if found, ok := pierce(&s.triangles[triangle], position, up); ok {
			least = min(least, position.Sub(found).Dot(up))
		}
	}
	return least
}

// WithoutPinholes returns those of some crack pixels whose centre is more than a sixteenth of a pixel from any open
// edge. OpenGL may move a vertex that far, so a nearer one may only show the rounding at a T-junction.
func (p *Picture) WithoutPinholes(cracks []int) []int {
	if len(cracks) == 0 {
		return nil
	}
	var seen [][2]mgl64.Vec2
	for _, e := range OpenEdges(p.faces, p.Radius) {
		a, b := p.ToCamera(e[0]), p.ToCamera(e[1])
		if a[2] < b[2] {
			a, b = b, a
		}
		if a[2] < near {
			continue
		}
		if b[2] < near {
			b = a.Add(b.Sub(a).Mul((near - a[2]) / (b[2] - a[2])))
		}
		seen = append(seen, [2]mgl64.Vec2{p.Pixel(a), p.Pixel(b)})
	}
	return slices.DeleteFunc(slices.Clone(cracks), func(pixel int) bool {
		centre := p.Pixel(p.ray(pixel))
		return slices.ContainsFunc(seen, func(e [2]mgl64.Vec2) bool {
			along, toCentre := e[1].Sub(e[0]), centre.Sub(e[0])
			nearest := along.Mul(mgl64.Clamp(toCentre.Dot(along)/along.LenSqr(), 0, 1))
			return toCentre.Sub(nearest).Len() <= 1.0/16
		})
	})
}
