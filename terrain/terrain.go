// Package terrain is a planet's height function: a pure function of a seed, [Params] and a direction.
//
// The parameters choose a generator, which writes the terrain as a noise graph. Elevation data and layers go on top,
// in the same graph. It supplies the gradients, bounds, vector code and GLSL. Heights have the same bits on every
// platform.
package terrain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/elevation"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/dem"
	"github.com/planet/planet/terrain/internal/fields"
)

// A Terrain is a height function. It is safe for concurrent use.
type Terrain struct {
	seed      int64
	params    Params
	bounds    noise.Interval
	shape     *noise.Program // height and ruggedness
	surface   *noise.Program // those and all that materials need
	water     *noise.Program // the height, and any rivers and lakes
	shaded    *noise.Program // all of those
	rivers    *fields.Water
	roughness func() *Roughness
	data      *elevation.Data
	inlays    []dem.Inlay
}

// New builds the terrain of a seed. It fails if a parameter is out of its range, if data cannot be read, or if
// the layers are too many for a GPU.
func New(seed int64, params Params) (*Terrain, error) {
	err := cmp.Or(setting.Check(&params), checkGenerator(params), checkLayers(params.Added.Items(), params.Radius))
	t := &Terrain{seed: seed, params: params}
	if err == nil && !params.Data.Empty() {
		if t.data, err = elevation.Open(params.Radius, params.Data.Items()...); err == nil {
			t.params.Data = ListOf(t.data.Sources...)
		}
	}
	if err != nil {
		return nil, err
	}
	f := t.fields(seed)
	t.compile(f)
	t.bounds, t.roughness = f.Height.Bounds(), sync.OnceValue(t.measureRoughness)
	if !params.Added.Empty() || len(t.inlays) > 1 {
		if err := t.shaded.CheckShader(); err != nil {
			return nil, fmt.Errorf("the world's layers and data have %w", err)
		}
	}
	return t, nil
}

func (t *Terrain) compile(f fields.Set) {
	surface := []noise.Field{
		f.Height, f.Ruggedness, f.Temperature, f.Moisture, f.Sand, f.Stone, f.Tone, f.Ridges, f.Blend,
	}
	var water []noise.Field
	t.surface = f.Graph.Compile(surface...).WithGradients(1)
	t.shape, t.shaded = f.Graph.Compile(surface[:2]...).WithGradients(0), t.surface
	if t.rivers = f.Water; t.rivers != nil {
		water = []noise.Field{f.Water.Depth, f.Water.Discharge, f.Water.Cover, f.Water.Salt, f.Water.Damp}
		t.shaded = f.Graph.Compile(slices.Concat(surface, water)...).WithGradients(1)
	}
	t.water = f.Graph.Compile(slices.Concat(surface[:1], water)...).WithGradients(0)
}

// changed returns the same terrain, with a change to each program that the CPU runs.
func (t *Terrain) changed(change func(*noise.Program) *noise.Program) *Terrain {
	other := *t
	other.shape, other.surface, other.water = change(t.shape), change(t.surface), change(t.water)
	return &other
}

// fields lays the data over the generator's terrain, and the layers over both.
func (t *Terrain) fields(seed int64) (f fields.Set) {
	if t.data != nil && t.data.Grids[0].Global() {
		f.Graph = noise.NewGraph(seed, t.Radius())
	} else {
		f = generators[t.params.GeneratorNumber()](seed, t.params)
	}
	if t.data != nil {
		f, t.inlays = dem.Lay(f, t.data.Grids, demParams(t.params))
		if limit := 0.4 * t.Radius(); max(-f.Height.Bounds().Min, f.Height.Bounds().Max) > limit {
			f.Height = f.Height.Limit(-limit, limit, limit/4)
		}
	}
	if !t.params.Added.Empty() {
		f = addLayers(f, t.params)
	}
	return f
}

// Using returns the same terrain, computed by another of [noise.Kernels].
func (t *Terrain) Using(k noise.Kernel) *Terrain {
	return t.changed(func(p *noise.Program) *noise.Program { return p.Using(k) })
}

// Without returns the same terrain, less the patterns whose wavelength is below some metres. It is quicker to evaluate
// on the CPU, and has the whole terrain's roughness.
func (t *Terrain) Without(wavelength float64) *Terrain {
	return t.changed(func(p *noise.Program) *noise.Program { return p.Without(wavelength) })
}

// Filtered returns the same terrain as a map should show it, whose pixels are a footprint wide, in metres. It is
// smoothed over that width, and [Water.Cover] is the share of it that a river takes.
func (t *Terrain) Filtered(footprint float64) *Terrain {
	return t.changed(func(p *noise.Program) *noise.Program { return p.Filtered(footprint) })
}

// Seed returns the seed that it was built from.
func (t *Terrain) Seed() int64 { return t.seed }

