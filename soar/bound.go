package soar

import (
	"math"
	"slices"
)

// A measure is a kind of error. Each is nested on its own.
type measure int

const (
	ofGround    measure = iota // how far the ground lies from a vertex's two triangles
	ofDryGround                // the same, but mostly excused where the sea hides it
	ofEdges                    // the length of their longest edge, over [lod.EdgePerError]
	measures
)

// A bound is a vertex's errors, and the radius of its sphere, in metres. It is nested if no error is above that of
// a parent, and the sphere lies inside those of both.
type bound struct {
	radius float32
	errors [measures]float32
}

// reach is the share of a sphere's radius that holds the vertex's own two triangles. The rest is for its descendants.
const reach = 0.6

// boundless returns the bound of a corner of the coarsest mesh, in which any other is nested.
func boundless() bound {
	inf := float32(math.Inf(1))
	return bound{inf, [measures]float32{inf, inf, inf}}
}

// A misfit is a new vertex whose own bound was not nested.
type misfit struct {
	vertex index
	own    bound
}

// separation returns the distance between two vertices, and as much more as keeps their spheres nested after rounding.
func separation(parent, child *vertex) float32 {
	const margin = 1e-5
	return float32(parent.position.minus(child.position).length() * (1 + margin))
}

// clamp gives a new vertex as much of its own bound as fits into its parents. They cannot grow yet, since the
// pass that is under way may have judged them.
func (c *cache) clamp(i index, own bound) {
	v := &c.vertices[i]
	v.bound = own
	for _, p := range v.parents {
		parent := &c.vertices[p]
		v.radius = min(v.radius, parent.radius-separation(parent, v))
		for m, metres := range parent.errors {
			v.errors[m] = min(v.errors[m], metres)
		}
	}
	if v.bound != own {
		c.misfits = append(c.misfits, misfit{i, own})
	}
}

// saturate gives the misfits their own bounds. It reports whether there were any, and whether the last pass misjudged
// one too grossly to be drawn.
func (r *Refiner) saturate() (raised, grossly bool) {
	raised, grossly = len(r.misfits) > 0, slices.ContainsFunc(r.misfits, r.misjudged)
	for _, m := range r.misfits {
		r.raise(m.vertex, m.own)
	}
	r.misfits = r.misfits[:0]
	return raised, grossly
}

// misjudged reports whether a misfit's clamped bound has left a hole in the picture, or twice the threshold's error.
func (r *Refiner) misjudged(m misfit) bool {
	v, s := &r.vertices[m.vertex], &r.screen
	if v.judged != r.passes || v.verdict == active {
		return false
	}
	sphere := s.sphere(v.position, reach*m.own.radius)
	return !s.culls(sphere) && (v.verdict == culled || s.magnification(sphere)*float64(m.own.errors[s.measure]) > 2)
}

// raise makes a vertex's bound at least some other, and keeps it nested by raising its ancestors.
func (c *cache) raise(i index, least bound) {
	const headroom = 1.01 // so that the next descendant to press on the sphere need not raise all ancestors again
	v := &c.vertices[i]
	had := v.bound
	if least.radius > v.radius {
		v.radius = least.radius * headroom
	}
	for m, metres := range least.errors {
		v.errors[m] = max(v.errors[m], metres)
	}
	if v.bound != had {
		for _, p := range v.parents {
			c.raise(p, bound{v.radius + separation(&c.vertices[p], v), v.errors})
		}
	}
}
