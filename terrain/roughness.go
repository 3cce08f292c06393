package terrain

import (
	"math"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/parallel"
	"github.com/planet/planet/internal/portable"
)

// The size of a [Roughness] table.
const (
	RoughnessLevels  = 36 // edges from two radii, halving, to below a centimetre on the largest planet
	RoughnessClasses = 8  // evenly spaced in the square root of ruggedness
)

// Roughness says how far the ground strays from a straight edge. It is measured on the terrain itself, so it holds
// for any parameters. Methods of level of detail use it for the relief that lies between their samples.
type Roughness struct {
	// Ratio is the typical distance of the ground from the middle of an edge, over the edge's length. It is the
	// root mean square, raised where rare cliffs reach far beyond that.
	Ratio [RoughnessLevels][RoughnessClasses]float32
	// Longest is the length in metres of an edge of level 0.
	Longest float32
}

// Roughness returns the terrain's table. The first call takes some tens of milliseconds.
func (t *Terrain) Roughness() *Roughness { return t.roughness() }

// Deviation returns the typical distance in metres between the ground and the middle of an edge, given its length
// in metres and the ruggedness at its rougher end. The curve of the planet is not included.
func (r *Roughness) Deviation(length, ruggedness float32) float32 {
	// A float's bits are a piecewise linear logarithm, which is close enough and much cheaper than a true one.
	level := float32(int32(math.Float32bits(r.Longest/length))-127<<23) / (1 << 23)
	level = min(max(level, 0), RoughnessLevels-1.001)
	class := min(classOf(ruggedness), RoughnessClasses-1.001)
	l, c := int(level), int(class)
	at := func(row *[RoughnessClasses]float32) float32 { return row[c] + (row[c+1]-row[c])*(class-float32(c)) }
	coarse, fine := at(&r.Ratio[l]), at(&r.Ratio[l+1])
	return length * (coarse + (fine-coarse)*(level-float32(l)))
}

func classOf(ruggedness float32) float32 {
	return float32(math.Sqrt(float64(min(max(ruggedness, 0), 1)))) * (RoughnessClasses - 1)
}

func (t *Terrain) measureRoughness() *Roughness {
	r := &Roughness{Longest: float32(2 * t.Radius())}
	starts := t.startsByClass()
	parallel.Chunks(RoughnessClasses, 1, func(class, _ int) {
		for level, ratio := range t.deviationRatios(starts[class]) {
			r.Ratio[level][class] = ratio
		}
	})
	for level := range r.Ratio {
		row := &r.Ratio[level]
		for class := RoughnessClasses - 2; class >= 0; class-- {
			if len(starts[class]) == 0 {
				row[class] = row[class+1]
			}
		}
		for class := 1; class < RoughnessClasses; class++ {
			row[class] = max(row[class], row[class-1])
		}
	}
	return r
}

// startsByClass picks dry points of each class of ruggedness, from all over the planet.
func (t *Terrain) startsByClass() (starts [RoughnessClasses][]icosphere.Point) {
	const most = 256
	candidates := icosphere.Spiral(1 << 15)
	shapes := make([]Shape, len(candidates))
	parallel.Chunks(len(candidates), 1024, func(from, to int) { t.Shapes(candidates[from:to], shapes[from:to]) })
	for n := range candidates {
		i := n * 20251 % len(candidates) // a stride near the golden section, so that any prefix is spread out
		class := int(classOf(shapes[i].Ruggedness) + 0.5)
		if len(starts[class]) < most && (shapes[i].Height >= 0 || !t.HasSea()) {
			starts[class] = append(starts[class], candidates[i])
		}
	}
	return starts
}

// deviationRatios lays an edge from each start and halves it again and again. The middle of one edge is the end
// of the next, so a level costs one sample an edge.
func (t *Terrain) deviationRatios(starts []icosphere.Point) (ratios [RoughnessLevels]float32) {
	const (
		edges = 512
		tail  = 5 // the largest deviation counts as this many typical ones
	)
	if len(starts) == 0 {
		return ratios
	}
	from, to := make([]icosphere.Point, edges), make([]icosphere.Point, edges)
	for i, other := range icosphere.Spiral(edges) {
		from[i] = starts[i%len(starts)]
		sin, cos := portable.SinCos(2 * 180 / math.Pi)
		across := from[i].Unit().Cross(other.Unit()).Normalize()
		to[i] = icosphere.Toward(from[i].Unit().Mul(cos).Add(across.Mul(sin)))
	}
	near, far, middle := make([]Shape, edges), make([]Shape, edges), make([]Shape, edges)
	t.Shapes(from, near)
	t.Shapes(to, far)
	for level := range ratios {
		length := math.Ldexp(2*t.Radius(), -level)
		if length < 0.02 { // finer than this, rounding would pass for relief; the ground is smooth there
			ratios[level] = ratios[level-1] * 0.6
			continue
		}
		for i := range to {
			to[i] = icosphere.Midpoint(from[i], to[i])
		}
		t.Shapes(to, middle)
		var squares, largest float64
		for i := range middle {
			deviation := math.Abs(float64(middle[i].Height) - (float64(near[i].Height)+float64(far[i].Height))/2)
			squares, largest = squares+deviation*deviation, max(largest, deviation)
		}
		ratios[level] = float32(max(math.Sqrt(squares/edges), largest/tail) / length)
		far, middle = middle, far
	}
	return ratios
}
