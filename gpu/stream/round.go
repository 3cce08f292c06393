package stream

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/internal/bisection"
	"github.com/planet/planet/gpu/internal/feedback"
)

// The streams of stream_route.geom.
const toMesh, toNextPass, countWaiting, countLeaving = 0, 1, 2, 3

// round splits and merges diamonds once, and reports whether it found nothing to do. After a failure it does
// nothing.
func (m *method) round(budget int, moved bool) (quiet bool) {
	if !m.sound() {
		return true
	}
	defer feedback.Done()
	m.rounds++
	before := m.leaves.Count
	m.mailbox.fit(before)
	m.post(m.wish, m.leaves)

	m.next.Count, m.busy.Count = 0, 0
	m.use(m.sort)
	m.next.Append(toMesh, before)
	m.busy.Append(toNextPass, before)
	sorted := m.counters.Count(2, m.leaves.Feed)
	if !m.sound() {
		return true
	}
	m.next.Count, m.busy.Count = sorted[toMesh], sorted[toNextPass]
	m.post(m.offer, m.busy)

	// The splits are counted before they are made. If they do not fit, fewer are agreed on.
	var agreed [4]int
	refused := false
	m.use(m.agree)
	for share := 1.0; ; refused = true {
		m.agree.SetFloat("share", share)
		m.splitting.Count = 0
		m.next.Append(toMesh, m.busy.Count)
		m.splitting.Append(toNextPass, m.busy.Count)
		agreed = m.counters.Count(4, m.busy.Feed)
		room := budget - (m.next.Count + agreed[toMesh] + agreed[toNextPass])
		if agreed[toNextPass] <= room {
			break
		}
		share *= 0.9 * float64(room) / float64(agreed[toNextPass])
	}
	if !m.sound() {
		return true
	}
	m.next.Count += agreed[toMesh]
	splits, merges := agreed[toNextPass]/2, (before-m.next.Count-agreed[toNextPass])/2

	if splits > 0 {
		m.use(m.split)
		m.split.SetInt("turns", 4)
		m.next.Append(toMesh, 4*splits)
		m.splitting.Count = 2 * splits
		m.splitting.Feed()
		m.next.Count += 4 * splits
	}
	m.leaves, m.next = m.next, m.leaves

	m.stats.Splits += splits
	m.stats.Merges += merges
	if !m.hurrying && splits+agreed[countLeaving] > 0 {
		m.calmAt = m.clock + bisection.MorphFrames
	}
	merging := merges+agreed[countLeaving] > 0
	steered := m.cutoff.Steer(moved, refused, merging, float64(m.leaves.Count)/float64(budget))
	return !steered && !merging && splits+agreed[countWaiting] == 0
}

// use readies a pass that reads the mailbox.
func (m *method) use(p *gpu.Program) {
	m.scene.Prepare()
	m.setUniforms(p)
	p.SetTexture("mailbox", m.mailbox.texture)
	p.SetTexture("busy", m.busyTexture)
}

// post runs a pass that fills the mailbox.
func (m *method) post(p *gpu.Program, from *feedback.Queue[leaf]) {
	m.mailbox.open()
	m.setUniforms(p)
	from.Whole.Bind()
	gl.DrawArrays(gl.POINTS, 0, int32(from.Count))
}

func (m *method) setUniforms(p *gpu.Program) {
	p.Use()
	p.SetInt("clock", m.clock)
	p.SetInt("salt", m.rounds)
	p.SetInt("mailboxBits", m.mailbox.bits)
	p.SetFloat("cutoff", float64(m.cutoff.Value))
	p.SetBool("instant", m.hurrying)
}
