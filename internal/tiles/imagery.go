package tiles

import (
	"context"
	"image"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
	"github.com/planet/planet/world"
)

const (
	imageSide = 256 // pixels
	// climateStep is the pixels between samples of what materials need besides height and slope. Those samples cost
	// three times as much as heights, and vary slowly.
	climateStep = 4
	// footprint is the share of a pixel that the terrain is smoothed over. Shading by differences smooths it again.
	footprint = 0.7
)

// A scale is what the imagery of all the tiles of one zoom has in common.
type scale struct {
	painter      *texturing.Painter
	sea          bool
	pixelSize    float64          // metres from one row to the next
	gain         float64          // on slopes, for shading
	lapse        float32          // °C that the ground cools for each metre
	fine, coarse *terrain.Terrain // smoothed for pixels, and for the samples of climate
}

func newScale(w *world.World, lapse float32, zoom int) *scale {
	t, size := w.Terrain, PixelSize(w.Terrain.Radius(), zoom)
	return &scale{
		painter: w.Spec.Materials.Painter(), sea: t.HasSea(), pixelSize: size, gain: shadingGain(t, size),
		lapse: lapse, fine: t.Filtered(footprint * size), coarse: t.Filtered(climateStep / 2 * size),
	}
}

// An imager makes the imagery of one tile: the world from straight above, without air, under a sun in the north-west.
type imager struct {
	*scale
	pixels  *lattice
	waters  []terrain.Water // at the pixels' centres, with one more all round
	climate []terrain.Sample
}

func makeImagery(ctx context.Context, s *scale, tile Tile) (_ []byte, err error) {
	m := imager{scale: s, pixels: newLattice(tile, imageSide+2, 2*imageSide, func(i int) int { return 2*i - 1 })}
	if m.waters, err = sample(ctx, m.pixels, s.fine.Waters); err != nil {
		return nil, err
	}
	corners := newLattice(tile, imageSide/climateStep+1, imageSide/climateStep, func(i int) int { return i })
	if m.climate, err = sample(ctx, corners, s.coarse.Samples); err != nil {
		return nil, err
	}
	for i := range m.climate {
		m.toSeaLevel(&m.climate[i])
	}
	const stride = 3 * imageSide
	picture := make([]byte, stride*imageSide)
	for y := range imageSide {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m.drawRow(y, picture[(imageSide-1-y)*stride:])
	}
	return pngmeta.EncodeRGB(picture, image.Pt(imageSide, imageSide)), nil
}

// shadingGain steepens slopes as far as the ground looks flatter through pixels of a size than from close by.
func shadingGain(t *terrain.Terrain, pixelSize float64) float64 {
	const (
		ruggedness = 0.3  // of hills
		typical    = 0.04 // how far they stray from a short edge, over its length
		most       = 20
	)
	strays := float64(t.Roughness().Deviation(float32(pixelSize), ruggedness)) / pixelSize
	return mgl64.Clamp(typical/(strays+1e-9), 1, most)
}

// lapseRate returns the °C that a terrain cools for each metre of height. Its key says that only for Earth's radius,
// so this is fitted to pairs of neighbouring points.
func lapseRate(t *terrain.Terrain) float32 {
	const pairs, apart = 512, 0.01 // degrees
	points := icosphere.Spiral(pairs)
	for _, p := range points {
		points = append(points, icosphere.Toward(p.Unit().Add(mgl64.Vec3{mgl64.DegToRad(apart)})))
	}
	samples := make([]terrain.Sample, len(points))
	t.Samples(points, samples)
	var products, squares float32
	for i := range pairs {
		rise := max(samples[pairs+i].Height, 0) - max(samples[i].Height, 0)
		products += rise * (samples[i].Temperature - samples[pairs+i].Temperature)
		squares += rise * rise
	}
	return max(products/(squares+1e-9), 0)
}

// toSeaLevel takes out of a sample what its own height caused, so that it can stand for the pixels around it.
func (m *imager) toSeaLevel(s *terrain.Sample) {
	const beach = 5 // metres of depth; the sand of a deeper bed would spread up the coast
	if s.Temperature += m.lapse * max(s.Height, 0); m.sea && s.Height < -beach {
		s.Sand = 0
	}
}

