package dem

import (
	"math"

	"github.com/planet/planet/elevation"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
)

const (
	skirtSlope = 0.12     // the mean slope with which a skirt bridges the largest difference along its edge
	leastSkirt = 8        // cells
	leastSeam  = 1.0 / 16 // cells: it ends short of the next centre, so grids that agree leave each other exact
	jitter     = 0.4      // cells, at full detail
)

// A placed grid has its fields, and its share of the terrain.
type placed struct {
	*elevation.Grid
	elevation.Fields
	share noise.Field
	seam  float64 // the metres beyond its edge over which it blends into other regional grids
}

// blend sets the builder's fields from the grids, and returns the share that is left to the height around them, which
// is nil if the first grid is global.
func (b *builder) blend(around *noise.Field, grids []*elevation.Grid) (rest noise.Field) {
	var regions, bottom []*placed
	base := around
	if around == nil {
		bottom, grids = []*placed{b.place(grids[0], 0)}, grids[1:]
		base = &bottom[0].Height
	}
	rest = b.Constant(1)
	for i, grid := range grids {
		p := b.inlay(grid, *base, regions)
		kept := p.Beyond.Step(0, b.inlays[i].Skirt)
		if regions, p.share = append(regions, p), kept.Not(); i > 0 {
			kept = kept.Mul(rest) // not by the first, which is 1: that would cost shaders three registers
		}
		rest = kept
	}
	if len(regions) > 1 {
		b.shareSkirts(regions, rest.Not())
		rest = b.stack(regions, rest)
	}
	if around == nil {
		bottom[0].share = rest
	}
	b.sum(append(bottom, regions...))
	if b.level = b.height; around != nil {
		b.share, b.level = new(rest.Not()), around.Where(rest).Add(b.height)
	}
	return rest
}

// shareSkirts divides a total among skirts that overlap, by inverse distances squared. So each grid has nearly all
// of it at its own edge.
func (b *builder) shareSkirts(regions []*placed, total noise.Field) {
	sum := b.Constant(1e-6)
	for _, p := range regions {
		nearest := p.Resolution() / 4 / p.Room()
		p.share = p.share.Mul(p.Beyond.Times(1 / p.Room()).Square().Plus(nearest * nearest).InverseRoot().Square())
		sum = sum.Add(p.share)
	}
	scale := sum.InverseRoot().Square().Mul(total)
	for _, p := range regions {
		p.share = p.share.Mul(scale)
	}
}

// stack gives each grid all of its own cells, and its seam around them, over the ones before. It returns what is then
// left of the rest.
func (b *builder) stack(regions []*placed, rest noise.Field) noise.Field {
	for _, top := range regions {
		kept := top.Beyond.Step(0, top.seam)
		for _, p := range regions {
			p.share = p.share.Mul(kept)
		}
		top.share, rest = top.share.Add(kept.Not()), rest.Mul(kept)
	}
	for _, p := range regions {
		p.share = within(p.share, noise.Interval{Max: 1})
	}
	return rest
}

// within returns a field that is known to stay within some bounds, with nearly those in place of its own.
func within(f noise.Field, bounds noise.Interval) noise.Field {
	margin := float64((bounds.Max-bounds.Min)/128) + 0.01
	return f.Limit(bounds.Min-margin-margin, bounds.Max+margin+margin, margin)
}

func (b *builder) place(grid *elevation.Grid, reach float64) *placed {
	p := &placed{Grid: grid, Fields: grid.Fields(b.Graph, reach, jitter*b.Detail)}
	p.Height, p.East, p.North = p.Height.Times(b.Relief), p.East.Times(b.Relief), p.North.Times(b.Relief)
	return p
}

// inlay places a regional grid, with a skirt that is wide enough for what its edge meets.
func (b *builder) inlay(grid *elevation.Grid, base noise.Field, earlier []*placed) *placed {
	const perSide, inward = 256, 1e-6
	var edge []icosphere.Point
	for i := range perSide {
		along := (float64(i) + 0.5) / perSide
		edge = append(edge, grid.Point(along, inward), grid.Point(along, 1-inward), grid.Point(inward, along),
			grid.Point(1-inward, along))
	}
	own := b.sample(b.place(grid, 0).Height, edge)
	mismatch := func(height noise.Field, beyond []noise.Sample) (most float64) {
		for i, other := range b.sample(height, edge) {
			if beyond == nil || beyond[i].Value < float32(leastSkirt*grid.Resolution()) {
				most = max(most, math.Abs(float64(other.Value-own[i].Value)))
			}
		}
		return most
	}
	width := func(rise, cells float64) float64 {
		return min(max(rise/skirtSlope, cells*grid.Resolution()), grid.Room())
	}
	rise, overlap := mismatch(base, nil), 0.0
	for _, other := range earlier {
		overlap = max(overlap, mismatch(other.Height, b.sample(other.Beyond, edge)))
	}
	skirt := width(max(rise, overlap), leastSkirt)
	b.inlays = append(b.inlays, Inlay{grid, skirt, rise})
	p := b.place(grid, skirt)
	p.seam = width(overlap, leastSeam)
	if b.Detail > 0 { // hills, or the skirt would be a smooth apron
		hills := noise.Octaves{Name: "skirt", Longest: skirt / 2, Shortest: 4 * grid.Resolution(), Gain: 0.55}
		hills.Amplitude = 0.06 * skirt * min(p.Roughness.Bounds().Max/alpineRoughness.at(4*grid.Resolution())/2, 1) *
			b.Detail
		hills.Mask = p.Beyond.Step(0, skirt/2)
		p.Height = p.Height.Add(b.FBM(hills))
	}
	return p
}

func (b *builder) sample(f noise.Field, points []icosphere.Point) []noise.Sample {
	samples := make([]noise.Sample, len(points))
	b.Compile(f).WithGradients(0).Eval(points, samples)
	return samples
}

// sum adds up the grids by their shares.
func (b *builder) sum(grids []*placed) {
	totals := []*noise.Field{&b.height, &b.east, &b.north, &b.convexity, &b.hilly}
	var hull noise.Interval
	for n, p := range grids {
		hilly := p.Roughness.Times(b.Relief/alpineRoughness.at(4*p.Resolution())).Limit(-1, 1.6, 0.8)
		hilly = hilly.Times(portable.MulAdd(-0.68, b.Params.Craters, 1)) // craters are rough from afar, but worn smooth
		for i, part := range []noise.Field{p.Height, p.East, p.North, p.Convexity, hilly} {
			if part = part.Where(p.share); n > 0 {
				part = part.Add(*totals[i])
			}
			*totals[i] = part
		}
		b.resolution = append(b.resolution, resolution{p.Resolution(), p.share})
		hull = noise.Interval{Min: min(hull.Min, p.Height.Bounds().Min), Max: max(hull.Max, p.Height.Bounds().Max)}
	}
	b.height = within(b.height, hull)
}
