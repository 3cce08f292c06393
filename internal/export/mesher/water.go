package mesher

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/terrain"
)

// A flood is a mesh on the water's surface, and on the ground where that is dry.
type flood struct {
	*bisector
	terrain *terrain.Terrain
	depths  []float32 // by vertex

	byEdge, byCurve *metric.Metric
}

// Water returns the surface of the sea, lakes and rivers that a view may show, cut off at their shores. It has no
// cracks. Shores are found on edges that span 4 times the target's error, or 4 pixels if that is more.
//
// The ground's own mesh would not do: water may be in sight over a bed that is not.
func Water(t *terrain.Terrain, view lod.View, target lod.Target) *lod.Mesh {
	const (
		coarseLevel = 2
		curveShare  = 0.25 // of the error, so that the sea does not sink into a shallow bed
		most        = lod.MaxTriangles / 4
	)
	if !t.HasSea() && !t.HasRivers() {
		return &lod.Mesh{}
	}
	pixels := max(target.Error, 1)
	f := flood{
		bisector: newBisector(uniform.Build(t, coarseLevel)), terrain: t,
		byEdge:  metric.New(t, view, lod.Target{Error: pixels, Criterion: lod.ByEdge}),
		byCurve: metric.New(t, view, lod.Target{Error: curveShare * pixels}),
	}
	for i := range f.Triangles {
		f.touch(int32(i))
	}
	for f.sound(); len(f.fresh) > 0 && len(f.Triangles) < most; f.sound() {
		round := f.fresh
		f.fresh = nil
		for _, i := range round {
			f.changed[i] = false
		}
		for _, i := range round {
			if !f.changed[i] && f.isCoarse(i) {
				f.split(i)
			}
		}
	}
	var seen []icosphere.Triangle
	for i, triangle := range f.Triangles {
		if piece, _ := f.piece(int32(i)); target.NoCull || f.byEdge.Priority(piece) > 0 {
			seen = append(seen, triangle)
		}
	}
	return f.clip(seen)
}

func watersAt(t *terrain.Terrain, n int, point func(i int) icosphere.Point) []terrain.Water {
	waters := make([]terrain.Water, n)
	parallel.Chunks(n, 1024, func(from, to int) {
		points := make([]icosphere.Point, to-from)
		for i := range points {
			points[i] = point(from + i)
		}
		t.Waters(points, waters[from:to])
	})
	return waters
}

// sound gives the new vertices their heights and depths.
func (f *flood) sound() {
	added := f.Vertices[len(f.depths):]
	for i, w := range watersAt(f.terrain, len(added), func(i int) icosphere.Point { return added[i].Point }) {
		added[i].Height, f.depths = w.Level, append(f.depths, w.Depth)
	}
}

// piece describes a triangle to a metric. Its relief is that of the roughest ground.
func (f *flood) piece(i int32) (p metric.Piece, lowest float64) {
	face, radius := f.face(i), f.terrain.Radius()
	corners := [3]mgl64.Vec3{face[0].Position(radius), face[1].Position(radius), face[2].Position(radius)}
	p.Centre, p.Top, lowest = corners[0].Add(corners[1]).Add(corners[2]).Mul(1.0/3), math.Inf(-1), math.Inf(1)
	longest := 0.0
	for c, v := range face {
		p.Radius = max(p.Radius, corners[c].Sub(p.Centre).Len())
		p.Top, lowest = max(p.Top, float64(v.Height)), min(lowest, float64(v.Height))
		longest = max(longest, radius*v.Point.Unit().Sub(face[(c+1)%3].Point.Unit()).Len())
	}
	p.Curve, p.Relief = longest*longest/(6*radius), float64(f.terrain.Roughness().Deviation(float32(longest), 1))
	return p, lowest
}

// isCoarse reports whether a triangle needs splitting. Few do far from any shore.
func (f *flood) isCoarse(i int32) bool {
	t := f.Triangles[i]
	piece, lowest := f.piece(i)
	shallowest, reach := float64(min(f.depths[t[0]], f.depths[t[1]], f.depths[t[2]])), metric.ReliefBound*piece.Relief
	switch {
	case shallowest > reach && lowest == piece.Top: // open water
		piece.Relief = 0
		return f.byCurve.Priority(piece) > 1
	case lowest > reach && !f.terrain.HasRivers(): // high ground
		return false
	}
	return f.byEdge.Priority(piece) > 1
}

// clip returns the wet part of some triangles.
func (f *flood) clip(triangles []icosphere.Triangle) *lod.Mesh {
	// A corner of the result is a wet vertex, twice; or a shore, as the wet and the dry end of its edge.
	mesh, indices := &lod.Mesh{}, map[[2]uint32]uint32{}
	var shores []shore
	corner := func(wet, other uint32) uint32 {
		index, known := indices[[2]uint32{wet, other}]
		if !known {
			index = uint32(len(mesh.Vertices))
			indices[[2]uint32{wet, other}], mesh.Vertices = index, append(mesh.Vertices, f.Vertices[wet])
			if other != wet {
				shores = append(shores, shore{index, f.Vertices[wet].Point, f.Vertices[other].Point})
			}
		}
		return index
	}
	for _, t := range triangles {
		polygon := make([]uint32, 0, 4)
		for e, a := range t {
			b := t[(e+1)%3]
			switch wetA, wetB := f.depths[a] > 0, f.depths[b] > 0; {
			case wetA && wetB:
				polygon = append(polygon, corner(a, a))
			case wetA:
				polygon = append(polygon, corner(a, a), corner(a, b))
			case wetB:
				polygon = append(polygon, corner(b, a))
			}
		}
		for i := 2; i < len(polygon); i++ {
			mesh.Triangles = append(mesh.Triangles, icosphere.Triangle{polygon[0], polygon[i-1], polygon[i]})
		}
	}
	findShores(f.terrain, shores, mesh.Vertices)
	return mesh
}

// A shore lies between two points, and a vertex is to stand on it.
type shore struct {
	vertex   uint32
	wet, dry icosphere.Point
}

// findShores moves each vertex to its shore, by bisection.
func findShores(t *terrain.Terrain, shores []shore, vertices []lod.Vertex) {
	const halvings = 8
	middle := func(i int) icosphere.Point { return icosphere.Midpoint(shores[i].wet, shores[i].dry) }
	for range halvings {
		for i, w := range watersAt(t, len(shores), middle) {
			if w.Depth > 0 {
				shores[i].wet, vertices[shores[i].vertex].Height = middle(i), w.Level
			} else {
				shores[i].dry = middle(i)
			}
		}
	}
	for i, s := range shores {
		vertices[s.vertex].Point = middle(i)
	}
}
