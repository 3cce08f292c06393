package generator2

import (
	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/fields"
)

// A builder is the second stage. Its heights are in the planet's own metres, before the dial of relief.
type builder struct {
	*noise.Graph
	Params
	heightScale, widthScale float64

	valleys   noise.Valleys
	regions   [4]noise.Field
	uphill    noise.Vector
	surface   noise.Field // of the ground, or of the water on it
	hilly     noise.Field // the relief, as a share of that of high mountains
	dry       noise.Field // from 0 at the edge of a stream or a lake to 1 away from them
	shoulders noise.Field // a smooth surface that few crests rise above
	hillside  noise.Field // from 0 on the floors of valleys to 1 on their sides
	arid      noise.Field
	near      noise.Field // 1, except in shading, where it falls to 0 as cells shrink to a few pixels

	height, ruggedness, sand, stone noise.Field
}

// landforms returns the terrain of a network.
func (p *planet) landforms(network *drainage.Network) fields.Set {
	b := &builder{
		Graph: noise.NewGraph(p.seed, p.Radius), Params: p.Params, heightScale: p.heightScale, widthScale: p.widthScale,
	}
	offset := b.bends()
	b.carve(b.Warp(offset).Catchments(network))
	b.dry = b.valleys.Open.Mul(b.valleys.Shore)
	b.siltUpBays()
	b.addSeaFloor()
	b.height = b.surface
	b.addBeaches()
	b.addGullies()
	b.addCraters()
	b.addGround()

	v := b.valleys
	depth := v.LakeDepth.Mul(b.near).Add(v.ChannelDepth).Times(p.heightScale * p.Relief).Tunable()
	limit := min(0.3*p.Radius, 20*km*p.heightScale*max(p.Relief, 1e-3))
	height := b.height.Times(p.Relief).Tunable().Sub(depth)
	f := fields.Set{
		Graph: b.Graph, Height: height.Limit(-limit, limit, limit/4).Tunable(), Ruggedness: b.ruggedness,
		Sand: b.sand, Stone: b.stone, Uphill: &b.uphill,
	}
	b.addClimate(&f)
	if p.Sea {
		f.Water = b.water(depth)
		f.Water.Reaches = (&mapper{network, b.Compile(offset[:]...).WithGradients(0), p.Radius, p.widthScale}).reaches
	}
	return f
}

// water marks rivers, lakes and salt pans. From afar, the nodes say where the last two are.
func (b *builder) water(depth noise.Field) *fields.Water {
	v, w := b.valleys, b.widthScale
	level := b.regions[basinRegion].Step(0.2, 0.5).Mul(b.surface.Step(0, b.heightScale))
	salty := b.regions[moistureRegion].Step(0.25, 0.22)
	lake := level.Mul(salty.Not()).Mix(v.LakeDepth.Step(0, 0.01), b.near)
	return &fields.Water{
		Depth: depth, Cover: either(v.Cover, lake), Discharge: v.Discharge.Mul(lake.Step(0.01, 0)).Times(w * w),
		Salt: level.Mul(salty).Mix(v.Salt.Mul(v.Rise.Step(0.01, 0)), b.near),
		Damp: either(v.Inset.Step(-2/drainage.Texel, 0).Mul(v.Riparian.Step(0, 0.1)), v.Shore.Step(0.01, 0)),
	}
}

func (b *builder) raise(height noise.Field) { b.height = b.height.Add(height) }

func (b *builder) roughen(share noise.Field) { b.ruggedness = either(b.ruggedness, share) }

// octaves returns a series with no wavelength below the terrain's detail.
func (b *builder) octaves(name string, longest, shortest, amplitude, gain float64) noise.Octaves {
	return noise.Octaves{
		Name: name, Longest: longest, Shortest: max(shortest, b.Detail), Amplitude: amplitude, Gain: gain,
	}
}

// where returns the same octaves, masked.
func where(mask noise.Field, o noise.Octaves) noise.Octaves {
	o.Mask = mask
	return o
}

// either returns the union of two masks.
func either(a, b noise.Field) noise.Field { return a.Mix(a.Affine(0, 1), b) }

// bends returns how far each point is moved before it is looked up in the network. The long waves hide the grid, and
// the short ones make brooks wind. Bending the map breaks no stream and adds no hollow.
func (b *builder) bends() noise.Vector {
	w := b.widthScale
	long := noise.Octaves{
		Name: "bends", Longest: 122 * km * w, Shortest: 7.6 * km * w, Amplitude: 6 * km * w, Gain: 0.51,
	}
	short := b.octaves("windings", 1920*w, 30*w, 95*w, 0.56)
	short.Sparse = true
	return b.Swirl(long).Add(b.Swirl(short))
}

