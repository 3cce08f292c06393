package noise

import (
	"math"

	"github.com/planet/planet/internal/raster"
	"github.com/planet/planet/noise/internal/kernel"
)

// A Position is where each point of the sphere lies in a grid of cells. Package elevation makes fields of files
// with it.
type Position struct {
	cell kernel.Point
	x, y Field // in cells, from that one's top left corner
}

// Locate returns the position that a chart gives.
func (g *Graph) Locate(c *raster.Chart) Position {
	if g.place == 0 {
		g.place = g.newPoint()
		g.do(kernel.Angles(raster.Angles(), g.sphere.point, g.place))
	}
	p := Position{g.newPoint(), g.newField(Interval{0, 1}), g.newField(Interval{0, 1})}
	g.do(kernel.Chart(c.Words, g.place, g.up, p.cell, p.x.id, p.y.id,
		c.Across.Start, c.Across.Shift, c.Down.Start, c.Down.Shift, c.Across.Patches, c.Down.Patches))
	return p
}

// Moved returns the position that lies up to one cell farther right and down.
func (p Position) Moved(right, down Field) Position {
	return Position{p.cell, p.x.Add(right), p.y.Add(down)}
}

// From returns how many cells the position lies to the right of a cell's top left corner, and below it.
func (p Position) From(column, row int) (right, down Field) {
	g, anywhere := p.x.graph, Interval{math.MinInt32, math.MaxInt32}
	right, down = g.newField(anywhere), g.newField(anywhere)
	g.do(kernel.Offset(p.cell, p.x.id, p.y.id, right.id, down.id, int32(column), int32(row)))
	return right, down
}

// Footprint returns 0, except in shading, where it is the width in metres of a pixel on the ground.
func (g *Graph) Footprint() Field { return g.derive(Interval{}, kernel.Footprint) }

// Heights interpolates a pyramid, and smooths it over a width in cells. Up to a width of 1 the height passes through
// the cells' values. Beyond the grid, its edge goes on. The slopes are ratios, and a little smoother than the height.
func (p Position) Heights(r *raster.Pyramid, width Field) (height, east, north Field) {
	const overshoot = 0.282 // the most by which a bicubic spline can pass its values, over their range
	g, top := p.x.graph, len(r.Levels)-1
	margin := float64(overshoot * (r.Highest - r.Lowest))
	fine, share := g.newField(Interval{0, float64(top)}), g.newField(Interval{0, 1})
	g.do(kernel.Level(width.id, fine.id, share.id, int32(top)))
	read := func(level, gate Field) [3]Field {
		bounds := Interval{r.Lowest - margin, r.Highest + margin}
		f := [3]Field{g.newField(bounds), g.newField(anySlope), g.newField(anySlope)}
		g.repeat(g.once(gate), 0, kernel.Bicubic(r.Words, p.cell, p.x.id, p.y.id, level.id, f[0].id, f[1].id, f[2].id,
			-bit(r.Wraps), bit(r.Narrow), float32(r.Scale), float32(r.Offset), float32(r.Scale/g.radius)))
		return f
	}
	blend, rest := read(fine, Field{}), share.Not()
	for i, coarse := range read(fine.Plus(1), share) {
		blend[i] = blend[i].Mul(rest).Add(coarse.gated(share)).bounded(coarse.Bounds())
	}
	return blend[0], blend[1], blend[2]
}

// Survey interpolates a survey's roughness in metres, and its convexity from −1 to 1.
func (p Position) Survey(s *raster.Survey) (roughness, convexity Field) {
	g := p.x.graph
	roughness, convexity = g.newField(Interval{0, s.Roughest}), g.newField(unit)
	g.repeat(g.once(Field{}), 0, kernel.Survey(s.Words, p.cell, p.x.id, p.y.id, roughness.id, convexity.id,
		int32(s.Size.X), -bit(s.Wraps), s.Stretch[0], int32(s.Size.Y), s.Stretch[1]))
	return roughness, convexity
}

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
