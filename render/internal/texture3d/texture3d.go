// Package texture3d generates the textures that give ground, waves and clouds their detail.
package texture3d

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/system/parallel"
)

// Side is the width, height and depth of a generated texture, in texels.
const Side = 64

// Volumes are solid textures that tile on every axis. The ground is a slice through them, so nothing is stretched
// on a cliff and nothing has a seam; and since the slice is oblique, it does not repeat when the volume does.
type Volumes struct {
	// Grain and Cells have four bytes a texel: a gradient, then a value, each with its zero at 127.5.
	Grain []uint8 // two octaves of gradient noise, the first with 8 cells a side
	Cells []uint8 // scattered balls of many sizes, about 8 a side: highest at their centres, with creases between them
	// Billows has four bytes a texel: three octaves of balls, the first with 4 a side, then a foam with 4.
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
		Cells: withGradient(tabulate(func(p mgl64.Vec3) float64 {
			return balls.scattered(p) + 0.25*medium.noise(p)
		})),
		Billows: interleave(tabulate(large.billow(2, 0.6)), tabulate(medium.billow(0.6, 1)),
			tabulate(small.billow(0.6, 1)), tabulate(newLattice(random, 4).foam(medium))),
	}
})

// A lattice has a random vector, within ±½ on each axis, for each cell of a cube that tiles.
type lattice struct {
	side   int // a power of two
	points []point
}

// A point is in scalars, which unlike an array stay in registers.
type point struct{ x, y, z, strength float64 }

func newLattice(random *rand.Rand, side int) *lattice {
	l := &lattice{side, make([]point, side*side*side)}
	for i := range l.points {
		x, y, z := random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5
		l.points[i] = point{x, y, z, 0.08 * math.Sin(1000*x)}
	}
	return l
}

func (l *lattice) at(x, y, z int) *point {
	wrap := l.side - 1
	return &l.points[(z&wrap*l.side+y&wrap)*l.side+x&wrap]
}

// locate returns the cell along an axis of a position from 0 to 1, and the place within it.
func (l *lattice) locate(position float64) (cell int, within float64) {
	position *= float64(l.side)
	return int(position), position - float64(int(position))
}

// noiseAndBall returns gradient noise at a position, and a value that falls with the squared distance to the nearest
// jittered lattice point.
func (l *lattice) noiseAndBall(p mgl64.Vec3) (noise, ball float64) {
	const jitter = 0.66 // small enough that the nearest point is nearly always one of the eight
	i, u := l.locate(p[0])
	j, v := l.locate(p[1])
	k, w := l.locate(p[2])
	weightsX := [2]float64{portable.Smoothstep(1 - u), portable.Smoothstep(u)}
	weightsY := [2]float64{portable.Smoothstep(1 - v), portable.Smoothstep(v)}
	weightsZ := [2]float64{portable.Smoothstep(1 - w), portable.Smoothstep(w)}
	nearest := 0.6
	for corner := range 8 {
		a, b, c := corner&1, corner>>1&1, corner>>2&1
		g, x, y, z := l.at(i+a, j+b, k+c), u-float64(a), v-float64(b), w-float64(c)
		noise += (x*g.x + y*g.y + z*g.z) * weightsX[a] * weightsY[b] * weightsZ[c]
		x, y, z = x-jitter*g.x, y-jitter*g.y, z-jitter*g.z
		nearest = min(nearest, x*x+y*y+z*z)
	}
	return noise, -nearest
}

func (l *lattice) noise(p mgl64.Vec3) float64 {
	noise, _ := l.noiseAndBall(p)
	return noise
}

// billow returns a sum of its noise and its balls.
func (l *lattice) billow(noiseWeight, ballWeight float64) func(mgl64.Vec3) float64 {
	return func(p mgl64.Vec3) float64 {
		noise, ball := l.noiseAndBall(p)
		return noiseWeight*noise + ballWeight*ball
	}
}

// scattered is like a ball, but its points lie anywhere in their cells and differ in strength, so that no rows show.
func (l *lattice) scattered(p mgl64.Vec3) float64 {
	i, u := l.locate(p[0])
	j, v := l.locate(p[1])
	k, w := l.locate(p[2])
	highest := -0.6
	for c := -1; c <= 1; c++ {
		for b := -1; b <= 1; b++ {
			for a := -1; a <= 1; a++ {
				g := l.at(i+a, j+b, k+c)
				x, y, z := u-float64(a)-0.5-g.x, v-float64(b)-0.5-g.y, w-float64(c)-0.5-g.z
				if height := g.strength - (x*x + y*y + z*z); height > highest {
					highest = height
				}
			}
		}
	}
	return highest
}

// foam returns a function that is low on the walls between the Voronoi cells of the jittered lattice points, and levels
// off within them. The corners are rounded, and another lattice's noise bends the walls.
func (l *lattice) foam(bending *lattice) func(mgl64.Vec3) float64 {
	const jitter, bend = 0.8, 0.3 // cells
	return func(p mgl64.Vec3) float64 {
		i, u := l.locate(p[0])
		j, v := l.locate(p[1])
		k, w := l.locate(p[2])
		shift := bend * bending.noise(p)
		u, v, w = u+shift, v-shift, w+bend*bending.noise(mgl64.Vec3{p[1], p[2], p[0]})
		var strongest, sum float64
		for c := -1; c <= 1; c++ {
			for b := -1; b <= 1; b++ {
				for a := -1; a <= 1; a++ {
					g := l.at(i+a, j+b, k+c)
					x, y, z := u-float64(a)-0.5-jitter*g.x, v-float64(b)-0.5-jitter*g.y, w-float64(c)-0.5-jitter*g.z
					if pull := 1.6 - (x*x + y*y + z*z); pull > 0 {
						pull *= pull * pull
						pull *= pull
						if sum += pull; pull > strongest {
							strongest = pull
						}
					}
				}
			}
		}
		return strongest / sum
	}
}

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
