package morph

import "github.com/planet/planet/lod"

// ChordHeight returns the height of the straight edge from a to b over the point halfway between theirs. A vertex
// put there leaves the surface as it was.
func ChordHeight(a, b *lod.Vertex, radius float64) float32 {
	ra, rb := radius+float64(a.Height), radius+float64(b.Height)
	cosine := a.Point.Unit().Add(b.Point.Unit()).Len() / 2 // of half the angle between them
	return float32(2*ra*rb/(ra+rb)*cosine - radius)
}
