package score

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/export/meshfile"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A fit says how a sample of a mesh's vertices lies on the ground. Its lengths are medians, in metres, so that skirts
// and strays do not count.
type fit struct {
	distance float64 // from the planet's centre
	miss     float64 // from the ground
	relief   float64 // of the ground under them, from its median height
	extent   float64 // from the first
	rounding float64 // that float32 may have caused
}

func fitOf(file *meshfile.File, p meshfile.Placement, t *terrain.Terrain) fit {
	const most = 255
	n := min(len(file.Triangles), most)
	positions, points, shapes := make([]mgl64.Vec3, n), make([]icosphere.Point, n), make([]terrain.Shape, n)
	for i := range n {
		positions[i] = p.ToPlanet(file.Positions[file.Triangles[i*len(file.Triangles)/n][i%3]])
		points[i] = vertexAt(positions[i], t.Radius()).Point
	}
	t.Shapes(points, shapes)
	median := func(of func(i int) float64) float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = of(i)
		}
		slices.Sort(values)
		return values[n/2]
	}
	ground := func(i int) float64 { return t.Radius() + float64(shapes[i].Height) }
	level := median(ground)
	return fit{
		distance: median(func(i int) float64 { return positions[i].Len() }),
		miss:     median(func(i int) float64 { return math.Abs(positions[i].Len() - ground(i)) }),
		relief:   median(func(i int) float64 { return math.Abs(ground(i) - level) }),
		extent:   median(func(i int) float64 { return positions[i].Sub(positions[0]).Len() }),
		rounding: median(func(i int) float64 { return positions[i].Sub(p.Origin).Len() }) * 0x1p-23,
	}
}

// near reports whether the vertices are about as far from the centre as any ground is.
func (f fit) near(t *terrain.Terrain) bool {
	return f.distance > 0.99*t.Radius()+t.Bounds().Min && f.distance < 1.01*t.Radius()+t.Bounds().Max
}

// follows reports whether the vertices miss the ground by less than a share of its relief.
func (f fit) follows(t *terrain.Terrain, share float64) bool {
	return f.near(t) && f.miss <= max(share*f.relief, f.rounding)
}

// checkFrame refuses a mesh that is nowhere near the ground, or that follows it only in another frame. One that is
// near but follows it in none may be meant, as a smooth sphere is, and only brings a warning.
func (s *Scorer) checkFrame(m *mesh, camera lod.Camera) error {
	own := fitOf(m.File, m.placement, s.Terrain)
	if own.follows(s.Terrain, 0.5) || own.miss < lod.Negligible {
		return nil
	}
	where := fmt.Sprintf("half of its vertices are %.3g m or more from the ground", own.miss)
	if !own.near(s.Terrain) {
		where = fmt.Sprintf("its vertices are about %.4g m from the centre of a planet whose radius is %.7g m",
			own.distance, s.Terrain.Radius())
	}
	if better, ok := s.findFrame(m.File, camera); ok {
		return fmt.Errorf("it is in another frame or unit: %s, but it fits the ground with %v", where, better)
	}
	if !own.near(s.Terrain) {
		return fmt.Errorf("it is in another frame or unit, or of another world: %s; "+
			"say which with --frame, --origin, --scale and --up, and give the view that it was made for", where)
	}
	s.warn(m, "%s; is it of this world and seed, and in this frame?", where)
	return nil
}

// findFrame returns the usual frame in which a file follows the ground best, if it does so closely in any.
func (s *Scorer) findFrame(file *meshfile.File, camera lod.Camera) (best Frame, found bool) {
	least := math.Inf(1)
	for frame := range s.usualFrames() {
		f := fitOf(file, frame.placement(file, s.Terrain, camera), s.Terrain)
		// Any mesh misses by little once it is shrunk, so the miss counts against the extent.
		if miss := f.miss / f.extent; f.follows(s.Terrain, 0.1) && miss < least/2 {
			best, least, found = frame, miss, true
		}
	}
	return best, found
}

// usualFrames yields those that programs use, the simplest first.
func (s *Scorer) usualFrames() iter.Seq[Frame] {
	const km, cm, mm = 1e-3, 100, 1000
	return func(yield func(Frame) bool) {
		for _, scale := range []float64{0, s.Frame.Scale, 1, km, cm, mm, 1 / s.Terrain.Radius()} {
			for _, origin := range []*Origin{nil, s.Frame.Origin, {Eye: true}} {
				for _, axes := range []Axes{"", Planet, Local, Camera} {
					for _, up := range []Up{"", YUp, ZUp} {
						if !yield(Frame{axes, origin, scale, up}) {
							return
						}
					}
				}
			}
		}
	}
}