// drawRow draws the row that is y from the south.
func (m *imager) drawRow(y int, out []byte) {
	const (
		narrowest = 0.05 // of a pixel's height; a narrower one, near a pole, would show the rounding of heights
		columns   = imageSide/climateStep + 1
	)
	part := func(pixel int) float32 { return (float32(pixel%climateStep) + 0.5) / climateStep }
	var climate [columns]terrain.Sample
	for i := range climate {
		south := y/climateStep*columns + i
		blendClimate(&climate[i], &m.climate[south], &m.climate[south+columns], part(y))
	}
	perRow := 0.5 / m.pixelSize
	perColumn, side, table := perRow/max(m.pixels.cosLat[y+1], narrowest), m.pixels.side, encoding()
	encode := func(light float64) byte { return table[min(uint(light*encodingSteps), uint(len(table)-1))] }
	var s terrain.Sample
	for x := range imageSide {
		i := (y+1)*side + x + 1
		east := float64(m.waters[i+1].Level-m.waters[i-1].Level) * perColumn
		north := float64(m.waters[i+side].Level-m.waters[i-side].Level) * perRow
		blendClimate(&s, &climate[x/climateStep], &climate[x/climateStep+1], part(x))
		s.Slope = slopeAngle(math.Sqrt(east*east + north*north))
		c, pixel := m.color(&s, &m.waters[i], hillshade(m.gain*east, m.gain*north)), out[3*x:3*x+3]
		pixel[0], pixel[1], pixel[2] = encode(c.red), encode(c.green), encode(c.blue)
	}
}

// blendClimate sets the fields that materials read, besides height and slope, to a share of the way from a to b.
func blendClimate(s, a, b *terrain.Sample, share float32) {
	mix := func(a, b float32) float32 { return a + share*(b-a) }
	s.Temperature, s.Moisture = mix(a.Temperature, b.Temperature), mix(a.Moisture, b.Moisture)
	s.Sand, s.Stone, s.Tone = mix(a.Sand, b.Sand), mix(a.Stone, b.Stone), mix(a.Tone, b.Tone)
	s.Ridges, s.Blend = mix(a.Ridges, b.Ridges), mix(a.Blend, b.Blend)
}

// An rgb is a [texturing.Color] that Go keeps in registers, as it does no array.
type rgb struct{ red, green, blue float64 }

// Reflectances.
var (
	saltColor    = rgb{0.75, 0.72, 0.66}
	deepColor    = rgb{0.006, 0.025, 0.085}
	shallowColor = rgb{0.02, 0.1, 0.15}
	inlandColor  = rgb{0.02, 0.065, 0.11}
)

// color returns the light from a pixel, given its climate, its slope and its hillshade.
func (m *imager) color(s *terrain.Sample, water *terrain.Water, shade float64) rgb {
	const (
		shelf    = 120 // metres of depth at which the sea has half its shallow colour
		clarity  = 1.5 // metres of depth through which half of the bed shows
		opaque   = 30 * clarity
		mottling = 0.15
	)
	depth, wet := float64(water.Depth), inlandColor
	if m.sea && water.Level == 0 && depth > 0 {
		wet = mix(deepColor, shallowColor, shelf/(shelf+depth))
	}
	if depth > opaque {
		return wet
	}
	s.Height = water.Level - water.Depth
	s.Temperature -= m.lapse * max(s.Height, 0)
	light, albedo := shade*(1+mottling*float64(s.Blend)), m.painter.Albedo(s)
	ground := mix(rgb{albedo[0], albedo[1], albedo[2]}, saltColor, float64(water.Salt))
	if ground = (rgb{light * ground.red, light * ground.green, light * ground.blue}); water.Cover == 0 {
		return ground
	}
	cover := math.Sqrt(float64(water.Cover)) // so that a river shows though it is narrower than a pixel
	if cover == 1 {
		cover -= clarity * clarity / (2*clarity*clarity + 4*depth*depth)
	}
	return mix(ground, wet, cover)
}

// slopeAngle returns the degrees of a rise over a run of 1, within 0.1 and with no branch, unlike math.Atan.
func slopeAngle(rise float64) float64 {
	x := (rise - 1) / (rise + 1) // the tangent of the angle from 45°
	return 45 + x*(57.03+x*x*(-16.56+x*x*4.53))
}

// hillshade returns the light on a slope, which is 1 on level ground. The light wraps round to the far side of a hill,
// as the sky's does, so that its shape shows too.
func hillshade(east, north float64) float64 {
	const level = (1 + math.Sqrt2/2) / 2
	cosine := (math.Sqrt2/2 + (east-north)/2) / math.Sqrt(1+east*east+north*north) // to a sun that is 45° up
	wrapped := (1 + cosine) / (2 * level)
	return 0.1 + 0.9*wrapped*wrapped
}

func mix(a, b rgb, share float64) rgb {
	return rgb{a.red + share*(b.red-a.red), a.green + share*(b.green-a.green), a.blue + share*(b.blue-a.blue)}
}

// encodingSteps is the entries of encoding for each unit of light.
const encodingSteps = 4096

// encoding returns the table from light to sRGB. It brightens dark ground, and keeps the shading of snow.
var encoding = sync.OnceValue(func() *[3 * encodingSteps / 2]byte {
	const exposure = 1.9
	var table [3 * encodingSteps / 2]byte
	for i := range table {
		exposed := 1 - math.Exp(-exposure*(float64(i)+0.5)/encodingSteps)
		table[i] = byte(math.Round(255 * texturing.Color{exposed}.SRGB()[0]))
	}
	return &table
})
