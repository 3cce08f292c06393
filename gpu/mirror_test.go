package gpu_test

import (
	"slices"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/lod"
)

func TestAMirrorFollowsScatteredChangesInFewCalls(t *testing.T) {
	context := gputest.Context(t)
	mirror := gputest.Kept(gpu.NewMirror[int32](context))(t)
	elements := make([]int32, 10000)
	mirror.Follow(elements, nil)
	var changed []lod.Range
	for i := 0; i < len(elements)/2; i += 50 {
		elements[i], changed = int32(i+1), append(changed, lod.Range{From: i, To: i + 1})
	}
	before := context.Calls()
	bytes := mirror.Follow(elements, changed)
	if calls := context.Calls().Sub(before); calls.Waits > 0 || calls.Uploads > 13 || bytes > 4*len(elements)/2 {
		t.Errorf("%d changes take %+v and %d bytes", len(changed), calls, bytes)
	}
	got := make([]int32, len(elements))
	if mirror.Read(0, got); !slices.Equal(got, elements) {
		t.Error("the buffer differs from the slice")
	}
}
