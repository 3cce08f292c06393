package clipmap

import (
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod/metric"
)

// A drawList is the blocks of a level, as OpenGL takes them.
type drawList struct {
	counts, offsets []int32   // of indices, and of the block's vertices
	starts          []uintptr // of the pattern, in bytes
	triangles       int
}

// A member is a block of a ring.
type member struct {
	*block
	folded int // a bit for each edge
}

// A selection is what is drawn of each level: the blocks of its ring that are in sight, less the quarters that the next
// level covers.
type selection struct {
	lists     [depths]drawList
	levels    int // that have a list
	triangles int
	late      bool // finer levels are left out, since they were not filled in time

	ring, finer []member
}

// Limits are what a selection must keep to.
type limits struct {
	sight     *metric.Metric // nil if nothing is culled
	triangles int
	deadline  time.Time // for filling the levels from timed on; the zero time is none
	timed     int
}

// choose selects the blocks of some nested rings from coarse to fine, and fills those that are new. It gives up, and
// returns false, if they have too many triangles.
func (s *selection) choose(p *pyramid, nadir mgl64.Vec3, r *rings, within limits) (fits bool) {
	var reach [depths]float64
	for depth := p.grid.depth + 1; depth < depths && r.radius(depth) > 0; depth++ {
		reach[depth-p.grid.depth] = r.radius(depth) + fringe(p.grid, depth, p.terrain.Radius())
	}
	p.centre(nadir, &reach)
	s.ring, s.triangles, s.late = s.ring[:0], 0, false
	for _, root := range p.roots {
		s.ring = append(s.ring, member{block: root})
	}
	for s.levels = 0; len(s.ring) > 0; s.levels++ {
		list := &s.lists[s.levels]
		s.list(list, p, reach[s.levels+1], within.sight)
		// A block has at least the triangles of the quarter that it covers.
		if s.triangles+list.triangles+len(s.finer)*p.grid.side*p.grid.side/2 > within.triangles {
			return false
		}
		var deadline time.Time
		if s.levels+1 >= within.timed {
			deadline = within.deadline
		}
		if !p.fill(deadline) {
			s.late = true
			s.list(list, p, 0, within.sight)
		}
		s.triangles += list.triangles
		s.ring, s.finer = s.finer, s.ring
	}
	return s.triangles <= within.triangles
}

// list hands each quarter of the ring to the finer level, if it lies within that one's reach, or else to a list.
func (s *selection) list(list *drawList, p *pyramid, reach float64, sight *metric.Metric) {
	*list = drawList{counts: list.counts[:0], offsets: list.offsets[:0], starts: list.starts[:0]}
	s.finer = s.finer[:0]
	for _, m := range s.ring {
		drawn, culled := 0, 0
		for q := range m.quarters {
			if sight != nil && sight.Rate(&m.quarters[q].Piece).Priority == 0 {
				culled |= 1 << q
			} else if folded, reached := p.reaches(m.block, q, reach); reached {
				s.finer = append(s.finer, member{p.finer(m.block, q), folded})
			} else {
				drawn |= 1 << q
			}
		}
		if drawn == 0 {
			continue
		}
		if m.folded != 0 && p.grid.side == minSide {
			drawn |= culled // in so small a block, a fold takes triangles from one quarter into another
		}
		if pattern := p.grid.patterns[m.folded][drawn]; pattern.To > pattern.From {
			list.triangles += pattern.To - pattern.From
			list.counts = append(list.counts, int32(3*(pattern.To-pattern.From)))
			list.offsets = append(list.offsets, int32(m.offset))
			list.starts = append(list.starts, uintptr(pattern.From)*unsafe.Sizeof(icosphere.Triangle{}))
		}
	}
}

// reaches reports whether a quarter comes within some metres of the nadir, and which of its edges do not. Those are
// folded. Since that depends on an edge's ends alone, the blocks on both sides agree, in any rhombi, unasked.
func (p *pyramid) reaches(b *block, q int, reach float64) (folded int, reached bool) {
	const surely = 1.01 // so that rounding cannot set these shortcuts against the edges
	distance, extent := b.quarters[q].middle.Sub(p.nadir).Len(), b.quarters[q].extent
	switch {
	case reach == 0 || distance > reach+surely*extent:
		return 0, false
	case distance+surely*extent < reach:
		return 0, true
	}
	corners := p.corners(p.verticesOf(b), q)
	for edge, ends := range edges {
		if squaredDistance(p.nadir, corners[ends[0]], corners[ends[1]]) >= reach*reach {
			folded |= 1 << edge
		}
	}
	const all = 1<<len(edges) - 1
	return folded, folded != all || distance < extent // a small ring may lie wholly within the quarter
}

// squaredDistance is from a point to the segment between a and b. It has the same bits if those are swapped.
func squaredDistance(point, a, b mgl64.Vec3) float64 {
	offset, half := point.Sub(a.Add(b).Mul(0.5)), b.Sub(a).Mul(0.5)
	along := mgl64.Clamp(offset.Dot(half)/half.LenSqr(), -1, 1)
	return offset.Sub(half.Mul(along)).LenSqr()
}
