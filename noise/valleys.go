package noise

import (
	"math"

	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/noise/internal/kernel"
)

// Catchments are where each point of the sphere lies in a river network. Terrain generator 2 makes its land with them.
type Catchments struct {
	network  *drainage.Network
	triangle kernel.Point
	u, v     Field
}

// Catchments lays a network over a domain from [Graph.Warp].
func (d *Domain) Catchments(n *drainage.Network) Catchments {
	g := d.graph
	c := Catchments{n, g.newPoint(), g.newField(share), g.newField(share)}
	g.repeat(g.once(Field{}), 0, kernel.Geodesic(n.Grid.Faces, d.point, d.offset, g.up, c.triangle, c.u.id, c.v.id,
		int32(n.Grid.Divisions), int32(n.Grid.Stride())))
	return c
}

var (
	share         = Interval{0, 1}
	anyHeight     = Interval{-drainage.MaxHeight, drainage.MaxHeight}
	coarserRelief = kernel.AddCoarserRelief(nil, 0, 0, 0, 0, 0, 0, 0, 0, 0).Kernel

	// rowWeights are the cubics of a B-spline.
	rowWeights = [4][4]float32{
		{1. / 6, -0.5, 0.5, -1. / 6}, {4. / 6, 0, -1, 0.5}, {1. / 6, 0.5, 0.5, -0.5}, {0, 0, 0, 1. / 6},
	}
)

// Envelope returns the heights that the ground lies between, away from the trunk rivers.
func (c Catchments) Envelope() (summits, floors Field) {
	g := c.u.graph
	summits, floors = g.newField(anyHeight), g.newField(anyHeight)
	g.repeat(g.once(Field{}), 0,
		kernel.Envelope(c.network.Envelopes, c.triangle, c.u.id, c.v.id, summits.id, floors.id))
	return summits, floors
}

// Regions returns the network's four shares.
func (c Catchments) Regions() (shares [4]Field) {
	g := c.u.graph
	for i := range shares {
		shares[i] = g.newField(share)
	}
	g.repeat(g.once(Field{}), 0, kernel.Regions(c.network.Regions, c.triangle, c.u.id, c.v.id,
		shares[0].id, shares[1].id, shares[2].id, shares[3].id))
	return shares
}

// Valleys are the land of a river network. Lengths are in the network's metres.
type Valleys struct {
	Surface                 Field // of the ground, or of the water where there is some
	LakeDepth, ChannelDepth Field // the bed lies below the surface by their sum
	Cones                   Field // the height of volcanoes, which stand on the surface
	Inset                   Field // in texels, from the nearest bank of a stream; negative on land, down to −1

	// Each of these is from 0 to 1.
	Rise  Field // from the floor of a valley to the summits
	Open  Field // from the bed of a stream to beyond its banks
	Shore Field // the same for lakes and salt pans
	Salt  Field // 1 within a closed basin
	Own   Field // 1 where the ground is that of the nearest cell, away from its edge

	// These have no gradients, and may have steps.
	Discharge Field // in m³/s, of the stream whose water is nearest
	Cover     Field // the share of the footprint that streams cover
	Riparian  Field // from 1 beside a stream to 0 away from it
	Convexity Field // the change of the rise's slope over a texel, or over the footprint
}

