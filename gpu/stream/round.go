package stream

import (
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/feedback"
)

// censusPoints is about the most points that a census draws. It counts leaves in steps of the limit over this.
const censusPoints = 1024

// round splits and merges diamonds once, and leaves a tally to be read later. The GPU itself refuses splits that would
// pass the budget or the buffers, so the mesh stays whole however old the CPU's counts are. After a failure it does
// nothing.
func (m *method) round(budget int, moved bool) {
	const headroom = 4096 // leaves, and a quarter of those that there are, for what the CPU has not yet heard of
	if need := m.leaves + m.leaves/4 + headroom; need > m.capacity {
		m.capacity = max(m.capacity, min(need+need/8, budget))
	}
	m.mailbox.fit(m.leaves)
	if !m.sound() {
		return
	}
	defer feedback.Done()
	m.rounds++
	t, limit := m.newTally(budget, moved), min(budget, m.capacity)

	m.post(m.mailbox.target, m.wish)
	m.drawLeaves()

	m.record(m.sort, m.drawLeaves, m.nextIdle.Refill(m.capacity).Counted(t.idle), m.busy.Refill(m.capacity))
	m.idle, m.nextIdle = m.nextIdle, m.idle

	step := 1 + limit/censusPoints
	m.post(m.censusTarget, m.census)
	m.census.SetInt("censusStep", step)
	for texel, queue := range [...]*feedback.Queue[leaf]{m.idle, m.busy} {
		m.census.SetInt("texel", texel)
		queue.Draw()
	}

	m.post(m.mailbox.target, m.offer)
	m.busy.Draw()

	m.record(m.agree, m.busy.Draw, m.kept.Refill(m.capacity).Counted(t.kept), m.children.Refill(2*m.capacity).Counted(t.children),
		m.waiting.Refill(m.capacity).Counted(t.waiting), m.leaving.Refill(m.capacity).Counted(t.leaving))

	m.record(m.probe, m.children.Draw, m.probed.Refill(2*m.capacity))

	m.split.Use()
	m.split.SetInt("limit", limit)
	m.split.SetTexture("census", m.censusTexture)
	m.split.SetTexture("probed", m.probedTexture)
	m.record(m.split, m.probed.Draw, m.born.Refill(m.capacity).Counted(t.born))
	if m.failed == nil {
		m.unread = append(m.unread, t)
	}
}

// record runs a pass that fills queues. None may run on a buffer that could not be allocated.
func (m *method) record(p *gpu.Program, draw func(), outputs ...feedback.Output) {
	if m.sound() {
		m.scene.Prepare()
		m.use(p)
		p.SetTexture("mailbox", m.mailbox.texture)
		p.SetTexture("busy", m.busyTexture)
		feedback.Record(draw, outputs...)
	}
}

// post readies a pass that draws letters into an empty target.
func (m *method) post(target *gpu.Framebuffer, p *gpu.Program) {
	empty(target)
	m.use(p)
}

func (m *method) use(p *gpu.Program) {
	p.Use()
	p.SetInt("clock", m.clock)
	p.SetInt("salt", m.rounds)
	p.SetInt("mailboxBits", m.mailbox.bits)
	p.SetFloat("cutoff", float64(m.cutoff.Value))
	p.SetBool("instant", m.hurrying)
}
