package patch

import (
	"math"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/morph"
)

// step returns the share of its way that a patch may morph in this update.
func (r *Refiner) step(p *patch) float64 {
	// Its weight also slides the border vertices of its neighbours.
	rise := p.rise
	for _, other := range p.across {
		if other != nil && other.Weight > 0 {
			rise = max(rise, other.rise)
		}
	}
	const slide = 1.35 // a sliding vertex swings an edge, which can move the surface this much farther than any vertex
	// The pace is far too cautious for a patch that is wider than its distance. Levels morph one after another, so a
	// descent would outrun them, and leave the patches wider still. A loose target has longer ways to go, and more
	// room to lag.
	mostUpdates := 20 * math.Sqrt(max(r.target.Error/2, 1))
	piece := &p.parent.pieces[p.quarter]
	return max(r.pace.Step(piece.Centre, piece.Radius+p.span, rise)/(slide*rise+1e-9), 1/mostUpdates)
}

func (r *Refiner) rushed(p *patch) bool {
	piece := &p.parent.pieces[p.quarter]
	return r.pace.RushedWithSupports(piece.Centre, piece.Radius)
}

// list puts the quarters that are shown into the mesh.
func (r *Refiner) list() {
	r.mesh.Parts = r.mesh.Parts[:0]
	for _, p := range r.patches.Shown {
		r.rate(p)
		drawn := 0
		for q, priority := range p.priorities {
			if (priority > 0 || r.target.NoCull) && !p.shows(q) {
				drawn |= 1 << q
			}
		}
		if drawn == 0 {
			continue
		}
		weights, folded := [4]int16{3: int16(p.Weight)}, 0
		for edge, other := range p.across {
			if other != nil && other.Weight > 0 {
				weights[edge] = int16(min(p.Weight, other.Weight))
			} else {
				folded |= 1 << edge
			}
		}
		if weights != p.posed {
			r.pose(p, weights)
		}
		r.mesh.Parts = append(r.mesh.Parts, lod.Part{Triangles: r.grid.patterns[folded][drawn], Offset: p.offset})
	}
}

// pose writes a patch's vertices into the mesh. Inside, fresh vertices rise from the parent's surface. On the border
// they slide out of the vertex that they fold onto, so that the triangles change shape and never jump. The patch
// across the edge does the same sums on the same numbers, and so gets the same bits.
func (r *Refiner) pose(p *patch, weights [4]int16) {
	vertices, radius := r.mesh.Vertices[p.offset:][:r.grid.size], r.metric.Radius
	copy(vertices, p.ground)
	if p.Weight < morph.Full {
		share := float32(p.Weight) / morph.Full
		for i, born := range r.grid.fresh {
			vertices[born.vertex].Height = p.flat[i] + (p.ground[born.vertex].Height-p.flat[i])*share
		}
	}
	for edge, births := range r.grid.border {
		if weights[edge] == 0 || weights[edge] == morph.Full {
			continue
		}
		for _, born := range births {
			from, to := p.ground[born.a].Position(radius), p.ground[born.vertex].Position(radius)
			at := from.Add(to.Sub(from).Mul(float64(weights[edge]) / morph.Full))
			vertices[born.vertex].Point, vertices[born.vertex].Height = icosphere.Toward(at), float32(at.Len()-radius)
		}
	}
	p.posed = weights
	written := lod.Range{From: int(p.offset), To: int(p.offset) + len(vertices)}
	r.mesh.ChangedVertices = append(r.mesh.ChangedVertices, written)
	r.vertices.follow(r.mesh.Vertices, written)
}
