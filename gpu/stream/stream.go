// Package stream refines a planet on the GPU with OpenGL 4.1, by bisecting triangles in a geometry shader and
// feeding them back. The mesh stays on the GPU. Only counts come back, to place the next pass's output.
//
// [New] keeps its mesh from one update to the next. [NewRebuild] is the baseline that does not.
package stream

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/gpu/internal/feedback"
	"github.com/planet/planet/gpu/internal/programs"
	"github.com/planet/planet/lod"
)

// BaseTriangles is the size of the coarsest mesh of [New].
const BaseTriangles = bisection.RootCount

const (
	maxLeaves      = 1 << 21 // of 144 bytes, in two buffers
	leafVectors    = 9       // ivec4
	motionPerRound = 0.015   // see bisection.Tracker.Motion
	maxClock       = 1 << 29 // corners hold the clock in 31 bits
)

// A corner is that of stream.glsl. What a root leaves at 0 is blank.
type corner struct {
	hi         [3]int32
	height     float32
	lo         [3]int32
	probe      float32
	_          int32
	ruggedness int32 // and the depth
	_          [2]int32
}

type leaf [3]corner

type method struct {
	gpu.Resources
	scene                           *gpu.Scene
	wish, sort, offer, agree, split *gpu.Program // the passes of a round
	draw, capture                   *gpu.Program
	leaves, next                    *feedback.Queue[leaf] // the mesh, and what becomes of it in a round
	busy, splitting                 *feedback.Queue[leaf]
	busyTexture                     *gpu.Texture
	mailbox                         *mailbox
	counters                        *feedback.Counters
	mostLeaves                      int

	tracker  bisection.Tracker
	cutoff   bisection.Cutoff
	owed     float64 // motion that no round has answered yet
	hurrying bool    // after a jump: there are no morphs until the mesh has caught up
	quiet    bool    // the last round from this view changed nothing
	clock    int
	calmAt   int // the clock when all morphs are done
	rounds   int
	stats    lod.Stats
	failed   error
}

// New returns the method that refines and coarsens the mesh that it has, in rounds of five passes. Triangles have no
// links: neighbours agree on each split and merge by messages, which stream_mail.glsl describes.
func New(scene *gpu.Scene) (gpu.Method, error) {
	m := &method{scene: scene}
	routed := []string{"kept", "gl_NextBuffer", "passed"}
	err := programs.Build(scene, &m.Resources, programs.List{
		&m.wish:    {Files: []string{"stream_wish.vert", "stream_mail.frag"}},
		&m.sort:    {Files: []string{"stream_sort.vert", "stream_route.geom"}, Feedback: routed},
		&m.offer:   {Files: []string{"stream_offer.vert", "stream_mail.frag"}},
		&m.agree:   {Files: []string{"stream_agree.vert", "stream_route.geom"}, Feedback: routed},
		&m.split:   {Files: []string{"stream_split.vert", "stream_split.geom"}, Feedback: []string{"kept"}},
		&m.draw:    {Files: []string{"stream_draw.vert", "surface.frag"}},
		&m.capture: {Files: []string{"stream_draw.vert"}, Defines: []string{"CAPTURE"}, Feedback: []string{"captured"}},
	})
	if err != nil {
		return nil, err
	}
	for _, q := range []**feedback.Queue[leaf]{&m.leaves, &m.next, &m.busy, &m.splitting} {
		*q = feedback.NewQueue[leaf](&m.Resources)
	}
	m.busyTexture = gpu.Keep(&m.Resources, gpu.NewBufferTexture(m.busy.ID()))
	m.mailbox, m.counters = gpu.Keep(&m.Resources, &mailbox{}), gpu.Keep(&m.Resources, feedback.NewCounters())
	var texels int32
	gl.GetIntegerv(gl.MAX_TEXTURE_BUFFER_SIZE, &texels)
	m.mostLeaves = min(int(texels)/leafVectors, maxLeaves)
	m.plantRoots()
	return m, nil
}

func (m *method) plantRoots() {
	roots := make([]leaf, bisection.RootCount)
	for t, root := range bisection.Roots(m.scene.Terrain) {
		for i, from := range root {
			to := &roots[t][i]
			to.hi, to.lo = from.Limbs()
			to.height, to.probe = from.Height, from.Probe.Height
			to.ruggedness = int32(min(max(from.Ruggedness, 0), 1)*127)<<16 | int32(from.Depth)<<23
		}
	}
	m.leaves.Set(roots)
	m.clock, m.calmAt = 0, 0
}

// Update runs as many rounds as the camera's motion calls for, which may be none: morphs go on as the mesh is drawn.
func (m *method) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	if m.stats = (lod.Stats{}); m.failed != nil {
		return m.stats, m.failed
	}
	budget := min(max(target.Limit(), BaseTriangles), m.mostLeaves)
	motion := m.tracker.Motion(m.scene.Terrain, view, target)
	if m.leaves.Count > budget || m.clock > maxClock {
		m.plantRoots()
		motion = bisection.Jump
	}
	if motion > 0 {
		m.quiet = false
	}
	if motion >= bisection.Jump {
		m.hurrying, m.cutoff = true, bisection.NewCutoff()
	}
	if !m.settled() {
		m.scene.SetMetric(view, target)
		m.advance(motion, target, budget)
	}
	if !m.sound() {
		m.leaves.Count = 0
		return lod.Stats{}, m.failed
	}
	m.stats.Triangles, m.stats.Unsettled, m.stats.OverBudget = m.leaves.Count, !m.settled(), m.cutoff.Value > 1
	m.stats.GPUBytes = m.leaves.Bytes() + m.next.Bytes() + m.busy.Bytes() + m.splitting.Bytes() + m.mailbox.bytes()
	return m.stats, nil
}

// sound reports whether OpenGL has done all that was asked. No pass may run on a buffer that it could not allocate.
func (m *method) sound() bool {
	if m.failed == nil {
		m.failed = m.scene.Err()
	}
	return m.failed == nil
}

func (m *method) settled() bool { return m.quiet && m.clock >= m.calmAt }

func (m *method) advance(motion float64, target lod.Target, budget int) {
	m.clock += bisection.Ticks(motion)
	m.owed = min(m.owed+motion, bisection.Jump)
	switch m.hurrying = m.hurrying || target.NoMorph; {
	case m.hurrying:
		m.clock, m.owed = max(m.clock, m.calmAt), 0
		m.quiet = bisection.Repeat(target, func() bool { return m.round(budget, false) })
		m.hurrying = !m.quiet
	case motion == 0:
		m.quiet = m.round(budget, false)
	case m.owed >= motionPerRound:
		bisection.Repeat(target, func() bool {
			m.round(budget, true)
			m.owed -= motionPerRound
			return m.owed < motionPerRound
		})
	}
}

func (m *method) Draw() {
	m.draw.Use()
	m.draw.SetInt("clock", m.clock)
	m.leaves.Draw()
}

func (m *method) Capture() ([]lod.Face, error) {
	if !m.sound() {
		return nil, m.failed
	}
	faces := make([]lod.Face, m.leaves.Count)
	captured := gpu.NewBuffer[lod.Face]()
	defer captured.Release()
	captured.Resize(len(faces), 0)
	captured.Receive(0, 0)
	m.scene.Prepare()
	m.capture.Use()
	m.capture.SetInt("clock", m.clock)
	m.leaves.Corners.Bind()
	gpu.FeedBack(3 * len(faces))
	captured.Read(0, faces)
	return faces, m.scene.Err()
}
