package noise

import (
	"math/rand/v2"
	"testing"
)

func TestTheMinimumCutIsThatOfBruteForce(t *testing.T) {
	const nodes = 8
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var capacities [nodes][nodes]int
		n := newNetwork()
		for range nodes - 2 {
			n.addNode()
		}
		for range 20 {
			from, to, capacity := random.IntN(nodes), random.IntN(nodes), random.IntN(10)
			capacities[from][to] += capacity
			n.addEdge(from, to, capacity)
		}
		cost := func(joined func(int) bool) (sum int) {
			for i := range nodes * nodes {
				if joined(i/nodes) && !joined(i%nodes) {
					sum += capacities[i/nodes][i%nodes]
				}
			}
			return sum
		}
		cheapest := unlimited
		for sides := 1 << source; sides < 1<<nodes; sides += 4 {
			cheapest = min(cheapest, cost(func(node int) bool { return sides>>node&1 == 1 }))
		}
		joined := n.minimumCut()
		got := cost(func(node int) bool { return joined[node] })
		if got != cheapest || !joined[source] || joined[sink] {
			t.Fatalf("the cut %v of %v costs %d, not %d", joined, capacities, got, cheapest)
		}
	}
}
