package patch

import (
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/fade"
	"github.com/planet/planet/lod"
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
	piece := &p.parent.pieces[p.quarter]
	return r.pace.Step(piece.Centre, piece.Radius+p.span, rise) / (slide*rise + 1e-9)
}

func (r *Refiner) rushed(p *patch) bool {
	piece := &p.parent.pieces[p.quarter]
	return r.pace.Rushed(piece.Centre, piece.Radius)
}

// list puts the quarters that are shown into the mesh.
func (r *Refiner) list() {
	r.mesh.Parts = r.mesh.Parts[:0]
	for _, p := range r.patches.Shown {
		weights, folded := [4]int{3: p.Weight}, 0
		for edge, other := range p.across {
			if other != nil && other.Weight > 0 {
				weights[edge] = min(p.Weight, other.Weight)
			} else {
				folded |= 1 << edge
			}
		}
		r.judge(p)
		parts := r.mesh.Parts
		for q, triangles := range r.grid.patterns[folded] {
			switch last := len(parts) - 1; {
			case p.children[q] != nil && p.children[q].Weight > 0, p.priorities[q] == 0 && !r.target.NoCull:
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
	if p.Weight < fade.Full {
		share := float32(p.Weight) / fade.Full
		for i, born := range r.grid.fresh {
			vertices[born.vertex].Height = p.flat[i] + (p.ground[born.vertex].Height-p.flat[i])*share
		}
	}
	for edge, births := range r.grid.border {
		if weights[edge] == 0 || weights[edge] == fade.Full {
			continue
		}
		for _, born := range births {
			from, to := p.ground[born.a].Position(radius), p.ground[born.vertex].Position(radius)
			at := from.Add(to.Sub(from).Mul(float64(weights[edge]) / fade.Full))
			vertices[born.vertex].Point, vertices[born.vertex].Height = icosphere.Toward(at), float32(at.Len()-radius)
		}
	}
	p.posed = weights
	r.mesh.ChangedVertices = append(r.mesh.ChangedVertices, lod.Range{From: p.offset, To: p.offset + len(vertices)})
}
