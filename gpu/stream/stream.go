// Package stream refines a planet on the GPU with OpenGL 4.1, by bisecting triangles in a geometry shader and
// feeding them back. The mesh stays on the GPU, and only counts come back.
//
// [New] keeps its mesh from one update to the next. [NewRebuild] is the baseline that does not.
package stream

import (
	"cmp"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/gpu/internal/feedback"
	"github.com/planet/planet/gpu/internal/programs"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// BaseTriangles is the size of the coarsest mesh of [New].
const BaseTriangles = bisection.RootCount

const (
	maxLeaves      = 1 << 21 // of 144 bytes, in each of five buffers
	leafVectors    = 9       // ivec4
	motionPerRound = 0.015   // see bisection.Tracker.Motion
	maxClock       = 1 << 29 // corners hold the clock in 31 bits
)

// A corner has the layout that packCorner in leaf.glsl writes. The CPU only fills those of the roots, so the words
// that are 0 in a root have no name here.
type corner struct {
	hi         [3]int32
	height     float32
	lo         [3]int32 // and the probe's ruggedness
	probe      float32
	_          int32
	ruggedness int32 // and the depth
	_          [2]int32
}

type leaf [3]corner

// A child is a leaf that a split is to make, as agree.geom describes it.
type child struct {
	parent, neighbour int32
	terrain.Shape     // once it is probed
}

// A mark is a record that is only there to be counted.
type mark [4]int32

type method struct {
	gpu.Resources
	scene                                              *gpu.Scene
	request, sort, count, propose, agree, probe, split *gpu.Program // the passes of a round
	draw, capture                                      *gpu.Program

	// The mesh is in three parts, since passes cannot append to one buffer without knowing each other's counts.
	idle, kept, born  *feedback.Queue[leaf] // what the last round's sort, agree and split put out
	nextIdle, pending *feedback.Queue[leaf]
	children, probed  *feedback.Queue[child]
	waiting, leaving  *feedback.Queue[mark]

	pendingTexture, probedTexture *gpu.Texture
	edgeTable                     *edgeTable
	countTexture                  *gpu.Texture
	countTarget                   *gpu.Framebuffer
	capacity, mostLeaves          int

	unread, spare []*tally // the first from the oldest round on
	leaves        int      // after the last round whose tally was read

	tracker    bisection.Tracker
	cutoff     bisection.Cutoff
	unrefined  float64 // the camera's motion that no round has refined for yet
	skipMorphs bool    // after a jump: there are no morphs until the mesh has caught up
	quiet      bool    // the last round from this view changed nothing
	clock      int
	morphsEnd  int // the clock when all morphs are done
	updates    int
	rounds     int
	stats      lod.Stats
	failed     error
}

// New returns the method that refines and coarsens the mesh that it has, in rounds of seven passes. Triangles have no
// links: neighbours agree on each split and merge through a hash table, which edgetable.glsl describes.
func New(scene *gpu.Scene) (gpu.Method, error) {
	m := &method{scene: scene}
	err := programs.Build(scene, &m.Resources, shaderLibrary, programs.List{
		&m.request: {Files: []string{"request.vert", "entry.frag"}},
		&m.sort:    {Files: []string{"sort.vert", "route.geom"}, Feedback: streams("kept", "passed")},
		&m.count:   {Files: []string{"count.vert", "entry.frag"}},
		&m.propose: {Files: []string{"propose.vert", "entry.frag"}},
		&m.agree: {
			Files: []string{"agree.vert", "agree.geom"}, Feedback: streams("kept", "child", "waiting", "leaving"),
		},
		&m.probe:   {Files: []string{"probe.vert"}, Feedback: streams("probed")},
		&m.split:   {Files: []string{"split.vert", "route.geom"}, Feedback: streams("kept")},
		&m.draw:    {Files: []string{"draw.vert", "draw.geom", "surface.frag"}},
		&m.capture: {Files: []string{"draw.vert"}, Defines: []string{"CAPTURE"}, Feedback: streams("captured")},
	})
	if err != nil {
		return nil, err
	}
	set := &m.Resources
	for _, q := range []**feedback.Queue[leaf]{&m.idle, &m.kept, &m.born, &m.nextIdle, &m.pending} {
		*q = feedback.NewQueue[leaf](set)
	}
	m.children, m.probed = feedback.NewQueue[child](set), feedback.NewQueue[child](set)
	m.waiting, m.leaving = feedback.NewQueue[mark](set), feedback.NewQueue[mark](set)
	m.pendingTexture = gpu.Keep(set, gpu.NewBufferTexture(m.pending.ID()))
	m.probedTexture = gpu.Keep(set, gpu.NewBufferTexture(m.probed.ID()))
	m.edgeTable = gpu.Keep(set, &edgeTable{})
	m.countTexture = gpu.Keep(set, gpu.NewTexture(gpu.RGBA8, image.Pt(2, 1)))
	m.countTarget = gpu.Keep(set, gpu.NewFramebuffer(m.countTexture))
	var texels int32
	gl.GetIntegerv(gl.MAX_TEXTURE_BUFFER_SIZE, &texels)
	m.mostLeaves = min(int(texels)/leafVectors, maxLeaves)
	m.edgeTable.fit(BaseTriangles)
	return m, nil
}

// streams returns the names for transform feedback that send each output to a buffer of its own.
func streams(outputs ...string) (names []string) {
	for _, output := range outputs {
		names = append(names, "gl_NextBuffer", output)
	}
	return names[1:]
}

// loadRoots replaces the mesh by the roots. The GPU probes their edges, since it puts the middle of so long an edge a
// little way from where the CPU does, and a probe becomes the height of the vertex there.
func (m *method) loadRoots() {
	packed := func(ruggedness float32) int32 { return int32(min(max(ruggedness, 0), 1)*127 + 0.5) }
	roots, edges := make([]leaf, bisection.RootCount), make([]child, 3*bisection.RootCount)
	for t, root := range bisection.Roots(m.scene.Terrain) {
		for i, from := range root {
			to := &roots[t][i]
			to.hi, to.lo = from.Limbs()
			to.height, to.ruggedness = from.Height, packed(from.Ruggedness)<<16|int32(from.Depth)<<23
			edges[3*t+i] = child{parent: int32(t), neighbour: int32(i)}
		}
	}
	m.pending.Set(roots)
	m.children.Set(edges)
	m.probe.Use()
	m.probe.SetBool("ofRoots", true)
	m.record(m.probe, m.children.Draw, m.probed.Refill(len(edges)))
	m.probe.SetBool("ofRoots", false)
	m.probed.Read(0, edges)
	for i, e := range edges {
		to := &roots[i/3][i%3]
		to.probe, to.lo[0] = e.Height, to.lo[0]|packed(e.Ruggedness)<<24
	}
	m.idle.Set(roots)
	m.kept.Set(nil)
	m.born.Set(nil)
	m.leaves, m.clock, m.morphsEnd = len(roots), 0, 0
}

// Update runs as many rounds as the camera's motion calls for, which may be none: morphs go on as the mesh is drawn.
// It waits for the GPU only after a jump, and while a still camera's mesh settles. In flight, its statistics are
// bisection.Lag updates old.
func (m *method) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	if err := cmp.Or(view.Check(), target.Check()); err != nil {
		return lod.Stats{Refused: err}, err
	}
	if m.stats = (lod.Stats{}); m.failed != nil {
		return m.stats, m.failed
	}
	budget := min(max(target.Limit(), BaseTriangles), m.mostLeaves)
	motion := m.tracker.Motion(m.scene.Terrain, view, target)
	if m.clock > maxClock {
		motion = bisection.Jump
	}
	m.updates++
	m.readTallies(m.updates - bisection.Lag)
	if motion >= bisection.Jump {
		if m.catchUp(); m.leaves == 0 || m.leaves > budget || m.clock > maxClock {
			m.loadRoots()
		}
		m.skipMorphs, m.cutoff = true, bisection.NewCutoff()
	}
	if motion > 0 {
		m.quiet = false
	}
	if !m.settled() {
		m.scene.SetMetric(view, target)
		m.advance(motion, target, budget)
	}
	if !m.healthy() {
		return lod.Stats{}, m.failed
	}
	m.stats.Triangles, m.stats.Unsettled, m.stats.OverBudget = m.leaves, !m.settled(), m.cutoff.Value > 1
	m.stats.GPUBytes = m.idle.Bytes() + m.kept.Bytes() + m.born.Bytes() + m.nextIdle.Bytes() + m.pending.Bytes() +
		m.children.Bytes() + m.probed.Bytes() + m.waiting.Bytes() + m.leaving.Bytes() + m.edgeTable.bytes()
	return m.stats, nil
}

