package meter

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
)

// Cracks returns the pixels through which one sees into the planet: those that show the back of a triangle, and
// those that show nothing though they lie more than a pixel below the mesh's own skyline. A coarse mesh has none,
// unless it rises above the eye.
func (p *Picture) Cracks() (pixels []int) {
	var sky *skyline
	var gaps []int
	for i := range p.Depth {
		if p.covered(i) {
			if p.Back[i] {
				pixels = append(pixels, i)
			}
			continue
		}
		if sky == nil {
			sky = p.skyline()
		}
		if sky.hides(p.level(sky, i)) {
			gaps = append(gaps, i)
		}
	}
	// A few may look through notches that fit between the skyline's bearings. Each takes a pass over all faces to tell.
	const few = 8
	if len(gaps) <= few {
		gaps = slices.DeleteFunc(gaps, func(i int) bool { return !p.hidesExactly(sky, p.level(sky, i)) })
	}
	return append(pixels, gaps...)
}

// level returns a pixel's ray in the axes of a skyline.
func (p *Picture) level(s *skyline, pixel int) mgl64.Vec3 {
	return s.axes.Mul3x1(p.Rotation.Transpose().Mul3x1(p.ray(pixel)))
}

// hidesExactly reports whether an edge passes over a ray on the ray's own bearing.
func (p *Picture) hidesExactly(s *skyline, ray mgl64.Vec3) bool {
	ray = ray.Mul(1 / ray.Vec2().Len())
	for i := range p.faces {
		corners := p.levelled(s, i)
		for k, a := range corners {
			b := corners[(k+1)%3]
			if (a[0]*ray[1] > a[1]*ray[0]) != (b[0]*ray[1] > b[1]*ray[0]) {
				if reach, height := crossing(a, b, ray[0], ray[1]); reach > 0 && height > ray[2]*reach {
					return true
				}
			}
		}
	}
	return false
}

// levelled returns a face's offsets from the eye, in the axes of a skyline.
func (p *Picture) levelled(s *skyline, face int) (corners [3]mgl64.Vec3) {
	for c := range corners {
		corners[c] = s.axes.Mul3x1(p.faces[face][c].Position(p.Radius).Sub(p.Eye))
	}
	return corners
}

// crossing returns how far out and how high an edge crosses the bearing of a level unit vector.
func crossing(a, b mgl64.Vec3, x, y float64) (reach, height float64) {
	before, after := a[0]*y-a[1]*x, b[0]*y-b[1]*x
	along := mgl64.Clamp(before/(before-after), 0, 1)
	return (a[0]+(b[0]-a[0])*along)*x + (a[1]+(b[1]-a[1])*along)*y, a[2] + (b[2]-a[2])*along
}

// Coverage returns the share of the pixels that must show ground, because they look at the sphere below all of it,
// that do. It is near 1 for any sound mesh, 0 for an empty one, and 1 if there are no such pixels.
func (p *Picture) Coverage(t *terrain.Terrain) float64 {
	core, centre := t.Radius()+t.Bounds().Min, p.ToCamera(mgl64.Vec3{})
	due, covered := 0, 0
	for i := range p.Depth {
		if ray := p.ray(i); ray.Dot(centre) > 0 && ray.Cross(centre).LenSqr() < core*core*ray.LenSqr() {
			if due++; p.covered(i) {
				covered++
			}
		}
	}
	if due == 0 {
		return 1
	}
	return float64(covered) / float64(due)
}

// A skyline is the highest elevation of a mesh on each bearing from the eye. A planet has no overhangs, so every ray
// below it must meet the ground.
type skyline struct {
	axes   mgl64.Mat3   // from the planet's to two level ones and up
	step   float64      // radians between bearings
	level  []mgl64.Vec2 // the direction of each bearing
	slopes []float64    // the tangent of the elevation on each
	margin float64      // radians
}

func (p *Picture) skyline() *skyline {
	// With four bearings a pixel and a margin of one, only a notch with walls steeper than 8:1 can be missed.
	const perPixel, most = 4, 1 << 18
	n := min(int(2*math.Pi*p.Focal*perPixel)+8, most)
	s := &skyline{step: 2 * math.Pi / float64(n), level: make([]mgl64.Vec2, n), slopes: make([]float64, n)}
	s.margin = perPixel * s.step
	east, north := icosphere.Toward(p.Eye).Compass()
	s.axes = mgl64.Mat3FromRows(east, north, p.Eye.Normalize())
	for i := range n {
		sin, cos := math.Sincos(float64(i) * s.step)
		s.level[i], s.slopes[i] = mgl64.Vec2{cos, sin}, math.Inf(-1)
	}
	for i := range p.faces {
		corners := p.levelled(s, i)
		var bearings [3]float64
		for c := range corners {
			bearings[c] = s.bearing(corners[c])
		}
		for a := range corners {
			// Only edges that run one way round the eye are needed: a triangle's far side is among them.
			b := (a + 1) % 3
			if corners[a][0]*corners[b][1] > corners[a][1]*corners[b][0] {
				s.raise(corners[a], corners[b], bearings[a], bearings[b])
			}
		}
	}
	return s
}

// bearing is in steps, from 0 up to their number.
func (s *skyline) bearing(v mgl64.Vec3) float64 { return (math.Atan2(-v[1], -v[0]) + math.Pi) / s.step }

func (s *skyline) raise(a, b mgl64.Vec3, from, to float64) {
	n := len(s.slopes)
	if to < from-float64(n)/4 {
		to += float64(n)
	}
	for turned := int(math.Ceil(from)); float64(turned) <= to; turned++ {
		i := turned
		for i >= n {
			i -= n
		}
		if reach, height := crossing(a, b, s.level[i][0], s.level[i][1]); reach > 0 && height > s.slopes[i]*reach {
			s.slopes[i] = height / reach
		}
	}
}

func (s *skyline) hides(v mgl64.Vec3) bool {
	i, n := int(s.bearing(v)), len(s.slopes)
	slope, own := min(s.slopes[i%n], s.slopes[(i+1)%n]), v[2]/v.Vec2().Len()
	return own < slope && math.Atan(own) < math.Atan(slope)-s.margin
}
