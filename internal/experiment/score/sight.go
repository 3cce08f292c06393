package score

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/terrain"
)

// A sight counts pixels, to tell whether a view sees a mesh. The core is the sphere below all ground.
type sight struct {
	due   int // that look at the core, and so must show ground
	seen  int // that show the mesh, other than through the core
	below int // of those, the ones that show its underside
}

func sightOf(p *meter.Picture, t *terrain.Terrain) (s sight) {
	core, centre := t.Radius()+t.Bounds().Min, p.ToCamera(mgl64.Vec3{})
	for i, depth := range p.Depth {
		ray := p.Ray(float64(i%p.Size.X)+0.5, float64(i/p.Size.X)+0.5)
		lowest := ray.Dot(centre) / ray.LenSqr() // the depth at which the ray is nearest to the centre
		due := lowest > 0 && ray.Mul(lowest).Sub(centre).Len() < core
		if due {
			s.due++
		}
		if hidden := due && p.Back[i] && depth > lowest; !hidden && !math.IsInf(depth, 1) {
			if s.seen++; p.Back[i] {
				s.below++
			}
		}
	}
	return s
}

var errUnseen = errors.New("the view does not see it")

// check refuses a mesh that fills next to none of the pixels that must show ground.
func (s sight) check() error {
	if s.seen >= (s.due+99)/100 {
		return nil
	}
	return fmt.Errorf("%w: it shows in %d pixels, where %d or more must show ground; "+
		"give the camera and the frame that it was made for", errUnseen, s.seen, s.due)
}
