package tess

import (
	"math"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
)

// factorSteps is how many values a factor takes between two whole numbers. Steps keep the tessellator's shortest
// segments from vanishing, and leave no doubt about how a driver rounds.
const factorSteps = 16

// fractional is the spacing that gives each edge a factor of its own.
type fractional struct {
	*gpu.ShaderMesh
	*instances
	wishes map[edge]float64 // the higher of the factors that an edge's two patches ask for
}

// An edge is known by the sum of its ends, which is the same from both sides.
type edge [3]int64

// NewFractional returns the method as most engines have it. Patches are triangles with fractional_odd_spacing, and
// each edge has a factor of its own, so every triangle has an area. Vertices slide over the ground as factors change,
// and the surface pops when a patch is split, since the patterns before and after have nothing in common.
func NewFractional(scene *gpu.Scene) (gpu.Method, error) {
	f := &fractional{wishes: map[edge]float64{}}
	mesh, err := scene.NewShaderMesh(
		gpu.Stages{Files: []string{"tess.vert", "fractional.tesc", "fractional.tese"}, Library: shaderLibrary},
		func(*gpu.Program) { f.draw(len(f.list)) })
	if err != nil {
		return nil, err
	}
	f.ShaderMesh, f.instances = mesh, newInstances(&mesh.Resources)
	return &method{spacing: f, instances: f.instances, scene: scene}, nil
}

// cut lowers all factors alike if they give more triangles than the budget. That ends, as a patch is then one triangle.
func (f *fractional) cut(t *tree, patches []*patch, budget int) (triangles int, fits bool) {
	clear(f.wishes)
	for _, p := range patches {
		// A priority is that of the lattice, and errors grow at most as the square of an edge's length.
		ofBase := float64(t.lattice.side) * math.Sqrt(min(t.metric.Priority(p.piece), 1))
		perLength := ofBase / length(p.opposite(apex))
		for corner := range p.corners {
			a, b := p.opposite(corner)
			f.wishes[edgeOf(a, b)] = max(f.wishes[edgeOf(a, b)], perLength*length(a, b))
		}
	}
	for share := 1.0; ; share *= 0.95 {
		f.list, triangles = f.list[:0], 0
		for _, p := range patches {
			factors := f.factorsOf(p, share)
			f.list, triangles = append(f.list, instance{p.corners, factors}), triangles+factors.triangles()
		}
		if triangles <= budget {
			return triangles, share == 1
		}
	}
}

// factors are a patch's outer levels of tessellation, by the corner that each edge lies opposite, and then its inner
// one, which is the highest of those.
type factors [4]float32

const inner = 3

// factorsOf returns a share of the factors that a patch's edges were wished.
func (f *fractional) factorsOf(p *patch, share float64) (levels factors) {
	for corner := range p.corners {
		steps := math.Ceil(share * f.wishes[edgeOf(p.opposite(corner))] * factorSteps)
		levels[corner] = float32(max(steps/factorSteps, 1))
	}
	levels[inner] = max(levels[left], levels[right], levels[apex])
	return levels
}

// triangles returns how many the tessellator makes: rings, each with two segments fewer on a side than the one around
// it, and one in the middle.
func (levels factors) triangles() int {
	segments := func(factor float32) int { return int(math.Ceil(float64(factor))) | 1 }
	if levels[inner] == 1 {
		return 1
	}
	within := segments(levels[inner]) - 2
	return segments(levels[left]) + segments(levels[right]) + segments(levels[apex]) + 3*within + 3*within*within/2
}

// opposite returns the ends of the edge across from a corner.
func (p *patch) opposite(corner int) (a, b icosphere.Point) {
	return p.corners[(corner+1)%3].Point, p.corners[(corner+2)%3].Point
}

func edgeOf(a, b icosphere.Point) edge { return edge{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }

// length is in radii.
func length(a, b icosphere.Point) float64 { return a.Unit().Sub(b.Unit()).Len() }
