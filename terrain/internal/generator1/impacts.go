package generator1

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
)

// The few greatest impacts of a planet are too large to scatter on a lattice, so they are placed one by one.
type impacts struct {
	*builder
	random *rand.PCG
	side   mgl64.Vec3  // that they crowd toward
	wobble noise.Field // about 1
}

func (b *builder) impacts() *impacts {
	i := &impacts{builder: b, random: rand.NewPCG(uint64(b.seed), 1)}
	i.side = i.direction(0)
	i.wobble = b.pattern("impact outlines", 0.3*b.Params.Radius/b.mapScale, 0.01*b.Params.Radius/b.mapScale, 0.6, nil).
		Limit(-0.4, 1, 0.2).Affine(0.95, 1)
	return i
}

// direction returns a random unit vector that leans toward the side by an amount.
func (i *impacts) direction(lean float64) (v mgl64.Vec3) {
	for axis := range v {
		v[axis] = portable.MulAdd(lean, i.side[axis], float64(int64(i.random.Uint64()>>11)-1<<52)/(1<<52))
	}
	length := math.Sqrt(portable.Dot(v, v))
	return mgl64.Vec3{v[0] / length, v[1] / length, v[2] / length}
}

// around returns the offset in radii from a centre, and its squared length.
func (i *impacts) around(centre mgl64.Vec3) (offset noise.Vector, distance2 noise.Field) {
	up := i.Up()
	for axis := range offset {
		offset[axis] = up[axis].Plus(-centre[axis]).Tunable()
	}
	return offset, offset[0].Square().Add(offset[1].Square()).Add(offset[2].Square())
}

// basin returns the height of a basin with a flat floor and two rings of mountains. Its radius is a share of the
// planet's, and its depth in metres.
func (i *impacts) basin(lean, radius, depth float64) noise.Field {
	_, distance2 := i.around(i.direction(lean))
	return distance2.Mul(i.wobble).Times(1/(radius*radius)).Curve(
		noise.Knot{X: 0.4, Y: -1}, noise.Knot{X: 0.8, Y: -0.7}, noise.Knot{X: 1.05, Y: 0.2},
		noise.Knot{X: 1.5, Y: 0}, noise.Knot{X: 1.75, Y: 0.2}, noise.Knot{X: 3.5, Y: 0}).Times(depth * i.heightScale)
}

// rayed returns the height of a young crater of a radius, and the brightness from 0 to 1 of what it threw out:
// a halo, and rays along great circles.
func (i *impacts) rayed(radius float64) (height, brightness noise.Field) {
	const circles = 7
	centre := i.direction(1.1)
	offset, distance2 := i.around(centre)
	away := distance2.Times(1 / (radius * radius))
	height = away.Curve(noise.Knot{X: 0, Y: -0.6}, noise.Knot{X: 0.04, Y: -1}, noise.Knot{X: 0.35, Y: -0.95},
		noise.Knot{X: 1, Y: 0.35}, noise.Knot{X: 3, Y: 0})
	away = away.Mul(i.wobble)
	brightness = away.Step(22, -4)
	for n := range circles {
		normal := i.direction(0)
		outward := portable.Dot(normal, centre)
		for axis := range normal {
			normal[axis] = portable.MulAdd(-outward, centre[axis], normal[axis])
		}
		across := offset[0].Times(normal[0]).Tunable().Add(offset[1].Times(normal[1]).Tunable()).
			Add(offset[2].Times(normal[2]).Tunable())
		reach := float64(90 * (n + 2))
		brightness = either(brightness, line(across, 0.4*radius).Mul(away.Step(reach, -reach/4)).Times(0.33))
	}
	return height.Times(1800 * i.heightScale), brightness
}
