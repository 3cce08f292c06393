package roam

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Every number is a small multiple of a power of two, so no sum is rounded.
func TestSlacksRunOutAsIfEachWereSpentInEveryUpdate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func(most int) float32 { return float32(random.IntN(most)) / 4096 }
	plain := make([]slack, 500)
	s := slacks{all: make([]slack, len(plain))}
	renew := func(item int32) {
		plain[item] = slack{number(1000), float32(random.IntN(4))}
		s.set(item, plain[item])
	}
	for item := range plain {
		renew(int32(item))
	}
	for update := range 2000 {
		m := move{number(8), number(1 + update%50)}
		var want []int32
		for item := range plain {
			if plain[item] = plain[item].after(m); plain[item].left < 0 {
				want = append(want, int32(item))
			}
		}
		if got := slices.Compact(slices.Sorted(slices.Values(s.spend(m.travel, m.turn)))); !slices.Equal(got, want) {
			t.Fatalf("in update %d the spent ones are %v, not %v", update, got, want)
		}
		for _, item := range append(want, random.Int32N(int32(len(plain)))) {
			renew(item)
		}
	}
}
