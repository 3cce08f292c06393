package roam

import (
	"image"
	"slices"
	"testing"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
)

var size = image.Pt(256, 144)

func TestBucketsHoldTheirPriorities(t *testing.T) {
	for priority := 1e-4; priority < 1e4; priority *= 1.013 {
		if b := bucketOf(priority); priority < priorityOf(b) || priority >= priorityOf(b+1) {
			t.Errorf("%g is in the bucket from %g to %g", priority, priorityOf(b), priorityOf(b+1))
		}
	}
	if priorityOf(bucketOfOne) != 1 || bucketOf(0) != 0 || bucketOf(1e30) != bucketCount-1 {
		t.Error("the buckets do not run from 0, through 1, to everything above")
	}
}

func TestChangesJoinIntoRanges(t *testing.T) {
	var c changes
	for _, element := range []int{3, changeBlock, 100 * changeBlock, 200 * changeBlock} {
		c.mark(element)
	}
	want := []lod.Range{{From: 0, To: 2 * changeBlock}, {From: 100 * changeBlock, To: 100*changeBlock + 5}}
	if got := c.take(nil, 100*changeBlock+5); !slices.Equal(got, want) || len(c.take(nil, 1<<20)) > 0 {
		t.Errorf("got %v, want %v and then nothing", got, want)
	}
}

// Judging every triangle afresh must find none that deferral has left much too coarse, and every link must lead back.
func TestDeferredPrioritiesMissNothing(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	for _, name := range []string{flight.Skim, flight.Walk, flight.Spin, flight.Descent} {
		r, poses := New(ground), flight.New(ground, name)
		for frame, pose := range poses[len(poses)-200:] {
			if r.Refine(pose.View(size), lod.Target{Error: 3}); frame%20 != 19 {
				continue
			}
			for i, l := range r.leaves {
				for side, other := range l.across {
					a, b := r.ends(edgeOf(i, side))
					c, d := r.ends(edgeOf(int(other), slices.Index(r.leaves[other].across[:], int32(i))))
					if a != d || b != c {
						t.Fatalf("%s, frame %d: edge %d of triangle %d does not match its neighbour's",
							name, frame, side, i)
					}
				}
				// What has only just entered the guard band, or was only just merged, may wait for an update.
				if r.metric.Guard = 0; r.splits.entries[i].bucket == stale {
					continue
				}
				if priority := r.rate(new(r.outlineOf(r.mesh.Triangles[i], l.bulge))).Priority; priority > 1.05 {
					t.Fatalf("%s, frame %d: triangle %d is left with the priority %g", name, frame, i, priority)
				}
			}
		}
	}
}

func edgeOf(leaf, index int) edge { return edge{int32(leaf), int32(index)} }
