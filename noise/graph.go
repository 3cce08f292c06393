// Package noise builds smooth functions on a planet's surface out of fractal noise, with exact gradients, from
// continents down to centimetres.
//
// A [Graph] records how each [Field] is made. [Graph.Compile] turns fields into a [Program], which evaluates
// batches of points in scalar Go, AVX2 or AVX-512 with the same bits on every platform, and can write itself
// as GLSL. So a function is written once, and its gradient, bounds and GPU counterpart cannot drift from it.
//
// Lengths are in metres. A graph is not safe for concurrent use; a program is.
package noise

import (
	"hash/fnv"

	"github.com/planet/planet/noise/internal/kernel"
)

// A Graph records operations on fields. Its methods panic on arguments outside their stated ranges.
type Graph struct {
	seed   int64
	radius float64
	values []value
	steps  []step
	sphere *Domain
	up     kernel.Vector
	place  kernel.Point // the longitude and latitude; 0 until a raster needs them
}

// A value is an argument of kernels. Until a program gives it rows, calls name it by its index in Graph.values.
type value struct {
	rows    int
	bounds  Interval // of a field
	tunable bool
}

// A step is a list of calls, which a loop repeats for each of its octaves.
type step struct {
	calls  []kernel.Call
	loop   bool
	series         // of a loop, which may be skipped where the gate is 0
	blur   float32 // times a footprint in metres and an octave's step, this is 1 where the octave starts to fade

	// If more is set, the loop may end once a turn leaves it at 0. Further turns must then change nothing.
	more  Field
	apart bool // a shader keeps each call in a block of its own

	skips bool  // it is from [Field.Where]
	guard Field // in a program, if set: the step is not needed where this is 0

	reads, results []quad // in a program: see Program.traffic
}

// NewGraph starts a graph for a sphere with a radius in metres. The same seed and operations give the same fields.
func NewGraph(seed int64, radius float64) *Graph {
	g := &Graph{seed: seed, radius: radius}
	g.sphere = &Domain{graph: g, point: g.newPoint()} // value 0 is the program's input
	g.up = g.newVector()
	g.do(kernel.Direction(g.sphere.point, g.up))
	return g
}

// Radius returns the sphere's radius in metres.
func (g *Graph) Radius() float64 { return g.radius }

// Up returns the unit vector away from the centre. Its Z component is the sine of the latitude.
func (g *Graph) Up() Vector { return g.split(g.up, Interval{-1, 1}) }

func (g *Graph) newValue(v value) int32 {
	g.values = append(g.values, v)
	return int32(len(g.values) - 1)
}

func (g *Graph) newField(bounds Interval) Field {
	return Field{g, kernel.Field(g.newValue(value{rows: kernel.FieldRows, bounds: bounds}))}
}

func (g *Graph) newPoint() kernel.Point {
	return kernel.Point(g.newValue(value{rows: kernel.PointRows}))
}

func (g *Graph) newVector() kernel.Vector {
	return kernel.Vector(g.newValue(value{rows: kernel.VectorRows}))
}

func (g *Graph) do(calls ...kernel.Call) { g.steps = append(g.steps, step{calls: calls}) }

// A Vector is a field of vectors in the planet's frame.
type Vector [3]Field

// Add returns v + w.
func (v Vector) Add(w Vector) Vector { return Vector{v[0].Add(w[0]), v[1].Add(w[1]), v[2].Add(w[2])} }

// Mul returns f·v.
func (v Vector) Mul(f Field) Vector { return Vector{v[0].Mul(f), v[1].Mul(f), v[2].Mul(f)} }

// join copies v to a new kernel argument, which a loop may then overwrite.
func (g *Graph) join(v Vector) kernel.Vector {
	joined := g.newVector()
	g.do(kernel.Join(v[0].id, v[1].id, v[2].id, joined))
	return joined
}

func (g *Graph) split(joined kernel.Vector, bounds Interval) (v Vector) {
	for i := range v {
		v[i] = g.newField(bounds)
	}
	g.do(kernel.Split(joined, v[0].id, v[1].id, v[2].id))
	return v
}

// random returns the nth random number of a named layer. Layers are seeded by name rather than by their order,
// so that adding one leaves the others as they were.
func (g *Graph) random(name string, n int) uint64 {
	const golden = 0x9e3779b97f4a7c15
	return scramble(scramble(scramble(uint64(g.seed)+golden)^digest(name)) + uint64(n)*golden)
}

func digest(name string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name)) // hashes never fail
	return hash.Sum64()
}

// scramble is the finaliser of SplitMix64.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
