package tess

import (
	"math"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/lod/morph"
	"github.com/planet/planet/terrain"
)

// A patch's relief is estimated from how far the ground lies off the middles of its cells' bases, typically and at
// most, and from how rough the terrain is there, which stands for what lies between those probes.
const (
	typicalWeight   = 0.6
	largestWeight   = 0.3
	roughnessWeight = 0.55
)

// A lattice is the vertices that the tessellator gives a patch, as in tess.glsl, and then the probes: those that
// the patch's halves add.
type lattice struct {
	side   int
	ends   [][2]int // of the edge that each vertex halves; the first three are the corners
	probes int      // the index of the first

	points []icosphere.Point
	shapes []terrain.Shape
}

func newLattice(side int) *lattice {
	l := &lattice{side: side, ends: make([][2]int, 3)}
	middles := map[[2]int]int{}
	for cells := [][3]int{{left, right, apex}}; len(cells) <= side*side; {
		l.probes = len(l.ends)
		var halves [][3]int
		for _, c := range cells {
			base := [2]int{min(c[left], c[right]), max(c[left], c[right])}
			if _, ok := middles[base]; !ok {
				middles[base], l.ends = len(l.ends), append(l.ends, base)
			}
			halves = append(halves, [3]int{c[apex], c[left], middles[base]}, [3]int{c[right], c[apex], middles[base]})
		}
		cells = halves
	}
	l.points, l.shapes = make([]icosphere.Point, len(l.ends)), make([]terrain.Shape, len(l.ends))
	return l
}

func (l *lattice) vertex(i int) lod.Vertex {
	return lod.Vertex{Point: l.points[i], Height: l.shapes[i].Height}
}

// survey finds what the metric and morphs need to know of a patch, from its corners.
func (l *lattice) survey(t *terrain.Terrain, p *patch) {
	for i, ends := range l.ends {
		if i < len(p.corners) {
			l.points[i] = p.corners[i].Point
		} else {
			l.points[i] = icosphere.Midpoint(l.points[ends[0]], l.points[ends[1]])
		}
	}
	t.Shapes(l.points, l.shapes)

	radius := t.Radius()
	var squares, largest, ruggedness float64
	for i := l.probes; i < len(l.ends); i++ {
		a, b, probe := l.vertex(l.ends[i][0]), l.vertex(l.ends[i][1]), l.shapes[i]
		bulge := math.Abs(float64(probe.Height - (a.Height+b.Height)/2))
		squares, largest = squares+bulge*bulge, max(largest, bulge)
		ruggedness = max(ruggedness, float64(probe.Ruggedness))
		p.rise = max(p.rise, math.Abs(float64(probe.Height-morph.ChordHeight(&a, &b, radius))))
	}
	p.span = l.points[left].Unit().Sub(l.points[right].Unit()).Len() * radius / float64(l.side)
	p.piece = metric.Piece{
		Top: math.Inf(-1), Throughout: true, Curve: p.span * p.span / (6 * radius),
		Relief: typicalWeight*math.Sqrt(squares/float64(len(l.ends)-l.probes)) + largestWeight*largest +
			roughnessWeight*float64(t.Roughness().Deviation(float32(p.span), float32(ruggedness))),
	}
	for i := range l.probes {
		v := l.vertex(i)
		p.piece.Centre = p.piece.Centre.Add(v.Position(radius).Mul(1 / float64(l.probes)))
		p.piece.Top = max(p.piece.Top, float64(v.Height))
	}
	for i := range l.probes {
		v := l.vertex(i)
		p.piece.Radius = max(p.piece.Radius, v.Position(radius).Sub(p.piece.Centre).Len())
	}
}
