// Package flood has the queue of a priority flood (Barnes, Lehman and Mulla 2014), and the random numbers that vary
// its course.
package flood

import "math/bits"

// A Queue gives out nodes from the lowest, by heights that are rounded to steps. It holds a node at most once.
type Queue struct {
	lowest, perMetre float32
	heads, next      []int32  // a list of nodes for each step
	filled           []uint64 // a bit for each list that is not empty
	cursor           int      // no earlier word of filled has a bit
}

// NewQueue returns a queue for some nodes. Heights beyond the range count as its ends.
func NewQueue(nodes, steps int, lowest, highest float32) *Queue {
	return &Queue{
		lowest: lowest, perMetre: float32(steps) / (highest - lowest),
		heads: make([]int32, steps), next: make([]int32, nodes), filled: make([]uint64, (steps+63)/64),
	}
}

// Push adds a node.
func (q *Queue) Push(node int32, height float32) {
	step := min(max(int((height-q.lowest)*q.perMetre), 0), len(q.heads)-1)
	q.next[node], q.heads[step] = q.heads[step], node+1
	q.filled[step/64] |= 1 << (step % 64)
	q.cursor = min(q.cursor, step/64)
}

// Pop removes a lowest node, if there is any.
func (q *Queue) Pop() (node int32, ok bool) {
	for ; q.cursor < len(q.filled); q.cursor++ {
		if word := q.filled[q.cursor]; word != 0 {
			step := 64*q.cursor + bits.TrailingZeros64(word)
			node = q.heads[step] - 1
			if q.heads[step] = q.next[node]; q.heads[step] == 0 {
				q.filled[q.cursor] &= word - 1
			}
			return node, true
		}
	}
	return 0, false
}

// Hash scrambles a seed and a number, by the finaliser of SplitMix64.
func Hash(seed uint64, n int) uint64 {
	x := seed + uint64(n+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uniform returns the nth number of a seed, from 0 to 1.
func Uniform(seed uint64, n int) float32 { return float32(float32(Hash(seed, n)>>40) / (1 << 24)) }