// healthy reports whether OpenGL has done all that was asked.
func (m *method) healthy() bool {
	if m.failed == nil {
		m.failed = m.scene.Err()
	}
	return m.failed == nil
}

func (m *method) settled() bool { return m.quiet && m.clock >= m.morphsEnd }

func (m *method) advance(motion float64, target lod.Target, budget int) {
	m.clock += bisection.Ticks(motion)
	m.unrefined = min(m.unrefined+motion, bisection.Jump)
	awaitedRound := func() (quiet bool) {
		m.round(budget, false)
		return m.catchUp()
	}
	switch m.skipMorphs = m.skipMorphs || target.NoMorph; {
	case m.skipMorphs:
		m.clock, m.unrefined = max(m.clock, m.morphsEnd), 0
		m.quiet = bisection.Repeat(target, awaitedRound)
		m.skipMorphs = !m.quiet
	case motion == 0:
		m.quiet = awaitedRound()
	case m.unrefined >= motionPerRound:
		bisection.Repeat(target, func() bool {
			m.round(budget, true)
			m.unrefined -= motionPerRound
			return m.unrefined < motionPerRound
		})
	}
}

// drawLeaves runs the program in use on every leaf of the mesh.
func (m *method) drawLeaves() {
	m.idle.Draw()
	m.kept.Draw()
	m.born.Draw()
}

func (m *method) Draw() {
	if m.failed == nil {
		m.draw.Use()
		m.draw.SetInt("clock", m.clock)
		m.drawLeaves()
		feedback.Done()
	}
}

// Capture reads no tally, so that later updates do the same whether or not it is called.
func (m *method) Capture() ([]lod.Face, error) {
	if !m.healthy() {
		return nil, m.failed
	}
	var held gpu.Resources
	defer held.Release()
	captured, counter := feedback.NewQueue[lod.Face](&held), gpu.Keep(&held, feedback.NewCounter())
	m.scene.Prepare()
	m.capture.Use()
	m.capture.SetInt("clock", m.clock)
	feedback.Record(m.drawLeaves, captured.Refill(max(m.capacity, BaseTriangles)).Counted(counter))
	faces := make([]lod.Face, counter.Await())
	captured.Read(0, faces)
	return faces, m.scene.Err()
}
