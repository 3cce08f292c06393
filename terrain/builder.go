package terrain

import (
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/noise"
)

// Landforms are written in metres at their kind's own radius. Constants that feed them must keep their bits on
// every platform: take functions from package portable, and convert any product that is then added to.
const km = 1000.0

// A kind lays out the broad regions of a planet.
type kind struct {
	radius     float64 // that its lengths are written for
	layerScale float64 // of the layers' landforms at that radius, next to Earth's
	layOut     func(*builder)
}

var kinds = map[Kind]kind{
	Earth:   {6371 * km, 1, (*builder).earth},
	Mars:    {3390 * km, 1, (*builder).mars},
	Moon:    {1737 * km, 1, (*builder).moon},
	Ice:     {1561 * km, 0.5, (*builder).ice},
	Ocean:   {6371 * km, 0.5, (*builder).ocean},
	Tiny:    {2 * km, 0.03, (*builder).tiny},
	Classic: {6371 * km, 1, (*builder).classic},
	Sphere:  {6371 * km, 1, func(*builder) {}},
}

// A builder holds a terrain's fields while its kind and layers add to them.
type builder struct {
	*noise.Graph
	Params
	seed int64
	land float64 // the share of land for the kind to aim at

	// Factors on lengths, each 1 for an Earth-like kind at its own radius.
	mapScale    float64 // on the widths of continents and other regions: the radius, over the kind's own
	heightScale float64 // on the kind's heights; it shrinks less than mapScale, so a small planet has more relief
	layerScale  float64 // on the heights and widths of the layers' landforms: heightScale times the kind's factor

	// The regions that a kind marks for the layers, each from 0 to 1.
	mountainous, volcanic, faulted, cratered, stony noise.Field
	inland                                          noise.Field // 0 at sea and on coasts
	latitude                                        noise.Field // its sine, as climate zones follow it
	rainCatch                                       noise.Field // mountainous, but with the valleys included
	cliffs                                          noise.Field // where there are mesas
	swept                                           noise.Field // from 0, where half the dry lowlands have dunes, to 1, where none do
	ejecta                                          noise.Field // of fresh craters, if there are any

	height, ruggedness, temperature, moisture, sand, stone, tone, ridges, blend noise.Field
}

func build(seed int64, params Params) *builder {
	// Layers flood some of the land that a kind lays out, and raise some more. A second try makes up for that.
	want := params.Layers.Land
	b := layer(seed, params, want)
	if params.Layers.Kind == Sphere || params.Layers.Relief == 0 {
		return b
	}
	got := b.survey(b.height).shareAbove(0)
	return layer(seed, params, min(max(want+want-got, want/8), (1+want)/2))
}

func layer(seed int64, params Params, land float64) *builder {
	k := kinds[params.Layers.Kind]
	b := &builder{Graph: noise.NewGraph(seed, params.Radius), Params: params, seed: seed, land: land, mapScale: params.Radius / k.radius}
	b.heightScale = min(portable.Pow(b.mapScale, 0.75), portable.Pow(b.mapScale, 0.2))
	b.layerScale = b.heightScale * k.layerScale
	zero, one := b.Constant(0), b.Constant(1)
	b.mountainous, b.volcanic, b.faulted, b.cratered, b.stony, b.inland = zero, one, one, one, zero, one
	b.height, b.ruggedness, b.sand, b.stone, b.tone, b.ridges, b.cliffs, b.swept = zero, zero, zero, zero, zero, zero, zero, zero

	k.layOut(b)
	b.rainCatch = b.mountainous.Limit(-1, 0.55, 0.25)
	b.addRain()
	b.addMountains(b.addVolcanoes())
	b.addFaults()
	b.addCraters()
	b.addDunes()
	b.addGround()
	if params.Layers.Craters > 0 { // only now, or crags would rise as needles from the smallest craters
		b.ridges = b.ridges.Add(b.ejecta).Limit(-1, 1, 0.1)
		b.tone = b.tone.Mul(b.ejecta.Between(1, 0.3))
	}
	b.addClimate()
	// Cliffs get the last class of roughness to themselves, or every mountain would be meshed as if it had some.
	b.ruggedness = b.ruggedness.Limit(-1, 1, 0.1).Times(0.73).Mix(one, b.cliffs)

	limit := 0.3 * params.Radius
	if params.Layers.Kind != Classic {
		limit = min(limit, b.reach())
	}
	b.height = b.height.Times(params.Layers.Relief).Tunable().Limit(-limit, limit, limit/4).Tunable()
	return b
}

