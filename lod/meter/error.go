package meter

import (
	"math"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// Unmeasured stands for the error of a pixel that shows no dry terrain.
const Unmeasured = -1

// Errors returns each pixel's error in pixels, as [lod.Target] defines it. A pixel is dry if the drawn point or
// the true one is at or above sea level.
func (p *Picture) Errors(t *terrain.Terrain) []float32 {
	errors := make([]float32, len(p.Depth))
	parallel.Chunks(len(errors), 4096, func(from, to int) {
		pixels, points := make([]int, 0, to-from), make([]icosphere.Point, 0, to-from)
		for i := from; i < to; i++ {
			if errors[i] = Unmeasured; p.covered(i) {
				pixels, points = append(pixels, i), append(points, icosphere.Toward(p.FromCamera(p.point(i))))
			}
		}
		shapes := make([]terrain.Shape, len(points))
		t.Shapes(points, shapes)
		for n, i := range pixels {
			drawn, height := p.point(i), float64(shapes[n].Height)
			drawnHeight := p.FromCamera(drawn).Len() - p.Radius
			switch {
			case t.HasSea() && max(height, drawnHeight) < 0:
			case math.Abs(height-drawnHeight) < lod.Negligible:
				errors[i] = 0
			default:
				errors[i] = float32(p.shift(drawn, p.ToCamera(points[n].Unit().Mul(p.Radius+height))))
			}
		}
	})
	return errors
}

// A Reading sums up the errors of a picture, in pixels. With no dry pixel, it is all 0.
type Reading struct {
	Pixels        int     // that were measured
	P50, P99, Max float64 // the median, the 99th percentile and the worst
}

// Read sums up errors, leaving out those that are [Unmeasured].
func Read(errors []float32) Reading {
	sorted := slices.DeleteFunc(slices.Clone(errors), func(e float32) bool { return e == Unmeasured })
	if len(sorted) == 0 {
		return Reading{}
	}
	slices.Sort(sorted)
	at := func(share float64) float64 { return float64(sorted[int(math.Ceil(share*float64(len(sorted))))-1]) }
	return Reading{len(sorted), at(0.5), at(0.99), at(1)}
}

// Keeps reports whether the reading keeps the promise of a target error.
func (r Reading) Keeps(pixels float64) bool { return r.P99 <= pixels && r.Max <= 4*pixels }
