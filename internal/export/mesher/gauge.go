package mesher

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

const (
	// seen is the share of the error that a sample may show. The rest is for the ground between samples.
	seen = 0.6
	// rim is how far the ground may go beyond the corners of a cell, over the difference between them.
	rim = 1
	// deepest limits the samples of one face to about 2^deepest. One that needs more is cheaper to split.
	deepest = 15
	// ignored is the share of the error below which samples leave out the terrain's wavelengths. The tails
	// allow for that.
	ignored = 1.0 / 16
)

// A margin is the factor on the worst that a survey finds, which is the worst of some thousands of edges
// and not of the planet.
type margin float64

const (
	glance margin = 0.6 // finds most of the faces that fail, with a tenth of the samples
	sure   margin = 2   // with 1.6, a point in a million was still too far off on the preset moon
)

// A gauge measures faces against a terrain, and an error in metres. It is safe for concurrent use.
type gauge struct {
	*terrain.Terrain
	metres   float64
	tails    *tails
	searches sync.Pool
}

func newGauge(t *terrain.Terrain, metres float64) *gauge {
	g := &gauge{Terrain: t.Without(ignored * metres), metres: metres}
	g.tails, g.searches.New = newTails(t, g.Terrain), func() any { return &search{} }
	return g
}

// A probe is a point of a face, and how the ground lies there.
type probe struct {
	x, y, z float64
	above   float32 // metres from the ground up to it
	class   int32   // of ruggedness
}

func (p *probe) distance2(q *probe) float64 {
	x, y, z := p.x-q.x, p.y-q.y, p.z-q.z
	return x*x + y*y + z*z
}

// A cell is a part of a face. Its corners are among the probes, and it is cut between the first two.
type cell struct{ face, left, right, apex int32 }

// A search is the memory for measuring some faces.
type search struct {
	probes        []probe
	cells, halves []cell
	// middles is a hash table of the probes made at this depth, which the cells on both sides of an edge share.
	middles []middle
	points  []icosphere.Point
	shapes  []terrain.Shape
}

type middle struct{ low, high, probe int32 }

// fit fills in which faces are close enough to the ground. It halves each into cells, and goes on halving those where
// the ground between the corners could be too far off, so smooth ground takes few samples.
func (g *gauge) fit(faces []lod.Face, m margin, fits []bool) {
	const leastDepth = 3 // by which every edge of a face has been cut
	s := g.searches.Get().(*search)
	defer g.searches.Put(s)
	s.probes, s.cells = s.probes[:0], s.cells[:0]
	for i, face := range faces {
		first, longest := int32(3*i), longestEdge(face)
		for corner := range face {
			at := face[(longest+corner)%3].Position(g.Radius())
			s.probes = append(s.probes, probe{x: at[0], y: at[1], z: at[2]})
		}
		fits[i], s.cells = true, append(s.cells, cell{int32(i), first, first + 1, first + 2})
	}
	for depth, measured := 0, 0; len(s.cells) > 0; depth++ {
		g.measure(s, s.probes[measured:])
		measured = len(s.probes)
		for _, c := range s.cells { // the apex is the probe that is new to a cell
			if math.Abs(float64(s.probes[c.apex].above)) > seen*g.metres {
				fits[c.face] = false
			}
		}
		s.halves, s.middles = s.halves[:0], append(s.middles[:0], make([]middle, 2<<bits.Len(uint(len(s.cells))))...)
		for _, c := range s.cells {
			if !fits[c.face] || depth >= leastDepth &&
				g.settles(&s.probes[c.left], &s.probes[c.right], &s.probes[c.apex], m) {
				continue
			}
			if fits[c.face] = depth < deepest; fits[c.face] {
				cut := s.middleOf(c.left, c.right)
				s.halves = append(s.halves, cell{c.face, c.apex, c.left, cut}, cell{c.face, c.right, c.apex, cut})
			}
		}
		s.cells, s.halves = s.halves, s.cells
	}
}

func longestEdge(f lod.Face) (edge int) {
	longest := 0.0
	for e := range f {
		if length := f[e].Point.Unit().Sub(f[(e+1)%3].Point.Unit()).LenSqr(); length > longest {
			edge, longest = e, length
		}
	}
	return edge
}

// middleOf returns the probe halfway between two, which it adds if it is new.
func (s *search) middleOf(a, b int32) int32 {
	low, high := min(a, b), max(a, b)
	for slot := int((uint32(low)*0x9e3779b1 + uint32(high)*0x85ebca6b) >> 8); ; slot++ {
		switch m := &s.middles[slot&(len(s.middles)-1)]; {
		case m.probe == 0: // which is a corner, and no middle
			p, q := &s.probes[a], &s.probes[b]
			*m = middle{low, high, int32(len(s.probes))}
			s.probes = append(s.probes, probe{x: (p.x + q.x) / 2, y: (p.y + q.y) / 2, z: (p.z + q.z) / 2})
			return m.probe
		case m.low == low && m.high == high:
			return m.probe
		}
	}
}

func (g *gauge) measure(s *search, probes []probe) {
	s.points, s.shapes = s.points[:0], slices.Grow(s.shapes[:0], len(probes))[:len(probes)]
	for i := range probes {
		s.points = append(s.points, icosphere.Toward(mgl64.Vec3{probes[i].x, probes[i].y, probes[i].z}))
	}
	g.Shapes(s.points, s.shapes)
	for i, shape := range s.shapes {
		p := &probes[i]
		p.above = float32(math.Sqrt(p.distance2(&probe{}))-g.Radius()) - shape.Height
		p.class = int32(classOf(shape.Ruggedness))
	}
}

// settles reports whether the ground between a cell's corners can be trusted to stay close enough to it.
func (g *gauge) settles(a, b, c *probe, m margin) bool {
	squared := max(a.distance2(b), b.distance2(c), c.distance2(a))
	if squared < lod.Negligible*lod.Negligible {
		return true
	}
	highest, lowest := float64(max(a.above, b.above, c.above)), float64(min(a.above, b.above, c.above))
	stray, room := max(highest, -lowest), g.metres-squared/(6*g.Radius())
	// Where the samples themselves differ much, as on a crater's wall, a sharp rim is likely to be near.
	if stray+rim*(highest-lowest) > room {
		return false
	}
	// The worst of the planet hardly ever falls on the worst sample, so they add as independent errors do.
	unseen := float64(m) * g.tails.at(math.Sqrt(squared), int(max(a.class, b.class, c.class)))
	return stray*stray+unseen*unseen <= room*room
}