// Carve cuts the valleys into an envelope. The footprint is in texels. Lakes keep
// farther from the edges of their cells by a margin, which is a share of a cell's width from 0 to 0.1.
func (c Catchments) Carve(summits, floors, footprint, margin Field) Valleys {
	g, n := c.u.graph, c.network
	zero, one, dry := g.Constant(0), g.Constant(1), g.Constant(-1)
	level, coarser := g.newField(Interval{0, drainage.TileLevels - 1}), g.newField(share)
	g.do(kernel.Level(footprint.id, level.id, coarser.id, drainage.TileLevels-1))

	// The loop visits up to three cells. These gather what they give.
	turn, discharge := g.Constant(0), g.accumulator(Interval{0, math.MaxFloat32})
	envelope, grounds := g.join(Vector{summits, floors, zero}), g.join(Vector{summits, summits, summits})
	marks, water := g.join(Vector{one, zero, one}), g.join(Vector{dry, zero, zero})

	cell, at, more := g.newPoint(), g.newVector(), g.newField(unit)
	relief, sums, nearest, distances := g.newVector(), g.newVector(), g.newVector(), g.newVector()
	calls := []kernel.Call{
		kernel.NextCell(n.Cells, c.triangle, c.u.id, c.v.id, turn.id, cell),
		kernel.Join(zero.id, zero.id, zero.id, relief),
	}
	for i, w := range rowWeights {
		calls = append(calls, kernel.AddRelief(n.Atlas, cell, level.id, coarser.id, relief, int32(i-1), w[0], w[1],
			w[2], w[3]),
			kernel.AddCoarserRelief(n.Atlas, cell, level.id, coarser.id, relief, int32(i-1), w[0], w[1], w[2], w[3]))
	}
	calls = append(calls, kernel.Join(zero.id, zero.id, zero.id, sums), kernel.Join(zero.id, dry.id, zero.id, nearest))
	for i := range int32(4) {
		calls = append(calls, kernel.AddSegment(n.Atlas, cell, relief, sums, nearest, i/2*16, i%2))
	}
	s := g.newSeries(Octaves{}, doublingFrames[0], progression{ratio: 1, gain: 1}, 1, kernel.MaxStep, 3)
	s.patternless = true
	g.repeat(s, 0, append(calls,
		kernel.ChartCell(c.triangle, c.u.id, c.v.id, cell, turn.id, at, more.id),
		kernel.Brooks(cell, at, relief, sums, nearest, footprint.id, water, discharge.id),
		kernel.TrunkOffsets(n.Atlas, cell, distances),
		kernel.Trunks(n.Cells, cell, at, distances, relief, nearest, footprint.id, water, discharge.id),
		kernel.Catchment(n.Cells, cell, at, relief, nearest, envelope, turn.id, grounds, marks))...)
	g.steps[len(g.steps)-1].more, g.steps[len(g.steps)-1].apart = more, true

	beyond, lake, surface, depths := g.newVector(), g.newVector(), g.newVector(), g.newVector()
	g.do(kernel.Overlaps(c.triangle, c.u.id, c.v.id, margin.id, beyond))
	g.repeat(g.once(Field{}), 0, kernel.Lakes(n.Cells, c.triangle, c.u.id, c.v.id, margin.id, lake))
	g.do(kernel.Divide(grounds, beyond, marks, envelope, water, lake, surface, depths))
	top, deep := g.split(surface, anyHeight), g.split(depths, Interval{0, drainage.MaxHeight})
	marked, wet := g.split(marks, share), g.split(water, share)
	return Valleys{
		Surface: top[0], Cones: top[1], LakeDepth: deep[0], ChannelDepth: deep[1], Rise: marked[2],
		Inset: wet[0].bounded(Interval{-1, drainage.Spacing}), Open: marked[0], Shore: deep[2].bounded(share),
		Salt: g.split(lake, share)[2], Own: top[2].bounded(share),
		Discharge: discharge, Cover: wet[1], Riparian: wet[2], Convexity: g.split(envelope, unit)[2],
	}
}

// Uphill returns about the gradient of the rise in the nearest cell's tile, per texel, times a gate. It has steps
// between cells, unless the gate is a multiple of [Valleys.Own].
func (c Catchments) Uphill(gate Field) (uphill Vector) {
	g, n := c.u.graph, c.network
	cell, at, slope, joined := g.newPoint(), g.newVector(), g.noSlope(), g.newVector()
	turn := g.Constant(0).id
	calls := []kernel.Call{kernel.NextCell(n.Cells, c.triangle, c.u.id, c.v.id, turn, cell)}
	for i, w := range rowWeights {
		calls = append(calls, kernel.AddSlope(n.Atlas, cell, slope, int32(i-1), w[0], w[1], w[2], w[3]))
	}
	g.repeat(g.once(gate), 0,
		append(calls, kernel.ChartCell(c.triangle, c.u.id, c.v.id, cell, turn, at, g.newField(unit).id),
			kernel.TileAxes(n.Cells, cell, at, g.up, slope, joined))...)
	g.steps[len(g.steps)-1].apart = true
	for axis, component := range g.split(joined, unit) {
		uphill[axis] = component.gated(gate)
	}
	return uphill
}
