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
	beyond, poles := g.beyond(graph, exact), g.poleCaps(exact)
	for _, pole := range poles {
		beyond = beyond.Mul(pole.share.Not())
	}
	f.Beyond = beyond.Times(cell)
	f.Height, f.East, f.North = at.Heights(g.heights, graph.Footprint().Times(1/cell).Add(beyond.Times(0.7)))
	f.Roughness, f.Convexity = at.Survey(g.survey)

	// The survey has no coarser copies, so it gives way to its mean where it would be drawn out into streaks.
	unsurveyed := beyond.Step(0, 8)
	for _, pole := range poles {
		f.Height = f.Height.Mix(graph.Constant(pole.height), pole.share)
		f.East, f.North = f.East.Mul(pole.share.Not()), f.North.Mul(pole.share.Not())
		unsurveyed = unsurveyed.Mix(graph.Constant(1), pole.share)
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
		squared = squared.Add(outside(left, right, across))
	}
	return squared.Mul(squared.Plus(0.01).InverseRoot())
}

// A poleCap brings all the columns of a grid of degrees to one height, between the nearest row's centres and the pole.
type poleCap struct {
	share  noise.Field // 1 at the pole
	height float64
}

func (g *Grid) poleCaps(at noise.Position) (caps []poleCap) {
	for _, pole := range []struct {
		latitude, inward float64
		edge, row        int
	}{{90, 1, 0, 0}, {-90, -1, g.size.Y, g.size.Y - 1}} {
		gap, reached := g.poleGap(pole.latitude)
		if !reached {
			continue
		}
		start := 0.5 // rows from the edge
		if gap < -0.4 {
			start = 1 // the row is the pole itself
		}
		_, down := at.From(0, pole.edge)
		rows := down.Times(pole.inward)
		share := rows.Step(start, -gap)
		if !g.Global() { // places off the chart lie far above the first row
			share = share.Mul(rows.Step(-3, -2))
		}
		caps = append(caps, poleCap{share, g.heights.RowMean(pole.row)})
	}
	return caps
}