// reach is a height that landforms hardly ever come near. Their own bounds are several times too wide, because
// they allow for every octave peaking at once, and culling would suffer from that.
func (b *builder) reach() float64 {
	return max(24*km*b.layerScale, 30) * max(b.Layers.Relief, 1e-3) * max(1, b.Layers.Mountains)
}

// octaves returns a series with no wavelength below the terrain's detail.
func (b *builder) octaves(name string, longest, shortest, amplitude, gain float64) noise.Octaves {
	return noise.Octaves{Name: name, Longest: longest, Shortest: max(shortest, b.Layers.Detail), Amplitude: amplitude, Gain: gain}
}

// where returns the same octaves, masked.
func where(mask noise.Field, o noise.Octaves) noise.Octaves {
	o.Mask = mask
	return o
}

// tunable returns the same octaves, for a layer that one of the viewer's sliders turns.
func tunable(o noise.Octaves) noise.Octaves {
	o.Tunable = true
	return o
}

// pattern returns noise on the scale of the planet's map, mostly within ±0.5.
func (b *builder) pattern(name string, longest, shortest, gain float64, domain *noise.Domain) noise.Field {
	return b.Sum(noise.Fractal{Octaves: b.mapOctaves(name, longest, shortest, gain), Domain: domain})
}

func (b *builder) mapOctaves(name string, longest, shortest, gain float64) noise.Octaves {
	return noise.Octaves{Name: name, Longest: longest * b.mapScale, Shortest: shortest * b.mapScale, Amplitude: 1, Gain: gain}
}

// drift returns a domain that bends patterns by about a distance, as moving plates would.
func (b *builder) drift(longest, shortest, distance float64) *noise.Domain {
	limit := b.Params.Radius / 6.5
	var offset noise.Vector
	for axis, name := range []string{"drift x", "drift y", "drift z"} {
		offset[axis] = b.pattern(name, longest, shortest, 0.5, nil).Times(4*distance*b.mapScale).Limit(-limit, limit, limit/2)
	}
	return b.Warp(offset)
}

// line returns 1 along the curves where f is 0, falling to 0 where it reaches ±width.
func line(f noise.Field, width float64) noise.Field { return f.Fold(width/8).Step(width, 0) }

// either returns the union of two masks.
func either(a, b noise.Field) noise.Field { return a.Mix(a.Affine(0, 1), b) }

// clamped bends f into the range from 0 to 1.
func clamped(f noise.Field) noise.Field { return f.Limit(0, 1, 0.02) }

func (b *builder) raise(height noise.Field) { b.height = b.height.Add(height) }

func (b *builder) roughen(where noise.Field, amount float64) {
	b.ruggedness = b.ruggedness.Add(where.Times(amount))
}

// A survey holds a field's values at points spread evenly over the planet, in rising order.
type survey []float32

func (b *builder) survey(f noise.Field) survey {
	points, program := icosphere.Spiral(1<<13), b.Compile(f).WithGradients(0)
	samples := make([]noise.Sample, len(points))
	parallel.Chunks(len(points), 1024, func(from, to int) { program.Eval(points[from:to], samples[from:to]) })
	values := make(survey, len(samples))
	for i, s := range samples {
		values[i] = s.Value
	}
	slices.Sort(values)
	return values
}

// quantile returns the value that a share of the planet lies below.
func (s survey) quantile(share float64) float64 { return float64(s[int(share*float64(len(s)-1))]) }

func (s survey) shareAbove(value float32) float64 {
	below, _ := slices.BinarySearch(s, value)
	return 1 - float64(below)/float64(len(s))
}

// hypsometry maps f to heights with a given distribution. A knot's X runs from −1 at the deepest point, through
// 0 at the shore, to 1 at the highest, in proportion to the area of sea or land.
func (b *builder) hypsometry(f noise.Field, knots ...noise.Knot) noise.Field {
	const apart = 1e-4 // keeps knots in order where there is next to no land or sea
	s, sea := b.survey(f), 1-b.land
	for i, k := range knots {
		share := portable.MulAdd(k.X, sea, sea)
		if k.X > 0 {
			share = portable.MulAdd(k.X, b.land, sea)
		}
		knots[i] = noise.Knot{X: s.quantile(share), Y: float64(k.Y * b.heightScale)}
		if i > 0 {
			knots[i].X = max(knots[i].X, knots[i-1].X+apart)
		}
	}
	return f.Curve(knots...).Tunable()
}

// level shifts the height so that the share of land lies above 0.
func (b *builder) level() {
	b.height = b.height.Plus(-b.survey(b.height).quantile(1 - b.land)).Tunable()
}
