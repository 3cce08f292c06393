package patch

import (
	"math"
	"math/bits"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/lod/morph"
	"github.com/planet/planet/terrain"
)

// A quarter's relief is estimated from how far its fresh vertices lie from the parent's surface, typically and at
// most, and from how rough the terrain is there, which stands for what lies between the vertices. The weights are
// the smallest that kept the promise on every preset, with a margin.
const (
	typicalWeight   = 0.43
	largestWeight   = 0.3
	roughnessWeight = 0.59
	// The first two weights count on the ground straying less from an edge half as long, by this factor or better.
	// Where cells are wider than the landforms, it strays nearly as much, and they are raised.
	usualDecay = 0.65
)

// A builder fills the grids of a batch of patches, on all cores. Its goroutines end with the batch.
type builder struct {
	terrain *terrain.Terrain
	grid    *grid

	batch         []*patch // while it runs, these belong to the workers, who also read their parents' ground
	running       bool
	next, workers atomic.Int32
	worked        atomic.Int64 // nanoseconds, summed over workers
	done          chan struct{}
	timer         *time.Timer
	worker        func() // the method work, bound once so that starting it allocates nothing
}

func newBuilder(t *terrain.Terrain, g *grid) *builder {
	b := &builder{terrain: t, grid: g, done: make(chan struct{}, 1), timer: time.NewTimer(0)}
	b.worker = b.work
	return b
}

// start sets the workers going. If the caller has time to help, it is one of them.
func (b *builder) start(help bool) {
	const worthWaking = 64 // patches: more than steady flight builds at once, since starting a goroutine may allocate
	workers := min(runtime.GOMAXPROCS(0), 1+len(b.batch)/worthWaking)
	b.running = true
	b.next.Store(0)
	b.workers.Store(int32(workers))
	for range workers - 1 {
		go b.worker()
	}
	if help {
		b.work()
	} else {
		go b.worker()
	}
}

// wait reports whether the batch was done by a deadline. The zero time is none.
func (b *builder) wait(deadline time.Time) bool {
	var late <-chan time.Time
	if !deadline.IsZero() && len(b.done) == 0 {
		b.timer.Reset(time.Until(deadline))
		late = b.timer.C
	}
	select {
	case <-b.done:
		b.running = false
	case <-late:
	}
	return !b.running
}

func (b *builder) work() {
	var room scratch
	start := time.Now()
	for i := int(b.next.Add(1)); i <= len(b.batch); i = int(b.next.Add(1)) {
		b.build(b.batch[i-1], &room)
		runtime.Gosched() // with every core busy, a caller whose time is up would otherwise wait to be scheduled
	}
	b.worked.Add(int64(time.Since(start)))
	if b.workers.Add(-1) == 0 {
		b.done <- struct{}{}
	}
}

// A scratch holds the samples of one grid.
type scratch struct {
	points [(MaxGrid + 1) * (MaxGrid + 2) / 2]icosphere.Point
	shapes [(MaxGrid + 1) * (MaxGrid + 2) / 2]terrain.Shape
}

// build fills a patch's ground from its parent's, or for a root from its corners, and measures it.
func (b *builder) build(p *patch, room *scratch) {
	points, shapes := &room.points, &room.shapes
	g, births := b.grid, b.grid.births
	level := float32(p.depth + bits.Len(uint(g.side)) - 1)
	if p.parent != nil {
		births = g.fresh
		for _, pair := range g.inherited[p.quarter] {
			p.ground[pair[0]] = p.parent.ground[pair[1]]
		}
	}
	for i, born := range births {
		points[i] = icosphere.Midpoint(p.ground[born.a].Point, p.ground[born.b].Point)
		p.ground[born.vertex].Point = points[i]
	}
	b.terrain.Shapes(points[:len(births)], shapes[:len(births)])
	for i, born := range births {
		p.ground[born.vertex].Height = shapes[i].Height
	}
	for i := range p.ground {
		p.ground[i].Level = level
	}
	b.measure(p, shapes[len(births)-len(g.fresh):])
}

// measure finds what morphing and the metric need to know of a patch, given the shapes at its fresh vertices.
func (b *builder) measure(p *patch, shapes []terrain.Shape) {
	var sums [quarters]struct {
		count, squares, largest, ruggedness float64
	}
	g, radius, roughness := b.grid, b.terrain.Radius(), b.terrain.Roughness()
	p.rise = 0
	for i, born := range g.fresh {
		from, to, height := &p.ground[born.a], &p.ground[born.b], shapes[i].Height
		p.flat[i] = morph.ChordHeight(from, to, radius)
		p.rise = max(p.rise, math.Abs(float64(height-p.flat[i])))
		bulge := math.Abs(float64(height - (from.Height+to.Height)/2))
		for in := born.quarters; in != 0; in &= in - 1 {
			s := &sums[bits.TrailingZeros8(in)]
			s.count, s.squares, s.largest = s.count+1, s.squares+bulge*bulge, max(s.largest, bulge)
			s.ruggedness = max(s.ruggedness, float64(shapes[i].Ruggedness))
		}
	}
	var corners [3]mgl64.Vec3
	for i, v := range g.corners {
		corners[i] = p.ground[v].Point.Unit()
	}
	p.span = radius / float64(g.side) *
		max(corners[0].Sub(corners[1]).Len(), corners[1].Sub(corners[2]).Len(), corners[2].Sub(corners[0]).Len())
	if p.parent == nil {
		p.span *= 1.25 // the sphere stretches the middle of a face of the icosahedron
	}
	for q, s := range sums {
		piece := b.bound(p, q)
		piece.Curve = p.span * p.span / (6 * radius)
		own := float64(roughness.Deviation(float32(p.span), float32(s.ruggedness)))
		parents := float64(roughness.Deviation(float32(2*p.span), float32(s.ruggedness)))
		measured := typicalWeight*math.Sqrt(s.squares/s.count) + largestWeight*s.largest
		piece.Relief = measured*max(min(own/(parents+1e-9), 1)/usualDecay, 1) + roughnessWeight*own
		p.pieces[q] = piece
	}
}

// bound returns the ball around a quarter's vertices, and their top.
func (b *builder) bound(p *patch, q int) metric.Piece {
	vertices, radius := b.grid.inherited[q], b.terrain.Radius()
	piece := metric.Piece{Top: math.Inf(-1), Throughout: true}
	for _, pair := range vertices {
		v := &p.ground[pair[1]]
		piece.Centre, piece.Top = piece.Centre.Add(v.Position(radius)), max(piece.Top, float64(v.Height))
	}
	piece.Centre = piece.Centre.Mul(1 / float64(len(vertices)))
	farthest := 0.0
	for _, pair := range vertices {
		offset := p.ground[pair[1]].Position(radius).Sub(piece.Centre)
		farthest = max(farthest, offset.Dot(offset))
	}
	piece.Radius = math.Sqrt(farthest)
	return piece
}
