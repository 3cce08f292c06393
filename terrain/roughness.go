package terrain

import (
	"math"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/system/parallel"
)

// The size of a [Roughness] table.
const (
	RoughnessLevels  = 36 // edges from two radii, halving, to below a centimetre on the largest planet
	RoughnessClasses = 8  // evenly spaced in the square root of ruggedness
)

// surveyEdges is the number of edges measured for each entry of the table.
const surveyEdges = 1024

// Roughness says how far the ground strays from a straight edge. It is measured on the terrain itself, so it holds
// for any parameters. Methods of level of detail use it for the relief that lies between their samples.
type Roughness struct {
	// Ratio is the typical distance of the ground from the middle of an edge, over the edge's length. It is the
	// root mean square, raised where rare cliffs reach far beyond that.
	Ratio [RoughnessLevels][RoughnessClasses]float32
	// Longest is the length in metres of an edge of level 0.
	Longest float32
}

// Roughness returns the terrain's table. The first call takes about a fifth of a second of one core.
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
	const candidates = 1 << 15
	r := t.roughnessAmong(icosphere.Spiral(candidates))
	for _, inlay := range t.inlays {
		// Few of those points or none lie in regional data, or on its skirt.
		r.raiseTo(t.roughnessAmong(inlay.Spread(candidates/2, 0)))
		r.raiseTo(t.roughnessAmong(inlay.Spread(candidates/4, inlay.Skirt)))
		width, height := inlay.Size()
		r.allowFor(min(width, height)+inlay.Skirt,
			inlay.Rise+(inlay.Range().Max-inlay.Range().Min)*t.params.Layers.Relief/2)
	}
	return r
}

func (r *Roughness) raiseTo(other *Roughness) {
	for level := range r.Ratio {
		for class, ratio := range other.Ratio[level] {
			r.Ratio[level][class] = max(r.Ratio[level][class], ratio)
		}
	}
}

// allowFor makes room for one landform with a width and a height in metres. It is too rare to be measured, yet fits
// between the ends of any longer edge unseen.
func (r *Roughness) allowFor(width, height float64) {
	const tallest = 4 // deviations
	for level := range r.Ratio {
		for class, ratio := range r.Ratio[level] {
			if length := math.Ldexp(float64(r.Longest), -level); length >= width {
				r.Ratio[level][class] = max(ratio, float32(height/tallest/length))
			}
		}
	}
}

// roughnessAmong measures the edges that leave some of the points.
func (t *Terrain) roughnessAmong(points []icosphere.Point) *Roughness {
	r := &Roughness{Longest: float32(2 * t.Radius())}
	starts := t.startsByClass(points)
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
	if t.params.Layers.Stones > 0 {
		r.allowFor(2, 1.2) // a lone boulder
	}
	return r
}

// startsByClass picks dry points of each class of ruggedness. The number of candidates is a power of two.
func (t *Terrain) startsByClass(candidates []icosphere.Point) (starts [RoughnessClasses][]icosphere.Point) {
	shapes := make([]Shape, len(candidates))
	parallel.Chunks(len(candidates), 1024, func(from, to int) { t.Shapes(candidates[from:to], shapes[from:to]) })
	for n := range candidates {
		i := n * 20251 % len(candidates) // a stride near the golden section, so that any prefix is spread out
		class := int(classOf(shapes[i].Ruggedness) + 0.5)
		if len(starts[class]) < surveyEdges && (shapes[i].Height >= 0 || !t.HasSea()) {
			starts[class] = append(starts[class], candidates[i])
		}
	}
	return starts
}

// deviationRatios returns the table's column for the edges that leave some points.
func (t *Terrain) deviationRatios(starts []icosphere.Point) (ratios [RoughnessLevels]float32) {
	const (
		shortest = 0.02 // metres; finer than this, rounding would pass for relief, and the ground is smooth
		stops    = 3    // points looked at on each edge: at a half, a quarter and an eighth of the way
		rarest   = 4    // deviations, about one in a thousand, whose mean stands for the rare cliffs
		tail     = 4.5  // that mean counts as this many typical deviations
	)
	if len(starts) == 0 {
		return ratios
	}
	levels := min(int(math.Log2(2*t.Radius()/shortest))+1, RoughnessLevels)
	climbs := t.climbs(starts, levels+stops)
	typical, cliffs := make([]float64, levels), make([]float64, levels)
	for level := range levels {
		var squares float64
		var largest [rarest]float64 // in rising order
		for i, whole := range climbs[level] {
			for stop := 1; stop <= stops; stop++ {
				deviation := math.Abs(climbs[level+stop][i] - whole/float64(int(1)<<stop))
				if stop == 1 {
					squares += deviation * deviation
				}
				if deviation > largest[0] {
					largest[0] = deviation
					slices.Sort(largest[:])
				}
			}
		}
		length := math.Ldexp(2*t.Radius(), -level)
		typical[level] = math.Sqrt(squares/surveyEdges) / length
		for _, deviation := range largest {
			cliffs[level] += deviation / (rarest * tail * length)
		}
	}
	for level := range ratios {
		if level >= levels {
			ratios[level] = ratios[level-1] * 0.6
			continue
		}
		// So few cliffs are a matter of luck, which the levels on both sides even out.
		around := (cliffs[max(level-1, 0)] + cliffs[level] + cliffs[min(level+1, levels-1)]) / 3
		ratios[level] = float32(max(typical[level], around))
	}
	return ratios
}

// climbs lays edges from the starts and halves them again and again. It returns, by level and edge, the metres by
// which the far end lies above the start. The middle of one edge is the end of the next.
func (t *Terrain) climbs(starts []icosphere.Point, levels int) [][]float64 {
	from, to := make([]icosphere.Point, surveyEdges), make([]icosphere.Point, surveyEdges)
	sin, cos := portable.SinCos(2 * 180 / math.Pi)
	for i, other := range icosphere.Spiral(surveyEdges) {
		from[i] = starts[i%len(starts)]
		across := from[i].Unit().Cross(other.Unit()).Normalize()
		to[i] = icosphere.Toward(from[i].Unit().Mul(cos).Add(across.Mul(sin)))
	}
	near, far, climbs := make([]Shape, surveyEdges), make([]Shape, surveyEdges), make([][]float64, levels)
	t.Shapes(from, near)
	for level := range climbs {
		t.Shapes(to, far)
		climbs[level] = make([]float64, surveyEdges)
		for i := range to {
			climbs[level][i], to[i] = float64(far[i].Height)-float64(near[i].Height), icosphere.Midpoint(from[i], to[i])
		}
	}
	return climbs
}
