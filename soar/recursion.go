package soar

import "github.com/planet/planet/icosphere"

// A triangle is one of the four around a vertex, which is its apex. Its base is halved by children[side][hand].
type triangle struct {
	apex       index
	side, hand uint8
}

// A verdict is what a pass makes of a vertex.
type verdict uint8

const (
	inactive verdict = iota // its two triangles are fine enough
	culled                  // they are out of sight
	active                  // they are split
)

// A recursion is the state of a pass from the top down.
type recursion struct {
	passes  uint32
	active  []activeVertex // each after the ends of its base
	waiting []triangle     // for the vertex on their base to be made
	resumed []triangle
	late    bool // the update's time ran out with vertices still to make
}

// An activeVertex is what a morph needs to know of a vertex.
type activeVertex struct {
	vertex index
	excess float32 // its error on screen, over the threshold
	pixels float32 // the most that a metre spans there
}

// pass builds the mesh's triangles, unless they would be more than a budget. Heights are much cheaper in batches, so
// a branch that comes to a missing vertex waits for the others.
func (r *Refiner) pass(budget int) (fits bool) {
	r.passes++
	r.mesh.Triangles, r.active, r.waiting = r.mesh.Triangles[:0], r.active[:0], r.waiting[:0]
	for root := index(firstRoot); root < endRoots; root++ {
		r.descend(root, 0)
		r.descend(root, 1)
	}
	for len(r.waiting) > 0 && !r.late && len(r.mesh.Triangles)+len(r.waiting) <= budget {
		r.makeAwaited()
		r.resumed, r.waiting = r.waiting, r.resumed[:0]
		for _, t := range r.resumed {
			r.visit(t)
		}
	}
	// A vertex is missing on both sides of its base alike, so these leave no crack.
	for _, t := range r.waiting {
		r.mesh.Triangles = append(r.mesh.Triangles, r.cornersOf(t))
	}
	return len(r.mesh.Triangles) <= budget
}

// descend refines the triangle on one side of a vertex's base.
func (r *Refiner) descend(i index, side uint8) {
	v := &r.vertices[i]
	if v.judged != r.passes {
		v.judged, v.verdict = r.passes, r.judge(i, v)
	}
	switch {
	case v.verdict == active:
		r.visit(triangle{i, side, 0})
		r.visit(triangle{i, side, 1})
	case v.verdict == inactive || r.target.NoCull:
		r.mesh.Triangles = append(r.mesh.Triangles, icosphere.Triangle{v.ends[side], v.ends[1-side], v.parents[side]})
	}
}

func (r *Refiner) visit(t triangle) {
	if child := r.vertices[t.apex].children[t.side][t.hand]; child != none {
		r.descend(child, t.hand)
	} else {
		r.waiting = append(r.waiting, t)
	}
}

// judge decides on a vertex by its own bound alone, and lists it if it is active.
func (r *Refiner) judge(i index, v *vertex) verdict {
	s := &r.screen
	sphere := s.sphere(v.position, v.radius)
	if s.culls(sphere) {
		return culled
	}
	perMetre := s.magnification(sphere)
	excess := perMetre * float64(v.errors[s.measure])
	if excess <= 1 && !r.holds(v) {
		return inactive
	}
	r.active = append(r.active, activeVertex{i, float32(excess), float32(perMetre * s.threshold)})
	return active
}

// makeAwaited makes the vertices that triangles are waiting for, or as many batches as the target has time for.
func (r *Refiner) makeAwaited() {
	batch := 4096 // vertices
	if r.target.Time > 0 {
		batch = 256 // under a millisecond
	}
	for n, t := range r.waiting {
		if r.child(t); len(r.unsurveyed) < batch && n < len(r.waiting)-1 {
			continue
		}
		r.survey()
		if r.late = r.target.Time > 0 && r.stats.Displacement-r.stats.Background > r.target.Time/2; r.late {
			return
		}
	}
}

func (c *cache) cornersOf(t triangle) icosphere.Triangle {
	v := &c.vertices[t.apex]
	if t.hand == 0 {
		return icosphere.Triangle{v.parents[t.side], v.ends[t.side], t.apex}
	}
	return icosphere.Triangle{v.ends[1-t.side], v.parents[t.side], t.apex}
}
