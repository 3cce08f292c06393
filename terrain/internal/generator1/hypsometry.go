package generator1

import (
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/noise"
)

// A survey holds a field's values at points spread evenly over the planet, in rising order.
type survey []float32

func (b *builder) survey(f noise.Field) survey {
	points, program := icosphere.Spiral(1<<13), b.Compile(f).WithGradients(0)
	samples := make([]noise.Sample, len(points))
	parallel.Chunks(len(points), 1024, func(from, to int) { program.Eval(points[from:to], samples[from:to]) })
	values := make(survey, len(samples))
	for i, s := range samples {
		values[i] = s.Value
	}
	slices.Sort(values)
	return values
}

// quantile returns the value that a share of the planet lies below.
func (s survey) quantile(share float64) float64 { return float64(s[int(share*float64(len(s)-1))]) }

func (s survey) shareAbove(value float32) float64 {
	below, _ := slices.BinarySearch(s, value)
	return 1 - float64(below)/float64(len(s))
}

// hypsometry maps f to heights with a given distribution. A knot's X runs from −1 at the deepest point, through
// 0 at the shore, to 1 at the highest, in proportion to the area of sea or land.
func (b *builder) hypsometry(f noise.Field, knots ...noise.Knot) noise.Field {
	const apart = 1e-4 // keeps knots in order where there is next to no land or sea
	s, sea := b.survey(f), 1-b.land
	for i, k := range knots {
		share := portable.MulAdd(k.X, sea, sea)
		if k.X > 0 {
			share = portable.MulAdd(k.X, b.land, sea)
		}
		knots[i] = noise.Knot{X: s.quantile(share), Y: float64(k.Y * b.heightScale)}
		if i > 0 {
			knots[i].X = max(knots[i].X, knots[i-1].X+apart)
		}
	}
	return f.Curve(knots...).Tunable()
}

// level shifts the height so that the share of land lies above 0.
func (b *builder) level() {
	b.height = b.height.Plus(-b.survey(b.height).quantile(1 - b.land)).Tunable()
}
