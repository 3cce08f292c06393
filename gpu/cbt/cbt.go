// Package cbt refines a planet by longest-edge bisection in compute shaders, after Benyoub and Dupuy, "Concurrent
// Binary Trees for Large-Scale Game Components" (2024). It needs OpenGL 4.3.
//
// The leaves lie in a pool, and a concurrent binary tree finds its free and used places. Every dispatch and the draw
// are indirect, so in flight the CPU never waits for the GPU. Unlike the paper's, this method refines by error, shares
// and morphs its vertices, and gives a full budget to the worst errors. pool.glsl describes the pool, and each of the
// .comp files a pass.
package cbt

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/gpu/internal/programs"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

// BaseTriangles is the size of the coarsest mesh.
const BaseTriangles = bisection.RootCount

// motionPerRound is the motion, as bisection.Tracker.Motion counts it, for which an update runs one more round.
const motionPerRound = 0.04

type method struct {
	gpu.Resources
	scene                                                    *gpu.Scene
	classify, allocate, merge, bisect, probe, reduce, gather *gpu.Program // the passes of a round
	draw                                                     *gpu.Program
	pool                                                     *pool
	block                                                    *gpu.Block[roundBlock]
	array                                                    *gpu.VertexArray

	tracker    bisection.Tracker
	budget     int  // in units
	skipMorphs bool // after a jump: there are no morphs until the mesh has caught up

	known     state // the latest that the CPU has seen
	current   bool  // and whether no round has run since
	snapshots [bisection.Lag]*snapshot
	updates   int

	failed error
}

// New returns the method for a scene, or an error if the driver has no compute shaders.
func New(scene *gpu.Scene) (gpu.Method, error) {
	if !scene.AtLeast(4, 3) {
		return nil, fmt.Errorf("%w: the method cbt needs the compute shaders of OpenGL 4.3, but %s has %d.%d; choose "+
			"another --lod, such as stream",
			errors.ErrUnsupported, scene.Renderer, scene.Major, scene.Minor)
	}
	m := &method{scene: scene}
	pass := func(name string) gpu.Stages { return gpu.Stages{Files: []string{name + ".comp"}} }
	err := programs.Build(scene, &m.Resources, shaderLibrary, programs.List{
		&m.classify: pass("classify"), &m.allocate: pass("allocate"), &m.merge: pass("merge"),
		&m.bisect: pass("bisect"), &m.probe: pass("probe"), &m.reduce: pass("reduce"), &m.gather: pass("gather"),
		&m.draw: {Files: []string{"mesh.vert", "surface.frag"}},
	})
	if err != nil {
		return nil, err
	}
	m.pool, m.block = newPool(&m.Resources), gpu.Keep(&m.Resources, gpu.NewBlock[roundBlock](scene.Context, "Round"))
	for i := range m.snapshots {
		m.snapshots[i] = gpu.Keep(&m.Resources, newSnapshot())
	}
	if err := scene.Err(); err != nil {
		m.Release()
		return nil, err
	}
	m.array = gpu.Keep(&m.Resources, gpu.NewVertexArray(m.pool.vertices.ID(), gpu.VertexVectors))
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.pool.indices.ID())
	return m, nil
}

// Update waits for the GPU only after a jump, and while a still camera's mesh settles. In flight, the statistics are
// bisection.Lag updates old.
func (m *method) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	if err := cmp.Or(view.Check(), target.Check()); err != nil {
		return lod.Stats{Refused: err}, err
	}
	before := m.known
	if motion := m.tracker.Motion(m.scene.Terrain, view, target); m.failed == nil && (motion > 0 || !m.settled()) {
		m.scene.SetMetric(view, target)
		m.budget = min(max(target.Limit(), BaseTriangles)/2+2, m.pool.limit) // F = 2V − 4
		m.advance(motion, target)
	}
	if m.failed = cmp.Or(m.failed, m.scene.Err()); m.failed != nil {
		return lod.Stats{}, m.failed
	}
	return lod.Stats{
		Triangles: int(m.known.draw[0] / 3), Splits: int(m.known.splits - before.splits),
		Merges: int(m.known.merges - before.merges), Unsettled: !m.settled(),
		OverBudget: m.known.cutoff.Value > 1, GPUBytes: m.pool.bytes(),
	}, nil
}

func (m *method) settled() bool { return m.current && m.known.quiet != 0 }

