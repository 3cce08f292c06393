package clipmap

import "math"

// rings says how far each level reaches. A distance is taken from a point lift above the nadir to a place at height 0,
// as if the planet were flat. So rings are circles whatever the ground does, and they shrink to nothing as the eye
// rises. All lengths are in metres.
type rings struct {
	lift float64
	rim  [depths]float64 // by depth: the distance at which the level has wholly become the next coarser
}

// radius returns that of a level's ring, from the nadir. It is 0 for a level that is not drawn.
func (r *rings) radius(depth int) float64 {
	return math.Sqrt(max((r.rim[depth]-r.lift)*(r.rim[depth]+r.lift), 0))
}

// toward returns rings on the way to others. Each distance changes by a share of itself and some metres, or by more
// if it has far to go.
func (r rings) toward(wanted *rings, share, metres float64) rings {
	const patience = 40 // updates in which even the longest way shrinks by a factor e
	step := func(from, to float64) float64 {
		most := max(share*from+metres, math.Abs(to-from)/patience)
		return min(max(to, from-most), from+most)
	}
	lift := step(r.lift, wanted.lift)
	for depth, rim := range r.rim {
		// A ring that is not drawn may have any size.
		if rim = step(max(rim, r.lift), wanted.rim[depth]); rim <= lift {
			rim = min(wanted.rim[depth], lift)
		}
		r.rim[depth] = rim
	}
	r.lift = lift
	return r
}

// mostBlocks is the largest radius of a ring, which bounds its window.
const mostBlocks = 256

// limited returns rings that fit their windows, and whether they are these.
func (r rings) limited(g *grid, planet float64) (_ rings, held bool) {
	held = true
	for depth := g.depth + 1; depth < depths; depth++ {
		if most := math.Hypot(math.Ldexp(mostBlocks*planet, g.depth-depth), r.lift); r.rim[depth] > most {
			r.rim[depth], held = most, false
		}
	}
	return r, held
}

// fringe returns the metres beyond a ring's radius within which a block's edge is not folded. A fold moves the
// triangles one cell in from the edge, which must by then have the coarser level's shape. And the edge is measured by
// its chord, off which the sphere bulges.
func fringe(g *grid, depth int, planet float64) float64 {
	edge := math.Ldexp(longestEdge, g.depth-depth)
	return planet * (edge/float64(g.side) + edge*edge/8)
}

// nested returns the rings, widened so that every block of a level lies clear of the coarser level's transition region.
// The two levels then agree on their shared border. A ring is widened before the finer one appears, so it never jumps.
func (r rings) nested(g *grid, planet, transition float64) rings {
	const rounding = 1.001 // room for the shader's float32
	for depth := depths - 1; depth > g.depth+1; depth-- {
		if r.rim[depth] == 0 {
			continue
		}
		margin := fringe(g, depth, planet) + math.Ldexp(longestAcross*planet, g.depth-depth)
		shown := min(r.rim[depth]/r.lift, 1)
		needed := shown * math.Hypot(r.radius(depth)+shown*shown*margin, r.lift)
		r.rim[depth-1] = max(r.rim[depth-1], rounding*needed/(1-transition))
	}
	return r
}
