package patch

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planet/planet/lod"
)

func TestGrowingLosesNoWrite(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var m mover
	var vertices, plain []lod.Vertex
	for step := range 2000 {
		more := 1 + random.IntN(20)
		vertices, plain = m.extend(vertices, more, step%300 < 250), append(plain, make([]lod.Vertex, more)...)
		written := lod.Range{From: random.IntN(len(plain))}
		written.To = min(written.From+random.IntN(50), len(plain))
		for i := written.From; i < written.To; i++ {
			vertices[i].Height, plain[i].Height = float32(step), float32(step)
		}
		if m.follow(vertices, written); !slices.Equal(vertices, plain) {
			t.Fatalf("the vertices are wrong after step %d", step)
		}
	}
}
