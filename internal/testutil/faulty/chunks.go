package faulty

import (
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/lod/morph"
	"github.com/planet/planet/terrain"
)

// Chunks is a quadtree of triangular chunks, whose levels take no account of their neighbours'. With neither field
// set, it has cracks wherever two levels meet.
type Chunks struct {
	Skirt float64 // the depth of each chunk's skirt, as a share of its side
	Snap  bool    // put vertices on the edges of coarser neighbours, which leaves T-junctions
}

// A chunk's side has this many edges.
const chunkSide = 4

// Named registers the method.
func (c Chunks) Named(name string) gpu.Registration {
	return gpu.Registration{Name: name, BaseTriangles: 20 * c.triangles(),
		NewRefiner: func(t *terrain.Terrain, _ gpu.Options) lod.Refiner {
			return refineFunc(func(view lod.View, target lod.Target) (*lod.Mesh, lod.Stats) {
				for stats := (lod.Stats{}); ; target.Error, stats.OverBudget = 2*target.Error, true {
					b := &chunkBuilder{Chunks: c, terrain: t, middles: map[[2]uint32]uint32{}}
					if chunks, fits := b.choose(view, target); fits {
						b.fill(chunks)
						stats.Triangles = len(b.Triangles)
						return &b.Mesh, stats
					}
				}
			})
		}}
}

func (c Chunks) triangles() int {
	if c.Skirt > 0 {
		return chunkSide*chunkSide + 6*chunkSide
	}
	return chunkSide * chunkSide
}

type chunkBuilder struct {
	Chunks
	lod.Mesh
	terrain *terrain.Terrain
	points  []icosphere.Point
	shapes  []terrain.Shape
	middles map[[2]uint32]uint32 // of edges, by their ends in rising order
}

func ends(a, b uint32) [2]uint32 { return [2]uint32{min(a, b), max(a, b)} }

func (b *chunkBuilder) choose(view lod.View, target lod.Target) (chunks []icosphere.Triangle, fits bool) {
	sight := metric.New(b.terrain, view, target)
	var waiting []icosphere.Triangle
	for b.points, waiting = icosphere.Icosahedron(); len(waiting) > 0; {
		b.displace()
		var coarse []icosphere.Triangle
		for _, chunk := range waiting {
			switch piece := b.piece(chunk); {
			case sight.Priority(piece) > 1 && piece.Radius > chunkSide*lod.Negligible:
				coarse = append(coarse, chunk)
			case sight.Priority(piece) > 0 || target.NoCull:
				chunks = append(chunks, chunk)
			}
		}
		if waiting = b.quarter(coarse); (len(chunks)+len(waiting))*b.triangles() > target.Limit() {
			return nil, false
		}
	}
	return chunks, true
}

func (b *chunkBuilder) side(chunk icosphere.Triangle) float64 {
	return b.points[chunk[0]].Unit().Sub(b.points[chunk[1]].Unit()).Len() * b.terrain.Radius()
}

func (b *chunkBuilder) piece(chunk icosphere.Triangle) metric.Piece {
	radius, side := b.terrain.Radius(), b.side(chunk)
	p := metric.Piece{Radius: 0.7 * side, Top: -radius, Throughout: true}
	var ruggedness float32
	for _, v := range chunk {
		p.Centre = p.Centre.Add(b.Vertices[v].Position(radius).Mul(1.0 / 3))
		p.Top, ruggedness = max(p.Top, float64(b.shapes[v].Height)), max(ruggedness, b.shapes[v].Ruggedness)
	}
	edge := side / chunkSide
	p.Curve = edge * edge / (6 * radius)
	p.Relief = 2 * float64(b.terrain.Roughness().Deviation(float32(edge), ruggedness))
	return p
}

func (b *chunkBuilder) quarter(triangles []icosphere.Triangle) (finer []icosphere.Triangle) {
	for _, t := range triangles {
		u, v, w := b.middle(t[0], t[1]), b.middle(t[1], t[2]), b.middle(t[2], t[0])
		finer = append(finer, []icosphere.Triangle{{t[0], u, w}, {u, t[1], v}, {w, v, t[2]}, {u, v, w}}...)
	}
	return finer
}

func (b *chunkBuilder) middle(from, to uint32) uint32 {
	if _, ok := b.middles[ends(from, to)]; !ok {
		b.middles[ends(from, to)] = uint32(len(b.points))
		b.points = append(b.points, icosphere.Midpoint(b.points[from], b.points[to]))
	}
	return b.middles[ends(from, to)]
}

// displace makes vertices of the new points.
func (b *chunkBuilder) displace() {
	done := len(b.shapes)
	b.shapes = append(b.shapes, make([]terrain.Shape, len(b.points)-done)...)
	b.terrain.Shapes(b.points[done:], b.shapes[done:])
	for i := done; i < len(b.points); i++ {
		b.Vertices = append(b.Vertices, lod.Vertex{Point: b.points[i], Height: b.shapes[i].Height})
	}
}

// fill needs the chunks from coarse to fine, so that an edge has its heights before others are snapped to it.
func (b *chunkBuilder) fill(chunks []icosphere.Triangle) {
	b.Triangles = b.quarter(b.quarter(chunks))
	if b.displace(); b.Snap {
		for _, t := range b.Triangles {
			for i, v := range t {
				b.snap(v, t[(i+1)%3])
			}
		}
	}
	if b.Skirt > 0 {
		for _, chunk := range chunks {
			for i, v := range chunk {
				b.hang(v, chunk[(i+1)%3], chunkSide, float32(b.Skirt*b.side(chunk)))
			}
		}
	}
	b.MarkAllChanged()
}

// snap puts on an edge the vertices that finer chunks have along it.
func (b *chunkBuilder) snap(from, to uint32) {
	if m, ok := b.middles[ends(from, to)]; ok {
		b.Vertices[m].Height = morph.ChordHeight(&b.Vertices[from], &b.Vertices[to], b.terrain.Radius())
		b.snap(from, m)
		b.snap(m, to)
	}
}

// hang adds the skirt below a run of edges.
func (b *chunkBuilder) hang(from, to uint32, edges int, depth float32) {
	if edges > 1 {
		b.hang(from, b.middle(from, to), edges/2, depth)
		b.hang(b.middle(from, to), to, edges/2, depth)
		return
	}
	hem := uint32(len(b.Vertices))
	for _, v := range []lod.Vertex{b.Vertices[from], b.Vertices[to]} {
		v.Height -= depth
		b.Vertices = append(b.Vertices, v)
	}
	b.Triangles = append(b.Triangles, icosphere.Triangle{to, from, hem}, icosphere.Triangle{to, hem, hem + 1})
}
