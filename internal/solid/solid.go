// Package solid generates the textures that give ground, waves and clouds their detail.
package solid

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/parallel"
)

// Side is the width, height and depth of a generated texture, in texels.
const Side = 64

// Volumes are solid textures that tile on every axis. The ground is a slice through them, so nothing is stretched
// on a cliff and nothing has a seam; and since the slice is oblique, it does not repeat when the volume does.
type Volumes struct {
	// Grain and Cells have four bytes a texel: a gradient, then a value, each with its zero at 127.5.
	Grain []uint8 // two octaves of gradient noise, the first with 8 cells a side
	Cells []uint8 // scattered balls of many sizes, about 8 a side: highest at their centres, with creases between them
	// Billows has four bytes a texel: three octaves of balls, the first with 4 a side, then gradient noise with 8.
	// Each has a mean of 127.5, and a standard deviation of 40.
	Billows []uint8
}

// Textures returns the volumes, which all worlds share and must not change. The first call makes them.
var Textures = sync.OnceValue(func() *Volumes {
	random := rand.New(rand.NewPCG(1, 2))
	coarse, fine, balls := newLattice(random, 8), newLattice(random, 16), newLattice(random, 8)
	large, medium, small := newLattice(random, 4), newLattice(random, 8), newLattice(random, 16)
	return &Volumes{
		Grain: withGradient(tabulate(func(p mgl64.Vec3) float64 { return coarse.noise(p) + 0.6*fine.noise(p) })),
		Cells: withGradient(tabulate(func(p mgl64.Vec3) float64 { return balls.scattered(p) + 0.25*medium.noise(p) })),
		Billows: interleave(
			tabulate(func(p mgl64.Vec3) float64 { return 2*large.noise(p) + 0.6*large.ball(p) }),
			tabulate(func(p mgl64.Vec3) float64 { return 0.6*medium.noise(p) + medium.ball(p) }),
			tabulate(func(p mgl64.Vec3) float64 { return 0.6*small.noise(p) + small.ball(p) }), tabulate(balls.noise)),
	}
})

// A lattice has a random vector, within ±½ on each axis, for each cell of a cube that tiles.
type lattice struct {
	side    int // a power of two
	vectors []mgl64.Vec3
}

func newLattice(random *rand.Rand, side int) *lattice {
	l := &lattice{side, make([]mgl64.Vec3, side*side*side)}
	for i := range l.vectors {
		l.vectors[i] = mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}
	}
	return l
}

func (l *lattice) at(x, y, z int) mgl64.Vec3 {
	wrap := l.side - 1
	return l.vectors[(z&wrap*l.side+y&wrap)*l.side+x&wrap]
}

// around visits the eight lattice points around a position from 0 to 1, with the offset from each in cells.
func (l *lattice) around(p mgl64.Vec3, visit func(offset, vector mgl64.Vec3)) {
	p = p.Mul(float64(l.side))
	for corner := range 8 {
		x, y, z := int(p[0])+corner&1, int(p[1])+corner>>1&1, int(p[2])+corner>>2
		visit(mgl64.Vec3{p[0] - float64(x), p[1] - float64(y), p[2] - float64(z)}, l.at(x, y, z))
	}
}

func (l *lattice) noise(p mgl64.Vec3) (sum float64) {
	l.around(p, func(offset, vector mgl64.Vec3) {
		sum += offset.Dot(vector) * ease(1-math.Abs(offset[0])) * ease(1-math.Abs(offset[1])) * ease(1-math.Abs(offset[2]))
	})
	return sum
}

// ball falls with the squared distance to the nearest jittered lattice point.
func (l *lattice) ball(p mgl64.Vec3) float64 {
	const jitter = 0.66 // small enough that the nearest point is nearly always one of the eight
	nearest := 0.6
	l.around(p, func(offset, vector mgl64.Vec3) {
		if d := offset.Sub(vector.Mul(jitter)).LenSqr(); d < nearest {
			nearest = d
		}
	})
	return -nearest
}

// scattered is like ball, but its points lie anywhere in their cells and differ in strength, so that no rows show.
func (l *lattice) scattered(p mgl64.Vec3) float64 {
	p, highest := p.Mul(float64(l.side)), -0.6
	for cell := range 27 {
		x, y, z := int(p[0])+cell%3-1, int(p[1])+cell/3%3-1, int(p[2])+cell/9-1
		v := l.at(x, y, z)
		offset := mgl64.Vec3{p[0] - float64(x) - 0.5, p[1] - float64(y) - 0.5, p[2] - float64(z) - 0.5}.Sub(v)
		highest = max(highest, 0.08*math.Sin(1000*v[0])-offset.LenSqr())
	}
	return highest
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }

const volumeTexels = Side * Side * Side

// tabulate returns a function's value at each texel, shifted and scaled to a mean of 0 and a deviation of 1.
func tabulate(f func(mgl64.Vec3) float64) []float64 {
	values := make([]float64, volumeTexels)
	parallel.Chunks(volumeTexels, 1<<14, func(from, to int) {
		for i := from; i < to; i++ {
			x, y, z := i%Side, i/Side%Side, i/Side/Side
			values[i] = f(mgl64.Vec3{float64(x) + 0.5, float64(y) + 0.5, float64(z) + 0.5}.Mul(1.0 / Side))
		}
	})
	var mean, square float64
	for _, v := range values {
		mean, square = mean+v/volumeTexels, square+v*v/volumeTexels
	}
	for i, v := range values {
		values[i] = (v - mean) / math.Sqrt(square-mean*mean)
	}
	return values
}

func toByte(deviations float64) uint8 { return uint8(min(max(128+40*deviations, 0), 255)) }

func interleave(channels ...[]float64) []uint8 {
	texels := make([]uint8, len(channels)*volumeTexels)
	for i := range texels {
		texels[i] = toByte(channels[i%len(channels)][i/len(channels)])
	}
	return texels
}

func withGradient(values []float64) []uint8 {
	texels := make([]uint8, 0, 4*len(values))
	for i, v := range values {
		for stride := 1; stride < volumeTexels; stride *= Side {
			axis := (Side - 1) * stride // the bits of the index that hold this coordinate
			ahead, behind := i&^axis|(i+stride)&axis, i&^axis|(i-stride)&axis
			texels = append(texels, toByte(values[ahead]-values[behind]))
		}
		texels = append(texels, toByte(v))
	}
	return texels
}
