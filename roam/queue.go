package roam

import (
	"math"
	"math/bits"
	"slices"
)

// Priorities are sorted into buckets, eight to each doubling, from 2⁻¹⁶ to 2¹⁶.
const (
	bucketsPerOctave = 8
	bucketCount      = 256
	bucketOfOne      = bucketCount / 2
)

func bucketOf(priority float64) int {
	const oneBits = 127 * bucketsPerOctave
	return min(max(int(math.Float32bits(float32(priority))>>20)-oneBits+bucketOfOne, 0), bucketCount-1)
}

// priorityOf returns the least priority in a bucket.
func priorityOf(bucket int) float64 {
	return float64(math.Float32frombits(uint32(bucket-bucketOfOne+127*bucketsPerOctave) << 20))
}

// The states of an entry that is in no bucket.
const (
	absent = -1
	idle   = -3 // its priority is below the queue's floor, where the order does not matter
	stale  = -2 // listed in queue.stale, to be given a priority
)

const none = -1

type entry struct {
	previous, next int32
	bucket         int16
}

// A queue orders numbered items by priority, in constant time, and knows when each priority must be renewed.
type queue struct {
	floor    int // the lowest bucket that is kept
	entries  []entry
	slacks   slacks
	fetched  int16 // only keeps the compiler from dropping a read
	heads    [bucketCount]int32
	occupied [bucketCount / 64]uint64
	stale    []int32 // may also list items that are no longer stale, or no longer exist
}

func (q *queue) grow() {
	q.entries, q.slacks.all = append(q.entries, entry{bucket: absent}), append(q.slacks.all, forever)
}

func (q *queue) holds(bucket int16) bool { return q.occupied[bucket/64]>>(bucket%64)&1 == 1 }

// drop takes an item out of the queue, if it is in it.
func (q *queue) drop(item int32) {
	e := q.entries[item]
	q.entries[item].bucket, q.slacks.all[item] = absent, forever
	if e.bucket < 0 {
		return
	}
	if e.next != none {
		q.entries[e.next].previous = e.previous
	}
	if e.previous != none {
		q.entries[e.previous].next = e.next
	} else if q.heads[e.bucket] = e.next; e.next == none {
		q.occupied[e.bucket/64] &^= 1 << (e.bucket % 64)
	}
}

// put enters an item that is in no bucket.
func (q *queue) put(item int32, bucket int, s slack) {
	if q.slacks.set(item, s); bucket < q.floor {
		q.entries[item].bucket = idle
		return
	}
	e := entry{none, none, int16(bucket)}
	if q.holds(e.bucket) {
		e.next = q.heads[bucket]
		q.entries[e.next].previous = item
	}
	q.entries[item], q.heads[bucket] = e, item
	q.occupied[bucket/64] |= 1 << (bucket % 64)
}

// refresh marks an item as needing a priority.
func (q *queue) refresh(item int32) {
	if q.entries[item].bucket != stale {
		q.drop(item)
		q.entries[item].bucket, q.stale = stale, append(q.stale, item)
	}
}

// takeStale returns up to n of the items that went stale last, each once, and leaves them absent. The slice is
// valid until the next refresh.
func (q *queue) takeStale(n int) []int32 {
	from := max(len(q.stale)-n, 0)
	items := q.stale[from:from]
	for _, item := range q.stale[from:] {
		if int(item) < len(q.entries) && q.entries[item].bucket == stale {
			q.entries[item].bucket, items = absent, append(items, item)
		}
	}
	q.stale = q.stale[:from]
	return items
}

// replaceByLast removes an item, and gives its number to the last one.
func (q *queue) replaceByLast(item int32) {
	last := int32(len(q.entries) - 1)
	q.drop(item)
	bucket, s := q.entries[last].bucket, q.slacks.get(last)
	q.drop(last)
	if bucket == stale {
		q.refresh(item)
	} else if bucket != absent {
		q.put(item, int(bucket), s)
	}
	q.entries, q.slacks.all = q.entries[:last], q.slacks.all[:last]
}

// spend takes a move of the camera, in metres and radians, out of every item's slack, and refreshes those that
// have none left.
func (q *queue) spend(travel, turn float32) {
	for group := range slices.Chunk(q.slacks.spend(travel, turn), fetchGroup) {
		for _, item := range group { // so that their cache misses overlap
			q.fetched += q.entries[item].bucket
		}
		for _, item := range group {
			q.refresh(item)
		}
	}
}

// highest returns the top bucket that holds an item, or none.
func (q *queue) highest() int {
	for word := len(q.occupied) - 1; word >= 0; word-- {
		if q.occupied[word] != 0 {
			return 64*word + bits.Len64(q.occupied[word]) - 1
		}
	}
	return none
}

// lowest returns the bottom bucket that holds an item, or bucketCount.
func (q *queue) lowest() int {
	for word, occupied := range q.occupied {
		if occupied != 0 {
			return 64*word + bits.TrailingZeros64(occupied)
		}
	}
	return bucketCount
}
