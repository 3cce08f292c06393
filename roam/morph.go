package roam

import (
	"math"

	"github.com/planet/planet/lod/morph"
)

// Each vertex moves on its own, no faster on screen than metric.Pace allows. Every point of the surface is a blend of
// three vertices, so it moves no faster either, however many levels are morphing at once.

func (r *Refiner) startMorph(v uint32) {
	if n := &r.nodes[v]; !n.morphing {
		n.morphing, r.morphing = true, append(r.morphing, v)
	}
}

func (r *Refiner) setLeaving(v uint32, leaving bool) {
	switch n := &r.nodes[v]; {
	case leaving && !n.leaving:
		r.leaving++
	case n.leaving && !leaving:
		r.leaving--
	}
	r.nodes[v].leaving = leaving
}

// retire merges a diamond at once if nobody would see it. Otherwise its vertex morphs back first.
func (r *Refiner) retire(m uint32) {
	if r.pace.Cut || math.IsInf(r.step(m, r.chordHeight(m)), 1) {
		r.merge(m)
		return
	}
	r.merges.drop(int32(m))
	r.setLeaving(m, true)
	r.startMorph(m)
}

func (r *Refiner) chordHeight(m uint32) float32 {
	ends := r.nodes[m].ends
	return morph.ChordHeight(&r.mesh.Vertices[ends[0]], &r.mesh.Vertices[ends[1]], r.metric.Radius)
}

// step returns the metres that a vertex may move toward a height in this update.
func (r *Refiner) step(m uint32, goal float32) float64 {
	v, radius := &r.mesh.Vertices[m], r.metric.Radius
	position := v.Position(radius)
	// Its triangles reach as far as the ends of the base that it split, or √3 times that to their apexes.
	reach := 1.8 * r.mesh.Vertices[r.nodes[m].ends[0]].Position(radius).Sub(position).Len()
	return r.pace.Step(position, reach, math.Abs(float64(goal-v.Height)))
}

// approach moves a vertex toward a height, and reports whether it is there.
func (r *Refiner) approach(m uint32, goal float32) bool {
	height := &r.mesh.Vertices[m].Height
	if *height == goal {
		return true
	}
	step := float32(r.step(m, goal))
	next := min(max(goal, *height-step), *height+step)
	if max(next-*height, *height-next) > step { // it was rounded up, which shows at one's feet on a high mountain
		next = math.Nextafter32(next, *height)
	}
	if next == *height {
		next = math.Nextafter32(next, goal)
	}
	*height = next
	r.changedVertices.mark(int(m))
	return *height == goal
}

// morph moves the vertices that are on their way. Those that leave go last, as they aim between two others.
func (r *Refiner) morph() {
	kept := r.morphing[:0]
	for _, m := range r.morphing {
		if n := &r.nodes[m]; !n.leaving && r.approach(m, n.Height) {
			n.morphing = false
		} else {
			kept = append(kept, m)
		}
	}
	r.morphing = kept
	for _, m := range r.morphing {
		if r.nodes[m].leaving && r.approach(m, r.chordHeight(m)) {
			r.merge(m)
		}
	}
}
