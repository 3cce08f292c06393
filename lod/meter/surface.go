package meter

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod"
)

// A surface finds the triangle that lies in a direction from the planet's centre, with a tree of boxes around the
// triangles' shadows on the unit sphere.
type surface struct {
	triangles [][3]mgl64.Vec3
	shadows   []shadow
	nodes     []node // depth first
}

type box struct{ low, high mgl64.Vec3 }

func (b *box) grow(low, high mgl64.Vec3) {
	for axis := range 3 {
		if low[axis] < b.low[axis] {
			b.low[axis] = low[axis]
		}
		if high[axis] > b.high[axis] {
			b.high[axis] = high[axis]
		}
	}
}

func (b *box) holds(v mgl64.Vec3) bool {
	return v[0] >= b.low[0] && v[0] <= b.high[0] && v[1] >= b.low[1] && v[1] <= b.high[1] &&
		v[2] >= b.low[2] && v[2] <= b.high[2]
}

type shadow struct {
	box
	triangle int
}

type node struct {
	box
	shadows []shadow // of a leaf
	next    int      // the first node that is not below this one
}

// newSurface indexes the chosen faces, of which there must be one or more.
func newSurface(faces []lod.Face, chosen []bool, radius float64) *surface {
	s := &surface{}
	for i := range faces {
		if f := &faces[i]; chosen[i] {
			b := box{f[0].Point.Unit(), f[0].Point.Unit()}
			b.grow(f[1].Point.Unit(), f[1].Point.Unit())
			b.grow(f[2].Point.Unit(), f[2].Point.Unit())
			// The sphere bulges over a flat triangle by less than a third of the square of its longest side.
			bulge := b.high.Sub(b.low).LenSqr()/3 + 1e-14
			pad := mgl64.Vec3{bulge, bulge, bulge}
			s.shadows = append(s.shadows, shadow{box{b.low.Sub(pad), b.high.Add(pad)}, len(s.triangles)})
			s.triangles = append(s.triangles,
				[3]mgl64.Vec3{f[0].Position(radius), f[1].Position(radius), f[2].Position(radius)})
		}
	}
	s.divide(s.shadows)
	return s
}

func (s *surface) divide(shadows []shadow) {
	const leaf = 8
	at, all, corners := len(s.nodes), shadows[0].box, box{shadows[0].low, shadows[0].low}
	for i := range shadows {
		all.grow(shadows[i].low, shadows[i].high)
		corners.grow(shadows[i].low, shadows[i].low)
	}
	s.nodes = append(s.nodes, node{box: all})
	size, axis := corners.high.Sub(corners.low), 0
	for i := range size {
		if size[i] > size[axis] {
			axis = i
		}
	}
	below := 0
	for i := range shadows {
		if shadows[i].low[axis] < corners.low[axis]+size[axis]/2 {
			shadows[i], shadows[below] = shadows[below], shadows[i]
			below++
		}
	}
	if len(shadows) <= leaf || below == 0 || below == len(shadows) {
		s.nodes[at].shadows = shadows
	} else {
		s.divide(shadows[:below])
		s.divide(shadows[below:])
	}
	s.nodes[at].next = len(s.nodes)
}

// over returns the surface's point on the radius through a position. The hint is a triangle to try first, and
// becomes the one that was found.
func (s *surface) over(position mgl64.Vec3, hint *int) (mgl64.Vec3, bool) {
	up := position.Normalize()
	if found, ok := pierce(&s.triangles[*hint], position, up); ok {
		return found, true
	}
	for triangle := range s.candidates(up) {
		if found, ok := pierce(&s.triangles[triangle], position, up); ok {
			*hint = triangle
			return found, true
		}
	}
	return mgl64.Vec3{}, false
}

// candidates yields the triangles that may lie in the direction of a unit vector.
func (s *surface) candidates(up mgl64.Vec3) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < len(s.nodes); {
			n := &s.nodes[i]
			if !n.holds(up) {
				i = n.next
				continue
			}
			for j := range n.shadows {
				if candidate := &n.shadows[j]; candidate.holds(up) && !yield(candidate.triangle) {
					return
				}
			}
			i++
		}
	}
}

// pierce works relative to the position, which keeps triangles of a centimetre well conditioned.
func pierce(t *[3]mgl64.Vec3, position, up mgl64.Vec3) (mgl64.Vec3, bool) {
	const slack = 1e-6 // of a triangle's size: positions are good to a nanometre, and edges are over a millimetre
	a, b, c := t[0].Sub(position), t[1].Sub(position), t[2].Sub(position)
	wa, wb, wc := up.Dot(b.Cross(c)), up.Dot(c.Cross(a)), up.Dot(a.Cross(b))
	sum := wa + wb + wc
	if sum <= 0 || math.Min(wa, math.Min(wb, wc)) < -slack*sum {
		return mgl64.Vec3{}, false
	}
	return position.Add(up.Mul((wa*a.Dot(up) + wb*b.Dot(up) + wc*c.Dot(up)) / sum)), true
}
