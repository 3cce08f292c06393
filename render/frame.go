package render

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/lod"
)

// A Show is what a picture shows.
type Show string

// The kinds of picture. All but Shaded and Wire leave out the sea and the sky.
const (
	Shaded   Show = "shaded"
	Wire     Show = "wire"     // shaded, with the edges of the triangles
	Level    Show = "level"    // a colour for each level of subdivision
	Normal   Show = "normal"   // the normal's east, north and up as red, green and blue
	Height   Show = "height"   // the tints of a physical map
	Material Show = "material" // a flat colour for each material
	Mask     Show = "mask"     // terrain white and all else black, with no antialiasing
)

// Shows returns every kind of picture.
func Shows() []Show { return []Show{Shaded, Wire, Level, Normal, Height, Material, Mask} }

// A Quality trades the look of shading for speed. It never changes the world.
type Quality string

// The qualities.
const (
	Low    Quality = "low"
	Medium Quality = "medium"
	High   Quality = "high"
)

// Qualities returns every quality, the lowest first.
func Qualities() []Quality { return []Quality{Low, Medium, High} }

// A Shading is the way that each pixel gets its normal, and the fields that materials follow.
type Shading string

// The shadings.
const (
	// Analytic evaluates the terrain and its gradient, on a checkerboard of pixels.
	Analytic         Shading = "analytic"
	FiniteDifference Shading = "finite-difference" // the terrain's height, evaluated there three times
	Cached           Shading = "cached"            // read from a cache of analytic values around the eye
)

// Shadings returns every shading.
func Shadings() []Shading { return []Shading{Analytic, FiniteDifference, Cached} }

// A Frame is all that a picture depends on besides the world and the mesh.
type Frame struct {
	lod.View
	Sun      mgl64.Vec3 // the unit vector toward the sun, in the planet's frame
	Time     float64    // seconds on the clock of clouds and waves
	Show     Show       // Shaded if empty
	Quality  Quality    // High if empty
	Shading  Shading    // if empty, Analytic at High and Cached below
	Exposure float64    // stops brighter than the exposure for daylight
	// Adapt, if positive, is the seconds since the last frame, over which the exposure adapts to the scene like an
	// eye. At 0 it is fixed, and the picture does not depend on earlier frames.
	Adapt float64
	// NoPlants leaves out the plants and loose rocks that stand on the ground. Forests are then a flat canopy.
	NoPlants bool
	// NoFormations leaves out the arches, caves and the like. Only Shaded and Wire ever have them.
	NoFormations bool
	Lamp         bool // one is carried at the eye, which lights caves

	layers LayerSet // that a still wants
}

// complete fills in a frame's defaults, and returns its effort.
func (f *Frame) complete() (effort, error) {
	f.Show, f.Quality = cmp.Or(f.Show, Shaded), cmp.Or(f.Quality, High)
	e, known := efforts[f.Quality]
	f.Shading = cmp.Or(f.Shading, e.shading)
	if !known || !slices.Contains(Shows(), f.Show) || !slices.Contains(Shadings(), f.Shading) {
		return e, fmt.Errorf("there is no picture that shows %q at quality %q with shading %q",
			f.Show, f.Quality, f.Shading)
	}
	return e, f.Check()
}

func (f *Frame) lit() bool { return f.Show == Shaded || f.Show == Wire }

// frameBlock is the block of frameblock.glsl.
type frameBlock struct {
	sun          [3]float32
	seconds      float32
	detailOrigin [3]uint32
	sea          int32
	toDetail     [3][4]float32
	aerialScale  int32
	waterLevel   float32
	slantStep    [2]int32
}

// slantReach is the pixels over which the ground's slant to the eye is measured: enough to span a few triangles.
const slantReach = 3

func (r *Renderer) frameBlock(f *Frame) *frameBlock {
	// Waves jump once in this many seconds; a longer period would cost float32 their smooth motion.
	const wavePeriod = 8192
	toDetail := r.randomRotation(0)
	b := &frameBlock{
		sun: gpu.Vec3(f.Sun), seconds: float32(math.Mod(f.Time, wavePeriod)),
		sea: gpu.Bool(r.world.Terrain.HasSea() && f.lit()), toDetail: gpu.Mat3(toDetail),
		aerialScale: int32(r.aerialScale(f)), waterLevel: float32(r.waterLevel(f)),
	}
	sin, cos := math.Sincos(mgl64.DegToRad(f.Roll))
	b.slantStep = [2]int32{int32(math.Round(-slantReach * sin)), int32(math.Round(slantReach * cos))}
	for axis, metres := range toDetail.Mul3x1(f.Eye(r.world.Terrain.Radius())) {
		b.detailOrigin[axis] = uint32(int64(math.Round(metres * (1 << 12))))
	}
	return b
}

// waterLevel returns the height of the lake or the river that the eye is in, or else that of the sea.
func (r *Renderer) waterLevel(f *Frame) float64 {
	if t := r.world.Terrain; t.HasRivers() && f.Height < t.Bounds().Max {
		const roof = 1 // metres under the bed, below which the eye can only be in a cave
		water := t.WaterAt(f.Over)
		if under := float64(water.Level) - f.Height; water.Depth > 0 && under > 0 && under < float64(water.Depth)+roof {
			return float64(water.Level)
		}
	}
	return 0
}

func (r *Renderer) underWater(f *Frame) bool {
	return r.world.Terrain.HasSea() && f.Height < r.waterLevel(f)
}

// random returns the nth vector of the world's seed, each component from 0 to 1.
func (r *Renderer) random(n uint64) mgl64.Vec3 {
	source := rand.NewPCG(uint64(r.world.Spec.Seed.Int64()), n)
	next := func() float64 { return float64(source.Uint64()>>11) / (1 << 53) }
	return mgl64.Vec3{next(), next(), next()}
}

func (r *Renderer) randomRotation(n uint64) mgl64.Mat3 {
	angles := r.random(n).Mul(2 * math.Pi)
	return mgl64.Rotate3DZ(angles[0]).Mul3(mgl64.Rotate3DX(angles[1])).Mul3(mgl64.Rotate3DZ(angles[2]))
}
