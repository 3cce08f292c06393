package cbt

import (
	"math/bits"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// The counterparts of the structs of pool.glsl, which explains them. What only shaders use is blank.
type (
	node struct {
		terrain.Shape
		_     [3]int32
		depth int32
	}
	triangle struct {
		corners, sides [3]int32
		_              int32
	}
	edge struct {
		triangles [2]int32
		_         [3]int32
	}
	cut struct {
		edge, unit int32
		_          [2]int32
	}
	state struct {
		draw                  [5]uint32
		unitGroups, cutGroups [3]uint32
		units, _, cutCount    int32
		_                     [4]int32
		splits, merges, quiet int32
		cutoff                bisection.Cutoff
	}
)

const (
	wordBits   = 32
	rootUnits  = 32
	firstUnits = 1 << 14
	maxUnits   = 1 << 21 // 32,768 work groups; OpenGL guarantees 65,535
)

// A pool is the storage buffers, with room for a power of 2 of units: a vertex, two triangles and three edges each.
type pool struct {
	vertices  *gpu.Buffer[lod.Vertex]
	nodes     *gpu.Buffer[node]
	triangles *gpu.Buffer[[2]triangle]
	edges     *gpu.Buffer[[3]edge]
	cuts      *gpu.Buffer[cut]
	indices   *gpu.Buffer[icosphere.Triangle]
	tree      *gpu.Buffer[uint32]
	state     *gpu.Buffer[state]

	capacity, limit int
}

func newPool(owner *gpu.Resources) *pool {
	var blockBytes int64
	gl.GetInteger64v(gl.MAX_SHADER_STORAGE_BLOCK_SIZE, &blockBytes)
	p := &pool{
		vertices: gpu.Keep(owner, gpu.NewBuffer[lod.Vertex]()), nodes: gpu.Keep(owner, gpu.NewBuffer[node]()),
		triangles: gpu.Keep(owner, gpu.NewBuffer[[2]triangle]()), edges: gpu.Keep(owner, gpu.NewBuffer[[3]edge]()),
		cuts: gpu.Keep(owner, gpu.NewBuffer[cut]()), indices: gpu.Keep(owner, gpu.NewBuffer[icosphere.Triangle]()),
		tree: gpu.Keep(owner, gpu.NewBuffer[uint32]()), state: gpu.Keep(owner, gpu.NewBuffer[state]()),
		limit: min(1<<(bits.Len64(uint64(blockBytes)/uint64(unsafe.Sizeof([3]edge{})))-1), maxUnits),
	}
	p.state.Resize(1, 0)
	p.state.Write(0, []state{{}})
	p.grow(firstUnits)
	return p
}

func (p *pool) words() int { return p.capacity / wordBits }

// grow keeps the mesh, but leaves the tree's sums and lists to be made anew.
func (p *pool) grow(capacity int) {
	had, hadWords := p.capacity, p.words()
	p.capacity = capacity
	p.vertices.Resize(capacity, had)
	p.nodes.Resize(capacity, had)
	p.triangles.Resize(capacity, had)
	p.edges.Resize(capacity, had)
	p.cuts.Resize(capacity/4, 0)
	p.indices.Resize(2*capacity, 0)
	p.tree.Resize(2*p.words()+capacity, hadWords)
	p.tree.Write(hadWords, make([]uint32, p.words()-hadWords))
}

// loadRoots replaces the mesh by the roots, and lists their edges as cuts, for the pass that probes them.
func (p *pool) loadRoots(t *terrain.Terrain) {
	var (
		vertices  [rootUnits]lod.Vertex
		nodes     [rootUnits]node
		triangles [rootUnits][2]triangle
		edges     [rootUnits][3]edge
	)
	firstSides := map[[2]int]int32{} // of each edge, by its ends
	for i, root := range bisection.Roots(t) {
		slot := i + 2*rootUnits - bisection.RootCount
		for k, c := range root {
			vertices[c.Index] = lod.Vertex{Point: c.Point, Height: c.Height}
			nodes[c.Index] = node{Shape: c.Shape, depth: int32(c.Depth)}
			next := root[(k+1)%3].Index
			side, seen := firstSides[[2]int{next, c.Index}]
			if side++; !seen {
				side = int32(2 * len(firstSides))
				firstSides[[2]int{c.Index, next}] = side
			}
			e, to := &edges[side/2/3][side/2%3], &triangles[slot/2][slot%2]
			e.triangles[side%2] = int32(slot)
			to.corners[k], to.sides[k] = int32(c.Index), side
		}
	}
	p.vertices.Write(0, vertices[:])
	p.nodes.Write(0, nodes[:])
	p.triangles.Write(0, triangles[:])
	p.edges.Write(0, edges[:])
	var cuts [bisection.RootCount / 2]cut
	for i := range int32(len(cuts)) {
		cuts[i] = cut{edge: 3 * i, unit: i}
	}
	p.cuts.Write(0, cuts[:])
	p.state.Write(0, []state{{cutCount: int32(len(cuts)), cutGroups: [3]uint32{1, 1, 1}}})
	used := make([]uint32, p.words())
	used[0] = 1<<rootUnits - 1
	p.tree.Write(0, used)
}

// A storage is any of the pool's buffers.
type storage interface {
	ID() uint32
	Bytes() int
}

// buffers returns the buffers in the order of their bindings.
func (p *pool) buffers() [8]storage {
	return [...]storage{p.vertices, p.nodes, p.triangles, p.edges, p.cuts, p.indices, p.tree, p.state}
}

func (p *pool) bind() {
	for binding, buffer := range p.buffers() {
		gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, uint32(binding), buffer.ID())
	}
}

func (p *pool) bytes() (sum int) {
	for _, buffer := range p.buffers() {
		sum += buffer.Bytes()
	}
	return sum
}

// readState waits for the GPU.
func readState(from *gpu.Buffer[state]) state {
	var s [1]state
	from.Read(0, s[:])
	return s[0]
}
