package noise

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

const earthRadius = 6371e3

// layers builds one field of every kind, from a wavelength down to an eighth of it, with slopes near 0.3.
func layers(g *Graph, wavelength float64) map[string]Field {
	o := Octaves{Name: "test", Longest: wavelength, Shortest: wavelength / 8, Amplitude: wavelength / 10, Gain: 0.5}
	unitless := func(name string) Field {
		return g.FBM(Octaves{Name: name, Longest: wavelength, Shortest: wavelength, Amplitude: 1, Gain: 0.5})
	}
	x, y, z := unitless("x"), unitless("y"), unitless("z")
	masked := o
	masked.Mask = x.Step(0, 0.3)
	fields := map[string]Field{
		"fbm":        g.FBM(o),
		"masked":     g.FBM(masked),
		"ridged":     g.Ridged(Fractal{Octaves: o}, Ridges{Offset: 0.7, Feedback: 2, Rounding: 0.1}),
		"warped":     g.Sum(Fractal{Octaves: o, Domain: g.Warp(Vector{x, y, z}.Mul(g.Constant(wavelength / 4)))}),
		"billow":     g.Billow(Fractal{Octaves: o}, 0.1),
		"root":       x.Square().Plus(0.5).InverseRoot().Times(wavelength / 10),
		"where":      g.FBM(o).Where(y.Step(0, 0.3)).Add(g.Hills(o).Height).Where(z.Step(-0.1, 0.2)),
		"arithmetic": x.Fold(0.1).Mix(y.Ramp(0.1), z.Step(0.3, -0.3)).Limit(0.02, 0.3, 0.1).Times(wavelength),
		"curve":      x.Curve(Knot{-0.3, -1}, Knot{0, 0}, Knot{0.1, 0.1}, Knot{0.4, -0.5}).Times(wavelength / 10),
	}
	for _, basis := range []Basis{Simplex, Perlin, OpenSimplex} {
		fields[basis.String()] = g.Sum(Fractal{Octaves: o, Basis: basis, Lacunarity: 1.9})
	}
	stripes := Stripes{Octaves: o, PerCell: 1, Disorder: 0.5}
	fields["stripes"], _ = g.Stripes(stripes, Vector{x.Plus(1), y, g.Up()[2]})
	hills := g.Hills(o)
	fields["hills"] = hills.Height
	stripes.Shortest = wavelength / 2
	fields["gullies"], _ = g.Erode(hills, Gullies{Stripes: stripes, Level: y, Flat: 0.3, Rounding: 0.5, Branching: 1})
	scatter := Scatter{Octaves: o, Density: 0.8, Wobble: z}
	fields["craters"], _ = g.Craters(scatter, 0.7)
	fields["stones"], _ = g.Stones(scatter)
	cones, _ := g.Cones(scatter)
	fields["cones"] = cones.Height
	return fields
}

