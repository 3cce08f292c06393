package generator2

import (
	"math"
	"slices"

	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/terrain/internal/generator2/flood"
)

// A router finds the receivers, by flooding the land from the sea and from closed basins.
type router struct {
	*planet
	surface []float32 // the heights that water runs down
	states  []state
	inlets  []uint8
	queue   *flood.Queue
}

type state uint8

const (
	waiting state = iota
	queued
	drained
	barred
)

func (p *planet) newRouter() *router {
	n := len(p.heights)
	return &router{p, make([]float32, n), make([]state, n), make([]uint8, n), flood.NewQueue(n, 1<<15, -1000, 9000)}
}

func (r *router) route() {
	r.eachNode(func(node int32) {
		r.receivers[node], r.states[node], r.inlets[node] = noValleys, waiting, 0
		if node < drainage.Pentagons {
			r.states[node] = barred
		} else if r.heights[node] < shelfEdge {
			r.states[node] = drained
		}
		// Without this, rivers would cross plains in straight lines.
		r.surface[node] += float32(r.knolls[node] * min(abs(r.surface[node]), 70))
	})
	isDrained := func(node int32) bool { return r.states[node] == drained }
	for node := range int32(len(r.states)) {
		if r.states[node] == waiting &&
			(r.isBasin(node) || slices.ContainsFunc(r.grid.Neighbours[node][:], isDrained)) {
			r.push(node)
		}
	}
	r.order = r.order[:0]
	for node, ok := r.queue.Pop(); ok; node, ok = r.queue.Pop() {
		receiver := r.receiverOf(node)
		if receiver == noValleys {
			r.states[node] = waiting
			continue
		}
		if receiver >= 0 {
			r.inlets[receiver]++
		}
		r.states[node], r.receivers[node], r.order = drained, receiver, append(r.order, node)
		for _, other := range &r.grid.Neighbours[node] {
			if r.states[other] == waiting {
				r.push(other)
			}
		}
	}
}

func abs(x float32) float32 { return max(x, -x) }

func (r *router) push(node int32) {
	r.states[node] = queued
	r.queue.Push(node, r.surface[node])
}

// receiverOf returns the neighbour that is steepest below a node, each weighted by chance, among those that have an
// inlet to spare.
func (r *router) receiverOf(node int32) int32 {
	if r.isBasin(node) {
		return closedBasin
	}
	ring := &r.grid.Neighbours[node]
	receiver, best, chances := int32(noValleys), math.Inf(-1), r.word(routeDraw, int(node))
	for k, other := range ring {
		if r.states[other] != drained || r.inlets[other] >= 2 && r.receivers[other] != noValleys {
			continue
		}
		weight := float64(chances>>(8*k)&255 + 50)
		weight *= weight
		if next := r.receivers[other]; next == ring[(k+1)%6] || next == ring[(k+5)%6] {
			weight /= 40 // rivers seldom double back
		}
		slope := float64(r.surface[node] - r.surface[other])
		if slope > 0 {
			slope *= weight
		} else {
			slope = (slope - 1) / weight
		}
		if slope > best {
			receiver, best = other, slope
		}
	}
	return receiver
}

// isBasin reports whether a node is the bottom of a hollow that is too dry to fill and spill over.
func (p *planet) isBasin(node int32) bool {
	return p.moisture[node] < 0.2 && p.ranks[node] > 0.1 && p.chance(basinDraw, int(node)) < 0.16 &&
		!slices.ContainsFunc(p.grid.Neighbours[node][:], func(n int32) bool { return p.ranks[n] <= p.ranks[node] })
}
