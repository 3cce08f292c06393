package patch

import (
	"cmp"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/fade"
	"github.com/planet/planet/internal/judge"
	"github.com/planet/planet/lod"
)

// A patch is a grid over a face of the icosahedron, or over a quarter of another patch. The tree holds every patch
// that is built, shown or not: those that are not are the cache.
type patch struct {
	// What each update reads comes first, so that it takes few lines of the processor's cache.
	fade.State
	priorities    [quarters]float64
	due, perMetre float64 // they hold until the camera's turns, plus its travels times perMetre, reach due
	used          int     // the last plan that looked at the patch
	posed         [4]int  // the weights that its vertices in the mesh have: along each edge, then inside

	parent         *patch
	children       [quarters]*patch
	across         [3]*patch // the patch of the same depth at each edge, if it is built
	facing         [3]uint8  // that patch's number for the edge
	depth, quarter int
	offset         int // of its vertices in the mesh

	// What the builder finds.
	span   float64 // the longest edge of a cell in metres
	ground []lod.Vertex
	flat   []float32 // the height of the parent's surface at each fresh vertex
	rise   float64   // the most metres between the two
	pieces [quarters]judge.Piece

	requested [quarters]int // the last plan that asked for each child to be built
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
		// Patches come by the slab, so that a mesh that grows seldom allocates.
		size, fresh := r.grid.size, len(r.grid.fresh)
		slab := make([]patch, 16+len(r.built)/8)
		ground, flat := make([]lod.Vertex, len(slab)*size), make([]float32, len(slab)*fresh)
		for i := range slab {
			slab[i] = patch{offset: len(r.mesh.Vertices) + i*size, ground: ground[i*size:][:size], flat: flat[i*fresh:][:fresh]}
			r.spare = append(r.spare, &slab[i])
		}
		if vertices := r.mesh.Vertices; len(vertices)+len(ground) > cap(vertices) {
			r.mesh.Vertices = append(make([]lod.Vertex, 0, 2*len(vertices)+len(ground)), vertices...) // append would copy more often
		}
		r.mesh.Vertices = r.mesh.Vertices[:len(r.mesh.Vertices)+len(ground)]
		all := len(r.mesh.Vertices) / size // which is the most that either list can come to hold
		r.spare, r.built = slices.Grow(r.spare, all-len(r.spare)), slices.Grow(r.built, all-len(r.built))
	}
	p := r.spare[len(r.spare)-1]
	r.spare = r.spare[:len(r.spare)-1]
	*p = patch{offset: p.offset, ground: p.ground, flat: p.flat}
	return p
}

// plantRoots builds and shows the faces of the icosahedron.
func (r *Refiner) plantRoots() {
	type side struct {
		root *patch
		edge uint8
	}
	points, faces := icosphere.Icosahedron()
	sides := map[[2]uint32]side{}
	for _, face := range faces {
		p := r.take()
		for i, corner := range face {
			p.ground[r.grid.corners[i]] = lod.Vertex{Point: points[corner], Height: float32(r.terrain.Height(points[corner]))}
			sides[[2]uint32{corner, face[(i+1)%3]}] = side{p, uint8(i)}
		}
		r.builder.build(p)
		p.Weight, r.patches.Shown = fade.Full, append(r.patches.Shown, p)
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
		other, quarter, facing := p.parent.beyond(p.quarter, edge)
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
	// A child is never used without its parent, so this order drops children first.
	slices.SortFunc(r.built, func(a, b *patch) int { return cmp.Or(b.used-a.used, a.depth-b.depth, a.offset-b.offset) })
	for i := len(r.built) - 1; i >= inUse+inUse/3; i-- {
		p := r.built[i]
		if p.Weight > 0 || p.used == r.patches.Plans || p.children != [quarters]*patch{} {
			continue
		}
		for edge, other := range p.across {
			if other != nil {
				other.across[p.facing[edge]] = nil
			}
		}
		p.parent.children[p.quarter], r.spare = nil, append(r.spare, p)
		r.built[i] = r.built[len(r.built)-1]
		r.built = r.built[:len(r.built)-1]
	}
}
