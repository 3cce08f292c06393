package elevation

import (
	"github.com/planet/planet/internal/raster"
	"github.com/planet/planet/noise"
)

// A Grid is the heights of one file, or of several tiles that join. It has no voids.
type Grid struct {
	Extent
	heights *raster.Pyramid
	survey  *raster.Survey
}

// Range returns the lowest and the highest of the cells, in metres.
func (g *Grid) Range() noise.Interval {
	return noise.Interval{Min: g.heights.Lowest, Max: g.heights.Highest}
}

// Fields are a grid as functions on the sphere.
type Fields struct {
	// Height is in metres. It is a bicubic spline through the cells' centres, from coarser copies where shading needs
	// less. Beyond the grid its edge goes on, ever smoother.
	Height      noise.Field
	East, North noise.Field // the rise of the ground in a metre that way, a little smoothed
	// Roughness is how far the ground typically bulges above its surroundings, or sinks below them, over two cells.
	Roughness noise.Field
	Convexity noise.Field // from −1 in valleys to 1 on crests
	Beyond    noise.Field // about the metres to the nearest cell; exactly 0 within them
}

// Fields adds the grid to a graph for the radius that it was opened with. The fields hold up to a reach in metres
// beyond its edge, which must be within its [Extent.Room]. They are read from up to a jitter of cells away, at most 1,
// which hides the rows and columns.
func (g *Grid) Fields(graph *noise.Graph, reach, jitter float64) (f Fields) {
	cell, exact := g.Resolution(), graph.Locate(g.chart(reach))
	at := exact
	if jitter > 0 {
		shift := func(name string) noise.Field {
			return graph.FBM(noise.Octaves{
				Name: name, Longest: 3 * cell, Shortest: 1.5 * cell, Amplitude: 1.2, Gain: 0.6,
			}).Limit(-1, 1, 0.5).Times(jitter)
		}
		at = exact.Moved(shift("jitter across"), shift("jitter down"))
	}
	beyond, junctions := g.beyond(graph, exact), g.junctions(graph, exact, reach)
	for _, j := range junctions {
		if j.inside {
			beyond = beyond.Mul(j.share.Not())
		}
	}
	f.Beyond = beyond.Times(cell)
	f.Height, f.East, f.North = at.Heights(g.heights, graph.Footprint().Times(1/cell).Add(beyond.Times(0.7)))
	f.Roughness, f.Convexity = at.Survey(g.survey)

	// The survey has no coarser copies, so it gives way to its mean where it would be drawn out into streaks.
	unsurveyed := beyond.Step(0, 8)
	if slender, has := g.slender(graph); has {
		f.East, unsurveyed = f.East.Mul(slender.Not()), unsurveyed.Mix(graph.Constant(1), slender)
	}
	for _, j := range junctions {
		f.Height = f.Height.Mix(j.height, j.share)
		f.East, f.North = f.East.Mul(j.share.Not()), f.North.Mul(j.share.Not())
		unsurveyed = unsurveyed.Mix(graph.Constant(1), j.share)
	}
	f.Roughness = f.Roughness.Mix(graph.Constant(g.survey.Mean), unsurveyed)
	f.Convexity = f.Convexity.Mul(unsurveyed.Not()).Mul(graph.Resolved(2 * cell))
	return f
}

// beyond returns the distance from the grid, in units of its resolution.
func (g *Grid) beyond(graph *noise.Graph, at noise.Position) noise.Field {
	if g.Global() {
		return graph.Constant(0)
	}
	first, last := 0, g.size.Y // rows; what little is left around a pole counts as inside
	if _, reached := g.poleGap(90); reached {
		first--
	}
	if _, reached := g.poleGap(-90); reached {
		last++
	}
	left, top := at.From(0, first)
	right, bottom := at.From(g.size.X, last)
	across, down := g.Spacing()
	outside := func(before, after noise.Field, metres float64) noise.Field {
		return before.Times(-1).Ramp(1).Add(after.Ramp(1)).Times(metres / max(across, down)).Square()
	}
	squared := outside(top, bottom, down)
	if g.period() == 0 {
		aside := outside(left, right, across)
		if g.tapers() {
			middle := g.cosine(float64(g.size.Y) / 2)
			aside = aside.Mul(squaredCosine(graph)).Times(1 / (middle * middle))
		}
		squared = squared.Add(aside)
	}
	return squared.Mul(squared.Plus(0.01).InverseRoot())
}
