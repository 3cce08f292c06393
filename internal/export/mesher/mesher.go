// Package mesher builds the meshes that no method of level of detail does: of a region, to an error in metres, and of
// water.
package mesher

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// Grid returns a region cut along parallels and meridians, into some cells along each side. The vertices of a side
// depend on nothing but its ends, so two regions that have a side in common share them.
func Grid(t *terrain.Terrain, r coords.Region, cells int) *lod.Mesh {
	const widest = 15 // degrees
	count := func(degrees float64) int { return max(cells, int(math.Ceil(degrees/widest))) }
	columns, rows := count(r.East-r.West), count(r.North-r.South)
	mix := func(a, b float64, i, n int) float64 { return a*(float64(n-i)/float64(n)) + b*(float64(i)/float64(n)) }

	// The corners at a pole, and on both sides of a full turn, are one vertex.
	mesh, indices := &lod.Mesh{}, map[icosphere.Point]uint32{}
	corner := func(column, row int) uint32 {
		if r.East-r.West == 360 {
			column %= columns
		}
		p := icosphere.At(mix(r.South, r.North, row, rows), mix(r.West, r.East, column, columns))
		if _, ok := indices[p]; !ok {
			indices[p], mesh.Vertices = uint32(len(mesh.Vertices)), append(mesh.Vertices, lod.Vertex{Point: p})
		}
		return indices[p]
	}
	for row := range rows {
		for column := range columns {
			a, b, c, d := corner(column, row), corner(column+1, row), corner(column+1, row+1), corner(column, row+1)
			if a != b {
				mesh.Triangles = append(mesh.Triangles, icosphere.Triangle{a, b, c})
			}
			if c != d {
				mesh.Triangles = append(mesh.Triangles, icosphere.Triangle{a, c, d})
			}
		}
	}
	displace(t, mesh.Vertices)
	return mesh
}

func displace(t *terrain.Terrain, vertices []lod.Vertex) {
	parallel.Chunks(len(vertices), 1024, func(from, to int) {
		points, shapes := make([]icosphere.Point, to-from), make([]terrain.Shape, to-from)
		for i := range points {
			points[i] = vertices[from+i].Point
		}
		t.Shapes(points, shapes)
		for i, s := range shapes {
			vertices[from+i].Height = s.Height
		}
	})
}

// ErrTooLarge means that a mesh would pass the limit.
var ErrTooLarge = fmt.Errorf("a mesh may have at most %d triangles", lod.MaxTriangles)

// Refine splits a mesh's triangles until none is found more than some metres above or below the ground. It bisects
// longest edges (Rivara, 1984), so it leaves no cracks, and away from a border angles stay at least half of what they
// were. It tells progress, now and then, what share of the work is done.
//
// How a border is divided depends on that border alone, so two meshes that share its vertices go on doing so.
func Refine(t *terrain.Terrain, mesh *lod.Mesh, metres float64, progress func(share float64)) error {
	// A triangle that a neighbour forces to split is measured in vain. So nearly all splits are found at a
	// glance first.
	const glancesShare, forced = 0.25, 1.35 // of the work; and triangles for each that the estimate counts
	b, g := newBisector(mesh), newGauge(t, metres)
	expected := b.estimate(g)
	if expected > lod.MaxTriangles {
		return ErrTooLarge
	}
	if err := b.planBorders(t, metres); err != nil {
		return err
	}
	share := 0.0
	advance := func(to float64) {
		share = max(share, to)
		progress(share)
	}
	err := b.sweep(t, g, glance, func(_, _ int) {
		advance(glancesShare * min(float64(len(mesh.Triangles))/(forced*expected), 1))
	})
	if err != nil {
		return err
	}
	before := len(mesh.Triangles)
	return b.sweep(t, g, sure, func(done, waiting int) {
		// Those still to be measured will bring as many more as those so far did.
		renewed := min(float64(done+waiting-before)/float64(done), 0.9)
		advance(glancesShare + (1-glancesShare)*float64(done)/(float64(done)+float64(waiting)/(1-renewed)))
	})
}

// sweep measures every triangle and splits those that do not fit, until all do. After each batch it reports how many it
// has measured, and how many wait.
func (b *bisector) sweep(t *terrain.Terrain, g *gauge, m margin, report func(done, waiting int)) error {
	const (
		batch = 4096
		group = 32 // triangles that are measured together
	)
	// Groups go in a random order, so that each batch is typical of the work.
	for _, first := range rand.New(rand.NewPCG(1, 2)).Perm((len(b.Triangles) + group - 1) / group) {
		for i := first * group; i < min((first+1)*group, len(b.Triangles)); i++ {
			b.touch(int32(i))
		}
	}
	faces, fits := make([]lod.Face, batch), make([]bool, batch)
	for done := 0; len(b.fresh) > 0; report(done, len(b.fresh)) {
		taken := b.fresh[:min(batch, len(b.fresh))]
		b.fresh, done = b.fresh[len(taken):], done+len(taken)
		for n, i := range taken {
			faces[n], b.changed[i] = b.face(i), false
		}
		parallel.Chunks(len(taken), group, func(from, to int) { g.fit(faces[from:to], m, fits[from:to]) })
		displaced := len(b.Vertices)
		for n, i := range taken {
			if !b.changed[i] && (!fits[n] || b.hasCoarseBorder(i)) {
				b.split(i)
			}
		}
		if len(b.Triangles) > lod.MaxTriangles {
			return ErrTooLarge
		}
		displace(t, b.Vertices[displaced:])
	}
	return nil
}
