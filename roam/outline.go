package roam

import (
	"math"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
)

// A triangle's relief is estimated from the ground over the middles of its edges, and from how rough the terrain
// is there, which stands for what lies between those probes. The weights are as small as keeps the promise
// on every preset with a margin: the 99th percentile is typically 0.65 of the target, and seldom above 0.85.
const (
	probeWeight     = 0.9
	roughnessWeight = 0.55
)

// An outline is what the metric needs to know of a triangle, wherever the camera is. Lengths are in metres.
type outline struct {
	centre                       place
	normal                       [3]float32 // of length 1; all 0 if the triangle is too small to split
	radius, top, longest, relief float32
}

func (r *Refiner) outlineOf(corners icosphere.Triangle, bulge [3]float32) outline {
	va, vb, vc := &r.mesh.Vertices[corners[0]], &r.mesh.Vertices[corners[1]], &r.mesh.Vertices[corners[2]]
	radius := r.metric.Radius
	unit, base2 := radius/icosphere.One, chord2(va, vb)
	longest := math.Sqrt(max(base2, chord2(vb, vc), chord2(vc, va))) * unit
	a, b, c := r.nodes[corners[0]].Shape, r.nodes[corners[1]].Shape, r.nodes[corners[2]].Shape
	ruggedness := max(a.Ruggedness, b.Ruggedness, c.Ruggedness)
	probed := 0.0
	for _, metres := range bulge {
		if metres != unprobed { // only a parent's can be, when time ran out
			probed = max(probed, math.Abs(float64(metres)))
		}
	}
	top, bottom := float64(max(a.Height, b.Height, c.Height)), float64(min(a.Height, b.Height, c.Height))
	pa := placeOf(va, radius+float64(a.Height))
	pb, pc := placeOf(vb, radius+float64(b.Height)), placeOf(vc, radius+float64(c.Height))
	centre := place{
		(pa.x + pb.x + pc.x) * (1.0 / 3), (pa.y + pb.y + pc.y) * (1.0 / 3), (pa.z + pb.z + pc.z) * (1.0 / 3),
	}
	o := outline{
		centre: centre, top: float32(top), longest: float32(longest),
		// In none of the three shapes of triangle is a corner farther from the centroid.
		radius: float32((0.62*longest)*(1+top/radius) + 0.67*(top-bottom)),
		relief: float32(probeWeight*probed) + roughnessWeight*r.roughness.Deviation(float32(longest), ruggedness),
	}
	if base2*unit*unit >= lod.Negligible*lod.Negligible {
		normal := pb.minus(pa).cross(pc.minus(pa))
		scale := 1 / math.Sqrt(normal.dot(normal))
		o.normal = [3]float32{float32(normal.x * scale), float32(normal.y * scale), float32(normal.z * scale)}
	}
	return o
}

// rate returns the metric's rating on a triangle.
func (r *Refiner) rate(o *outline) metric.Rating {
	longest := float64(o.longest)
	var piece metric.Piece // a literal would be built apart and copied, which stalls the processor
	piece.Centre[0], piece.Centre[1], piece.Centre[2] = o.centre.x, o.centre.y, o.centre.z
	piece.Radius, piece.Top, piece.Relief = float64(o.radius), float64(o.top), float64(o.relief)
	piece.Curve = longest * longest / (6 * r.metric.Radius) // at the middle of an equilateral triangle
	// From just above a wide triangle, even the slight error near a corner shows.
	ray := o.centre.minus(place{r.metric.Eye[0], r.metric.Eye[1], r.metric.Eye[2]})
	piece.Throughout = ray.dot(ray) < piece.Radius*piece.Radius
	normal := place{float64(o.normal[0]), float64(o.normal[1]), float64(o.normal[2])}
	// The ground in it may be steeper than it is, by about its error over its length.
	piece.Averted = normal.dot(ray)/math.Sqrt(ray.dot(ray)+1e-30) - (piece.Relief+piece.Curve)/longest
	rating := r.metric.Rate(&piece)
	if normal == (place{}) {
		rating.Priority = 0
	}
	return rating
}

// A place is a vector in metres. Unlike an array, it stays in registers.
type place struct{ x, y, z float64 }

func placeOf(v *lod.Vertex, fromCentre float64) place {
	scale := fromCentre / icosphere.One
	return place{float64(v.Point[0]) * scale, float64(v.Point[1]) * scale, float64(v.Point[2]) * scale}
}

func (a place) minus(b place) place { return place{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a place) dot(b place) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a place) cross(b place) place {
	return place{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// chord2 returns the squared distance between two vertices' points, in their own units.
func chord2(a, b *lod.Vertex) float64 {
	x, y, z := float64(a.Point[0]-b.Point[0]), float64(a.Point[1]-b.Point[1]), float64(a.Point[2]-b.Point[2])
	return x*x + y*y + z*z
}

// outlines are kept by item, which spares each renewal of a priority the cache misses on a triangle's corners.
type outlines struct {
	all      []outline
	known    []bool
	gathered [fetchGroup]outline
}

func (o *outlines) grow() { o.all, o.known = append(o.all, outline{}), append(o.known, false) }

func (o *outlines) set(item int32, to outline) { o.all[item], o.known[item] = to, true }

// replaceByLast removes an item, and gives its number to the last one.
func (o *outlines) replaceByLast(item int32) {
	last := len(o.all) - 1
	o.all[item], o.known[item] = o.all[last], o.known[last]
	o.all, o.known = o.all[:last], o.known[:last]
}

// gather copies the outlines of a group of items, so that their cache misses overlap.
func (o *outlines) gather(items []int32) *[fetchGroup]outline {
	for i, item := range items {
		o.gathered[i] = o.all[item]
	}
	return &o.gathered
}
