package formation

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

// A crossing is the stretch of a ray that lies in a formation's box, in metres from the ray's origin.
type crossing struct {
	*Formation
	from, to float64
}

// Cast is [terrain.Terrain.Cast] for the terrain together with the formations within 2 km. The direction must be of
// length 1, and the atlas not nil.
func (a *Atlas) Cast(origin, direction mgl64.Vec3) (metres float64, hit bool) {
	toTerrain := func(from float64) (float64, bool) {
		ahead, hit := a.terrain.Cast(origin.Add(direction.Mul(from)), direction)
		return from + ahead, hit
	}
	for _, c := range a.crossings(origin, direction) {
		if metres < c.from { // between boxes there is only terrain
			if at, hit := toTerrain(metres); hit && at < c.from {
				return at, true
			}
		}
		start := c.FromPlanet(origin.Add(direction.Mul(c.from)))
		if ahead, hit := c.march(start, c.Axes.Transpose().Mul3x1(direction), c.to-c.from); hit {
			return c.from + ahead, true
		}
		metres = c.to
	}
	return toTerrain(metres)
}

// crossings returns those of a ray, the nearest first.
func (a *Atlas) crossings(origin, direction mgl64.Vec3) (all []crossing) {
	const within = 2000 // metres; farther off, a small one may not be drawn
	if origin.Len() > a.terrain.Radius()+a.terrain.Bounds().Max+within {
		return nil
	}
	for _, f := range a.Near(icosphere.Toward(origin), within) {
		c, start, way := crossing{f, 0, within}, f.FromPlanet(origin), f.Axes.Transpose().Mul3x1(direction)
		low, high := f.Field.Low.Wide().Sub(start), f.Field.High.Wide().Sub(start)
		for axis := range way {
			first, second := low[axis]/way[axis], high[axis]/way[axis]
			c.from, c.to = max(c.from, min(first, second)), min(c.to, max(first, second))
		}
		if c.from < c.to {
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b crossing) int { return cmp.Compare(a.from, b.from) })
	return all
}

// march returns the metres to the first rock or ground along a ray in its frame, if there is any within a limit.
func (f *Formation) march(origin, direction mgl64.Vec3, limit float64) (metres float64, hit bool) {
	const touching, caution = 0.005, 0.4 // metres; and the share of the density that is surely free
	for metres < limit {
		density := f.Density(origin.Add(direction.Mul(metres)))
		if density >= -touching {
			return metres, true
		}
		metres -= caution * density
	}
	return 0, false
}

// Drop returns the z of the first rock or ground under a position. That is its own z if it lies in either.
func (f *Formation) Drop(p mgl64.Vec3) float64 {
	metres, _ := f.march(p, mgl64.Vec3{0, 0, -1}, math.Inf(1))
	return p[2] - metres
}

// Outcrop returns the formation on whose own rock a position in the planet's frame lies, or nil.
func (a *Atlas) Outcrop(position mgl64.Vec3) *Formation {
	const touching, offGround = 0.05, 0.35 // metres
	f := a.Around(position)
	if f == nil {
		return nil
	}
	if p := f.FromPlanet(position); f.Density(p) < -touching || math.Abs(p[2]-f.Ground(p[0], p[1])) < offGround {
		return nil
	}
	return f
}
