package models

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

var up = vec{0, 0, 1}

// goldenAngle spreads branches and leaves evenly around a stem, in radians.
const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)

// A builder gathers the quads of one model.
type builder struct {
	random   *rand.Rand
	vertices []Vertex
}

func (b *builder) between(low, high float64) float64 { return low + (high-low)*b.random.Float64() }

// direction returns a random unit vector.
func (b *builder) direction() vec {
	return vec{b.random.NormFloat64(), b.random.NormFloat64(), b.random.NormFloat64()}.Normalize()
}

// polar returns the unit vector at an azimuth and an elevation, in radians.
func polar(azimuth, elevation float64) vec {
	return mgl64.SphericalToCartesian(1, math.Pi/2-elevation, azimuth)
}

func lerp(a, b vec, share float64) vec { return a.Add(b.Sub(a).Mul(share)) }

// A curve is a quadratic Bézier curve, by its three control points.
type curve [3]vec

func (c curve) at(t float64) vec { return lerp(lerp(c[0], c[1], t), lerp(c[1], c[2], t), t) }

func (c curve) tangent(t float64) vec { return lerp(c[1].Sub(c[0]), c[2].Sub(c[1]), t).Normalize() }

// A stem is a tube of bark.
type stem struct {
	curve
	foot, tip       float64 // radii
	sides, segments int
	flare           float64 // what the roots add to the radius, as a share of it
}

func (b *builder) stem(s stem) {
	// A trunk has its rings closest at its foot, where it is seen from nearest.
	spacing := 1 + 2.5*min(s.flare, 0.5)
	across := s.curve[2].Sub(s.curve[0]).Cross(vec{0.6, 0.7, 0.1}).Normalize()
	tiles := math.Ceil(s.curve[2].Sub(s.curve[0]).Len() / 2)
	corner := func(side, ring int) Vertex {
		t := math.Pow(float64(ring)/float64(s.segments), spacing)
		along := s.tangent(t)
		normal := mgl64.QuatRotate(2*math.Pi*float64(side)/float64(s.sides), along).
			Rotate(across.Sub(along.Mul(across.Dot(along))).Normalize())
		radius := (s.foot + (s.tip-s.foot)*t) * (1 + s.flare*math.Exp(-14*t))
		return Vertex{
			Position: s.at(t).Add(normal.Mul(radius)), Normal: normal, Card: Bark, Shade: 1,
			UV: mgl64.Vec2{float64(side) / float64(s.sides) * math.Ceil(6*s.foot), t * tiles},
		}
	}
	for ring := range s.segments {
		for side := range s.sides {
			b.vertices = append(b.vertices,
				corner(side, ring), corner(side+1, ring), corner(side+1, ring+1), corner(side, ring+1))
		}
	}
}

// A ribbon is a card that follows a curve, from the foot of its picture to the top.
type ribbon struct {
	curve
	card     Card
	across   vec // from its middle to one edge
	segments int
	fold     vec     // if not zero, it is two halves whose edges are moved by this
	shade    float64 // multiplies the colour
	normal   func(position vec) vec
}

func (b *builder) ribbon(r ribbon) {
	corner := func(side float64, ring int) Vertex {
		t := float64(ring) / float64(r.segments)
		p := r.at(t).Add(r.across.Mul(side)).Add(r.fold.Mul(math.Abs(side)))
		return Vertex{
			Position: p, Normal: r.normal(p).Normalize(), UV: mgl64.Vec2{0.5 + side/2, t}, Card: r.card,
			Shade: r.shade, Flex: t,
		}
	}
	edges := []float64{-1, 1}
	if r.fold != (vec{}) {
		edges = []float64{-1, 0, 1}
	}
	for ring := range r.segments {
		for i, right := range edges[1:] {
			b.vertices = append(b.vertices,
				corner(edges[i], ring), corner(right, ring), corner(right, ring+1), corner(edges[i], ring+1))
		}
	}
}

// straight returns the curve from a point along a vector.
func straight(from, along vec) curve { return curve{from, from.Add(along.Mul(0.5)), from.Add(along)} }

// occlude finds how much of the sky each vertex sees past the model's foliage, taking each card as a disc.
func (b *builder) occlude() {
	const stride = 3     // only every third card is looked at
	const opacity = 0.17 // of a card, at any angle
	type disc struct {
		centre vec
		area   float64
	}
	var discs []disc
	for i := 0; i < len(b.vertices); i += 4 * stride {
		if q := b.vertices[i : i+4]; q[0].Card != Bark && q[0].Card != Stone {
			area := q[1].Position.Sub(q[0].Position).Cross(q[3].Position.Sub(q[0].Position)).Len()
			discs = append(discs, disc{lerp(q[0].Position, q[2].Position, 0.5), stride * area})
		}
	}
	for i := range b.vertices {
		v, depth := &b.vertices[i], 0.0
		for _, d := range discs {
			to := d.centre.Sub(v.Position)
			square := to.Dot(to) + d.area
			depth += opacity * d.area / (math.Pi * square) * max(0.6+1.4*to.Z()/math.Sqrt(square), 0)
		}
		v.Openness = math.Exp(-depth)
	}
}
