package terrain

import (
	"iter"
	"slices"

	"github.com/planet/planet/icosphere"
)

// A Reach is a stretch of a river or a brook, from upstream down. It ends where the next begins, in a greater stream,
// in the sea, or in a closed basin.
type Reach struct {
	Points    []icosphere.Point // along its middle, about 120 m apart on a planet of Earth's size
	Levels    []float32         // the height of the water at each
	Discharge float64           // in m³/s, at its lower end
}

// Rivers yields the reaches that carry at least some m³/s, in the same order every time. If near is not nil, it may
// leave out all within a disc for which that returns false. The disc's radius is in metres.
func (t *Terrain) Rivers(least float64, near func(centre icosphere.Point, radius float64) bool) iter.Seq[Reach] {
	if near == nil {
		near = func(icosphere.Point, float64) bool { return true }
	}
	return func(yield func(Reach) bool) {
		if !t.HasRivers() {
			return
		}
		for found := range t.rivers.Reaches(least, near) {
			waters := make([]Water, len(found.Points))
			t.Waters(found.Points, waters)
			// A stream is dry above its spring, below where a basin has dried it up, and under elevation data.
			from, to := slices.IndexFunc(waters, func(w Water) bool { return w.Depth > 0 }), len(waters)
			if from < 0 {
				continue
			}
			for waters[to-1].Depth == 0 {
				to--
			}
			if sea := slices.IndexFunc(waters[:to], Water.isSea); sea >= 0 {
				to = sea + 1
			}
			r := Reach{Points: found.Points[from:to], Discharge: found.Discharge}
			for _, w := range waters[from:to] {
				r.Levels = append(r.Levels, w.Level)
			}
			if len(r.Points) > 1 && !yield(r) {
				return
			}
		}
	}
}

func (w Water) isSea() bool { return w.Level == 0 && w.Depth > 0 }
