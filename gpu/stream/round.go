package stream

import (
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/feedback"
)

// countPoints is about the most points that the counting pass draws. It counts leaves in steps of the limit over this.
const countPoints = 1024

// round splits and merges diamonds once, and leaves a tally to be read later. The GPU itself refuses splits that would
// pass the budget or the buffers, so the mesh stays whole however old the CPU's counts are. After a failure it does
// nothing.
func (m *method) round(budget int, moved bool) {
	const headroom = 4096 // leaves, and a quarter of those that there are, for growth not yet counted
	if need := m.leaves + m.leaves/4 + headroom; need > m.capacity {
		m.capacity = max(m.capacity, min(need+need/8, budget))
	}
	m.edgeTable.fit(m.leaves)
	if !m.healthy() {
		return
	}
	defer feedback.Done()
	m.rounds++
	t, limit := m.newTally(budget, moved), min(budget, m.capacity)

	m.drawInto(m.edgeTable.target, m.request)
	m.drawLeaves()

	m.record(m.sort, m.drawLeaves, m.nextIdle.Refill(m.capacity).Counted(t.idle), m.pending.Refill(m.capacity))
	m.idle, m.nextIdle = m.nextIdle, m.idle

	step := 1 + limit/countPoints
	m.drawInto(m.countTarget, m.count)
	m.count.SetInt("countStep", step)
	for texel, queue := range [...]*feedback.Queue[leaf]{m.idle, m.pending} {
		m.count.SetInt("texel", texel)
		queue.Draw()
	}

	m.drawInto(m.edgeTable.target, m.propose)
	m.pending.Draw()

	m.record(m.agree, m.pending.Draw, m.kept.Refill(m.capacity).Counted(t.kept),
		m.children.Refill(2*m.capacity).Counted(t.children),
		m.waiting.Refill(m.capacity).Counted(t.waiting), m.leaving.Refill(m.capacity).Counted(t.leaving))

	m.record(m.probe, m.children.Draw, m.probed.Refill(2*m.capacity))

	m.split.Use()
	m.split.SetInt("limit", limit)
	m.split.SetTexture("counts", m.countTexture)
	m.split.SetTexture("probed", m.probedTexture)
	m.record(m.split, m.probed.Draw, m.born.Refill(m.capacity).Counted(t.born))
	if m.failed == nil {
		m.unread = append(m.unread, t)
	}
}

// record runs a pass that fills queues. None may run on a buffer that could not be allocated.
func (m *method) record(p *gpu.Program, draw func(), outputs ...feedback.Output) {
	if m.healthy() {
		m.scene.Prepare()
		m.use(p)
		p.SetTexture("edgeTable", m.edgeTable.texture)
		p.SetTexture("pending", m.pendingTexture)
		feedback.Record(draw, outputs...)
	}
}

// drawInto readies a pass that draws entries into an empty target.
func (m *method) drawInto(target *gpu.Framebuffer, p *gpu.Program) {
	empty(target)
	m.use(p)
}

func (m *method) use(p *gpu.Program) {
	p.Use()
	p.SetInt("clock", m.clock)
	p.SetInt("salt", m.rounds)
	p.SetInt("tableBits", m.edgeTable.bits)
	p.SetFloat("cutoff", float64(m.cutoff.Value))
	p.SetBool("instant", m.skipMorphs)
}
