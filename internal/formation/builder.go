package formation

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation/cubes"
	"github.com/planet/planet/internal/formation/density"
	"github.com/planet/planet/terrain"
)

type vec = mgl64.Vec3

// A cone is a [density.Cone] as it is designed.
type cone struct {
	from, to       vec
	radius         [2]float64  // at each end
	thin           vec         // what each axis adds to a squeeze of 1
	floor, ceiling *[2]float64 // heights at each end, or nil for none
}

func (c cone) packed() density.Cone {
	heights := func(given *[2]float64, otherwise float64) (first, rise float32) {
		if given == nil {
			return float32(otherwise), 0
		}
		return float32(given[0]), float32(given[1] - given[0])
	}
	along := c.to.Sub(c.from)
	p := density.Cone{
		From: density.VecOf(c.from), Radius: float32(c.radius[0]), Along: density.VecOf(along),
		Flare: float32(c.radius[1] - c.radius[0]), Squeeze: density.VecOf(c.thin.Add(vec{1, 1, 1})),
		PerLength: float32(1 / (along.LenSqr() + 1e-6)),
	}
	p.Floor, p.FloorRise = heights(c.floor, density.Far)
	p.Ceiling, p.CeilingRise = heights(c.ceiling, -density.Far)
	return p
}

// A builder makes one formation. Its x runs downhill, and so out to sea on a coast.
type builder struct {
	Formation
	random *rand.Rand

	rocks, windows, passages, pillars []cone
}

func newBuilder(t *terrain.Terrain, random *rand.Rand, kind Kind, over icosphere.Point) *builder {
	const span = 20 // metres to each side, over which the slope is taken
	east, north := over.Compass()
	b := &builder{random: random, Formation: Formation{
		Kind: kind, Over: over, Height: t.Height(over), Axes: mgl64.Mat3FromCols(east, north, over.Unit()), terrain: t,
	}}
	downhill := math.Atan2(b.Ground(0, -span)-b.Ground(0, span), b.Ground(-span, 0)-b.Ground(span, 0))
	b.Axes = b.Axes.Mul3(mgl64.Rotate3DZ(downhill))
	b.Field.Salt = random.Uint32()
	return b
}

func (b *builder) between(low, high float64) float64 { return low + (high-low)*b.random.Float64() }

// either returns 1 or −1.
func (b *builder) either() float64 { return float64(2*b.random.IntN(2) - 1) }

// above returns the point some metres over the terrain in a column.
func (b *builder) above(x, y, metres float64) vec { return vec{x, y, b.Ground(x, y) + metres} }

// afloat is like above, but over the sea where there is sea.
func (b *builder) afloat(x, y, metres float64) vec {
	return vec{x, y, b.zAt(x, y, b.terrain.Floor(b.under(x, y))) + metres}
}

// weather sets the relief and the blending, in the units of [density.Field].
func (b *builder) weather(roughness, bedding, squareness, blend float32) {
	f := &b.Field
	f.Roughness, f.Bedding, f.Squareness, f.Blend, f.PerBlend = roughness, bedding, squareness, blend, 1/blend
}

// dry reports whether no water lies over any of it.
func (b *builder) dry() bool {
	var points []icosphere.Point
	for _, c := range slices.Concat(b.rocks, b.passages) {
		for _, side := range []float64{-1, 0, 1} {
			points = append(points,
				b.under(c.from[0], c.from[1]+side*c.radius[0]), b.under(c.to[0]+side*c.radius[1], c.to[1]))
		}
	}
	waters := make([]terrain.Water, len(points))
	b.terrain.Waters(points, waters)
	return !slices.ContainsFunc(waters, func(w terrain.Water) bool { return w.Depth > 0 })
}

// clearWay reports whether neither rock nor ground comes near the way.
func (b *builder) clearWay() bool {
	const stride, clearance = 1.5, 1.2 // metres
	for i, to := range b.Way[1:] {
		leg := to.Sub(b.Way[i])
		for metres := 0.0; metres < leg.Len(); metres += stride {
			if b.Density(b.Way[i].Add(leg.Mul(metres/leg.Len()))) > -clearance {
				return false
			}
		}
	}
	return true
}

// build follows a design, and returns the formation, or nil if it does not fit the place.
func (b *builder) build(design func(*builder) (fits bool)) *Formation {
	if !design(b) {
		return nil
	}
	if b.pack(); !b.clearWay() {
		return nil
	}
	for _, o := range b.Openings {
		b.Mouths = append(b.Mouths, b.mouth(o))
	}
	return new(b.Formation)
}

// mouth returns a box around the ground that is carved away in an opening, or nearly so.
func (b *builder) mouth(o Ball) Box {
	const spacing, nearly = 2, 3 // metres; the second also allows for the error of the terrain's mesh
	side := 2*int(o.Radius/spacing) + 3
	half := float64(side/2) * spacing
	corner := density.VecOf(o.Centre.Sub(vec{half, half, 0}))
	columns := cubes.Lattice{Low: corner, Cell: spacing, Size: [3]int{side, side}}
	box := Box{o.Centre, o.Centre}
	for i, ground := range b.Grounds(columns) {
		p := columns.Position(float32(i%side), float32(i/side), 0)
		if p.Z = ground; b.Field.Hollow(p) > -nearly {
			for axis, x := range p.Wide() {
				box.Low[axis], box.High[axis] = min(box.Low[axis], x-spacing), max(box.High[axis], x+spacing)
			}
		}
	}
	return box
}

// pack fills in the field's cones, and fits its box around all that they can reach.
func (b *builder) pack() {
	f, count := &b.Field, int32(0)
	ends := []*int32{&f.Rocks, &f.Windows, &f.Passages, &f.Pillars}
	for i, run := range [][]cone{b.rocks, b.windows, b.passages, b.pillars} {
		for _, c := range run {
			f.Cones[count] = c.packed()
			count++
		}
		*ends[i] = count
	}
	margin := float64(f.Roughness + f.Bedding + f.Blend/2)
	low, high := vec{math.Inf(1), math.Inf(1), math.Inf(1)}, vec{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	for _, c := range slices.Concat(b.rocks, b.passages) {
		for end, centre := range []vec{c.from, c.to} {
			for axis := range low {
				reach := (c.radius[end] + margin + 1) / (1 + c.thin[axis])
				from, to := centre[axis]-reach, centre[axis]+reach
				if axis == 2 && c.floor != nil {
					from = max(from, c.floor[end]-margin)
				}
				if axis == 2 && c.ceiling != nil {
					to = min(to, c.ceiling[end]+margin)
				}
				low[axis], high[axis] = min(low[axis], from-1), max(high[axis], to+1)
			}
		}
	}
	f.Low, f.High = density.VecOf(low), density.VecOf(high)
}
