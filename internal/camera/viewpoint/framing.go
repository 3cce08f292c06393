package viewpoint

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A place is chosen by a few rings of heights, which on steep worlds can miss a wall or its shadow. So its view is
// then tried with a coarse grid of rays, and mended if it fails.
const (
	rayColumns, rayRows = 12, 7
	leastSky            = 0.08 // of the rays
	leastLit            = 0.4  // of those that meet the ground
)

// open raises the eye until it sees some sky.
func (s *placeFinder) open(v Viewpoint) Viewpoint {
	const tries, climb = 20, 1.4
	for range tries {
		if float64(len(s.groundInView(v))) <= (1-leastSky)*rayColumns*rayRows {
			break
		}
		higher := climb*v.Altitude + s.summit/50
		v.Pitch += Above(s.Terrain, 0, 0, higher).Pitch - Above(s.Terrain, 0, 0, v.Altitude).Pitch
		v.Altitude, v.Pitch = higher, max(v.Pitch, -90)
	}
	return v
}

// light moves the sun until it lights enough of the view: to the other side, then behind the eye, then higher.
func (s *placeFinder) light(v Viewpoint) Viewpoint {
	ground, chosen, most := s.groundInView(v), v, -1
	for elevation := v.SunElevation; elevation < 90; elevation += 14 {
		for _, azimuth := range []float64{v.SunAzimuth, 2*v.Heading - v.SunAzimuth, v.Heading + 150} {
			try := v
			try.SunAzimuth, try.SunElevation = math.Mod(azimuth+720, 360), elevation
			sunward := make([]ray, len(ground))
			for i, at := range ground {
				sunward[i] = ray{at, try.Sun()}
			}
			lit := len(ground) - len(s.cast(sunward))
			if float64(lit) >= leastLit*float64(len(ground)) {
				return try
			} else if lit > most {
				chosen, most = try, lit
			}
		}
	}
	return chosen
}

// groundInView returns a position just above the ground or the sea for each ray of the grid that meets them.
func (s *placeFinder) groundInView(v Viewpoint) []mgl64.Vec3 {
	p := lod.View{Camera: v.Camera(s.Terrain), Size: image.Pt(rayColumns, rayRows)}.Projection(s.Radius())
	rays := make([]ray, rayColumns*rayRows)
	for i := range rays {
		ahead := p.FromCamera(p.Ray(float64(i%rayColumns)+0.5, float64(i/rayColumns)+0.5))
		rays[i] = ray{p.Eye, ahead.Sub(p.Eye).Normalize()}
	}
	return s.cast(rays)
}

type ray struct{ origin, direction mgl64.Vec3 }

// cast marches rays together, in steps that grow. For each that meets the ground or the sea, it returns a position
// just above that.
func (s *placeFinder) cast(rays []ray) (hits []mgl64.Vec3) {
	const growth, lift = 1.25, 0.01 // the lift is a share of the distance
	points, shapes := make([]icosphere.Point, len(rays)), make([]terrain.Shape, len(rays))
	for metres := s.summit / 100; metres < s.Radius() && len(rays) > 0; metres *= growth {
		for i, r := range rays {
			points[i] = icosphere.Toward(r.origin.Add(r.direction.Mul(metres)))
		}
		s.Shapes(points[:len(rays)], shapes[:len(rays)])
		var going []ray
		for i, r := range rays {
			floor := float64(shapes[i].Height)
			if s.HasSea() {
				floor = max(floor, 0)
			}
			switch height := r.origin.Add(r.direction.Mul(metres)).Len() - s.Radius(); {
			case height < floor:
				hits = append(hits, points[i].Unit().Mul(s.Radius()+floor+lift*metres))
			case height < s.Bounds().Max || r.direction.Dot(points[i].Unit()) < 0:
				going = append(going, r)
			}
		}
		rays = going
	}
	return hits
}
