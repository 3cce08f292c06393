package noise

import "math"

// A network is a directed graph with capacities. Edge e has its reverse at e^1.
type network struct {
	leaving [][]int // edges, by node
	edges   []networkEdge
}

type networkEdge struct{ to, room int }

const (
	source, sink = 0, 1
	unlimited    = math.MaxInt32
)

func newNetwork() *network { return &network{leaving: make([][]int, 2)} }

func (n *network) addNode() int {
	n.leaving = append(n.leaving, nil)
	return len(n.leaving) - 1
}

func (n *network) addEdge(from, to, capacity int) {
	n.leaving[from], n.leaving[to] = append(n.leaving[from], len(n.edges)), append(n.leaving[to], len(n.edges)+1)
	n.edges = append(n.edges, networkEdge{to, capacity}, networkEdge{from, 0})
}

// minimumCut reports, by node, whether it is on the source's side of the cheapest cut (Ford and Fulkerson, 1956).
func (n *network) minimumCut() []bool {
	reached := make([]bool, len(n.leaving))
	for n.push(source, unlimited, reached) > 0 {
		clear(reached)
	}
	return reached
}

// push sends up to some flow along one path to the sink, and returns how much.
func (n *network) push(node, flow int, reached []bool) int {
	if node == sink {
		return flow
	}
	reached[node] = true
	for _, e := range n.leaving[node] {
		if edge := n.edges[e]; edge.room > 0 && !reached[edge.to] {
			if sent := n.push(edge.to, min(flow, edge.room), reached); sent > 0 {
				n.edges[e].room -= sent
				n.edges[e^1].room += sent
				return sent
			}
		}
	}
	return 0
}