func (m *method) advance(motion float64, target lod.Target) {
	if motion >= bisection.Jump {
		if m.await(); m.known.units == 0 || int(m.known.units) > m.budget {
			m.pool.loadRoots(m.scene.Terrain)
			m.bind(0, false)
			m.displace()
		}
		m.restart()
		m.skipMorphs = true
	}
	if m.skipMorphs = m.skipMorphs || target.NoMorph; m.skipMorphs {
		m.skipMorphs = !bisection.Repeat(target, func() bool {
			m.round(0, false)
			m.await()
			return m.settled() || m.failed != nil
		})
		return
	}
	m.updates++
	oldest := m.snapshots[m.updates%len(m.snapshots)]
	oldest.collect(&m.known)
	m.round(bisection.Ticks(motion), motion > 0)
	for range int(motion / motionPerRound) {
		m.round(0, true)
	}
	if motion == 0 {
		m.await()
	} else {
		oldest.take(m.pool.state)
	}
}

// restart resets the cutoff, and recounts the pool.
func (m *method) restart() {
	m.pool.state.Write(0, []state{{
		draw: [5]uint32{1: 1}, unitGroups: [3]uint32{0, 1, 1}, cutGroups: [3]uint32{0, 1, 1},
		splits: m.known.splits, merges: m.known.merges, cutoff: bisection.NewCutoff(),
	}})
	m.bind(0, false)
	m.recount()
}

// round splits and merges diamonds once. It also moves the morphs on by some ticks.
func (m *method) round(ticks int, moved bool) {
	if m.makeRoom(); m.failed == nil {
		m.bind(ticks, moved)
		m.splitAndMerge()
		m.displace()
		m.recount()
	}
}

// makeRoom doubles a pool that is over three fifths full, early because its count may be some updates old. No pass
// may run on a pool that could not be allocated: it would follow links that are garbage, perhaps for ever.
func (m *method) makeRoom() {
	if m.failed == nil && m.pool.capacity < m.budget && 5*int(m.known.units) > 3*m.pool.capacity {
		m.pool.grow(2 * m.pool.capacity)
		if m.failed = m.scene.Err(); m.failed == nil {
			m.bind(0, false)
			m.recount()
		}
	}
}

func (m *method) splitAndMerge() {
	m.dispatch(m.classify, overUnits)
	m.dispatch(m.allocate, overCuts)
	m.dispatch(m.merge, overUnits)
	m.dispatch(m.bisect, overCuts)
}

// displace is the one pass that asks the terrain.
func (m *method) displace() { m.dispatch(m.probe, overCuts) }

func (m *method) recount() {
	m.reduce.Use()
	gl.DispatchCompute(1, 1, 1)
	gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT | gl.COMMAND_BARRIER_BIT)
	m.dispatch(m.gather, overUnits)
	gl.MemoryBarrier(gl.VERTEX_ATTRIB_ARRAY_BARRIER_BIT | gl.ELEMENT_ARRAY_BARRIER_BIT | gl.COMMAND_BARRIER_BIT)
	gl.UseProgram(0) // or Mesa keeps the next program in the place of the compute stage, even once it is deleted
	m.current = false
}

// Where the state holds the sizes of indirect dispatches.
const (
	overUnits = unsafe.Offsetof(state{}.unitGroups)
	overCuts  = unsafe.Offsetof(state{}.cutGroups)
)

// roundBlock is the block of pool.glsl.
type roundBlock struct {
	words, budget, ticks, instant, moved int32
	_                                    [3]int32
}

// bind readies the pool and the numbers of a round for its passes.
func (m *method) bind(ticks int, moved bool) {
	m.pool.bind()
	m.block.Set(&roundBlock{
		words: int32(m.pool.words()), budget: int32(m.budget), ticks: int32(ticks),
		instant: gpu.Bool(m.skipMorphs), moved: gpu.Bool(moved),
	})
}

func (m *method) dispatch(p *gpu.Program, size uintptr) {
	p.Use()
	gl.BindBuffer(gl.DISPATCH_INDIRECT_BUFFER, m.pool.state.ID())
	gl.DispatchComputeIndirect(int(size))
	gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT | gl.COMMAND_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT)
}

// await brings the CPU's knowledge up to date.
func (m *method) await() {
	for _, s := range m.snapshots {
		s.discard()
	}
	m.known, m.current = readState(m.pool.state), true
}

func (m *method) Draw() {
	if m.failed != nil {
		return
	}
	m.draw.Use()
	m.array.Bind()
	gl.BindBuffer(gl.DRAW_INDIRECT_BUFFER, m.pool.state.ID())
	gl.DrawElementsIndirect(gl.TRIANGLES, gl.UNSIGNED_INT, nil)
}

func (m *method) Capture() ([]lod.Face, error) {
	if m.failed != nil {
		return nil, m.failed
	}
	mesh := lod.Mesh{
		Vertices:  make([]lod.Vertex, m.pool.capacity),
		Triangles: make([]icosphere.Triangle, readState(m.pool.state).draw[0]/3),
	}
	m.pool.vertices.Read(0, mesh.Vertices)
	m.pool.indices.Read(0, mesh.Triangles)
	return mesh.Faces(), m.scene.Err()
}
