package experiment

import (
	"cmp"
	"math"
	"slices"
)

// A Group is the rows of one flight over one world: those that can be compared.
type Group struct {
	Rows   []*Row
	Curves []Curve
}

// A Curve is a series's sound rows, in rising order of measured error: the 99th percentile of pixel error.
type Curve struct {
	Series string
	Rows   []*Row
}

// Groups divides the rows.
func (s *Summary) Groups() (groups []Group) {
	for i := range s.Rows {
		row := &s.Rows[i]
		last := &s.Rows[max(i-1, 0)]
		if i == 0 || last.World != row.World || last.Seed != row.Seed || last.Flight != row.Flight {
			groups = append(groups, Group{})
		}
		g := &groups[len(groups)-1]
		if g.Rows = append(g.Rows, row); len(g.Curves) == 0 || last.Series != row.Series {
			g.Curves = append(g.Curves, Curve{Series: row.Series})
		}
		if c := &g.Curves[len(g.Curves)-1]; row.Sound() && row.Error.P99 > 0 {
			c.Rows = append(c.Rows, row)
			slices.SortStableFunc(c.Rows, func(a, b *Row) int { return cmp.Compare(a.Error.P99, b.Error.P99) })
		}
	}
	return groups
}

// A Cost is what a series takes at some measured error.
type Cost struct {
	Series        string
	Frame, Update Estimate
	Triangles     Number
	Row           *Row // that was measured at that error, or nil if the cost is interpolated
}

// Cost returns the row's own.
func (r *Row) Cost() Cost { return Cost{r.Series, r.Frame.Estimate, r.Update.Estimate, r.Triangles, r} }

// SortCosts puts the shortest frame first, or without times the fewest triangles.
func SortCosts(costs []Cost) {
	slices.SortStableFunc(costs, func(a, b Cost) int {
		return cmp.Or(cmp.Compare(a.Frame.Mean, b.Frame.Mean), cmp.Compare(a.Triangles, b.Triangles))
	})
}

// Nearest returns the row whose measured error is nearest to one. The curve must have rows.
func (c Curve) Nearest(pixels Number) *Row {
	miss := func(r *Row) Number { return max(r.Error.P99/pixels, pixels/r.Error.P99) }
	return slices.MinFunc(c.Rows, func(a, b *Row) int { return cmp.Compare(miss(a), miss(b)) })
}

// At returns the cost of the row that was sought at a measured error. Without one, it interpolates between the two
// around that error, as a power law, and run by run so that the result has an interval. It never extrapolates.
func (c Curve) At(pixels Number) (cost Cost, reached bool) {
	if i := slices.IndexFunc(c.Rows, func(r *Row) bool { return r.Meets(pixels) }); i >= 0 {
		return c.Rows[i].Cost(), true
	}
	i := slices.IndexFunc(c.Rows, func(r *Row) bool { return r.Error.P99 >= pixels })
	if i < 0 || i == 0 && c.Rows[0].Error.P99 > pixels {
		return cost, false
	}
	a, b, share := c.Rows[max(i-1, 0)], c.Rows[i], 0.0
	if i > 0 {
		share = math.Log(float64(pixels/a.Error.P99)) / math.Log(float64(b.Error.P99/a.Error.P99))
	}
	mix := func(x, y Number) Number { return Number(math.Pow(float64(x), 1-share) * math.Pow(float64(y), share)) }
	mixRuns := func(x, y Times) Estimate {
		runs := make([]Number, len(x.Runs))
		for run := range runs {
			runs[run] = mix(x.Runs[run], y.Runs[run])
		}
		return estimate(runs)
	}
	return Cost{
		Series: c.Series, Frame: mixRuns(a.Frame, b.Frame), Update: mixRuns(a.Update, b.Update),
		Triangles: mix(a.Triangles, b.Triangles),
	}, true
}

// At returns the costs of the series that reach a measured error, cheapest first.
func (g *Group) At(pixels Number) (costs []Cost) {
	for _, c := range g.Curves {
		if cost, reached := c.At(pixels); reached {
			costs = append(costs, cost)
		}
	}
	SortCosts(costs)
	return costs
}

// Levels returns the measured errors to tabulate, in rising order, and the best for a verdict: the one that the most
// series reach. They are those that were sought, if any were.
func (g *Group) Levels() (levels []Number, best Number) {
	for _, r := range g.Rows {
		if r.AtError > 0 && !slices.Contains(levels, Number(r.AtError)) {
			levels = append(levels, Number(r.AtError))
		}
	}
	if slices.Sort(levels); levels == nil {
		return g.roundLevels()
	}
	return levels, slices.MaxFunc(levels, func(a, b Number) int { return len(g.At(a)) - len(g.At(b)) })
}

// roundLevels returns the powers of two that any series reaches, and the roundest error that the most reach. That is
// unknown if none has a range of errors.
func (g *Group) roundLevels() (levels []Number, best Number) {
	low, high := math.Inf(1), 0.0
	for _, c := range g.Curves {
		for _, r := range c.Rows {
			low, high = min(low, float64(r.Error.P99)), max(high, float64(r.Error.P99))
		}
	}
	if high == 0 {
		return nil, None()
	}
	var candidates []Number
	for x := math.Exp2(math.Ceil(math.Log2(low))); x <= high; x *= 2 {
		if candidates = append(candidates, Number(x)); len(g.At(Number(x))) > 0 {
			levels = append(levels, Number(x))
		}
	}
	for _, first := range []float64{1, 10} { // numbers of one digit, and then of two
		for decade := math.Floor(math.Log10(low)); decade <= math.Log10(high); decade++ {
			for digits := first; digits < 10*first; digits++ {
				candidates = append(candidates, Number(digits/(first*math.Pow(10, -decade))))
			}
		}
	}
	best, reach := None(), 0
	for _, x := range candidates {
		if n := len(g.At(x)); n > reach {
			best, reach = x, n
		}
	}
	if best.Known() && !slices.Contains(levels, best) {
		levels = append(levels, best)
		slices.Sort(levels)
	}
	return levels, best
}
