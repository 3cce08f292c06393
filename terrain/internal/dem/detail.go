package dem

import (
	"math"
	"slices"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
)

// knee is about the metres from a crest to the next. Relief grows almost in proportion to a wavelength up to this, and
// slowly beyond.
const knee = 4000

// A powerLaw is metres of relief by wavelength, with one exponent below the knee and another above.
type powerLaw struct{ atKnee, fine, coarse float64 }

func (p powerLaw) at(wavelength float64) float64 {
	if wavelength > knee {
		return float64(p.atKnee * portable.Pow(wavelength/knee, p.coarse))
	}
	return float64(p.atKnee * portable.Pow(wavelength/knee, p.fine))
}

var (
	// alpineRoughness is what elevation.Fields reports for high mountains, by four times the resolution. It is fitted
	// to the Pyrenees, the San Gabriel Mountains and the Earth's roughest fiftieth.
	alpineRoughness = powerLaw{130, 0.85, 0.35}
	// alpineRelief is the amplitude of their detail. A coarse cell averages away whole valleys, so there it is larger.
	alpineRelief = powerLaw{280, 1.05, 0.3}
)

// A band is the wavelengths that some of the grids lack, and the share of those grids.
type band struct {
	longest, shortest float64
	share             noise.Field
}

// rounded returns the nearest wavelength that noise.Octaves has.
func (b *builder) rounded(wavelength float64) float64 {
	unit := b.Radius() / 13
	return math.Ldexp(unit, int(math.Round(portable.Log2(wavelength/unit))))
}

// bands divides the wavelengths below some times the resolution, so that each grid gets only what it lacks.
func (b *builder) bands(cells float64) (bands []band) {
	top := func(r resolution) float64 { return b.rounded(min(cells*r.metres, b.Radius()/4)) }
	coarsestFirst := slices.Clone(b.resolution)
	slices.SortStableFunc(coarsestFirst, func(r, s resolution) int { return int(math.Copysign(1, s.metres-r.metres)) })
	for _, r := range coarsestFirst {
		last := len(bands) - 1
		switch {
		case last < 0:
			bands = append(bands, band{top(r), 0, r.share})
		case top(r) == bands[last].longest:
			bands[last].share = bands[last].share.Add(r.share)
		default:
			bands[last].shortest = 2 * top(r)
			bands = append(bands, band{top(r), 0, bands[last].share.Add(r.share)})
		}
	}
	return bands
}

// A spectrum is a pattern that lies in whichever bands reach into its range of wavelengths.
type spectrum struct {
	name              string
	cells             float64 // its longest wavelength, over a grid's resolution
	longest, shortest float64 // metres
	amplitude         func(wavelength float64) float64
	mask              noise.Field
}

// each yields a spectrum's octaves in each band. Their amplitudes follow its own, with at most one bend, at the knee.
func (b *builder) each(s spectrum) (all []noise.Octaves) {
	for _, band := range b.bands(s.cells) {
		longest, shortest := min(band.longest, b.rounded(s.longest)), max(band.shortest, s.shortest, b.Finest)
		if longest < shortest {
			continue
		}
		o := noise.Octaves{
			Name: s.name, Longest: longest, Shortest: shortest, Amplitude: s.amplitude(longest) * b.Detail,
			Gain: s.amplitude(longest/2) / s.amplitude(longest), Mask: s.mask.Mul(band.share),
		}
		if longest > knee {
			o.Knee, o.FineGain = knee, s.amplitude(knee/2)/s.amplitude(knee)
		}
		all = append(all, o)
	}
	return all
}

// mountainous returns the amplitudes of a pattern that has some times the relief of high mountains.
func mountainous(times float64) func(float64) float64 {
	return func(wavelength float64) float64 { return times * alpineRelief.at(wavelength) }
}

// steep returns the amplitudes of a pattern that is as steep at every size.
func steep(slope float64) func(float64) float64 {
	return func(wavelength float64) float64 { return slope * wavelength }
}

func (b *builder) raise(height noise.Field) { b.detail = b.detail.Add(height) }

// addDetail adds what the data is too coarse to show, as strongly as the ground around is rough.
func (b *builder) addDetail(uphill noise.Vector) {
	strength, awash := b.hilly, b.Constant(1)
	if b.Sea {
		// Sediment smooths the sea floor, and low land stays low, or its valleys would flood.
		reach := float64(3.5 * alpineRelief.at(b.bands(2)[0].longest))
		allowed := b.level.Fold(1).Times(1 / reach).Plus(0.006)
		strength = strength.Sub(strength.Sub(allowed).Ramp(0.008)).Mul(b.level.Step(-reach, 0).Between(0.3, 1))
		awash = b.level.Step(-120, -60)
		// Surveys of the land give the sea a height of exactly 0, which would leave it half dry.
		b.raise(b.level.Step(0.9, 0.1).Mul(b.level.Step(-12, -2)).Times(-4 * b.Detail))
	}
	hills := spectrum{"data hills", 3, math.MaxFloat32, 120, mountainous(1.4), strength}
	if b.Erosion > 0 {
		b.addValleys(uphill, strength)
		hills.amplitude = mountainous(0.8)
	}
	for _, o := range b.each(hills) {
		b.raise(b.FBM(o))
	}
	if b.Params.Craters > 0 {
		b.addCraters()
	}
	b.addGround(strength, awash)

	// The patterns' own bounds allow for every octave to peak at once, and culling would suffer from that.
	coarsest := b.bands(4)[0].longest
	reach := portable.MulAdd(8*max(b.Erosion, 1), alpineRelief.at(coarsest), 50) +
		float64(craterDepth(coarsest)*b.Params.Craters*2)
	b.detail = b.detail.Limit(-reach, reach, reach/4)
}

