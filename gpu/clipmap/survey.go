package clipmap

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

const (
	surveySide  = 8 // cells along the edge of a block, and so twice those of a plot
	surveyRange = 3 // a plot is divided while the eye is within so many of its edges
)

// A survey knows the height and roughness of the ground all around the eye, in plots that grow with their distance.
// It has a small pyramid of its own, so the size of a ring depends neither on the heading nor on the last rings.
type survey struct {
	pyramid      *pyramid
	plots        []plot // the farthest first
	level, finer []*block
}

func newSurvey(t *terrain.Terrain) *survey {
	return &survey{pyramid: newPyramid(t, newGrid(surveySide))}
}

// look finds the plots around an eye, which is over a nadir.
func (s *survey) look(nadir mgl64.Vec3, m *metric.Metric) {
	p := s.pyramid
	var reach [depths]float64
	for level := range reach {
		reach[level] = math.Ldexp(surveyRange*m.Radius, -level)
	}
	p.centre(nadir, &reach)
	s.plots, s.level = s.plots[:0], append(s.level[:0], p.roots[:]...)
	for ; len(s.level) > 0; s.level, s.finer = s.finer, s.level {
		s.finer = s.finer[:0]
		for _, b := range s.level {
			for i := range b.quarters {
				q := &b.quarters[i]
				distance := max(q.Centre.Sub(m.Eye).Len(), q.middle.Sub(nadir).Len())
				if distance < reach[b.level+1] && q.cell > 2*lod.Negligible {
					s.finer = append(s.finer, p.finer(b, i))
				} else {
					s.plots = append(s.plots, newPlot(q, p.grid.depth+b.level, nadir, m, p.terrain.Roughness()))
				}
			}
		}
		p.fill(time.Time{})
	}
}

// rings returns the smallest outside which no level strays from the ground by more than its distance over sharpness.
func (s *survey) rings(sharpness float64, criterion lod.Criterion) (r rings) {
	// The lift is such that a ring's rim falls to 0 just when no plot has any need of it.
	lifted := math.Inf(1)
	for i := range s.plots {
		lifted = min(lifted, max(-s.plots[i].needs(0), lod.Negligible*lod.Negligible))
	}
	var squares [depths]float64 // of the rims
	t := s.pyramid.terrain
	for i := range s.plots {
		p := &s.plots[i]
		// The cell is that of the level around the ring.
		for depth, cell := 1, p.rootCell; depth < depths && cell > lod.Negligible; depth, cell = depth+1, cell/2 {
			if squares[depth] >= p.far+lifted {
				continue // the ring already covers the plot
			}
			metres := cell / lod.EdgePerError
			if criterion == lod.ByError {
				metres = p.strays(cell, t)
			}
			square := p.needs(metres*sharpness) + lifted
			if square <= 0 {
				break
			}
			squares[depth] = max(squares[depth], square)
		}
	}
	r.lift = math.Sqrt(lifted)
	for depth, square := range squares {
		r.rim[depth] = math.Sqrt(square)
	}
	return r
}
