package clipmap

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

// A quarter sums up a fourth of a block, which is what a block of the next level covers. All lengths are in metres.
type quarter struct {
	metric.Piece            // for culling
	middle       mgl64.Vec3 // at height 0
	extent       float64    // from there to its farthest corner
	bottom       float64    // height of its lowest vertex
	cell         float64    // the longest edge of a cell
	bulge        float64    // of the ground over the middles of the coarser level's edges: the root mean square
	ruggedness   float32    // the most at those middles
}

// sumUp measures a quarter of a block, given the shapes at the block's fresh vertices and the positions of all.
func (p *pyramid) sumUp(vertices []vertex, q int, shapes []terrain.Shape, positions []mgl64.Vec3) (sum quarter) {
	g, radius, corners := p.grid, p.terrain.Radius(), p.corners(vertices, q)
	sum.middle = corners[1].Add(corners[2]).Normalize().Mul(radius)
	for _, c := range corners {
		sum.extent = max(sum.extent, c.Sub(sum.middle).Len())
	}
	for i, c := range corners[:3] {
		sum.cell = max(sum.cell, c.Sub(corners[(i+1)%3]).Len()/float64(g.side/2))
	}

	var squares, blend float64
	for _, i := range g.freshIn[q] {
		born := g.fresh[i]
		v := &vertices[born.vertex]
		bulge := float64(v.height - (vertices[born.a].height+vertices[born.b].height)/2)
		squares, blend = squares+bulge*bulge, max(blend, math.Abs(float64(v.height-v.coarser)))
		sum.ruggedness = max(sum.ruggedness, shapes[i].Ruggedness)
	}
	sum.bulge = math.Sqrt(squares / float64(len(g.freshIn[q])))

	sum.Top, sum.bottom = math.Inf(-1), math.Inf(1)
	for _, v := range g.inQuarter[q] {
		sum.Top, sum.bottom = max(sum.Top, float64(vertices[v].height)), min(sum.bottom, float64(vertices[v].height))
	}
	sum.Centre = sum.middle.Mul(1 + (sum.Top+sum.bottom)/(2*radius))
	farthest := 0.0
	for _, v := range g.inQuarter[q] {
		farthest = max(farthest, positions[v].Sub(sum.Centre).LenSqr())
	}
	sum.Radius = math.Sqrt(farthest) + blend
	sum.Curve = sum.cell * sum.cell / (6 * radius)
	sum.Relief = float64(p.terrain.Roughness().Deviation(float32(sum.cell), sum.ruggedness))
	return sum
}

// corners returns those of a quarter of a block, at height 0.
func (p *pyramid) corners(vertices []vertex, q int) (corners [4]mgl64.Vec3) {
	for i, v := range p.grid.cornersOf[q] {
		corners[i] = vertices[v].point.Unit().Mul(p.terrain.Radius())
	}
	return corners
}
