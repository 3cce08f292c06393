// Package gridsize fits the grids of patch and tess to a budget.
package gridsize

// Side returns the number of cells along the edge of a triangular grid: the largest power of two from least to most
// at which a budget of triangles still holds enough grids.
func Side(budget, enough, least, most int) int {
	side := most
	for side > least && enough*side*side > budget {
		side /= 2
	}
	return side
}
