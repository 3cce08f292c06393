package tiles

import (
	"math"

	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/terrain/internal/generator2/flood"
)

// A Point is a position in texels from a tile's corner. Its methods convert each product, so that none is fused.
type Point struct{ X, Y float32 }

// Centre is that of the cell.
var Centre = Point{drainage.TileWidth / 2, drainage.TileHeight / 2}

func (p Point) add(q Point) Point               { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) sub(q Point) Point               { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(s float32) Point           { return Point{float32(p.X * s), float32(p.Y * s)} }
func (p Point) dot(q Point) float32             { return float32(p.X*q.X) + float32(p.Y*q.Y) }
func (p Point) left() Point                     { return Point{-p.Y, p.X} }
func (p Point) length() float32                 { return root(p.dot(p)) }
func (p Point) unit() Point                     { return p.times(1 / p.length()) }
func (p Point) toward(q Point, t float32) Point { return p.add(q.sub(p).times(t)) }

// nearestOn returns the share of the way along a segment to its nearest point, and the distance from there.
func (p Point) nearestOn(a, b Point) (along, distance float32) {
	d := b.sub(a)
	along = min(max(p.sub(a).dot(d)/(d.dot(d)+1e-9), 0), 1)
	return along, p.sub(a.toward(b, along)).length()
}

func root(x float32) float32      { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32       { return max(x, -x) }
func mix(a, b, t float32) float32 { return a + float32((b-a)*t) }

// rounded returns the nearest multiple of 1/steps to a positive number, as the atlas will hold it.
func rounded(x, steps float32) float32 { return float32(float32(int(float32(x*steps)+0.5)) / steps) }

func ease(t float32) float32 {
	t = min(max(t, 0), 1)
	return float32(t * t * (3 - t - t))
}

// side returns the offset from the centre to the middle of one of the cell's sides.
func side(k int) Point {
	step := drainage.Steps[k]
	return Point{float32(drainage.Spacing * (2*step[0] + step[1]) / 4), float32(drainage.RowSpacing * step[1] / 2)}
}

// outside returns the texels by which a point lies beyond the cell.
func outside(p Point) float32 {
	const rise = 0.75 * drainage.Spacing / drainage.RowSpacing
	x, y := abs(p.X-Centre.X), abs(p.Y-Centre.Y)
	return max(x, float32(x/2)+float32(y*rise)) - drainage.Spacing/2
}

// A raster covers a tile, row by row, with cells that are some texels wide.
type raster struct {
	cell, width, height int
	values              []float32
	arena               *arena
}

// centres yields the index and the middle of each cell.
func (r *raster) centres(yield func(int, Point) bool) {
	for y := range r.height {
		for x := range r.width {
			if !yield(y*r.width+x, Point{float32(x) + 0.5, float32(y) + 0.5}.times(float32(r.cell))) {
				return
			}
		}
	}
}

func (r *raster) centre(i int) Point {
	return Point{float32(i%r.width) + 0.5, float32(i/r.width) + 0.5}.times(float32(r.cell))
}

func (r *raster) indexOf(p Point) int {
	return min(max(int(p.Y)/r.cell, 0), r.height-1)*r.width + min(max(int(p.X)/r.cell, 0), r.width-1)
}

// before returns the last cell whose middle comes before a coordinate, and the share of the way to the next.
func (r *raster) before(x float32, cells int) (int, float32) {
	x = min(max(float32(x/float32(r.cell))-0.5, 0), float32(cells)-1.001)
	return int(x), x - float32(int(x))
}

// at interpolates between the four nearest cells.
func (r *raster) at(p Point) float32 {
	x, s := r.before(p.X, r.width)
	y, t := r.before(p.Y, r.height)
	v := r.values[y*r.width+x:]
	return mix(mix(v[0], v[1], s), mix(v[r.width], v[r.width+1], s), t)
}

// resampled does the same for each cell of another raster.
func (r *raster) resampled(cell int) raster {
	result, line := r.arena.raster(cell), make([]float32, r.width)
	columns, shares := make([]int, result.width), make([]float32, result.width)
	for x := range columns {
		columns[x], shares[x] = r.before(result.centre(x).X, r.width)
	}
	for first := 0; first < len(result.values); first += result.width {
		y, t := r.before(result.centre(first).Y, r.height)
		for x := range line {
			line[x] = mix(r.values[y*r.width+x], r.values[(y+1)*r.width+x], t)
		}
		for x, column := range columns {
			result.values[first+x] = mix(line[column], line[column+1], shares[x])
		}
	}
	return result
}

// spline interpolates as the kernels do, by a quadratic B-spline. The point must be over a cell from the edge.
func (r *raster) spline(p Point) float32 {
	p = p.times(1 / float32(r.cell))
	along := func(a, b, c, t float32) float32 { return mix(mix(a, b, (1+t)/2), mix(b, c, t/2), t) }
	var rows [3]float32
	for j := range rows {
		v := r.values[(int(p.Y)+j-1)*r.width+int(p.X)-1:]
		rows[j] = along(v[0], v[1], v[2], p.X-float32(int(p.X)))
	}
	return along(rows[0], rows[1], rows[2], p.Y-float32(int(p.Y)))
}

// wobble returns smooth noise from −1 to 1, which has one bump in each unit of a positive x.
func wobble(seed uint64, x float32) float32 {
	return mix(-1, 1, mix(flood.Uniform(seed, int(x)), flood.Uniform(seed, int(x)+1), ease(x-float32(int(x)))))
}

// addNoise adds noise within ±amplitude, with bumps as wide as some texels.
func (r *raster) addNoise(seed uint64, width int, amplitude float32) {
	defer func(used int) { r.arena.used = used }(r.arena.used)
	bumps := r.arena.raster(width)
	for i := range bumps.values {
		bumps.values[i] = mix(-amplitude, amplitude, flood.Uniform(seed+uint64(width), i))
	}
	for i, bump := range bumps.resampled(r.cell).values {
		r.values[i] += bump
	}
}