func randomPoints(n int) []icosphere.Point {
	random := rand.New(rand.NewPCG(1, 2))
	points := make([]icosphere.Point, n)
	for i := range points {
		points[i] = icosphere.Toward(mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
	}
	return points
}

func eval(p *Program, points []icosphere.Point) []Sample {
	samples := make([]Sample, len(points))
	p.Eval(points, samples)
	return samples
}

func slope(s Sample, along mgl64.Vec3) float64 {
	return along.Dot(mgl64.Vec3{float64(s.Gradient[0]), float64(s.Gradient[1]), float64(s.Gradient[2])})
}

func TestKernelsGiveTheSameBits(t *testing.T) {
	bits := func(s Sample) [4]uint32 {
		g := s.Gradient
		return [4]uint32{
			math.Float32bits(s.Value), math.Float32bits(g[0]), math.Float32bits(g[1]), math.Float32bits(g[2]),
		}
	}
	points := randomPoints(1003)
	for _, wavelength := range []float64{1e6, 0.4} {
		g := NewGraph(7, earthRadius)
		for name, field := range layers(g, wavelength) {
			program := g.Compile(field)
			want := eval(program.Using(Scalar), points)
			for _, k := range Kernels() {
				batched, values := eval(program.Using(k), points), eval(program.Using(k).WithGradients(0), points)
				for i := range points {
					if bits(values[i]) != bits(Sample{Value: want[i].Value}) {
						t.Fatalf("%s on %v at point %d: %v without gradients, want %v", name, k, i, values[i], want[i])
					}
					alone := eval(program.Using(k), points[i:i+1])[0]
					if bits(batched[i]) != bits(want[i]) || bits(alone) != bits(want[i]) {
						t.Fatalf("%s on %v at point %d: %v in a batch and %v alone, want %v",
							name, k, i, batched[i], alone, want[i])
					}
				}
			}
		}
	}
}

// A walk in small steps crosses the borders of many cells. Each step must rise by what the gradients at its
// ends predict, which fails for a wrong gradient, a jump, or stairs from lost precision.
func TestGradientsPredictEachStep(t *testing.T) {
	for _, world := range []struct{ radius, wavelength float64 }{
		{earthRadius, 2e6}, {earthRadius, 0.4}, {1e3, 10}, {7e7, 5},
	} {
		const steps = 40000
		length := world.wavelength / 8 / 400
		points, headings := make([]icosphere.Point, steps), make([]mgl64.Vec3, steps)
		start := icosphere.At(35, 45)
		for i := range points {
			points[i] = start.Travel(60, mgl64.RadToDeg(float64(i)*length/world.radius))
			headings[i] = start.Travel(60, 90+mgl64.RadToDeg(float64(i)*length/world.radius)).Unit()
		}
		g := NewGraph(3, world.radius)
		for name, field := range layers(g, world.wavelength) {
			samples := eval(g.Compile(field), points)
			var misses, slopes []float64
			for i := 1; i < steps; i++ {
				measured := float64(samples[i].Value-samples[i-1].Value) / length
				predicted := (slope(samples[i], headings[i]) + slope(samples[i-1], headings[i-1])) / 2
				misses, slopes = append(misses, math.Abs(measured-predicted)), append(slopes, math.Abs(measured))
			}
			slices.Sort(misses)
			steepest := slices.Max(slopes)
			if steepest < 0.05 || misses[steps*95/100] > 0.005*steepest || misses[steps-2] > 0.25*steepest {
				t.Errorf("%s in %v: slopes reach %.3g; gradients miss by %.3g at the 95th percentile and %.3g at worst",
					name, world, steepest, misses[steps*95/100], misses[steps-2])
			}
		}
	}
}

func TestBoundsHold(t *testing.T) {
	points := randomPoints(100_000)
	g := NewGraph(-1, earthRadius)
	for name, field := range layers(g, 1e4) {
		bounds := field.Bounds()
		rounding := 1e-6 * (bounds.Max - bounds.Min)
		for i, s := range eval(g.Compile(field), points) {
			if v := float64(s.Value); !(v >= bounds.Min-rounding && v <= bounds.Max+rounding) {
				t.Fatalf("%s is %v at point %d, outside %v", name, v, i, bounds)
			}
		}
	}
}

func TestOneOctaveOfEachBasis(t *testing.T) {
	points := randomPoints(1_000_000)
	for basis, wantRMS := range map[Basis]float64{Simplex: 0.21, Perlin: 0.13, OpenSimplex: 0.31} {
		g := NewGraph(5, earthRadius)
		f := g.Sum(Fractal{
			Octaves: Octaves{Longest: 100, Shortest: 100, Amplitude: 1, Gain: 1}, Basis: basis, Lacunarity: 2,
		})
		var sum, squares, largest float64
		for _, s := range eval(g.Compile(f), points) {
			v := float64(s.Value)
			sum, squares, largest = sum+v, squares+v*v, max(largest, math.Abs(v))
		}
		mean, rms := sum/float64(len(points)), math.Sqrt(squares/float64(len(points)))
		if math.Abs(mean) > 0.002 || math.Abs(rms-wantRMS) > 0.01 || largest > 1 {
			t.Errorf("%v has mean %.4f, RMS %.3f and reaches %.3f", basis, mean, rms, largest)
		}
	}
}

func TestSeedsAreUncorrelated(t *testing.T) {
	points := randomPoints(20_000)
	seeds := []int64{0, 1, 2, -1, 1 << 32, 1<<53 + 1, 1 << 53, math.MaxInt64, math.MinInt64}
	var all [][]Sample
	for _, seed := range seeds {
		g := NewGraph(seed, earthRadius)
		all = append(all, eval(g.Compile(g.FBM(Octaves{Longest: 1e4, Shortest: 5e3, Amplitude: 1, Gain: 0.5})), points))
	}
	for i := range all {
		for j := range i {
			var product, squares float64
			for n := range points {
				product += float64(all[i][n].Value * all[j][n].Value)
				squares += float64(all[i][n].Value * all[i][n].Value)
			}
			if r := product / squares; math.Abs(r) > 0.03 { // four standard errors
				t.Errorf("seeds %d and %d have correlation %.3f", seeds[i], seeds[j], r)
			}
		}
	}
}

func TestShaderSourceServesAllSeedsAndTunings(t *testing.T) {
	shader := func(seed int64, tuning float64) Shader {
		g := NewGraph(seed, earthRadius)
		f := g.FBM(Octaves{Longest: earthRadius, Shortest: 1, Amplitude: tuning, Gain: 0.5, Tunable: true})
		return g.Compile(f.Plus(tuning).Tunable()).Shader()
	}
	if a, b := shader(1, 3), shader(2, 5); a.Source != b.Source || *a.Words == *b.Words {
		t.Error("two worlds should share their source and differ in their words")
	}
}

func BenchmarkOctave(b *testing.B) {
	const octaves = 16
	g := NewGraph(1, earthRadius)
	program := g.Compile(g.FBM(Octaves{Longest: 1 << octaves, Shortest: 2, Amplitude: 1, Gain: 0.5}))
	points, samples := randomPoints(1024), make([]Sample, 1024)
	for _, k := range Kernels() {
		b.Run(k.String(), func(b *testing.B) {
			p := program.Using(k)
			for b.Loop() {
				p.Eval(points, samples)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(points)*octaves), "ns/octave")
		})
	}
}

func TestWithoutDropsOnlyTheFinerOctaves(t *testing.T) {
	g, points := NewGraph(1, earthRadius), randomPoints(200)
	program := func(shortest float64) *Program {
		fbm := g.FBM(Octaves{
			Name: "test", Longest: 61e3, Shortest: shortest, Amplitude: 100, Gain: 0.5, Mask: g.Up()[2].Step(0, 1),
		})
		return g.Compile(fbm.Mul(g.Resolved(1)))
	}
	if !slices.Equal(eval(program(1).Without(800), points), eval(program(950), points)) {
		t.Error("it differs from a series that ends there")
	}
	if slices.ContainsFunc(eval(program(1).Without(1e6), points), func(s Sample) bool { return s.Value != 0 }) {
		t.Error("something is left of a series with no octaves")
	}
}
