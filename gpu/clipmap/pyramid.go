package clipmap

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

const (
	rhombi = 10 // pairs of the icosahedron's faces
	// depths is more than the times that an edge of the largest planet is halved to fall below [lod.Negligible].
	depths = 36
)

// Bounds on a rhombus of any level, in radii times 2 to the power of its depth. Halving arcs distorts it a little.
const (
	longestEdge    = 1.33
	longestAcross  = 2.35 // the long diagonal
	shortestAcross = 0.85 // between opposite edges
)

// A vertex is a sample of one level. The GPU reads it as it lies in memory.
type vertex struct {
	point           icosphere.Point
	height, coarser float32 // metres above the radius: of the ground, and of the next coarser level's surface
}

// An address says which block of the planet is meant. Level 0 has one block in each rhombus.
type address struct{ level, rhombus, x, y int }

// A block is the unit in which levels are filled, culled and drawn.
type block struct {
	address
	quarters [quarters]quarter
	filled   bool
	offset   int     // of its vertices in the pyramid's
	slot     **block // that holds it in its window; nil for a spare block
	used     int     // the last pass that asked for it
}

// A window holds the blocks of one level and rhombus that lie around the eye. It is addressed toroidally, so nothing
// moves when the eye does: a block that enters on one side takes the place of one that left on the other.
type window struct {
	width int // in blocks
	slots []*block
}

func (w *window) slot(a address) **block { return &w.slots[a.y%w.width*w.width+a.x%w.width] }

// A pyramid is the windows of all levels. It fills a block only when that is asked for.
type pyramid struct {
	terrain  *terrain.Terrain
	grid     *grid
	roots    [rhombi]*block
	windows  [depths][rhombi]window
	vertices []vertex
	changed  []lod.Range // in vertices, since the counts were last cleared

	nadir mgl64.Vec3      // the point below the eye, at height 0
	reach [depths]float64 // metres from there within which each level's blocks may be asked for
	pass  int

	blocks, spare []*block // all but the roots, and those of them that are in no window
	pending       []request
	scratch       []*scratch // for each core

	entered, left   int           // blocks
	waited, working time.Duration // for filling: by the caller, and summed over threads
}

// newPyramid returns a pyramid that has level 0.
func newPyramid(t *terrain.Terrain, g *grid) *pyramid {
	p := &pyramid{terrain: t, grid: g, vertices: make([]vertex, rhombi*g.size), scratch: newScratch(g)}
	for i, corners := range rhombusCorners() {
		p.roots[i] = &block{address: address{rhombus: i}, offset: i * g.size}
		p.fillRoot(p.roots[i], corners)
	}
	p.changed = []lod.Range{{To: len(p.vertices)}}
	return p
}

// rhombusCorners pairs each face around two opposite vertices of the icosahedron with the face beyond it.
func rhombusCorners() (all [][4]icosphere.Point) {
	points, faces := icosphere.Icosahedron()
	apex := map[[2]uint32]uint32{} // of the face to the left of each edge
	for _, f := range faces {
		for i := range f {
			apex[[2]uint32{f[i], f[(i+1)%3]}] = f[(i+2)%3]
		}
	}
	for _, f := range faces {
		for i, tip := range f {
			if a, b := f[(i+1)%3], f[(i+2)%3]; math.Abs(points[tip].Unit().Dot(points[0].Unit())) > 0.9 {
				all = append(all, [4]icosphere.Point{points[tip], points[a], points[b], points[apex[[2]uint32{b, a}]]})
			}
		}
	}
	return all
}

func (p *pyramid) verticesOf(b *block) []vertex { return p.vertices[b.offset:][:p.grid.size] }

// clearCounts forgets what has changed, and what that took.
func (p *pyramid) clearCounts() {
	p.changed, p.entered, p.left, p.waited, p.working = p.changed[:0], 0, 0, 0, 0
}

// centre starts a pass, in which each level is asked only for blocks that come within its reach of a nadir. A window
// is fitted to that, with some room so that this is rare.
func (p *pyramid) centre(nadir mgl64.Vec3, reach *[depths]float64) {
	p.nadir, p.reach, p.pending = nadir, *reach, p.pending[:0]
	p.pass++
	for level := range p.windows {
		needed := p.width(level, 1)
		for i := range p.windows[level] {
			if w := &p.windows[level][i]; w.slots != nil && (w.width < needed || w.width > 2*needed) {
				p.resize(w, level)
			}
		}
	}
}

// width returns the blocks across some multiple of a level's reach, with those that it cuts at both ends.
func (p *pyramid) width(level int, multiple float64) int {
	const cut = 4
	across := math.Ldexp(shortestAcross*p.terrain.Radius(), -level)
	return min(int(2*multiple*p.reach[level]/across)+cut, 1<<level)
}

func (p *pyramid) resize(w *window, level int) {
	const room = 1.2
	old, width := w.slots, p.width(level, room)
	*w = window{width, make([]*block, width*width)}
	for _, b := range old {
		if b == nil {
			continue
		}
		if slot := w.slot(b.address); *slot == nil && p.withinReach(b) {
			*slot, b.slot = b, slot
		} else {
			p.release(b)
		}
	}
}

func (p *pyramid) withinReach(b *block) bool {
	return b.filled && slices.ContainsFunc(b.quarters[:], func(q quarter) bool {
		return q.middle.Sub(p.nadir).Len()-q.extent < p.reach[b.level]
	})
}

// finer returns the block of the next level that covers a quarter. It is only ready after [pyramid.fill].
func (p *pyramid) finer(parent *block, q int) *block {
	a := address{parent.level + 1, parent.rhombus, 2*parent.x + q&1, 2*parent.y + q>>1}
	w := &p.windows[a.level][a.rhombus]
	if w.slots == nil {
		p.resize(w, a.level)
	}
	slot := w.slot(a)
	b := *slot
	switch {
	case b == nil:
		b = p.take()
		*slot, b.slot, b.address, b.filled = b, slot, a, false
	case b.address != a:
		b.address, b.filled = a, false
		p.left++
	}
	if b.used = p.pass; !b.filled {
		p.pending = append(p.pending, request{b, parent, q})
	}
	return b
}

func (p *pyramid) release(b *block) {
	*b.slot, b.slot, p.spare = nil, nil, append(p.spare, b)
	p.left++
}

// take returns a spare block. If there is none, it first frees those that their rings have left behind, and only
// makes more if those were few.
func (p *pyramid) take() *block {
	// Beyond so many vertices, what lies in a ring but out of sight goes too.
	const plenty = 1 << 23
	if len(p.spare) == 0 {
		for _, b := range p.blocks {
			if b.used != p.pass && (len(p.vertices) > plenty || !p.withinReach(b)) {
				p.release(b)
			}
		}
		if more := 16 + len(p.blocks)/4; len(p.spare) < more/2 {
			p.grow(more)
		}
	}
	b := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	return b
}

func (p *pyramid) grow(blocks int) {
	slab := make([]block, blocks)
	for i := range slices.Backward(slab) { // so that blocks taken in turn lie in order, and are uploaded as one range
		slab[i].offset = len(p.vertices) + i*p.grid.size
		p.blocks, p.spare = append(p.blocks, &slab[i]), append(p.spare, &slab[i])
	}
	p.vertices = append(p.vertices, make([]vertex, blocks*p.grid.size)...)
}
