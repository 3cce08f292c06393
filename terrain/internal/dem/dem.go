// Package dem sets elevation data into a terrain. It adds detail below the data's resolution, and a climate that
// follows the real heights. Like a generator, it must keep its results to the bit once released.
package dem

import (
	"github.com/planet/planet/elevation"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/fields"
)

// Params are the dials that matter for data. Those of package terrain explain them and give their ranges.
type Params struct {
	Sea, Lunar                       bool // a lunar world is dark where it is low and smooth
	Relief, Finest, Detail           float64
	Erosion, Craters, Ground, Stones float64
	Equator, Poles, Lapse, Moisture  float64
}

// An Inlay is a regional grid, as it lies in a terrain.
type Inlay struct {
	*elevation.Grid
	Skirt float64 // the metres beyond its edge over which it blends into the terrain around
	Rise  float64 // the most in metres that its edge differs from that terrain
}

// Lay returns a terrain with the grids on top, and the regional ones among them. If the first grid is global, the
// terrain below it need have nothing but its graph.
func Lay(below fields.Set, grids []*elevation.Grid, params Params) (fields.Set, []Inlay) {
	b := &builder{Graph: below.Graph, Params: params}
	if grids[0].Global() {
		b.blend(nil, grids)
		return b.finish(), b.inlays
	}
	rest := b.blend(&below.Height, grids)
	f, share := b.finish(), rest.Not()
	f.Height, f.Blend = below.Height.Where(rest).Add(f.Height), below.Blend
	for _, pair := range [][2]*noise.Field{
		{&f.Ruggedness, &below.Ruggedness}, {&f.Temperature, &below.Temperature}, {&f.Moisture, &below.Moisture},
		{&f.Sand, &below.Sand}, {&f.Stone, &below.Stone}, {&f.Tone, &below.Tone}, {&f.Ridges, &below.Ridges},
	} {
		*pair[0] = pair[0].Where(share).Add(pair[1].Where(rest))
	}
	if below.Water != nil { // rivers dry up on the skirt
		water := *below.Water
		for _, field := range []*noise.Field{&water.Depth, &water.Cover, &water.Salt, &water.Damp} {
			*field = field.Where(rest.Step(0.9, 1))
		}
		f.Water = &water
	}
	return f, b.inlays
}

// A builder holds the fields of all grids together. Near an edge each is weighted by the data's share.
type builder struct {
	*noise.Graph
	Params
	inlays []Inlay

	share      *noise.Field // of the data in the terrain; nil if that is 1 everywhere
	height     noise.Field  // the data's part of the height
	level      noise.Field  // about the whole height, with that of the terrain around
	east       noise.Field
	north      noise.Field
	convexity  noise.Field
	hilly      noise.Field // the roughness, as a share of that of high mountains
	resolution []resolution

	detail, ridges, stone, rugged noise.Field
}

// A resolution is where the ground comes from cells of one size.
type resolution struct {
	metres float64
	share  noise.Field
}

func (b *builder) finish() fields.Set {
	f := fields.Set{Graph: b.Graph, Height: b.height, Uphill: new(b.uphill())}
	b.detail, b.stone = b.Constant(0), b.Constant(0)
	b.ridges = b.convexity.Mul(b.hilly.Step(0, 0.25))
	b.rugged = b.hilly.Times(0.5).Plus(0.01)
	if b.Detail > 0 && b.Relief > 0 {
		b.addDetail(*f.Uphill)
		if b.share != nil {
			b.detail = b.detail.Where(*b.share)
		}
		f.Height, b.level = f.Height.Add(b.detail), b.level.Add(b.detail)
	}
	f.Ruggedness, f.Ridges, f.Stone = b.rugged.Limit(-1, 1, 0.3), b.ridges.Limit(-1, 1, 0.3), b.stone
	b.addClimate(&f)
	return f
}

// uphill returns the slope as a vector in the planet's frame.
func (b *builder) uphill() noise.Vector {
	up := b.Up()
	squared := up[0].Square().Add(up[1].Square())
	secant := squared.Plus(1e-12).InverseRoot()
	east, north := b.east.Mul(secant), b.north.Mul(secant)
	inward := north.Mul(up[2]).Times(-1)
	return noise.Vector{
		inward.Mul(up[0]).Sub(east.Mul(up[1])), inward.Mul(up[1]).Add(east.Mul(up[0])), north.Mul(squared),
	}
}
