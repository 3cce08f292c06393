package mesher

import (
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A segment is the ends of an edge, in an order that is the same from both its sides.
type segment [2]icosphere.Point

func segmentOf(a, b icosphere.Point) segment {
	if slices.Compare(a[:], b[:]) > 0 {
		a, b = b, a
	}
	return segment{a, b}
}

func (b *bisector) segment(i int32, e int) segment {
	t := b.Triangles[i]
	return segmentOf(b.Vertices[t[e]].Point, b.Vertices[t[(e+1)%3]].Point)
}

func (b *bisector) hasCoarseBorder(i int32) bool {
	for e, other := range b.across[i] {
		if other == border && b.coarseBorders[b.segment(i, e)] {
			return true
		}
	}
	return false
}

// planBorders decides how the mesh's border is divided, by the ground along it and nothing else. The border is held to
// a part of the error, so that the triangles beside it can fit without dividing it further.
func (b *bisector) planBorders(t *terrain.Terrain, metres float64) error {
	const share, group = 0.6, 8
	var edges []segment
	for i, across := range b.across {
		for e, other := range across {
			if other == border {
				edges = append(edges, b.segment(int32(i), e))
			}
		}
	}
	b.coarseBorders = map[segment]bool{}
	for g := newGauge(t, share*metres); len(edges) > 0; {
		ends := make([]lod.Vertex, 2*len(edges))
		for i, s := range edges {
			ends[2*i].Point, ends[2*i+1].Point = s[0], s[1]
		}
		displace(t, ends)
		// The gauge takes faces, so each edge is given as one with no area.
		faces, fits := make([]lod.Face, len(edges)), make([]bool, len(edges))
		for i := range faces {
			faces[i] = lod.Face{ends[2*i], ends[2*i+1], ends[2*i]}
		}
		parallel.Chunks(len(faces), group, func(from, to int) { g.fit(faces[from:to], sure, fits[from:to]) })
		var halves []segment
		for i, s := range edges {
			if middle := icosphere.Midpoint(s[0], s[1]); !fits[i] {
				b.coarseBorders[s], halves = true, append(halves, segmentOf(s[0], middle), segmentOf(middle, s[1]))
			}
		}
		if edges = halves; len(b.coarseBorders) > lod.MaxTriangles {
			return ErrTooLarge
		}
	}
	return nil
}