func (b *builder) carve(c noise.Catchments) {
	w := b.widthScale
	summits, floors := c.Envelope()
	mean := floors.Mix(summits, b.Constant(meanShare))
	b.regions = c.Regions()
	b.hilly = b.regions[reliefRegion].Square().Times(greatestRelief / 3000.0)
	b.arid = b.regions[moistureRegion].Step(0.3, 0.14)

	texels := b.Footprint().Times(1 / (drainage.Texel * w))
	margin := b.FBM(noise.Octaves{
		Name: "lake shores", Longest: 3.8 * km * w, Shortest: 1.9 * km * w, Amplitude: 1, Gain: 0.55,
	})
	b.valleys = c.Carve(summits, floors, texels, margin.Step(-0.5, 0.5).Times(0.1))
	b.near = texels.Step(110, 35)

	v := b.valleys
	// From afar, noise stands for the massifs of the tiles.
	massifs := where(b.near.Not().Mul(b.hilly), b.octaves("massifs", 61*km*w, 15*km*w, 750, 0.9))
	mean = mean.Add(b.FBM(massifs))
	b.surface = mean.Add(v.Surface.Add(v.Cones).Sub(mean).Mul(b.near)).Times(b.heightScale)
	b.shoulders = floors.Mix(summits, b.Constant(0.6)).Times(b.heightScale)
	b.hillside = either(v.Rise.Step(0.005, 0.09), v.Cones.Step(0, 300))
	b.uphill = c.Uphill(v.Own.Mul(b.hillside)).Mul(b.hilly.Times(3000 * b.heightScale / (drainage.Texel * w)))
	b.hilly = either(b.hilly.Limit(-1, 1, 0.2), v.Cones.Step(0, 2000).Times(0.6))
	b.sand, b.stone = b.Constant(0), b.Constant(0)
	// Cliffs get the last class of roughness to themselves, or every mountain would be meshed as if it had some.
	b.ruggedness = b.hilly.Times(0.6).
		Mix(b.Constant(1), b.regions[strataRegion].Step(0.1, 0.5).Mul(b.hilly.Step(0.04, 0.1)))
}

// siltUpBays turns the drowned valleys of some low coasts into plains, with tidal creeks and one long beach.
func (b *builder) siltUpBays() {
	w, h := b.widthScale, b.heightScale
	lowCoast := b.surface.Step(8*h, 4*h).Mul(b.surface.Step(-150*h, -80*h)).Mul(b.hilly.Step(0.12, 0.06))
	o := where(lowCoast, b.octaves("silt", 490*km*w, 7.6*km*w, 1, 0.5))
	// Where there is no silt, this lies far below the ground.
	plain := b.shoulders.Add(b.FBM(o).Plus(0.1).Limit(-1, 0.03, 0.1).Times(220*h)).Limit(-20*km*h, 2.5*h, 2*h)
	silt := plain.Sub(b.surface).Ramp(0.5 * h).Mul(lowCoast).Mul(b.near)
	b.surface = b.surface.Add(silt.Mul(b.dry))
	b.hillside = b.hillside.Mul(silt.Step(h, 0))
}

// addGullies furrows the slopes more finely than a tile can.
func (b *builder) addGullies() {
	if b.Erosion == 0 {
		return
	}
	w := b.widthScale
	o := where(b.hillside.Mul(b.regions[reliefRegion]).Mul(b.valleys.Own).Mul(b.dry),
		b.octaves("gullies", 480*w, 60*w, 9*b.heightScale*b.Erosion, 0.43))
	o.Tunable = true
	gullies, _ := b.Erode(noise.Relief{Uphill: b.uphill}, noise.Gullies{
		Stripes: noise.Stripes{Octaves: o, PerCell: 0.9, Disorder: 0.9},
		Level:   b.Constant(0), Flat: 0.12 * b.heightScale / w, Rounding: 0.12, Branching: 1,
	})
	b.raise(gullies)
}

// addSeaFloor adds abyssal hills.
func (b *builder) addSeaFloor() {
	w, h := b.widthScale, b.heightScale
	deep := b.surface.Step(-300*h, -2500*h).Mul(b.regions[basinRegion].Between(0.04, 1))
	b.surface = b.surface.Add(b.FBM(where(deep, b.octaves("abyssal hills", 61*km*w, 3.8*km*w, 520*h, 0.75))))
}

func (b *builder) addCraters() {
	if b.Params.Craters == 0 {
		return
	}
	o := b.octaves("craters", 3.8*km*b.widthScale, 100*b.widthScale, 300*b.heightScale, 0.48)
	o.Tunable = true
	craters, _ := b.Graph.Craters(noise.Scatter{Octaves: o, Density: b.Params.Craters}, 0)
	b.raise(craters.Mul(b.dry))
}
