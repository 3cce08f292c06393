package formation

import (
	"image"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/sites"
	"github.com/planet/planet/terrain"
)

const (
	// LeastRadius is that of the smallest planet with formations, in metres. On a smaller one, the ground would curve
	// away under their frames.
	LeastRadius = 100e3
	// Reach is the most metres that a formation extends from its origin, along the ground.
	Reach = 200

	cellSide  = 1500 // metres, at the middle of a face of the cube; each cell has one formation at most
	mostCells = 1 << 15
)

// A cell is a square on one of the cube's faces, projected straight onto the sphere as those of package sites are.
type cell struct {
	face sites.Face
	image.Point
}

// An Atlas finds a world's formations, and remembers those that it has found. It is safe for concurrent use.
type Atlas struct {
	terrain *terrain.Terrain
	amount  float64

	mutex sync.Mutex
	known map[cell]*Formation // nil where there is none
}

// NewAtlas returns that of a terrain, with the world's dial. A greater amount keeps all the formations of a lesser.
func NewAtlas(t *terrain.Terrain, amount float64) *Atlas {
	if t.Data() != nil { // they are invented, like the detail
		amount *= t.Params().Layers.DEMDetail
	}
	if t.Radius() < LeastRadius || t.Params().Layers.Kind == terrain.Sphere {
		amount = 0
	}
	return &Atlas{terrain: t, amount: amount, known: map[cell]*Formation{}}
}

// Empty reports whether the world surely has none. So it does of a nil atlas.
func (a *Atlas) Empty() bool { return a == nil || a.amount == 0 }

// Near returns those whose origins lie within some metres of a place, along the ground. That is at most a fifth of the
// radius. A formation may be found anew in a later call, and is then the same in all but its address.
func (a *Atlas) Near(p icosphere.Point, metres float64) (found []*Formation) {
	if a.Empty() {
		return nil
	}
	radius, up := a.terrain.Radius(), p.Unit()
	metres = min(metres, radius/5)
	for _, face := range sites.Near(p, metres/radius) {
		across, along, _ := face.Axes()
		x, y, cells := up[across]*radius/cellSide, up[along]*radius/cellSide, metres/cellSide
		for j := int(math.Floor(y - cells)); j <= int(math.Floor(y+cells)); j++ {
			for i := int(math.Floor(x - cells)); i <= int(math.Floor(x+cells)); i++ {
				if math.Hypot(float64(i)+0.5-x, float64(j)+0.5-y) > cells+math.Sqrt2/2 {
					continue
				}
				if f := a.in(cell{face, image.Pt(i, j)}); f != nil && f.Over.Unit().Sub(up).Len()*radius <= metres {
					found = append(found, f)
				}
			}
		}
	}
	return found
}

// Around returns the formation whose box holds a position in the planet's frame, or nil.
func (a *Atlas) Around(position mgl64.Vec3) *Formation {
	if a.Empty() || position.Len() > a.terrain.Radius()+a.terrain.Bounds().Max+Reach {
		return nil
	}
	for _, f := range a.Near(icosphere.Toward(position), Reach) {
		if f.Holds(f.FromPlanet(position)) {
			return f
		}
	}
	return nil
}

// InCave reports whether a position in the planet's frame is under the terrain, but in a formation's passage.
func (a *Atlas) InCave(position mgl64.Vec3) bool {
	f := a.Around(position)
	return f != nil && position.Len() < a.terrain.Radius()+a.terrain.Height(icosphere.Toward(position)) &&
		f.Density(f.FromPlanet(position)) < 0
}

func (a *Atlas) in(c cell) *Formation {
	a.mutex.Lock()
	f, known := a.known[c]
	a.mutex.Unlock()
	if known {
		return f
	}
	f = a.find(c)
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if len(a.known) >= mostCells {
		clear(a.known)
	}
	a.known[c] = f
	return f
}

// find probes a cell on a grid, clear of its edges so that no two formations meet.
func (a *Atlas) find(c cell) *Formation {
	const margin = Reach + 20
	stream := uint64(c.face)<<60 ^ uint64(uint32(c.X))<<28 ^ uint64(uint32(c.Y))&(1<<28-1)
	random := rand.New(rand.NewPCG(uint64(a.terrain.Seed())^stream*0x9e3779b97f4a7c15, stream))
	s := survey{Terrain: a.terrain, random: random, luck: random.Float64() / a.amount}
	across, along, out := c.face.Axes()
	for i := range s.points {
		var v mgl64.Vec3
		probe := func(cell, step int) float64 {
			share := (float64(step) + random.Float64()) / probeSide
			return (float64(cell)*cellSide + margin + share*(cellSide-2*margin)) / a.terrain.Radius()
		}
		v[across], v[along] = probe(c.X, i%probeSide), probe(c.Y, i/probeSide)
		ahead := math.Sqrt(max(1-v.Dot(v), 0))
		if ahead < max(math.Abs(v[across]), math.Abs(v[along]))+margin/a.terrain.Radius() {
			return nil // it is on another face, or too near to one
		}
		v[out] = c.face.Sign() * ahead
		s.points[i] = icosphere.Toward(v)
	}
	a.terrain.Samples(s.points[:], s.samples[:])
	return s.formation()
}
