package patch

import (
	"math"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

// full is the weight of a patch that has its own shape. Whole steps keep a sliding vertex clear of its neighbour.
const full = 256

// morph takes the patches that are shown one update toward the plan, and reports whether they are there.
// A patch only morphs while its supports stand at full weight, so its inherited vertices never move.
func (r *Refiner) morph() (settled bool) {
	settled = true
	shown := len(r.shown)
	for _, p := range slices.Backward(r.shown) {
		if p.planned != r.plans {
			r.fadeOut(p, shown > r.maxPatches())
			if p.weight == 0 {
				shown--
			}
			settled = settled && p.weight == 0
		}
	}
	r.shown = slices.DeleteFunc(r.shown, func(p *patch) bool { return p.weight == 0 })
	for _, p := range r.wanted {
		if p.weight < full {
			r.fadeIn(p)
			settled = settled && p.weight == full
		}
	}
	return settled
}

// step returns the weight that a patch may gain or lose in this update, which is more than full if that is unseen.
func (r *Refiner) step(p *patch) int {
	// Its weight also slides the border vertices of its neighbours.
	rise := p.rise
	for _, other := range p.across {
		if other != nil && other.weight > 0 {
			rise = max(rise, other.rise)
		}
	}
	piece := &p.parent.pieces[p.quarter]
	metres := r.pace.Step(piece.Centre, piece.Radius+p.span, rise)
	if math.IsInf(metres, 1) {
		return full + 1
	}
	const slide = 1.35 // a sliding vertex swings an edge, which can move the surface this much farther than any vertex
	return int(min(max(full*metres/(slide*rise+1e-9), 1), full))
}

func (r *Refiner) fadeOut(p *patch, atOnce bool) {
	if p.dependants > 0 {
		return
	}
	step := full + 1
	if !atOnce {
		step = r.step(p)
	}
	if step <= full && p.moved == r.updates {
		return // its move would add to that of a patch that has just left
	}
	if p.weight = max(p.weight-step, 0); p.weight == 0 {
		for _, support := range p.parent.supports(p.quarter) {
			support.dependants, support.moved = support.dependants-1, r.updates
		}
		r.stats.Merges++
	}
}

func (r *Refiner) fadeIn(p *patch) {
	if piece := &p.parent.pieces[p.quarter]; r.pace.Rushed(piece.Centre, piece.Radius) {
		r.rush(p)
		return
	}
	step := r.step(p)
	for _, support := range p.parent.supports(p.quarter) {
		if p.weight == 0 && (support.weight < full || step <= full && support.moved == r.updates) {
			return
		}
	}
	r.raise(p, step)
}

// rush shows a patch at full weight, and its supports.
func (r *Refiner) rush(p *patch) {
	for _, support := range p.parent.supports(p.quarter) {
		if support.weight < full {
			if r.rush(support); support.weight < full {
				return
			}
		}
	}
	r.raise(p, full)
}

// raise adds to a patch's weight, unless the budget has no room for it until others have faded out.
func (r *Refiner) raise(p *patch, step int) {
	if p.weight == 0 {
		if len(r.shown) >= r.maxPatches() {
			return
		}
		for _, support := range p.parent.supports(p.quarter) {
			support.dependants++
		}
		r.shown = append(r.shown, p)
		r.stats.Splits++
	}
	p.weight, p.moved = min(p.weight+step, full), r.updates
}

// list puts the quarters that are shown into the mesh.
func (r *Refiner) list() {
	r.mesh.Parts = r.mesh.Parts[:0]
	for _, p := range r.shown {
		weights, folded := [4]int{3: p.weight}, 0
		for edge, other := range p.across {
			if other != nil && other.weight > 0 {
				weights[edge] = min(p.weight, other.weight)
			} else {
				folded |= 1 << edge
			}
		}
		r.judge(p)
		parts := r.mesh.Parts
		for q, triangles := range r.grid.patterns[folded] {
			switch last := len(parts) - 1; {
			case p.children[q] != nil && p.children[q].weight > 0, p.priorities[q] == 0 && !r.target.NoCull:
			case last >= len(r.mesh.Parts) && parts[last].Triangles.To == triangles.From:
				parts[last].Triangles.To = triangles.To
			default:
				parts = append(parts, lod.Part{Triangles: triangles, Offset: uint32(p.offset)})
			}
		}
		if len(parts) > len(r.mesh.Parts) && weights != p.posed {
			r.pose(p, weights)
		}
		r.mesh.Parts = parts
	}
}

// pose writes a patch's vertices into the mesh. Inside, fresh vertices rise from the parent's surface. On the border
// they slide out of the vertex that they fold onto, so that the triangles change shape and never jump. The patch
// across the edge does the same sums on the same numbers, and so gets the same bits.
func (r *Refiner) pose(p *patch, weights [4]int) {
	vertices, radius := r.mesh.Vertices[p.offset:][:r.grid.size], r.metric.Radius
	copy(vertices, p.ground)
	if p.weight < full {
		share := float32(p.weight) / full
		for i, born := range r.grid.fresh {
			vertices[born.vertex].Height = p.flat[i] + (p.ground[born.vertex].Height-p.flat[i])*share
		}
	}
	for edge, births := range r.grid.border {
		if weights[edge] == 0 || weights[edge] == full {
			continue
		}
		for _, born := range births {
			from, to := p.ground[born.a].Position(radius), p.ground[born.vertex].Position(radius)
			at := from.Add(to.Sub(from).Mul(float64(weights[edge]) / full))
			vertices[born.vertex].Point, vertices[born.vertex].Height = icosphere.Toward(at), float32(at.Len()-radius)
		}
	}
	p.posed = weights
	r.mesh.ChangedVertices = append(r.mesh.ChangedVertices, lod.Range{From: p.offset, To: p.offset + len(vertices)})
}
