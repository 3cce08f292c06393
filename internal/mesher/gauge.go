package mesher

import (
	"math"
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
	// margin is the factor on the worst that a survey finds, which is the worst of some thousands of edges and not of the planet.
	// With 1.6, a point in a million was still too far off on the preset moon.
	margin = 2
	// deepest limits the samples of one face to about 4^deepest. One that needs more is cheaper to split.
	deepest = 7
)

// A gauge measures faces against a terrain. It is safe for concurrent use.
type gauge struct {
	*terrain.Terrain
	tails [terrain.RoughnessLevels]func() tail // for edges of the radius, and each half of that
}

// A tail is the worst that the ground strays from the middle of many edges of one length. Lone craters and volcanoes
// make that far more than what is typical.
type tail struct {
	slope   float64 // over the length
	typical float64 // over what is typical of the edge's ruggedness
}

func newGauge(t *terrain.Terrain) *gauge {
	g := &gauge{Terrain: t}
	for level := range g.tails {
		g.tails[level] = sync.OnceValue(func() tail { return g.survey(math.Ldexp(t.Radius(), -level)) })
	}
	return g
}

func (g *gauge) survey(length float64) (worst tail) {
	const edges = 1 << 14
	points, shapes, arc := make([]icosphere.Point, 0, 3*edges), make([]terrain.Shape, 3*edges), mgl64.RadToDeg(length/2/g.Radius())
	for i, p := range icosphere.Spiral(edges) {
		points = append(points, p, p.Travel(float64(i), arc), p.Travel(float64(i), -arc))
	}
	g.Shapes(points, shapes)
	for s := range slices.Chunk(shapes, 3) {
		stray := math.Abs(float64(s[0].Height - (s[1].Height+s[2].Height)/2))
		typical := g.Roughness().Deviation(float32(length), max(s[1].Ruggedness, s[2].Ruggedness))
		worst = tail{max(worst.slope, stray/length), max(worst.typical, stray/(float64(typical)+1e-9))}
	}
	return worst
}

// A probe is a point of a face, and how the ground lies there.
type probe struct {
	position mgl64.Vec3
	above    float64 // metres from the ground up to it
	rugged   float32
}

func (p *probe) stray() float64 { return math.Abs(p.above) }

// A cell is a part of a face.
type cell struct {
	face    int
	corners [3]int // among the probes
}

// fit reports which faces are within some metres of the ground. It quarters each into cells, and goes on quartering
// those where the ground between the corners could be too far off, so smooth ground takes few samples.
func (g *gauge) fit(faces []lod.Face, metres float64) []bool {
	fits, cells, probes := make([]bool, len(faces)), make([]cell, len(faces)), make([]probe, 0, 8*len(faces))
	for i := range faces {
		fits[i], cells[i] = true, cell{i, [3]int{3 * i, 3*i + 1, 3*i + 2}}
		for _, v := range faces[i] {
			probes = append(probes, probe{position: v.Position(g.Radius())})
		}
	}
	for depth, measured := 0, 0; len(cells) > 0; depth++ {
		g.measure(probes[measured:])
		measured = len(probes)
		for _, c := range cells {
			if max(probes[c.corners[0]].stray(), probes[c.corners[1]].stray(), probes[c.corners[2]].stray()) > seen*metres {
				fits[c.face] = false
			}
		}
		var quarters []cell
		middles := map[[2]int]int{}
		middle := func(a, b int) int {
			m, ok := middles[[2]int{b, a}]
			if !ok {
				m, probes = len(probes), append(probes, probe{position: probes[a].position.Add(probes[b].position).Mul(0.5)})
				middles[[2]int{a, b}] = m
			}
			return m
		}
		for _, c := range cells {
			u, v, w := c.corners[0], c.corners[1], c.corners[2]
			if !fits[c.face] || depth > 0 && g.settles(&probes[u], &probes[v], &probes[w], metres) {
				continue
			}
			if fits[c.face] = depth < deepest; fits[c.face] {
				uv, vw, wu := middle(u, v), middle(v, w), middle(w, u)
				quarters = append(quarters, cell{c.face, [3]int{u, uv, wu}}, cell{c.face, [3]int{uv, v, vw}}, cell{c.face, [3]int{wu, vw, w}}, cell{c.face, [3]int{uv, vw, wu}})
			}
		}
		cells = quarters
	}
	return fits
}

func (g *gauge) measure(probes []probe) {
	points, shapes := make([]icosphere.Point, len(probes)), make([]terrain.Shape, len(probes))
	for i := range probes {
		points[i] = icosphere.Toward(probes[i].position)
	}
	g.Shapes(points, shapes)
	for i, s := range shapes {
		probes[i].above, probes[i].rugged = probes[i].position.Len()-g.Radius()-float64(s.Height), s.Ruggedness
	}
}

// settles reports whether the ground between a cell's corners can be trusted to stay within some metres of it.
func (g *gauge) settles(a, b, c *probe, metres float64) bool {
	squared := max(a.position.Sub(b.position).LenSqr(), b.position.Sub(c.position).LenSqr(), c.position.Sub(a.position).LenSqr())
	side := math.Sqrt(squared)
	if side < lod.Negligible {
		return true
	}
	level := int(max(math.Log2(g.Radius()/side), 0))
	coarse, fine := g.tails[level](), g.tails[level+1]()
	typical := float64(g.Roughness().Deviation(float32(side), max(a.rugged, b.rugged, c.rugged)))
	unseen := margin * min(max(coarse.typical, fine.typical)*typical, (coarse.slope+fine.slope)/2*side)
	// The worst of the planet hardly ever falls on the worst sample, so they add as independent errors do. Where the
	// samples themselves differ much, as on a crater's wall, a sharp rim is likely to be near.
	stray, spread := max(a.stray(), b.stray(), c.stray()), max(a.above, b.above, c.above)-min(a.above, b.above, c.above)
	return max(math.Hypot(stray, unseen), stray+rim*spread)+squared/(6*g.Radius()) <= metres
}
