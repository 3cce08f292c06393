package patch

import (
	"math/bits"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/lod/morph"
)

// A patch is a grid over a face of the icosahedron, or over a quarter of another patch. The tree holds every patch
// that is built, shown or not: those that are not are the cache.
type patch struct {
	// Each update reads this much of every patch in use, so it is kept small enough for the processor's cache.
	morph.State
	priorities [quarters]float32
	due        float64 // they hold until the camera's turns, plus its travels times perMetre, reach this
	perMetre   float32
	used       int32    // the last plan that looked at the patch
	posed      [4]int16 // the weights that its vertices in the mesh have: along each edge, then inside
	parent     *patch
	children   [quarters]*patch
	across     [3]*patch // the patch of the same depth at each edge, if it is built
	facing     [3]uint8  // that patch's number for the edge
	quarter    uint8
	offset     uint32 // of its vertices in the mesh
	*content
}

// A content is what the builder finds of a patch, and what else is seldom read.
type content struct {
	depth  int
	span   float64 // the longest edge of a cell in metres
	ground []lod.Vertex
	flat   []float32 // the height of the parent's surface at each fresh vertex
	rise   float64   // the most metres between the two
	pieces [quarters]metric.Piece

	requested [quarters]int32 // the last plan that asked for each child to be built
}

// Supports returns the parent, and its neighbours along the patch's quarter. So neighbours never differ by more
// than a level.
func (p *patch) Supports() [3]*patch {
	parent := p.parent
	if p.quarter == middle {
		return [3]*patch{parent, parent, parent}
	}
	return [3]*patch{parent, parent.across[p.quarter], parent.across[(p.quarter+2)%3]}
}

// beyond returns the patch and quarter that lie across an edge of a quarter, and their number for that edge.
// The patch is nil if it is not built.
func (p *patch) beyond(q, edge int) (other *patch, quarter int, facing uint8) {
	switch facing = p.facing[edge]; q {
	case middle:
		return p, (edge + 2) % 3, uint8(edge)
	case edge:
		return p.across[edge], int(facing+1) % 3, facing
	case (edge + 1) % 3:
		return p.across[edge], int(facing), facing
	default:
		return p, middle, uint8(edge)
	}
}

// take returns a patch that is in no tree, with room for its vertices.
func (r *Refiner) take() *patch {
	if len(r.spare) == 0 {
		r.addSlab()
	}
	p := r.spare[len(r.spare)-1]
	r.spare = r.spare[:len(r.spare)-1]
	*p.content = content{ground: p.ground, flat: p.flat}
	*p = patch{offset: p.offset, content: p.content}
	return p
}

// addSlab makes many spare patches at once, so that a mesh that grows seldom allocates.
func (r *Refiner) addSlab() {
	const most = 512 // whose memory takes under a millisecond to clear
	count, size, fresh := min(16+len(r.built)/8, most), r.grid.size, len(r.grid.fresh)
	slab, contents := make([]patch, count), make([]content, count)
	ground, flat := make([]lod.Vertex, count*size), make([]float32, count*fresh)
	for i := range slab {
		contents[i] = content{ground: ground[i*size:][:size], flat: flat[i*fresh:][:fresh]}
		slab[i] = patch{offset: uint32(len(r.mesh.Vertices) + i*size), content: &contents[i]}
		r.spare = append(r.spare, &slab[i])
	}
	r.mesh.Vertices = r.vertices.extend(r.mesh.Vertices, len(ground), r.target.Time > 0)
	all := len(r.mesh.Vertices) / size // which is the most that either list can come to hold
	r.spare, r.built = slices.Grow(r.spare, all-len(r.spare)), slices.Grow(r.built, all-len(r.built))
}

// loadRoots builds and shows the faces of the icosahedron.
func (r *Refiner) loadRoots() {
	type side struct {
		root *patch
		edge uint8
	}
	points, faces := icosphere.Icosahedron()
	sides := map[[2]uint32]side{}
	for _, face := range faces {
		p := r.take()
		for i, corner := range face {
			p.ground[r.grid.corners[i]] = lod.Vertex{
				Point: points[corner], Height: float32(r.terrain.Height(points[corner])),
			}
			sides[[2]uint32{corner, face[(i+1)%3]}] = side{p, uint8(i)}
		}
		r.builder.build(p, new(scratch))
		p.Weight, r.patches.Shown = morph.Full, append(r.patches.Shown, p)
	}
	for ends, s := range sides {
		other := sides[[2]uint32{ends[1], ends[0]}]
		s.root.across[s.edge], s.root.facing[s.edge] = other.root, other.edge
	}
}

// install links a patch that has been built into the tree.
func (r *Refiner) install(p *patch) {
	p.parent.children[p.quarter], p.used, r.built = p, r.patches.Plans, append(r.built, p)
	for edge := range 3 {
		other, quarter, facing := p.parent.beyond(int(p.quarter), edge)
		if p.facing[edge] = facing; other != nil && other.children[quarter] != nil {
			p.across[edge] = other.children[quarter]
			p.across[edge].across[facing] = p
		}
	}
}

// trim bounds the cache to half the patches in use, and a few, by dropping those that have gone unused longest.
// It must not run while the builder does.
func (r *Refiner) trim() {
	const few = 64
	inUse := max(len(r.patches.Shown), len(r.patches.Wanted))
	if len(r.built) <= inUse+inUse/2+few {
		return
	}
	// Only leaves go. A parent is left to a later trim.
	excess := len(r.built) - inUse - inUse/3
	cutoff := r.unusedSince(excess)
	r.built = slices.DeleteFunc(r.built, func(p *patch) bool {
		if excess == 0 || p.used > cutoff || !r.droppable(p) {
			return false
		}
		for edge, other := range p.across {
			if other != nil {
				other.across[p.facing[edge]] = nil
			}
		}
		p.parent.children[p.quarter], r.spare, excess = nil, append(r.spare, p), excess-1
		return true
	})
}

func (r *Refiner) droppable(p *patch) bool {
	return p.Weight == 0 && p.used != r.patches.Plans && p.children == [quarters]*patch{}
}

// unusedSince returns a plan since which at least some droppable patches have gone unused, if there are so many.
func (r *Refiner) unusedSince(count int) (plan int32) {
	var byAge [33]int // by the bits of the plans since
	for _, p := range r.built {
		if r.droppable(p) {
			byAge[bits.Len32(uint32(r.patches.Plans-p.used))]++
		}
	}
	length := len(byAge) - 1
	for ; length > 1 && count > byAge[length]; length-- {
		count -= byAge[length]
	}
	return r.patches.Plans - 1<<(length-1)
}
