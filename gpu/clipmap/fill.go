package clipmap

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/morph"
	"github.com/planet/planet/terrain"
)

// A request is for a block to be filled from a quarter of its parent.
type request struct {
	block, parent *block
	quarter       int
}

// A scratch is the memory in which one core fills blocks.
type scratch struct {
	points    []icosphere.Point
	shapes    []terrain.Shape
	positions []mgl64.Vec3 // of one block's vertices
}

func newScratch(g *grid) []*scratch {
	all := make([]*scratch, runtime.GOMAXPROCS(0))
	for i := range all {
		all[i] = &scratch{positions: make([]mgl64.Vec3, g.size)}
	}
	return all
}

// batchVertices is about how many are sampled at once: enough for the terrain's vector code, and a fraction of a
// millisecond of work.
const batchVertices = 512

// fill computes the blocks that were asked for, and reports whether it did so by a deadline. The zero time is none.
// However late it is, it makes some progress.
func (p *pyramid) fill(deadline time.Time) (done bool) {
	if len(p.pending) == 0 {
		return true
	}
	const worthWaking = 4 // batches for each thread
	start, perBatch := time.Now(), max(batchVertices/len(p.grid.fresh), 1)
	if threads := min(len(p.pending)/(worthWaking*perBatch), len(p.scratch)); threads > 1 {
		p.fillOnThreads(threads, perBatch, deadline)
	} else {
		p.working += p.work(p.scratch[0], new(atomic.Int64), perBatch, deadline)
	}
	done = true
	for _, r := range p.pending {
		if done = done && r.block.filled; r.block.filled {
			p.noteChange(r.block)
		}
	}
	p.pending, p.waited = p.pending[:0], p.waited+time.Since(start)
	return done
}

func (p *pyramid) noteChange(b *block) {
	p.entered++
	if last := len(p.changed) - 1; last >= 0 && p.changed[last].To == b.offset {
		p.changed[last].To += p.grid.size
	} else {
		p.changed = append(p.changed, lod.Range{From: b.offset, To: b.offset + p.grid.size})
	}
}

func (p *pyramid) fillOnThreads(threads, perBatch int, deadline time.Time) {
	var taken, working atomic.Int64
	var group sync.WaitGroup
	for _, s := range p.scratch[:threads] {
		group.Go(func() { working.Add(int64(p.work(s, &taken, perBatch, deadline))) })
	}
	group.Wait()
	p.working += time.Duration(working.Load())
}

// work takes batches of requests until there are none or the deadline has passed, and returns how long that took.
func (p *pyramid) work(s *scratch, taken *atomic.Int64, perBatch int, deadline time.Time) time.Duration {
	start := time.Now()
	for {
		to := int(taken.Add(int64(perBatch)))
		if to-perBatch >= len(p.pending) {
			break
		}
		p.fillBatch(s, p.pending[to-perBatch:min(to, len(p.pending))])
		if !deadline.IsZero() && time.Now().After(deadline) {
			break
		}
	}
	return time.Since(start)
}

// fillBatch copies what each block shares with the coarser level, and samples the terrain at the rest.
func (p *pyramid) fillBatch(s *scratch, batch []request) {
	g := p.grid
	s.points = s.points[:0]
	for _, r := range batch {
		own, parent := p.verticesOf(r.block), p.verticesOf(r.parent)
		for i, v := range g.inherited {
			from := &parent[g.inQuarter[r.quarter][i]]
			own[v] = vertex{from.point, from.height, from.height}
		}
		s.place(own, g.fresh)
	}
	s.sample(p.terrain)
	for i, r := range batch {
		p.finish(s, r.block, s.shapes[i*len(g.fresh):])
	}
}

// fillRoot fills a block of level 0 from its corners.
func (p *pyramid) fillRoot(b *block, corners [4]icosphere.Point) {
	g, s, own := p.grid, p.scratch[0], p.verticesOf(b)
	for i, v := range g.corners {
		height := float32(p.terrain.Height(corners[i]))
		own[v] = vertex{corners[i], height, height}
	}
	s.points = s.points[:0]
	s.place(own, g.births)
	s.sample(p.terrain)
	for i, born := range g.births {
		own[born.vertex].height, own[born.vertex].coarser = s.shapes[i].Height, s.shapes[i].Height
	}
	p.finish(s, b, s.shapes[len(g.births)-len(g.fresh):])
}

// place finds the points of some vertices, and lists them to be sampled.
func (s *scratch) place(vertices []vertex, births []birth) {
	for _, born := range births {
		point := icosphere.Midpoint(vertices[born.a].point, vertices[born.b].point)
		vertices[born.vertex].point, s.points = point, append(s.points, point)
	}
}

func (s *scratch) sample(t *terrain.Terrain) {
	s.shapes = append(s.shapes[:0], make([]terrain.Shape, len(s.points))...)
	t.Shapes(s.points, s.shapes)
}

// finish gives a block's fresh vertices their heights, and sums up its quarters.
func (p *pyramid) finish(s *scratch, b *block, shapes []terrain.Shape) {
	own, radius := p.verticesOf(b), p.terrain.Radius()
	for i, born := range p.grid.fresh {
		from, to, v := own[born.a].onGround(), own[born.b].onGround(), &own[born.vertex]
		v.height, v.coarser = shapes[i].Height, morph.ChordHeight(&from, &to, radius)
	}
	for i := range own {
		v := own[i].onGround()
		s.positions[i] = v.Position(radius)
	}
	for q := range b.quarters {
		b.quarters[q] = p.sumUp(own, q, shapes, s.positions)
	}
	b.filled = true
}

func (v *vertex) onGround() lod.Vertex { return lod.Vertex{Point: v.point, Height: v.height} }