// addValleys cuts gullies down the data's slopes, and breaks their crests into spurs.
func (b *builder) addValleys(uphill noise.Vector, strength noise.Field) {
	top := b.bands(2)[0].longest
	level := b.convexity.Times(1.2)
	meander := b.FBM(noise.Octaves{Name: "data meanders", Longest: top, Shortest: top / 8, Amplitude: 0.2, Gain: 0.6})
	valleys := spectrum{"data valleys", 2, math.MaxFloat32, min(max(top/64, 40), 240), mountainous(0.8 * b.Erosion),
		strength}
	for _, o := range b.each(valleys) {
		height, ridges := b.Erode(noise.Relief{Uphill: uphill}, noise.Gullies{
			Stripes: noise.Stripes{Octaves: o, PerCell: 1.4, Disorder: 0.7, Meander: meander},
			Level:   level, Flat: 0.25 * alpineRelief.at(top) / top, Rounding: 0.06, Branching: 1,
		})
		b.raise(height)
		b.ridges = b.ridges.Add(ridges.Times(0.25 * b.Detail))
	}
	crests := b.ridges.Step(-0.6, 0.5).Mul(strength)
	for _, o := range b.each(spectrum{"data spurs", 1, 3800, 120, mountainous(1.1 * b.Erosion), crests}) {
		spurs := b.Ridged(noise.Fractal{Octaves: o}, noise.Ridges{Offset: 0.8, Feedback: 2.2, Rounding: 0.02})
		b.raise(spurs.Sub(o.Mask.Times(0.7 * o.Amplitude)))
	}
}

// craterDepth is that of the widest fresh crater of a wavelength. Beyond about 15 km across, they slump.
func craterDepth(wavelength float64) float64 { return 0.07 * min(wavelength, 33e3) }

func (b *builder) addCraters() {
	old := b.hilly.Step(0.01, 0.1).Between(0.4, 1)
	shortest := 4.0
	if b.Erosion > 0 { // small craters wear away
		shortest, old = 100, old.Times(0.6)
	}
	depth := func(wavelength float64) float64 { return 0.07 * portable.Pow(wavelength/33e3, 1.04) * 33e3 }
	for _, o := range b.each(spectrum{"data craters", 4, 33e3, shortest, depth, old}) {
		height, ejecta := b.Graph.Craters(noise.Scatter{Octaves: o, Density: 0.7 * b.Params.Craters}, 0)
		b.raise(height)
		b.ridges = b.ridges.Add(ejecta.Times(0.6))
	}
	b.rugged = b.rugged.Add(old.Times(0.15))
}

// addGround adds what a walker sees: uneven ground, crags on steep slopes and crests, and stones.
func (b *builder) addGround(strength, awash noise.Field) {
	firm := awash
	if b.Sea {
		firm = firm.Mul(b.level.Step(1, 3).Between(0.05, 1))
	}
	bumps := spectrum{"data bumps", 2, 90, 0, steep(0.1 * max(b.Ground, 0.5)),
		strength.Limit(-1, 1, 0.2).Between(0.15, 0.8).Mul(firm)}
	for _, o := range b.each(bumps) {
		if o.Longest > 2 {
			o.Knee, o.FineGain = 1, 0.58
		}
		b.raise(b.FBM(o))
	}
	slope := b.east.Square().Add(b.north.Square()).Step(0.05, 0.8)
	outcrops := b.FBM(noise.Octaves{
		Name: "data outcrops", Longest: 480, Shortest: 60, Amplitude: 1, Gain: 0.8, Mask: awash,
	}).Add(strength.Times(0.35)).Add(slope.Times(0.4))
	if b.Ground > 0 {
		craggy := outcrops.Add(b.ridges.Times(0.35)).Step(0.5, 1.1).Mul(firm)
		for _, o := range b.each(spectrum{"data crags", 1, 60, 0.4, steep(0.15 * b.Ground), craggy}) {
			crags := b.Ridged(noise.Fractal{Octaves: o}, noise.Ridges{Offset: 0.8, Feedback: 2, Rounding: 0.03})
			b.raise(crags.Sub(o.Mask.Times(0.7 * o.Amplitude)))
		}
		b.rugged, b.stone = b.rugged.Add(craggy.Times(0.4*b.Ground)), craggy.Step(0.4, 0.9)
	}
	if b.Params.Stones > 0 {
		b.addStones(outcrops, firm)
	}
}

func (b *builder) addStones(outcrops, firm noise.Field) {
	if b.Params.Craters > 0 { // impacts leave them everywhere
		outcrops = outcrops.Plus(0.45)
	}
	stony := outcrops.Step(0.2, 0.5).Mul(firm).Step(0.1, 0.9)
	wobble := b.FBM(noise.Octaves{
		Name: "data stone outlines", Longest: 1.9, Shortest: 0.4, Amplitude: 1.5, Gain: 0.6, Mask: stony,
	})
	for _, o := range b.each(spectrum{"data stones", 2, 3.8, 0.2, steep(0.145), stony}) {
		height, footprint := b.Graph.Stones(noise.Scatter{Octaves: o, Density: 0.3 * b.Params.Stones, Wobble: wobble})
		b.raise(height)
		b.stone = b.stone.Mix(b.Constant(1), footprint.Limit(0, 1, 0.02))
	}
	b.rugged = b.rugged.Add(stony.Times(0.12))
}
