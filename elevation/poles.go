package elevation

import (
	"math"

	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
)

// The columns of a grid of degrees narrow toward a pole, and meet there. Around it, the ground beyond the grid's two
// sides meets too.

// poleGap returns the rows by which a grid of degrees stops short of a pole, and whether that is so little that it
// counts as reaching it. A row whose centres are the pole goes half a row beyond it.
func (e Extent) poleGap(latitude float64) (rows float64, reached bool) {
	rows = -e.frame.Position(latitude, 0)[1]
	if latitude < 0 {
		rows = -rows - float64(e.size.Y)
	}
	return rows, e.inDegrees() && rows <= 0.5+cellTolerance
}

func (e Extent) inDegrees() bool { return e.frame.Projection == projection.Degrees{} }

// cosine returns that of the latitude some rows down a grid of degrees, or 0 beyond a pole.
func (e Extent) cosine(rows float64) float64 {
	_, cosine := portable.SinCos(min(math.Abs(portable.MulAdd(-rows, e.frame.Dy, e.frame.Top)), 90))
	return math.Abs(cosine) // not −0, which is divided by
}

// narrowest returns the least width of a column within some metres of the grid, over that in the grid's middle.
func (e Extent) narrowest(reach float64) float64 {
	_, down := e.Spacing()
	rows := float64(e.size.Y)
	return min(e.cosine(-reach/down), e.cosine(rows+reach/down)) / e.cosine(rows/2)
}

// tapers reports whether distances from the grid's sides must allow for the narrowing of its columns.
func (e Extent) tapers() bool { return e.inDegrees() && e.period() == 0 && e.narrowest(e.Room()) < 0.6 }

// columnsWithin returns how many columns span some metres beside the grid, and whether those of its two sides meet.
func (e Extent) columnsWithin(reach float64) (columns float64, meet bool) {
	across, _ := e.Spacing()
	if !e.tapers() || reach == 0 {
		return reach / across, false
	}
	columns, halfway := reach/(across*e.narrowest(reach)), (360/e.frame.Dx-float64(e.size.X))/2
	return min(columns, halfway), columns >= halfway
}

// slender returns a field that rises to 1 where cells are so narrow that what is measured across them is mostly
// noise, and whether the grid has such cells.
func (g *Grid) slender(graph *noise.Graph) (share noise.Field, has bool) {
	const start, end = 0.08, 0.02 // a cell's width over its height
	aspect := g.frame.Dx / g.frame.Dy
	if !g.inDegrees() || min(g.cosine(0), g.cosine(float64(g.size.Y)))*aspect > start {
		return share, false
	}
	return squaredCosine(graph).Times(aspect*aspect).Step(start*start, end*end), true
}

// squaredCosine is that of the latitude.
func squaredCosine(graph *noise.Graph) noise.Field {
	up := graph.Up()
	return up[0].Square().Add(up[1].Square())
}

// A junction brings columns that meet to one height.
type junction struct {
	share  noise.Field // 1 where they meet
	height noise.Field
	inside bool // it counts as part of the grid
}

// junctions returns those within some metres of the grid.
func (g *Grid) junctions(graph *noise.Graph, at noise.Position, reach float64) (all []junction) {
	if !g.inDegrees() {
		return nil
	}
	north, south := g.heights.RowMean(0), g.heights.RowMean(g.size.Y-1)
	if halfway, meet := g.columnsWithin(reach); meet {
		left, _ := at.From(0, 0)
		right, _ := at.From(g.size.X, 0)
		share := left.Step(0, -halfway).Add(right.Step(0, halfway))
		all = append(all, junction{share: share, height: graph.Up()[2].Step(-1, 1).Between(south, north)})
	}
	_, down := g.Spacing()
	for _, pole := range []struct {
		latitude, inward, height float64
		edge                     int
	}{{90, 1, north, 0}, {-90, -1, south, g.size.Y}} {
		gap, reached := g.poleGap(pole.latitude)
		if !reached && gap*down > reach {
			continue
		}
		start := 0.5 // rows from the edge
		if gap < -0.4 {
			start = 1 // the row is the pole itself
		}
		_, rows := at.From(0, pole.edge)
		rows = rows.Times(pole.inward)
		share := rows.Step(start, -gap)
		if !g.Global() { // places off the chart lie far above the first row
			share = share.Mul(rows.Step(-gap-3, -gap-2))
		}
		all = append(all, junction{share, graph.Constant(pole.height), reached})
	}
	return all
}
