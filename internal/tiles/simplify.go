package tiles

// The grid is simplified to a right-triangulated irregular network (Evans, Kirkpatrick and Townsend, 2001). Each node
// is the middle of a hypotenuse that two triangles share. It may be a vertex only if both their apexes are, and then
// the mesh has no cracks.

// coarsest is the side in cells of the largest square that is left whole. At zoom 0 its diagonal sags by a fifth of
// the geometric error, and at each further zoom by half as much of it.
const coarsest = 4

// A mesh has its vertices in the order of their first use, as the format needs, and counter-clockwise triangles.
type mesh struct {
	vertices []node
	corners  []uint16 // three for each triangle
}

type selection [cells + 1][cells + 1]bool // by row and column

// simplify leaves out the nodes that lie within some metres of their hypotenuse. It keeps the whole border, so that
// neighbours have the same vertices there.
func simplify(s *surface, metres float32) *mesh {
	kept, count := selectNodes(s, metres)
	m := &mesh{make([]node, 0, count), make([]uint16, 0, 6*count)}
	var numbers [cells + 1][cells + 1]uint16 // from 1
	corner := func(n node) uint16 {
		if numbers[n.y][n.x] == 0 {
			m.vertices = append(m.vertices, n)
			numbers[n.y][n.x] = uint16(len(m.vertices))
		}
		return numbers[n.y][n.x] - 1
	}
	var visit func(a, b, apex node)
	visit = func(a, b, apex node) {
		if middle := (node{(a.x + b.x) / 2, (a.y + b.y) / 2}); (a.x+b.x)%2 == 0 && kept[middle.y][middle.x] {
			visit(apex, a, middle)
			visit(b, apex, middle)
		} else {
			m.corners = append(m.corners, corner(a), corner(b), corner(apex))
		}
	}
	visit(node{0, 0}, node{cells, cells}, node{0, cells})
	visit(node{cells, cells}, node{0, 0}, node{cells, 0})
	return m
}

// selectNodes goes from the finest nodes to the coarsest, so that each knows whether a finer one needs it.
func selectNodes(s *surface, metres float32) (kept *selection, count int) {
	kept = new(selection)
	// consider takes a node, and the step from it to an end of its hypotenuse.
	consider := func(x, y, dx, dy int) {
		miss := (s.height(node{x - dx, y - dy})+s.height(node{x + dx, y + dy}))/2 - s.height(node{x, y})
		if !kept[y][x] && miss <= metres && miss >= -metres && x%cells != 0 && y%cells != 0 {
			return
		}
		kept[y][x], count = true, count+1
		for _, apex := range [2]node{{x - dy, y + dx}, {x + dy, y - dx}} {
			if uint(apex.x) <= cells && uint(apex.y) <= cells {
				kept[apex.y][apex.x] = true
			}
		}
	}
	for half := 1; half < coarsest; half *= 2 {
		for line := 0; line <= cells; line += 2 * half { // the sides of squares
			for along := half; along < cells; along += 2 * half {
				consider(along, line, half, 0)
				consider(line, along, 0, half)
			}
		}
		for row := range cells / (2 * half) { // their centres, where the diagonals alternate
			for column := range cells / (2 * half) {
				consider((2*column+1)*half, (2*row+1)*half, half, half-2*half*((row+column)%2))
			}
		}
	}
	for y := 0; y <= cells; y += coarsest {
		for x := 0; x <= cells; x += coarsest {
			kept[y][x], count = true, count+1
		}
	}
	return kept, count
}
