// Package mesher builds meshes that do not depend on a view: of a region, and to an error in metres.
package mesher

import (
	"fmt"
	"math"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/coords"
	"github.com/planet/planet/internal/parallel"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// Grid returns a region cut along parallels and meridians, into some cells along its longer side.
func Grid(t *terrain.Terrain, r coords.Region, cells int) *lod.Mesh {
	const widest = 15 // degrees
	width, height := r.Extent()
	count := func(extent, degrees float64) int {
		return int(math.Ceil(max(float64(cells)*extent/max(width, height), degrees/widest)))
	}
	columns, rows := count(width, r.East-r.West), count(height, height)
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

// Refine splits a mesh's triangles until none is found more than some metres above or below the ground. It bisects longest
// edges (Rivara, 1984), so it leaves no cracks, and angles stay at least half of what they were. It tells progress,
// now and then, roughly what share of the work is done.
func Refine(t *terrain.Terrain, mesh *lod.Mesh, metres float64, progress func(share float64)) error {
	b, g := newBisector(mesh), newGauge(t)
	if b.estimate(g, metres) > lod.MaxTriangles {
		return ErrTooLarge
	}
	for len(b.fresh) > 0 {
		fresh, fits := b.fresh, make([]bool, len(b.fresh))
		parallel.Chunks(len(fresh), 32, func(from, to int) {
			faces := make([]lod.Face, to-from)
			for i := range faces {
				faces[i] = b.face(fresh[from+i])
			}
			copy(fits[from:], g.fit(faces, metres))
		})
		b.fresh = nil
		for _, i := range fresh {
			b.changed[i] = false
		}
		displaced := len(mesh.Vertices)
		for n, i := range fresh {
			if !fits[n] && !b.changed[i] {
				b.split(i)
			}
			if len(mesh.Triangles) > lod.MaxTriangles {
				return ErrTooLarge
			}
		}
		displace(t, mesh.Vertices[displaced:])
		progress(float64(len(mesh.Triangles)) / max(b.expected, 1.05*float64(len(mesh.Triangles))))
	}
	return nil
}
