package drainage

import (
	"slices"
	"testing"
)

func TestNeighboursAreTheNearestNodesInTurn(t *testing.T) {
	g := NewGrid(9)
	closeness := func(a, b int32) float32 {
		p, q := g.Directions[a], g.Directions[b]
		return p[0]*q[0] + p[1]*q[1] + p[2]*q[2]
	}
	if len(g.Directions) != 10*9*9+2 {
		t.Fatalf("there are %d nodes", len(g.Directions))
	}
	for node := int32(Pentagons); int(node) < len(g.Directions); node++ {
		ring, farthest := g.Neighbours[node], float32(1)
		for k, a := range ring {
			p, q, r := g.Directions[node], g.Directions[a], g.Directions[ring[(k+1)%6]]
			turn := p[0]*(q[1]*r[2]-q[2]*r[1]) + p[1]*(q[2]*r[0]-q[0]*r[2]) + p[2]*(q[0]*r[1]-q[1]*r[0])
			if farthest = min(farthest, closeness(node, a)); turn <= 0 {
				t.Fatalf("the ring of node %d is not counter-clockwise", node)
			}
		}
		for other := range int32(len(g.Directions)) {
			if other != node && closeness(node, other) > farthest && !slices.Contains(ring[:], other) {
				t.Fatalf("node %d is nearer to %d than one of its ring", other, node)
			}
		}
	}
}
