// Package formation places what a height field cannot hold: arches, stacks, hoodoos, overhangs and caves. Each is a
// bounded [density.Field] in a frame of its own, which adds rock or carves it away. It changes no height.
package formation

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation/density"
	"github.com/planet/planet/terrain"
)

// A Kind is a type of landform.
type Kind string

// The kinds.
const (
	SeaArch  Kind = "sea arch"
	Stacks   Kind = "stacks"
	Bridge   Kind = "natural bridge"
	Hoodoos  Kind = "hoodoos"
	Crag     Kind = "crag"
	Cave     Kind = "cave"
	LavaTube Kind = "lava tube"
)

// A Ball is in a formation's frame.
type Ball struct {
	Centre mgl64.Vec3
	Radius float64
}

// A Box lies along the axes of a formation's frame.
type Box struct{ Low, High mgl64.Vec3 }

const (
	// MaxOpenings is the most that a formation has.
	MaxOpenings = 3
	largest     = 115 // metres: no formation's Size is more
)

// A Formation is one landform. Lengths are in metres, in its own frame, whose z is up. It must not be changed.
type Formation struct {
	Kind   Kind
	Over   icosphere.Point // the origin's place
	Height float64         // the origin's, which is that of the ground
	Axes   mgl64.Mat3      // columns: its x, y and z in the planet's frame
	Field  density.Field

	Size      float64      // across what shows of it from outside
	Way       []mgl64.Vec3 // a clear path, from a spot that has a view of it, and through or into it if it has a hole
	Openings  []Ball       // hold all the places where its passages break the ground
	Mouths    []Box        // one for each opening, close around those places
	Clearings []Ball       // in which nothing grows

	terrain *terrain.Terrain
}

// Origin returns that of its frame, in the planet's.
func (f *Formation) Origin() mgl64.Vec3 { return f.Over.Unit().Mul(f.terrain.Radius() + f.Height) }

// ToPlanet takes a position from its frame to the planet's.
func (f *Formation) ToPlanet(p mgl64.Vec3) mgl64.Vec3 { return f.Origin().Add(f.Axes.Mul3x1(p)) }

// FromPlanet is the inverse of ToPlanet.
func (f *Formation) FromPlanet(p mgl64.Vec3) mgl64.Vec3 {
	return f.Axes.Transpose().Mul3x1(p.Sub(f.Origin()))
}

// Bounds returns a ball that holds it.
func (f *Formation) Bounds() Ball {
	low, high := f.Field.Low.Wide(), f.Field.High.Wide()
	return Ball{low.Add(high).Mul(0.5), high.Sub(low).Len() / 2}
}

// Farthest is the metres beyond which none is shown.
const Farthest = 8000

// Range returns the metres within which it is shown, through a lens of a focal length in pixels.
func (f *Formation) Range(focal float64) float64 { return rangeOf(f.Size, focal) }

// LongestRange is the most that Range returns for any.
func LongestRange(focal float64) float64 { return rangeOf(largest, focal) }

func rangeOf(size, focal float64) float64 {
	const leastPixels = 6
	return min(size*focal/leastPixels, Farthest)
}

// under returns the place of a column of its frame.
func (f *Formation) under(x, y float64) icosphere.Point {
	return icosphere.Toward(f.ToPlanet(mgl64.Vec3{x, y, 0}))
}

// zAt returns the z at which a column has a height above the planet's radius.
func (f *Formation) zAt(x, y, height float64) float64 {
	return height - f.Height - (x*x+y*y)/(2*f.terrain.Radius())
}

// Ground returns the z of the terrain in a column.
func (f *Formation) Ground(x, y float64) float64 {
	return f.zAt(x, y, f.terrain.Height(f.under(x, y)))
}

// Density is that of the formation and all the terrain together: positive in rock, and about the metres to its surface.
func (f *Formation) Density(p mgl64.Vec3) float64 {
	at, depth := density.VecOf(p), float32(f.Ground(p[0], p[1])-p[2])
	return float64(max(f.Field.At(at, depth), min(depth, -f.Field.Hollow(at))))
}

// Holds reports whether a position lies in its box.
func (f *Formation) Holds(p mgl64.Vec3) bool {
	above, below := p.Sub(f.Field.Low.Wide()), f.Field.High.Wide().Sub(p)
	return min(above[0], above[1], above[2], below[0], below[1], below[2]) > 0
}