// Params returns the parameters that the terrain was built with, and the hashes of any data.
func (t *Terrain) Params() Params { return t.params }

// Radius returns the distance in metres from the centre to height 0.
func (t *Terrain) Radius() float64 { return t.params.Radius }

// HasSea reports whether water fills everything below height 0.
func (t *Terrain) HasSea() bool { return t.params.Layers.Sea }

// Bounds returns an interval, in metres, that holds every height.
func (t *Terrain) Bounds() noise.Interval { return t.bounds }

// Shader returns the terrain for the GPU. Its outputs are the height, then the fields of a [Sample] from
// Ruggedness to Blend. If [Terrain.HasRivers], those of their [Water] follow, from Depth on.
func (t *Terrain) Shader() noise.Shader { return t.shaded.Shader() }

// nan is the height of the zero Point, which is what coordinates that are not finite give.
var nan = float32(math.NaN())

// A Shape is what geometry needs to know of a point.
type Shape struct {
	Height     float32 // metres above the radius
	Ruggedness float32 // from 0 on smooth ground to 0.73 in crags and 1 among cliffs; see [Roughness]
}

// Shapes fills shapes, which must be as long as points. It allocates nothing, and is fastest from
// [noise.Batch] points up, and on points that lie close together.
func (t *Terrain) Shapes(points []icosphere.Point, shapes []Shape) {
	var raw [2 * noise.Batch]noise.Sample
	for from := 0; from < len(points); from += noise.Batch {
		batch := points[from:min(from+noise.Batch, len(points))]
		t.shape.Eval(batch, raw[:2*len(batch)])
		for i, p := range batch {
			if shapes[from+i] = (Shape{raw[2*i].Value, raw[2*i+1].Value}); p == (icosphere.Point{}) {
				shapes[from+i].Height = nan
			}
		}
	}
}

// Height returns the height of one point in metres, or NaN for the zero Point. [Terrain.Shapes] is much
// faster for many.
func (t *Terrain) Height(p icosphere.Point) float64 {
	var shape [1]Shape
	t.Shapes([]icosphere.Point{p}, shape[:])
	return float64(shape[0].Height)
}

// A Sample is all that is known of a point.
type Sample struct {
	Normal mgl64.Vec3 // of length 1, in the planet's frame
	Slope  float64    // degrees from level
	Shape
	Temperature float32 // yearly mean in °C
	Moisture    float32 // from 0 in deserts to 1 in rain forest
	Sand        float32 // from 0 to 1: beaches and dunes
	Stone       float32 // from 0 to 1: boulders and crags
	Tone        float32 // from 0 to 1: regions of other rock, such as lava plains
	Ridges      float32 // from -1 in the deepest valleys to 1 on crests
	Blend       float32 // fractal noise within about ±1, which breaks up the borders between materials
}

// SampleFields is the number of outputs of [Terrain.Shader] that make a [Sample].
const SampleFields = 9

// Samples fills samples, which must be as long as points.
func (t *Terrain) Samples(points []icosphere.Point, samples []Sample) {
	var raw [SampleFields * noise.Batch]noise.Sample
	for from := 0; from < len(points); from += noise.Batch {
		batch := points[from:min(from+noise.Batch, len(points))]
		t.surface.Eval(batch, raw[:SampleFields*len(batch)])
		for i, p := range batch {
			samples[from+i] = t.SampleOf(p, (*[SampleFields]noise.Sample)(raw[SampleFields*i:]))
		}
	}
}

// SampleOf makes a sample from the outputs at a point, such as those read back from [Terrain.Shader].
func (t *Terrain) SampleOf(p icosphere.Point, f *[SampleFields]noise.Sample) Sample {
	if p == (icosphere.Point{}) {
		return Sample{Normal: mgl64.Vec3{1, 1, 1}.Mul(math.NaN()), Slope: math.NaN(), Shape: Shape{Height: nan}}
	}
	up := p.Unit()
	g := mgl64.Vec3{float64(f[0].Gradient[0]), float64(f[0].Gradient[1]), float64(f[0].Gradient[2])}
	// A metre along the sphere is longer than that at the surface's own height.
	stretch, vertical := t.params.Radius/(t.params.Radius+float64(f[0].Value)), portable.Dot(g, up)
	for axis := range g {
		g[axis] = float64(portable.MulAdd(-vertical, up[axis], g[axis]) * stretch)
	}
	steepness := portable.Dot(g, g)
	return Sample{
		up.Sub(g).Mul(1 / math.Sqrt(1+steepness)), mgl64.RadToDeg(math.Atan(math.Sqrt(steepness))),
		Shape{f[0].Value, f[1].Value},
		f[2].Value, f[3].Value, f[4].Value, f[5].Value, f[6].Value, f[7].Value, f[8].Value,
	}
}
