package meter

import (
	"math"
	"slices"

	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// Pop returns the farthest, in pixels, that a visible point of dry terrain moves along its radius between the last
// frame's faces and this picture's, both seen from this picture's camera. Ground that has just come into view
// counts too, unless the last faces leave it out: then it had no position to move from.
func (p *Picture) Pop(t *terrain.Terrain, last []lod.Face) float64 {
	gone, fresh := differences(last, p.faces)
	if !slices.Contains(gone, true) || !slices.Contains(fresh, true) {
		return 0
	}
	// A ridge that sinks shows in the old picture only, and one that rises in the new.
	old := rasterise(last, p.Projection, p.Size)
	return max(p.farthestMove(t, fresh, newSurface(last, gone, p.Radius)),
		old.farthestMove(t, gone, newSurface(p.faces, fresh, p.Radius)))
}

// differences marks the faces of each list that the other lacks.
func differences(a, b []lod.Face) (onlyA, onlyB []bool) {
	inA := make(map[uint64]int32, len(a))
	onlyA, onlyB = make([]bool, len(a)), make([]bool, len(b))
	for i := range a {
		inA[hash(&a[i])], onlyA[i] = int32(i), true
	}
	for i := range b {
		same, ok := inA[hash(&b[i])]
		if onlyB[i] = !ok; ok {
			onlyA[same] = false
		}
	}
	return onlyA, onlyB
}

// hash stands for a face's corners, in any order.
func hash(f *lod.Face) (sum uint64) {
	const odd = 0x9e3779b97f4a7c15
	for _, v := range f {
		h := uint64(math.Float32bits(v.Height)) * odd
		for _, x := range v.Point {
			h = (h ^ h>>32 ^ uint64(x)) * odd
		}
		sum += h ^ h>>29
	}
	return sum
}

// farthestMove measures from the pixels that show a changed face to another surface.
func (p *Picture) farthestMove(t *terrain.Terrain, changed []bool, other *surface) float64 {
	const chunk = 4096
	farthest := make([]float64, len(p.Depth)/chunk+1)
	parallel.Chunks(len(p.Depth), chunk, func(from, to int) {
		hint := 0
		for i := from; i < to; i++ {
			if !p.covered(i) || !changed[p.shown[i]] {
				continue
			}
			drawn := p.point(i)
			here := p.FromCamera(drawn)
			there, ok := other.over(here, &hint)
			if ok && (!t.HasSea() || max(here.Len(), there.Len()) >= p.Radius) {
				farthest[from/chunk] = max(farthest[from/chunk], p.shift(drawn, p.ToCamera(there)))
			}
		}
	})
	return slices.Max(farthest)
}
